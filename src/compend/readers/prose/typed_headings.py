"""Headings that a file does not call headings, and shows only by their type or their numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from compend.document import RUNNING_TEXT, UNSHOWN
from compend.readers.builder import Draft, single_spaced, space_between
from compend.readers.grouping import commonest
from compend.readers.prose.labels import holds_sentence
from compend.text.characters import has_cjk, is_terminated
from compend.text.numbering import DECIMAL_SCHEMES, scheme_of, without_number

D = TypeVar("D", bound=Draft)

_LONGEST = 80  # in characters, of which a kanji counts for two
_MOST_WORDS_BEFORE_STOP = 4  # as in "7. Limitation of Liability."
_WORD = re.compile(r"[^\W\d_]{2}")
_NOT_HEADING = re.compile(rf"[=@{UNSHOWN}]|://|__|[,;:、，：]$|^[-•・※*]")
_CAPTION = re.compile(r"(?i:fig(?:ure|\.)?|table|chart|図表?|表) ?\d")
_NAMED = re.compile(r"第|[A-Za-z]{4}")  # a number that says what it counts
_GOES_ON = re.compile("[a-zぁ-ん]")  # as "Section 5 applies" does
_CLAUSE_TITLE = re.compile(r"[（(][^（(。]+[）)]")
_ARTICLE = scheme_of("第1条")


class Type(NamedTuple):
    """How the whole of a paragraph is set."""

    size: float = 0
    is_bold: bool = False
    is_centred: bool = False
    depth: int = 0  # in a list whose numbers the file does not spell out


class _Rank(NamedTuple):
    """The greater heads the less."""

    size: float
    is_centred: bool
    is_upper: bool
    breadth: int  # of what its number counts
    is_bold: bool


def with_typed_headings(drafts: Sequence[D], type_of: Callable[[D], Type | None]) -> list[D]:
    """A heading is a few words that are set unlike the body, and have text under them.

    Each is a level below the last that outranks it, and any that the file states outranks them all.
    `type_of` gives None for what cannot be one, such as a bullet point.
    """
    flow = [each for each in drafts if not each.aside]
    types = {each: found for each in flow if each.kind in RUNNING_TEXT and (found := type_of(each))}
    looks = (((type, _is_upper(draft.text)), len(draft.text)) for draft, type in types.items())
    body, is_body_upper = commonest(looks, (Type(), False))
    possible = {
        draft: rank
        for draft, below in pairwise(flow)
        if draft in types and (rank := _rank(draft, types[draft], below, body, is_body_upper))
    }
    ranks: dict[D, _Rank] = {}
    joined: set[D] = set()
    for below, draft in pairwise(reversed(flow)):
        if (rank := possible.get(draft)) is None:
            continue
        may_go_on = below in ranks and len(below.text) < _LONGEST and not scheme_of(below.text)
        if may_go_on and _is_one_title(rank, ranks[below]):
            space = space_between(draft.text, below.text) or "\u3000"
            draft.reword(draft.text.strip() + space + below.text.strip())
            joined.add(below)
            del ranks[below]
            ranks[draft] = rank
        elif below not in possible:
            if _is_text(below) or scheme_of(draft.text):
                ranks[draft] = rank
        # Over its like, it is a line of a list or of the contents.
        elif below in ranks and ranks[below] < rank:
            ranks[draft] = rank
    kept = [each for each in drafts if each not in joined]
    _give_levels(kept, ranks, body)
    return kept


def _rank(draft: Draft, type: Type, below: Draft, body: Type, is_body_upper: bool) -> _Rank | None:
    if len(draft.text) > 2 * _LONGEST or not _is_brief(text := single_spaced(draft.text)):
        return None
    scheme = scheme_of(draft.letter + text)
    is_bracketed = _CLAUSE_TITLE.fullmatch(text) is not None
    is_named = scheme > 0 and _NAMED.match(text) and not _GOES_ON.match(without_number(text))
    # In Japanese rules, an article's title stands on the line above its number.
    if is_bracketed and scheme_of(below.text.strip()) == _ARTICLE:
        scheme, is_named = _ARTICLE, True
    is_upper = _is_upper(text) and not is_body_upper
    is_centred = type.is_centred and not body.is_centred
    is_emphatic = type.is_bold > body.is_bold or type.size > body.size or is_upper
    if not (is_emphatic or is_named or (is_centred and not is_bracketed)):
        return None
    breadth = -(scheme or DECIMAL_SCHEMES[0] + max(0, type.depth - 1))
    return _Rank(max(type.size, body.size), is_centred, is_upper, breadth, type.is_bold)


def _is_brief(text: str) -> bool:
    words = without_number(text)
    if (
        len(text) * (1 + has_cjk(text)) > _LONGEST
        or _NOT_HEADING.search(text)
        or _CAPTION.match(text)
    ):
        return False
    if is_terminated(text) and not text.endswith(("?", "？")):
        return words != text and not has_cjk(text) and len(words.split()) <= _MOST_WORDS_BEFORE_STOP
    return _WORD.search(text) is not None or scheme_of(text) > 0


def _is_upper(text: str) -> bool:
    """Whether it is words in capitals, and not an abbreviation or a code."""
    if not text.isupper() or has_cjk(text):
        return False
    words = without_number(text).replace(" ", "") or text
    return sum(map(str.isalpha, words)) > max(3, 0.6 * len(words))


def _is_one_title(first: _Rank, second: _Rank) -> bool:
    """Whether they are the lines of one heading, such as "ARTICLE 2" over its subject."""
    is_alike = (first.size, first.is_bold) == (second.size, second.is_bold)
    return is_alike and first.is_centred and second.is_centred


def _is_text(draft: Draft) -> bool:
    """Unlike the labels of a form or of a signature."""
    leads_in = len(text := draft.text.strip()) > 15 and text.endswith((":", "："))
    return draft.kind != "prose" or leads_in or holds_sentence(text)


def _give_levels(drafts: list[D], ranks: dict[D, _Rank], body: Type) -> None:
    counts = Counter(rank._replace(breadth=0, is_upper=False) for rank in ranks.values())
    stated = 0
    above: list[_Rank] = []
    for draft in drafts:
        if (rank := ranks.get(draft)) is None:
            if draft.kind == "heading" and draft.level:
                stated, above = draft.level, []
            continue
        # What is set like nothing else is a title, or else a byline or a remark.
        is_usual = counts[rank._replace(breadth=0, is_upper=False)] > 1 or scheme_of(draft.text)
        if is_usual or rank.size > body.size or not (stated or above):
            above = [*(outer for outer in above if outer > rank), rank]
            draft.kind, draft.level = "heading", stated + len(above)
            draft.reword(draft.text.strip())
