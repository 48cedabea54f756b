"""Text that was laid out for a printer, and put on the web with a `pre` for each page."""

import re
from collections import Counter
from itertools import groupby

from compend.readers.prose.web.paragraphs import Paragraph
from compend.text.characters import is_terminated
from compend.text.layout import breaks_off

_FEWEST_PAGES = 3


def without_running_heads(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leave out the lines that open or close most pages, and mend the sentences that they cut."""
    pages = [
        list(page) for pre, page in groupby(paragraphs, lambda each: each.block) if pre.tag == "pre"
    ]
    edges = [each for page in pages if len(page) > 1 for each in (page[0], page[-1])]
    counts = Counter(map(_wording, edges))
    least = max(_FEWEST_PAGES, len(pages) // 2)
    heads = {each for each in edges if counts[_wording(each)] >= least and each.kind == "prose"}
    kept: list[Paragraph] = []
    is_after_head = False
    for paragraph in paragraphs:
        if paragraph not in heads:
            if is_after_head and kept and _goes_on(kept[-1], paragraph):
                kept[-1].go_on_with(paragraph, "\n")
            else:
                kept.append(paragraph)
        is_after_head = paragraph in heads
    return kept


def _wording(paragraph: Paragraph) -> str:
    return re.sub(r"\d+", "", paragraph.text)


def _goes_on(before: Paragraph, after: Paragraph) -> bool:
    ending = before.pieces[-1][1]
    is_cut = before.kind == after.kind == "prose" and not is_terminated(ending)
    return is_cut and (after.text[0].islower() or breaks_off(ending))
