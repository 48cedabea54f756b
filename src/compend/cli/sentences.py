"""`compend sentences`."""

import os
from typing import Annotated

import typer

from compend.cli.inputs import Files, documents_in, paths_or_stdin
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import emit


@shared(options=SUMMARIZING, reading=READING)
def sentences(
    options: Given,
    reading: Given,
    files: Files = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write a JSON array.")] = False,
) -> None:
    """List every sentence, heading and list item, as summarize sees them under the same options."""
    from compend.api import Summarizer
    from compend.output.json import json_line
    from compend.output.wording import Wording

    found = Summarizer(**options).split(documents_in(paths_or_stdin(files), reading))
    if as_json:
        emit(json_line([sentence.to_dict() for sentence in found]))
    elif os.isatty(1):  # a program that reads a pipe takes each line for a sentence
        say = Wording.of_note(found)
        emit("".join(f"{say.lead_in(sentence)}{sentence.text}\n" for sentence in found))
    else:
        emit("".join(f"{sentence.text}\n" for sentence in found))
