"""The words of one line of a page as text, with exponents raised and without footnotes' marks."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from compend.document import UNSHOWN
from compend.readers.notation import lowered, raised
from compend.readers.prose.pdf.fonts import Font
from compend.readers.prose.pdf.tags import Tag
from compend.text.characters import is_unspaced
from compend.text.numbering import is_heading_number

# A gap of this many times the type size is a space.
_SPACE = 0.15
# A first letter of this many times the size reaches down over the next lines.
DROPPED = 1.8
_NUMBERS = r"\d{1,3}(?: ?[,–-] ?\d{1,3})*"
_NOTE_MARK = re.compile(rf"{_NUMBERS}|[a-z*∗†‡]")
_CITATION = re.compile(rf"\[{_NUMBERS}\]")
_LETTERS = re.compile(r"[^\W\d]{2}")


class Word(NamedTuple):
    """A piece of text, measured along its line and down across it."""

    text: str
    follows_space: bool
    left: float
    right: float
    depth: float
    size: float
    baseline: float
    font: Font
    is_coloured: bool
    tag: Tag


Run = list[Word]


class _Part(NamedTuple):
    """Words that are all raised (1), all lowered (-1), or all on the line (0)."""

    shift: int
    words: Run


def space_at(before: str, after: str) -> str:
    """What a gap stands for. Justified Japanese has gaps, and no spaces."""
    return "" if is_unspaced(before[-1:]) and is_unspaced(after[:1]) else " "


def line_text(run: Run, main: Word) -> str:
    if len({word.baseline for word in run}) == 1:
        return _joined(run)
    parts = [
        _Part(shift, [word for _, word in group])
        for shift, group in groupby(zip(_shifts(run, main), run, strict=True), itemgetter(0))
    ]
    text = ""
    # PDFium often takes a change of baseline for a space, so only a gap counts.
    touching = [gap(a.words[-1], b.words[0]) <= _SPACE * main.size for a, b in pairwise(parts)]
    for index, (follows, leads) in enumerate(pairwise([False, *touching, False])):
        part = parts[index]
        words = _joined(part.words)
        space = "" if follows or not text else space_at(text, words)
        next_word = parts[index + 1].words[0].text if leads else ""
        # A word that stands by itself is only out of line, as many are in a scan.
        if not part.shift or (not follows and not leads and _LETTERS.search(words)):
            text += space + words
        elif part.shift < 0:
            is_fraction = index and _is_fraction(text, parts[index - 1], part)
            text += UNSHOWN if is_fraction else space + lowered(words)
        # The 14 of "¹⁴C" belongs to what follows it.
        elif (not follows and next_word[:1].isalnum()) or not _is_note_mark(words, text):
            text += space + raised(words)
        elif next_word[:1].isalnum():
            text += space_at(text, next_word)
    return text


def gap(a: Word, b: Word) -> float:
    return max(b.left - a.right, a.left - b.right)


def _is_fraction(text: str, above: _Part, below: _Part) -> bool:
    """One thing over another, with no letter before them whose indices they might be."""
    if below.words[0].left > above.words[-1].right - 1 or above.shift < 1:
        return False
    return not text.removesuffix(raised(_joined(above.words)))[-1:].isalpha()


def _shifts(run: Run, main: Word) -> Iterator[int]:
    """For each word, 1 if it is raised, -1 if it is lowered, and otherwise 0."""
    # Neither a bullet nor a dropped capital shows where the baseline is.
    full = [word for word in run if word.size < DROPPED * main.size and word.text[0].isalnum()]
    base = max(full, key=attrgetter("size"), default=main)
    for last, word in pairwise([run[0], *run]):
        rise = (base.baseline - word.baseline) / base.size
        # Japanese is often a little smaller than the Latin beside it.
        is_small = word.size < (0.8 if is_unspaced(word.text) else 0.9) * base.size
        is_figure = word.text.lstrip("+-−–").isdigit() and abs(word.left - last.right) < 1
        if (is_small and rise > 0.15) or (is_figure and rise > 0.25):
            yield 1
        elif is_small and rise < -0.08:
            yield -1
        else:
            # The line of a scan may slope, so each word is held against the one before.
            base = word if abs(rise) < 0.25 and not is_small else base
            yield 0


def _is_note_mark(mark: str, before: str) -> bool:
    """Whether this points to a note, and would only hide where a word or a sentence ends."""
    if _CITATION.fullmatch(mark):
        return bool(before)
    # Any unit may be squared or cubed, also one with a stop: "9 ft.²".
    may_be_power = mark in ("2", "3")
    if before.endswith(tuple(".,;:!?”’。、")):
        is_power = may_be_power and re.search(r"\d ?[a-z]{2}\.\Z", before[-5:]) is not None
        return not is_power and _NOTE_MARK.fullmatch(mark) is not None
    is_number = not may_be_power and re.fullmatch(_NUMBERS, mark) is not None
    return is_number and len(before) > 3 and before[-4:].isalpha()


def _joined(words: Run) -> str:
    texts = [words[0].text]
    for last, word in pairwise(words):
        is_wide = word.left - last.right > _SPACE * word.size
        if is_wide or (word.follows_space and not is_unspaced(last.text[-1] + word.text[0])):
            is_numbered = last is words[0] and is_heading_number(last.text)
            texts.append(" " if is_numbered else space_at(last.text, word.text))
        texts.append(word.text)
    return "".join(texts)
