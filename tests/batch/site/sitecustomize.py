"""Loaded by every process that these tests start: faults on demand, and no way out of loopback."""

import os
import runpy
import signal
import sys
import time
from importlib.machinery import PathFinder
from pathlib import Path

SIGNALS = Path(os.environ["BATCH_TEST_SIGNALS"])

# Python loads only the first file of this name, and the environment may depend on its own.
others = [folder for folder in sys.path if Path(folder) != Path(__file__).parent]
if hidden := PathFinder.find_spec(__name__, others):
    runpy.run_path(hidden.origin)


def keep_to_loopback(event, arguments):
    if event in ("socket.connect", "socket.bind") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
        # urllib3 binds to ::1 to learn whether there is IPv6.
        if host not in ("127.0.0.1", "::1"):
            (SIGNALS / "left-loopback").write_text(f"{sys.orig_argv}: {event} {host}")
            raise OSError(f"{host} is not loopback")


def add_faults():
    from compend.api import Summarizer
    from compend.errors import MissingExtraError, ModelError

    summarize = Summarizer.summarize_record

    def summarize_with_faults(summarizer, record):
        name = record.id.partition("-")[0]
        is_armed = (SIGNALS / name).exists()
        if name == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if name == "bug":
            raise ZeroDivisionError("division by zero")
        if name == "stdin" and not os.path.samestat(os.fstat(0), Path(os.devnull).stat()):
            raise RuntimeError("on Windows, a library that loaded now would hang")
        if name == "noisy":
            print("chatter from a library", flush=True)
        if name == "extra" and is_armed:
            raise MissingExtraError("This needs the 'ja' extra.")
        if name == "fetch" and is_armed:
            raise ModelError("The parser could not be fetched.")
        if name == "stall" and is_armed:
            (SIGNALS / f"stalled-{os.getpid()}").touch()
            while (SIGNALS / name).exists():
                time.sleep(0.01)
        if name == "slow" and is_armed:
            time.sleep(0.02)
        return summarize(summarizer, record)

    Summarizer.summarize_record = summarize_with_faults


sys.addaudithook(keep_to_loopback)
if "compend.workers" in sys.orig_argv:
    (SIGNALS / f"worker-{os.getpid()}").touch()
    if (SIGNALS / "stillborn").exists():
        os._exit(3)
    add_faults()
