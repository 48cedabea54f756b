"""Which headings each sentence is under."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from compend.arrays import Ints
from compend.text.sentences import Span

_UNMARKED = 99  # the level of a heading that is known only by its look: below all others
# An unmarked line may only lead into a list or some code, or be a formula or a link.
_NO_NAME = re.compile(r"^[a-z/<~]|[:：,;、]$|[=@]|://")


class Sections:
    def __init__(
        self,
        headings: list[int],
        spans: Sequence[Span],
        texts: Sequence[str],
        sources: tuple[Ints, Ints],
    ) -> None:
        """`headings` are indices into the others, which have a row for each sentence.

        `sources` are the numbers of the document and the turn, with which a section ends.
        """
        self._headings, self._spans, self._texts, self._sources = headings, spans, texts, sources
        self._after: list[dict[int, int]] = []  # each heading, those then in force, by level
        for index in headings:
            above, level = self._above(index), spans[index].block.level or _UNMARKED
            is_byline = bool(above) and spans[index - 1].block.kind == "heading"
            if level < _UNMARKED or not (is_byline or _NO_NAME.search(texts[index])):
                above = {outer: above[outer] for outer in above if outer < level}
                above[level] = index
            self._after.append(above)

    def of(self, index: int) -> tuple[str, ...]:
        """The headings above a sentence, outermost first. A heading is not under its equals."""
        if not self._headings:
            return ()
        above, block = self._above(index), self._spans[index].block
        level = (block.level or _UNMARKED) if block.kind == "heading" else _UNMARKED + 1
        return tuple(self._texts[above[outer]] for outer in above if outer < level)

    def stretches(self) -> Iterator[tuple[int, int, list[int]]]:
        """Where each heading starts and its own sentences end, and the headings down to it."""
        documents = self._sources[0]
        for index, following, above in zip(
            self._headings, [*self._headings[1:], len(documents)], self._after, strict=False
        ):
            end = min(following, int(documents.searchsorted(documents[index], "right")))
            yield index, end, list(dict.fromkeys([*above.values(), index]))

    def _above(self, index: int) -> dict[int, int]:
        last = bisect_left(self._headings, index) - 1
        is_own = last >= 0 and all(
            each[self._headings[last]] == each[index] for each in self._sources
        )
        return self._after[last] if is_own else {}
