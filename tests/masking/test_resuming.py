"""A batch that was begun before there was masking."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

STOPPED = Path(__file__).parents[1] / "batch" / "version_1"
COMMAND = "-m compend batch in.jsonl -o out.jsonl --words 12 --method lead --workers 1"
WARNING = "2 of those were written before compend masked card numbers"


@pytest.fixture
def resume(tmp_path):
    shutil.copytree(STOPPED, tmp_path, dirs_exist_ok=True)

    def run(*options):
        command = [sys.executable, *COMMAND.split(), *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    return run


def test_the_same_command_resumes_and_warns_until_a_restart(resume):
    assert WARNING in resume()
    assert WARNING in resume()
    assert "other options (--mask)" in resume("--mask", "none")
    assert resume("--restart") == "Summarized 3 of 3 records.\n"


def test_it_can_go_on_unmasked(resume):
    assert resume("--mask", "none") == "Summarized 3 of 3 records. An earlier run had done 2.\n"


def test_it_cannot_go_on_with_everything_masked(resume):
    assert "other options (--mask)" in resume("--mask", "all")
