"""`compend sentences`."""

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

    found = Summarizer(**options).split(documents_in(paths_or_stdin(files), reading))
    if as_json:
        emit(json_line([sentence.to_dict() for sentence in found]))
    else:
        emit("".join(f"{sentence.text}\n" for sentence in found))
