"""Lists and paragraphs whose opening decides what they mean. The patterns are model-written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from compend.text.layout import Role
from compend.text.signals import NEGATION, VOIDING
from compend.text.terms import Bools, Ints

# Under one of these, a statement is not so, or an instruction is not to be followed.
_VOIDING = (
    r"(?:(?:common |popular )?(?:myths?|misconceptions?|mistakes(?: to avoid)?)(?: ?#?\d+)?"
    r"|(?:please )?(?:don'?ts?|do not|never|avoid)|(?:what|things) (?:not to do|to avoid)|false"
    r"|wrong"
    r"|(?:[\w ]{1,20}\()?(?:rejected|cancell?ed|withdrawn|postponed|obsolete|superseded)(?: \w+"
    r"|\))?"
    r"|not (?:allowed|permitted|covered|included|supported|recommended)|prohibited(?: \w+)?"
    r"|exclusions|out of scope|non-goals"
    r"|禁止(?:事項|行為)?|(?:よくある)?(?:誤解|間違い)|誤り|デマ|中止|延期|却下|撤回|対象外|ng例?)"
)
_VOIDING_HEADING = re.compile(rf"\W*{_VOIDING}[^\w.。!?]*")
_VOIDING_LABEL = re.compile(rf"{_VOIDING}(?::|：| ?[–—]| --? )|[\[【]{_VOIDING}[\]】]")
_LABEL = re.compile(r"[\w'’]{1,12}(?: \w+)?(?::(?!\S)|：| --? | ?[–—] )|【")
_FORBIDS = re.compile(
    r"\b(?:not(?! only| limited)|never|no one|nobody|none|cannot|avoid|prohibited|forbidden|banned"
    r"|except|unless|exclud\w+|false|myths)\b|n't|禁止|禁じ|てはな[らり]|てはいけ|ないで|対象外"
    r"|できません|除[くき]"
)
_LEADS_IN = re.compile(r"[:：]$|\bfollowing\b|以下|次の|下記")
_CLAUSE = re.compile(r"\(?[a-z]{1,4}[.)] [a-z]")
_GOES_ON = (";", ",", "; and", ", and", "; or", ", or")


class Scope(NamedTuple):
    """The sentences after `head`, as far as `last`, lean on it. It needs them up to `needed`."""

    head: int
    needed: int
    last: int
    reverses: bool  # whether they would mislead without it


def find_scopes(
    texts: Sequence[str], role: Ints, opens_block: Bools, signals: Ints, follows: Bools
) -> Iterator[Scope]:
    """`follows` says whether each sentence is in the document or turn of the one before."""
    is_item = role == Role.ITEM.value
    may_void = opens_block & (signals & (NEGATION | VOIDING) > 0)
    (heads,) = ((may_void[:-1] | (is_item & opens_block)[1:]) & follows[1:]).nonzero()
    if not len(heads):
        return
    (list_ends,) = np.append(~(is_item & follows)[1:], True).nonzero()
    (block_ends,) = np.append(opens_block[1:], True).nonzero()
    for head in heads.tolist():
        text = texts[head].lower().replace("’", "'")
        opens_list = is_item[head + 1] and opens_block[head + 1]
        ends = list_ends if opens_list else block_ends
        if _VOIDING_HEADING.fullmatch(text):
            # Without a colon, "- Cancelled" is only one item among others.
            if role[head + 1] != Role.HEADING.value and (not is_item[head] or text[-1] in ":："):
                last = _before_label(texts, head + 1, _first_from(head + 1, ends))
                yield Scope(head, head + 1, last, reverses=True)
        elif not opens_block[head + 1]:
            if _VOIDING_LABEL.match(text):
                last = _before_label(texts, head, _first_from(head, ends))
                yield Scope(head, head, last, reverses=True)
        elif opens_list and (text[-1] in ":：" if is_item[head] else _LEADS_IN.search(text)):
            forbids = _FORBIDS.search(text) is not None
            last = _first_from(head + 1, ends)
            if _CLAUSE.match(texts[head + 1]) or texts[head + 1].endswith(_GOES_ON):
                yield _clauses(texts, head, last, forbids)
            elif forbids and not is_item[head]:
                yield Scope(head, head + 1, last, reverses=True)


def _first_from(index: int, ends: np.ndarray) -> int:
    return int(ends[ends.searchsorted(index)])


def _before_label(texts: Sequence[str], first: int, last: int) -> int:
    """Another label, such as "Fact:", ends a scope early."""
    return next((index for index in range(first, last) if _LABEL.match(texts[index + 1])), last)


def _clauses(texts: Sequence[str], head: int, last: int, forbids: bool) -> Scope:
    """Items that are parts of one sentence. It ends at a full stop, or where another begins."""
    last = next((index for index in range(head + 1, last) if texts[index][-1] in ".:"), last)
    # Conditions that hold only together must not be cut short.
    are_all_needed = texts[last - 1].endswith(" and") and not forbids
    return Scope(head, last if are_all_needed else head + 1, last, forbids)
