"""A command's start costs more than a short summary, so it loads only what it needs."""

import subprocess
import sys
from pathlib import Path

ARTICLE = Path(__file__).parents[2] / "examples" / "bridge.txt"
LISTING = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
import compend.__main__
"""


def test_a_plain_summary_loads_nothing_heavy_and_no_other_command():
    command = [sys.executable, "-c", LISTING, "summarize", ARTICLE]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(ended.stderr.split())
    assert "compend.cli.summarize" in loaded
    heavy = "rich jinja2 lxml pydantic scipy wordfreq filelock importlib.metadata".split()
    others = "cli.batch cli.serve cli.train cli.evaluate server batch workers".split()
    assert not loaded & {*heavy, *(f"compend.{name}" for name in others)}
