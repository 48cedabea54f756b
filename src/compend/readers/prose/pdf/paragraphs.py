"""A paragraph of a page, and the type in which most of a document's are set."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from compend.attributes import cached_property
from compend.document import BlockKind
from compend.readers.grouping import commonest
from compend.readers.prose.pdf.columns import usual_size
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.lines import Line
from compend.text.characters import STOP, has_cjk, is_terminated

_NOT_IN_PROSE = re.compile(r"[=<>{}\[\]\\/_#$%*+|]|\w\(|\d+|  +")


class Body(NamedTuple):
    """How most of a document's prose is set. `leading` is its line spacing, over its size."""

    size: float
    font: Font
    leading: float

    def sets(self, paragraph: "Paragraph") -> bool:
        return is_about(paragraph.size, self.size) and paragraph.font == self.font

    def is_code(self, line: Line) -> bool:
        is_fixed = all(font.is_fixed for font in line.fonts) and not self.font.is_fixed
        is_heading = line.tag.role == "heading" or line.size > 1.15 * self.size
        return is_fixed and not is_heading and line.text[0] not in "•◦–" and not has_cjk(line.text)


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    kind: BlockKind = "prose"
    aside: bool = False
    stated_level: int = 0  # of a heading, by the file's outline or tags
    level: int = 0

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def has_stop(self) -> bool:
        return any(STOP.search(line.text) for line in self.lines)

    @cached_property
    def size(self) -> float:
        return usual_size(self.lines)

    @cached_property
    def font(self) -> Font:
        return commonest(((line.font, line.width) for line in self.lines), self.first.font)


def body_of(lines: list[Line]) -> Body:
    # Tables and listings may take up more room than the prose does.
    wide = [line for line in lines if line.width > 12 * line.size]
    worded = list(filter(is_words, wide))
    if 2 * sum(line.font.is_fixed for line in worded) < len(worded):
        wide = [line for line in wide if not line.font.is_fixed]
    size = usual_size(wide or lines)
    usual = [line for line in wide or lines if is_about(line.size, size)]
    font = commonest(((line.font, line.width) for line in usual), Font())
    steps = ((b.depth - a.depth) / b.size for a, b in pairwise(usual) if not is_terminated(a.text))
    leading = min(multimode(round(step, 1) for step in steps if 0.8 < step < 3), default=1.2)
    return Body(size, font, leading)


def is_words(line: Line) -> bool:
    """Whether a line reads as prose, and not as code or figures."""
    text = line.text
    return has_cjk(text) or (text.count(" ") > 4 and len(_NOT_IN_PROSE.findall(text)) < 3)


def is_about(size: float, other: float) -> bool:
    return abs(size - other) < 0.05 * other


def has_moved(last: Line, line: Line) -> bool:
    """Whether a line is on another page, or in another column."""
    is_apart = line.left > last.right + 4 * line.size or line.right < last.left - 4 * line.size
    return line.page != last.page or line.depth < last.depth - line.size or is_apart
