"""Points a command, or a server's worker, at the test's own channel in place of conda-forge."""

import os
import runpy
import sys
import traceback
from importlib.machinery import PathFinder

try:
    # The interpreter's own sitecustomize, which this one hides, may say where compend is.
    others = [path for path in sys.path if path != __file__.rpartition(os.sep)[0]]
    if hidden := PathFinder.find_spec("sitecustomize", others):
        runpy.run_path(hidden.origin)

    from compend.text.languages.en.opinions import parser_download

    sys.modules["en_core_web_sm"] = None  # as if it were not installed
    for name in ("_CHANNEL", "_SHA256"):
        assert hasattr(parser_download, name)
        setattr(parser_download, name, os.environ[f"PARSER_TEST{name}"])
except BaseException:
    traceback.print_exc()
    os._exit(99)  # Python would carry on, to the real channel
