import sys

import pytest

from compend import cli


@pytest.fixture
def run(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, *arguments):
        method = "frequencies" if command == "train" else "lead"
        monkeypatch.setattr(sys, "argv", ["compend", command, "--method", method, *arguments])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capfd.readouterr()

    return run
