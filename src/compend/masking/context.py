"""What the words around a number say that it is. Each look is short, so the time is linear."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import Literal, NamedTuple

from compend.attributes import cached_property
from compend.masking import words
from compend.masking.folding import folded
from compend.masking.numerals import Run, runs_in
from compend.text.patterns import lazily_compiled

Thing = Literal["card", "account", "phone", "other"]

_NAME = lazily_compiled(
    f"(?P<card>{words.CARD}(?: account(?: number)?)?)|(?P<other>{words.OTHER})"
    f"|(?P<account>{words.ACCOUNT})|(?P<phone>{words.PHONE})"
)
_NAMED_AFTER = lazily_compiled(
    rf",? ?(?:\(|(?:is|was|that's) (?:my|the|your|our) (?:new |credit |debit )?|[がは])"
    rf"(?:{_NAME.pattern})"
)
_LABEL = lazily_compiled(words.LABEL)
_JAPANESE_FILLERS = sorted((w for w in words.FILLERS if not w.isascii()), key=len, reverse=True)
_WORD = lazily_compiled(rf"[a-z']+|{'|'.join(_JAPANESE_FILLERS)}|[ァ-ー]+|[^\W\da-z_]{{1,2}}")
_UNIT = lazily_compiled(words.UNIT)
# As in "the tracking number for your parcel is".
_QUALIFIED = lazily_compiled(
    r"(?: (?:for|of|on|from|you|i|we)|, which)(?: [a-z']+){1,6},? (?:is|was):? "
)
_CELL = lazily_compiled(r"[|\t]")
_REACH = 160  # characters between a name and its number
_LONGEST_ROW = 1000


class Name(NamedTuple):
    """What was last named before a number. It `is_plain` if only fillers come between them."""

    thing: Thing | None = None
    is_plain: bool = False


class Context:
    """A text, folded and in small letters, and its numbers."""

    def __init__(self, text: str) -> None:
        self.text = folded(text).lower()
        self.runs = runs_in(self.text)

    def name_of(self, start: int, end: int) -> Name:
        before = [*_NAME.finditer(self.text, max(0, start - _REACH), start)]
        if before and self._leads_to(before[-1], start):
            return Name(before[-1].lastgroup, True)  # type: ignore[arg-type]
        if named := _NAMED_AFTER.match(self.text, end) or _NAME.search(self.heading_of(start)):
            return Name(named.lastgroup, True)  # type: ignore[arg-type]
        return Name("card" if any(each.lastgroup == "card" for each in before) else None)

    def _leads_to(self, name: re.Match[str], start: int) -> bool:
        between = self.text[name.end() : start]
        if re.search(r"\d{4}|\|.*\n", _LABEL.sub("", f"\0.{between}")):
            return False
        if _QUALIFIED.fullmatch(between):
            return True
        question, is_asked, answer = between.partition("?")
        if is_asked and self.other_words(name.end(), name.end() + len(question)) <= 4:
            return not self.other_words(start - len(answer) - 1, start)
        return not self.other_words(name.end(), start)

    def other_words(self, start: int, end: int) -> int:
        """How many words in a stretch are neither fillers nor speakers' labels."""
        # The stop keeps the stretch's own start from being taken for a line's.
        said = _LABEL.sub("", f"\0.{self.text[start:end]}")
        return sum(word not in words.FILLERS for word in _WORD.findall(said))

    def gaps_in(self, run: Run) -> list[str]:
        return [self.text[left.end : right.start] for left, right in pairwise(run)]

    def parts_of(self, run: Run, divider: str) -> list[Run]:
        """The run, cut at each gap that holds a pattern."""
        cuts = [at for at, gap in enumerate(self.gaps_in(run), 1) if re.search(divider, gap)]
        return [run[start:end] for start, end in pairwise([0, *cuts, len(run)])]

    def before(self, start: int, length: int = 40) -> str:
        return self.text[max(0, start - length) : start]

    def is_amount(self, run: Run) -> bool:
        """Whether it has a currency or a unit, or is written as only a quantity is."""
        start, end = run[0].start, run[-1].end
        return bool(
            self.before(start, 2).rstrip().endswith(tuple("$£€¥￥"))
            or _UNIT.match(self.text, end)
            or re.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d\d?", self.text[start:end])
        )

    def is_in_label(self, run: Run) -> bool:
        """As the 2 of "Speaker 2:" is, or the digits of a handle."""
        if self.before(run[0].start, 1) == "@":
            return len(run) == 1
        opening = self.before(run[0].start, 24).rpartition("\n")[2]
        is_short = len(run) == 1 and len(run[0].digits) < 3
        return is_short and self.text.startswith(":", run[0].end) and ":" not in opening

    def heading_of(self, at: int) -> str:
        """In a table, the first row's cell in the same column."""
        if not self.rows:
            return ""
        start, end, headings = self.rows[bisect_right(self.rows, at, key=lambda r: r[0]) - 1]
        if not start <= at < min(end, start + _LONGEST_ROW):
            return ""
        column = len(_CELL.findall(self.text, start, at))
        return headings[column][:_REACH] if column < len(headings) else ""

    @cached_property
    def rows(self) -> list[tuple[int, int, list[str]]]:
        """Each row below a table's first, with the cells of that one."""
        rows, start = [], 0
        headings: list[str] = []
        for line in self.text.split("\n") if "|" in self.text or "\t" in self.text else ():
            if len(cells := _CELL.split(line)) > 1 and len(cells) == len(headings):
                rows.append((start, start + len(line), headings))
            elif line.strip():
                headings = cells
            start += len(line) + 1
        return rows
