"""A text as a quotation will show it. Tidying comes after masking, and can join a card's parts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from compend.masking.folding import folded
from compend.text.characters import CONTROL_CODES

Span = tuple[int, int]

_ODD_SPACE = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_COLUMN_GAP = re.compile(r"\S(?:\t|\s\s)\s*+(?=\S)")
# In a table, the cells of figures are as far from the words as from each other.
_FIGURE_IN_PROSE = re.compile(r"[^\W\d][:,]? \d{4}\s|\d{4}(?:[.,]? [^\W\d]|[.。]\s*+$|[ぁ-ゖ])")
_FEWEST_GAPS = 3  # between a card's four groups


class Edited:
    """A text with some stretches made a `filler`, and the way back to the first one's offsets."""

    def __init__(self, source: str, stretches: Iterable[Span], filler: str) -> None:
        pieces: list[str] = []
        done = 0
        self._starts, self._shifts = [0], [0]
        for start, end in stretches:
            pieces += source[done:start], filler
            self._shifts.append(self._shifts[-1] + end - start - len(filler))
            self._starts.append(end - self._shifts[-1])
            done = end
        self.text = "".join([*pieces, source[done:]])

    def in_source(self, span: Span) -> Span:
        first, last = (
            at + self._shifts[bisect_right(self._starts, at) - 1] for at in (span[0], span[1] - 1)
        )
        return first, last + 1


class Shown:
    """The text without its control codes, and with single spaces outside its tables."""

    def __init__(self, source: str) -> None:
        self._plain = Edited(source, (code.span() for code in CONTROL_CODES.finditer(source)), "")
        self._spaced = Edited(self._plain.text, _odd_spaces(folded(self._plain.text)), " ")
        self.text = self._spaced.text

    def in_source(self, span: Span) -> Span:
        return self._plain.in_source(self._spaced.in_source(span))


def _odd_spaces(text: str) -> Iterator[Span]:
    """A table keeps its gaps, which show that its figures are separate."""
    lines = [line.span() for line in re.finditer(r"[^\r\n]+", text)]
    has_columns = [len(_COLUMN_GAP.findall(text, *line)) >= _FEWEST_GAPS for line in lines]
    for index, line in enumerate(lines):
        is_row = has_columns[index] and sum(has_columns[max(0, index - 1) : index + 2]) > 1
        if not is_row or _FIGURE_IN_PROSE.search(text, *line):
            yield from (space.span() for space in _ODD_SPACE.finditer(text, *line))
