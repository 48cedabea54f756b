"""Summaries in the forms that people read. docs/output.md describes each."""

import importlib
from collections.abc import Iterable
from typing import Literal, get_args

from compend.document import Texts, as_documents
from compend.errors import BadRecord, OptionError
from compend.options import Mask, check_choice
from compend.summary import Result, Summary

__all__ = ["Failure", "Format", "Result", "render"]

Failure = BadRecord  # its public name here, as `compend.readers.BadRecord` is there

Format = Literal["text", "json", "markdown", "csv", "html"]


def render(
    summaries: Summary | Iterable[Result],
    format: Format = "text",
    documents: Texts = (),
    *,
    mask: Mask | None = None,
) -> str:
    """One summary or several, as `compend summarize --format` writes them.

    Args:
        summaries: A Summary, or the results of `summarize_groups`, failures included.
        format: "text", "json", "markdown", "csv" or "html".
        documents: What was summarized. Only "html" needs it, since a page shows its sources.
        mask: What is masked in those sources. By default, all that was in the summaries.

    Example:
        >>> from compend import Document, summarize
        >>> summary = summarize(Document("The ferry sails again.", id="notice"))
        >>> print(render(summary, "markdown"), end="")
        - The ferry sails again. (notice)
    """
    if format not in get_args(Format):
        listing = ", ".join(get_args(Format))
        raise OptionError(f"There is no format {format!r}. Choose from: {listing}.")
    results = [summaries] if isinstance(summaries, Summary) else list(summaries)
    if mask is None:
        masks = {each.mask for each in results if isinstance(each, Summary)}
        mask = "all" if "all" in masks else "none" if masks == {"none"} else "cards"
    check_choice("mask", mask)
    # Each format is a module, loaded only when it is asked for.
    writer = importlib.import_module(f"compend.output.{format}")
    if format == "html":
        return writer.write(results, as_documents(documents), mask)
    return writer.write(results)
