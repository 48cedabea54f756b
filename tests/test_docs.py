"""The docs' examples run, their links lead somewhere, and the README's summaries are real."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
import writing

from compend.cli.options import READING, SUMMARIZING

ROOT = writing.EXAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def blocks(page, language):
    found = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [code for skipped, kind, code in found if kind == language and not skipped]


def run(command):
    arguments = shlex.split(command, comments=True)[1:]
    done = subprocess.run([sys.executable, "-m", "compend", *arguments], capture_output=True)
    assert done.returncode == 0, f"{command}\n{done.stderr.decode()}"
    return done.stdout.decode()


def has_examples(page):
    return blocks(page, "python") or any("compend " in code for code in blocks(page, "sh"))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(writing.EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples_run(page, checkout):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith("compend "):
            run(line)
    exec("\n".join(blocks(page, "python")), {})


def on_a_terminal(command):
    ours, theirs = os.openpty()
    arguments = [sys.executable, "-m", "compend", *shlex.split(command)[1:]]
    environment = os.environ | {"COLUMNS": "80", "NO_COLOR": "1"}
    with subprocess.Popen(arguments, stdout=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with (
            os.fdopen(ours, "rb", buffering=0) as terminal,
            suppress(OSError),
        ):  # once it has closed
            while more := terminal.read(4096):
                shown += more
    return re.sub(r" *\r\n", "\n", re.sub(r"\x1b\[[\d;]*m", "", shown.decode()))


@pytest.mark.parametrize("session", blocks(PAGES[0], "console"), ids=lambda text: text.split()[3])
def test_the_readme_shows_what_its_commands_print(session, checkout):
    """A last line of "…" stands for the rest."""
    command, shown = session.removeprefix("$ ").split("\n", 1)
    printed = on_a_terminal(command)
    assert printed.startswith(shown[:-2]) if shown.endswith("\n…\n") else printed == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_reference_names_every_shared_option():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [
        name for name in SUMMARIZING | READING if f"`--{name.replace('_', '-')}" not in reference
    ] == []
