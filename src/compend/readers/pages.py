"""The pages of a file that a caller asks for, written as in a print dialog: "1-2,7-9,20-"."""

import re
import unicodedata
from collections.abc import Iterator

from compend.errors import InputError, OptionError

Pages = str | int | range

_SPAN = re.compile(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{1,9})?\s*)?")


def as_typed(pages: Pages) -> str:
    """Pages as the text that `--pages` takes, once they are known to be valid."""
    if isinstance(pages, range) and pages:
        is_run = pages.step == 1
        typed = f"{pages[0]}-{pages[-1]}" if is_run else ",".join(map(str, pages))
    else:
        typed = unicodedata.normalize("NFKC", str(pages))
    return ",".join(
        str(first) if first == last else f"{first}-{last or ''}" for first, last in _spans(typed)
    )


def numbers_in(pages: Pages, count: int) -> list[int]:
    """Those of a file's `count` pages that are asked for, each once, in the file's order."""
    typed = as_typed(pages)
    spans = (range(first, min(last or count, count) + 1) for first, last in _spans(typed))
    if numbers := sorted(set().union(*spans)):
        return numbers
    size = "1 page" if count == 1 else f"{count:,} pages"
    raise InputError(f"has {size}, so --pages {typed} leaves nothing. They are counted from 1.")


def _spans(typed: str) -> Iterator[tuple[int, int | None]]:
    """Each first and last page. None stands for the file's last."""
    for part in typed.split(","):
        if span := _SPAN.fullmatch(part):
            first = int(span[1])
            last = int(span[3]) if span[3] else None if span[2] else first
            if first >= 1 and (last is None or last >= first):
                yield first, last
                continue
        raise OptionError(
            f"--pages must be like 5, 3-20, 3- or 1-2,7-9, counted from 1, not {typed!r:.60}."
        )
