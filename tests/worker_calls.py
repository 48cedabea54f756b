"""What the tests have workers run. A worker can import only from a module of its own."""

import os
import signal
import time
from pathlib import Path

from compend import CompendError


def ready():
    return os.getpid()


def ready_slowly():
    time.sleep(1.5)
    return os.getpid()


def unready():
    raise CompendError("There is no such model.")


def pid(state):
    return state


def pid_once_released(state, folder):
    """Leaves a file named for its process, and waits for that file to be removed."""
    (mark := Path(folder, str(state))).touch()
    while mark.exists():
        time.sleep(0.01)
    return state


def die(state):
    os.kill(state, signal.SIGKILL)


def refuse(state):
    raise CompendError("Not this one.")


def loud_failure(service, body):
    os.write(2, body)
    raise KeyError(body)
