import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from batch.jobs import command

from compend.cli import main


@pytest.fixture(scope="session")
def signal_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("signals")


@pytest.fixture(scope="session")
def environment(signal_folder):
    site = Path(__file__).parent / "site"
    return {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")])),
        "BATCH_TEST_SIGNALS": str(signal_folder),
        "PYTHONDONTWRITEBYTECODE": "",  # or each of a hundred processes compiles compend anew
    }


@pytest.fixture(autouse=True)
def signals(signal_folder, environment, tmp_path, monkeypatch):
    """The folder whose files arm the faults of sitecustomize.py, and tell what they did."""
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    yield signal_folder
    left = {path.name: path.read_text() for path in signal_folder.iterdir()}
    for name in left:
        (signal_folder / name).unlink()
    assert left.get("left-loopback") is None


@pytest.fixture
def run(monkeypatch, capfdbinary):
    """Runs the command with this process as the parent of its workers, which saves starting one."""

    def run(*arguments, input=b""):
        monkeypatch.setattr(sys, "argv", command(*arguments)[2:])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input)))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capfdbinary.readouterr()
        return subprocess.CompletedProcess(arguments, ended.value.code or 0, out, err.decode())

    return run


@pytest.fixture
def start():
    """Starts the command, and does not wait for it."""
    started = []

    def start(*arguments, **keywords):
        keywords = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | keywords
        started.append(subprocess.Popen(command(*arguments), **keywords))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()
