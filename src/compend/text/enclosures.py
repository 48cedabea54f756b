"""Quotations and brackets: which marks open, which close, and which have no partner."""

import re
from collections.abc import Iterator

from compend.text.characters import has_cjk

# Past this many characters, an opening mark has lost its partner or quotes a whole passage.
LONGEST = 500

_OPENER_OF = dict(zip("」』）)】》〉”»", "「『（(【《〈“«", strict=True))
_OPENERS = frozenset([*_OPENER_OF.values(), "„", "‘", "`", "``"])
_FAMILY = {"（": "(", "“": '"', "„": '"', "``": '"', "''": '"', "‘": "'", "’": "'", "`": "'"}
_MARK = re.compile(
    r"""[「」『』（）()【】《》〈〉“”„«»"'‘’`](?:(?<=')'|(?<=`)`)?"""
    r"""(?<!\w['’](?=\w))"""  # an apostrophe inside a word
)
_BEFORE_OPENING = frozenset(" \n\t([—–-\"'“‘")
_ELISION = re.compile(r"\d|(?:em|til|n|cause|tis)\b")


def marks(text: str) -> Iterator[tuple[str, bool, int, int]]:
    """Each mark's family, whether it opens, and its start and end."""
    for found in _MARK.finditer(text):
        mark, start, end = found[0], found.start(), found.end()
        family = _OPENER_OF.get(mark, mark)
        yield _FAMILY.get(family, family), _opens(mark, text, start, end), start, end


def _opens(mark: str, text: str, start: int, end: int) -> bool:
    after_space = start == 0 or text[start - 1] in _BEFORE_OPENING
    before_word = end < len(text) and not text[end].isspace()
    if mark in ('"', "'", "''", "»"):  # German opens with »
        return after_space and before_word and not (mark == "'" and _ELISION.match(text, end))
    if mark in ("“", "«"):  # and closes with these
        return after_space or text[end : end + 1].isalnum() or has_cjk(text[start - 1])
    return mark in _OPENERS


def enclosed_stretches(text: str) -> list[tuple[int, int]]:
    """The outermost stretches between matching marks. A mark with no partner is ignored."""
    found: list[tuple[int, int]] = []
    waiting: dict[str, list[int]] = {}
    for family, opens, start, end in marks(text):
        if opens:
            waiting.setdefault(family, []).append(start)
        elif waiting.get(family) and end - (start := waiting[family].pop()) <= LONGEST:
            while found and found[-1][1] > start:
                start = min(start, found.pop()[0])
            found.append((start, end))
    return found


def quotation_balance(sentence: str) -> tuple[bool, bool]:
    """Whether a sentence closes a quotation that it did not open, and leaves one open."""
    depth: dict[str, int] = {}
    closes_unopened = False
    for family, opens, start, _ in marks(sentence):
        if family == "(":
            continue
        if opens:
            depth[family] = depth.get(family, 0) + 1
        elif depth.get(family):
            depth[family] -= 1
        else:
            # The marks in "the parents' room" and 'a 5" nail' close nothing.
            before = sentence[start - 1]
            closes_unopened |= before in ".!?," if family == "'" else not before.isdigit()
    return closes_unopened, any(depth.values())
