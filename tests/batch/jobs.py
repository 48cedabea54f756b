"""Records to run, the rows that they should give, and the command as a process."""

import json
import subprocess
import sys
import time

import psutil

from compend import Summarizer
from compend.batch.rows import Row
from compend.readers import record_from_json

OPTIONS = ["--words", "12", "--method", "lead"]


def records(count, prefix="r", **renamed):
    """`crash=3` gives the fourth record an id at which a worker crashes; see sitecustomize.py."""
    names = {index: name for name, index in renamed.items()}
    return [
        {
            "id": f"{names.get(i, prefix)}-{i}",
            "lang": "en",
            "text": f"Ferry {i} left Orrin at dawn. The café on board was shut. It came back late.",
        }
        for i in range(count)
    ]


def lines(values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values).encode()


def summary_row(value):
    return Row(lines([value]))


def expected(values):
    summarizer = Summarizer(words=12, method="lead")
    return lines(summarizer.summarize_record(record_from_json(v, "")).to_dict() for v in values)


def parsed(data):
    return [json.loads(line) for line in data.decode().splitlines()]


def command(*arguments):
    return [sys.executable, "-m", "compend", "batch", *OPTIONS, *map(str, arguments)]


def run_apart(*arguments, **keywords):
    done = subprocess.run(command(*arguments), capture_output=True, timeout=120, **keywords)
    done.stderr = done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def pids(signals, kind):
    return [int(path.name.partition("-")[2]) for path in signals.glob(f"{kind}-*")]


def is_gone(pid):
    try:
        # It is a zombie before its other threads have ended, and cannot be waited for until then.
        process = psutil.Process(pid)
        return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
    except psutil.NoSuchProcess:
        return True
