"""Writing paragraphs out as blocks: lines joined, bullets removed, and code kept as it was set."""

import re
from collections.abc import Iterator
from itertools import pairwise

from compend.readers.builder import Draft, single_spaced, space_between
from compend.readers.prose.pdf.columns import WIDEST_GAP
from compend.readers.prose.pdf.hyphens import broken_word, compounds_in
from compend.readers.prose.pdf.paragraphs import Paragraph, has_moved
from compend.text.numbering import BULLET, ITEM_NUMBER, is_heading_number


def drafts_of(paragraphs: list[Paragraph]) -> Iterator[Draft]:
    compounds = compounds_in(" ".join(each.text for each in paragraphs))
    indents: list[float] = []  # of the last item, and of those that it lies under
    for paragraph in paragraphs:
        if paragraph.kind == "code":
            yield Draft(list(_listing(paragraph)), "code", aside=paragraph.aside)
            continue
        first, kind, level = paragraph.first, paragraph.kind, paragraph.level
        bullet = BULLET.match(first.text) if kind != "table" else None
        is_numbered = not bullet and ITEM_NUMBER.match(first.text) is not None
        if (
            kind == "prose"
            and not paragraph.aside
            and (bullet or is_numbered or first.tag.list_depth)
        ):
            indents = _with_indent(indents, first.left, first.size)
            # A number stays in the text, where it is found as one typed by hand would be.
            kind, level = kind if is_numbered else "item", first.tag.list_depth or len(indents)
        elif not paragraph.aside:
            indents = [
                left for left in indents if left < first.left - first.size and kind != "heading"
            ]
        pieces = [(first.page, single_spaced(first.text[bullet.end() if bullet else 0 :]))]
        # Lines with no sentence among them may be notes or an address, one to a line.
        runs_on = kind != "prose" or paragraph.aside or level or paragraph.has_stop
        runs_on = runs_on or paragraph.last.text.endswith((":", "："))
        for last, line in pairwise(paragraph.lines):
            between = _line_break(last.text, line.text, kind == "heading") if runs_on else "\n"
            if between == "\n" and broken_word(last.text, line.text) in compounds:
                between = ""
            pieces.append((line.page, between + single_spaced(line.text)))
        yield Draft(pieces, kind, level, aside=paragraph.aside)


def _with_indent(indents: list[float], left: float, size: float) -> list[float]:
    # A leap to the right is to another column, where the list goes on at the same depth.
    if indents and abs(left - indents[-1]) > 12 * size:
        return [indent + left - indents[-1] for indent in indents]
    return [*(indent for indent in indents if indent < left - 0.7 * size), left]


def _line_break(before: str, after: str, is_heading: bool) -> str:
    if re.fullmatch(r"\w-", before[-2:]):
        # Only the words can tell whether the hyphen is their own. A heading is one line.
        return "" if is_heading else "\n"
    if is_heading and is_heading_number(before):
        return " "
    return "" if re.fullmatch(r"\S[–—]", before[-2:]) else space_between(before, after)


def _listing(code: Paragraph) -> Iterator[tuple[int, str]]:
    """Each line with its indent, and with a blank line before it where there is room for one."""
    longest = max(code.lines, key=lambda line: len(line.text))
    pitch = max(longest.width / len(longest.text), 0.4 * longest.size)
    margins: dict[int, float] = {}
    for line in code.lines:
        margins[line.page] = min(line.left, margins.get(line.page, line.left))
    for last, line in zip([None, *code.lines], code.lines, strict=False):
        is_spaced = last and not has_moved(last, line) and line.depth - last.depth > 1.9 * line.size
        indent = min(round((line.left - margins[line.page]) / pitch), WIDEST_GAP)
        yield line.page, "\n" * (bool(last) + bool(is_spaced)) + " " * indent + line.text
