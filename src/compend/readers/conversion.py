"""Formats that are recognised and not read, with the command that converts each."""

import shlex
from pathlib import PurePath

from compend.errors import InputError
from compend.readers.open_files import UNNAMED

# Under pandoc's name for each.
UNREAD = {"rtf": "Rich Text Format", "odt": "OpenDocument Text", "latex": "LaTeX"}


def needs_converting(format: str, name: str) -> InputError:
    """The command comes last, so that it can be copied whole. Its output is a new file."""
    path = f"./{name}" if name.startswith("-") else name
    command = ["pandoc", "-f", format, "-o", f"{path}.docx"]
    if format == "latex" and (folder := PurePath(path).parent).parts:
        # From elsewhere, pandoc would not find the chapters that the file inputs.
        command = ["env", f"TEXINPUTS={folder}", *command]
    if name in ("stdin", UNNAMED):
        typed = f"pipe it to: {shlex.join(command)}"
    elif name.lower().endswith(".gz"):
        typed = f"run: gzip -dc {shlex.quote(path)} | {shlex.join(command)}"
    else:
        typed = f"run: {shlex.join([*command, path])}"
    return InputError(f"is in {UNREAD[format]}. To make a Word file that can be read, {typed}")
