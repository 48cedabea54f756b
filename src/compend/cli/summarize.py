"""`compend summarize`."""

import json
from typing import Annotated

import typer

from compend.cli.inputs import Files, documents_in, paths_or_stdin
from compend.cli.options import READING, SUMMARIZING, Given, shared
from compend.cli.terminal import emit


@shared(options=SUMMARIZING, reading=READING)
def summarize(
    options: Given,
    reading: Given,
    files: Files = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON.")] = False,
) -> None:
    """Summarize files, folders or standard input in their own sentences."""
    from compend.api import Summarizer

    summary = Summarizer(**options).summarize(documents_in(paths_or_stdin(files), reading))
    emit((json.dumps(summary.to_dict(), ensure_ascii=False) if as_json else summary.text) + "\n")
