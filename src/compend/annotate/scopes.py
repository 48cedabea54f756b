"""Lists and paragraphs whose opening decides what they mean."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from compend._native import with_bits
from compend.annotate.columns import blocks_in
from compend.arrays import Bools
from compend.attributes import cached_property
from compend.text.analysis import Analysis
from compend.text.characters import is_terminated
from compend.text.forms import NEGATION, VOIDING
from compend.text.languages import Languages, leans_back
from compend.text.patterns import Pattern, whole
from compend.text.ties import Scope

_LABEL = Pattern(r"^[\w'’]{1,12}(?: \w+)?(?::(?!\S)|：| --? | ?[–—] )|^【")
_CLAUSE = Pattern(r"^\(?[a-z]{1,4}[.)] [a-z]")
_GOES_ON = (";", ",", "; and", ", and", "; or", ", or")
_BINDS_NEXT = (":", "：", " and", "かつ", "かつ、")
_VOIDS = NEGATION | VOIDING
_SHORTEST_ITEM = 3  # words
_LONGEST_LABEL = 5  # words
_LONGEST_SECTION = 12  # sentences; a longer one discusses its myths, and does not just list them


def find_scopes(analysis: Analysis, follows: Bools) -> Iterator[Scope]:
    """`follows` says whether each sentence is in the document or turn of the one before."""
    heads = [index - 1 for index, block in blocks_in(analysis).items() if block.kind == "item"]
    heads += _may_void(analysis)
    heads = [head for head in heads if 0 < head + 1 < len(follows) and follows[head + 1]]
    if not heads:
        return
    outline = _Outline(analysis, follows)
    for scope in filter(None, map(outline.scope_of, sorted(set(heads)))):
        yield outline.with_items(scope)
        if scope.reverses and (sequel := outline.sequel_to(scope)):
            yield outline.with_items(sequel)


def _may_void(analysis: Analysis) -> Iterator[int]:
    """The sentences that open a block, and have a word that denies or voids near their start."""
    terms, opens_block = analysis.terms, analysis.opens_block
    for index in filter(opens_block.item, with_bits(terms.sentence_signals, _VOIDS)):
        start = terms.offsets.item(index)
        end = min(start + _LONGEST_LABEL, terms.offsets.item(index + 1))
        if any(map(_VOIDS.__and__, terms.signals[start:end].tolist())):
            yield index


class _Outline:
    def __init__(self, analysis: Analysis, follows: Bools) -> None:
        self.analysis, self.follows = analysis, follows
        self.texts, self.block = analysis.texts, analysis.block

    def with_items(self, scope: Scope) -> Scope:
        """A ban or a list of myths holds for each of its items, whatever the others are."""
        analysis, items = self.analysis, []
        first = analysis.spans[scope.head + 1].block
        for index in (
            range(scope.head + 2, scope.last + 1) if scope.reverses and first.level else ()
        ):
            # Not so after "Facts", "other than these:", "you are ill and" or "Instead, do this".
            before, is_label = (
                self.texts[index - 1],
                analysis.terms.sizes[index - 1] < _SHORTEST_ITEM,
            )
            if is_label or before.endswith(_BINDS_NEXT) or leans_back(before, analysis.languages):
                break
            block = analysis.spans[index].block
            if (block.kind, block.level) == ("item", first.level) and analysis.opens_block[index]:
                items.append(index)
        return scope._replace(items=items)

    def scope_of(self, head: int) -> Scope | None:
        text = self.texts[head].lower().replace("’", "'")
        is_item = self.block[head] == "item"
        voiding_heading, voiding_label, leads_in, forbidding = _patterns(self.analysis.languages)
        if voiding_heading.is_in(text):
            # Without a colon, "- Cancelled" is only one item among others.
            return self._under(head, reverses=True) if not is_item or text[-1] in ":：" else None
        if not self.analysis.opens_block[head + 1]:
            if not voiding_label.is_in(text):
                return None
            last = _before_label(self.texts, head, _first_from(head, self._block_ends))
            return Scope(head, head, last, reverses=True)
        if self.block[head + 1] != "item":
            return None
        forbids, last = forbidding.is_in(text), _first_from(head + 1, self._list_ends)
        # Items that are no sentences take their sense from the one above, with a colon or not.
        is_needed = forbids and is_terminated(text) and not is_terminated(self.texts[head + 1])
        if not (text[-1] in ":：" if is_item else is_needed or leads_in.is_in(text)):
            return None
        if _CLAUSE.is_in(self.texts[head + 1]) or self.texts[head + 1].endswith(_GOES_ON):
            return _clauses(self.texts, head, last, forbids)
        return Scope(head, head + 1, last, reverses=True) if forbids and not is_item else None

    def sequel_to(self, scope: Scope) -> Scope | None:
        """Without the "Do:" that follows a "Don't:", its items would seem to be forbidden too."""
        head = scope.last + 1
        if head + 1 >= len(self.texts) or not self.follows[head : head + 2].all():
            return None
        is_head = self.block[head] == "heading" or self.texts[head][-1] in ":："
        return self._under(head, reverses=False) if is_head else None

    def _under(self, head: int, *, reverses: bool) -> Scope | None:
        """The list under a line, or its section if that is short, or else its first paragraph."""
        if self.block[head + 1] == "heading":
            return None
        if self.block[head + 1] == "item":
            last = _first_from(head + 1, self._list_ends)
        else:
            last = _first_from(head + 1, self._section_ends)
            if last - head > _LONGEST_SECTION or not reverses:
                last = _first_from(head + 1, self._block_ends)
        return Scope(head, head + 1, _before_label(self.texts, head + 1, last), reverses)

    @cached_property
    def _block_ends(self) -> np.ndarray:
        return _ends(self.analysis.opens_block)

    @cached_property
    def _list_ends(self) -> np.ndarray:
        return _ends(((self.block != "item") & ~self.analysis.is_listing) | ~self.follows)

    @cached_property
    def _section_ends(self) -> np.ndarray:
        return _ends((self.block == "heading") | ~self.follows)


@cache
def _patterns(languages: Languages) -> tuple[Pattern, ...]:
    parts = zip(*(each.scoping for each in languages), strict=True)
    voiding, forbids, leads_in = map("|".join, parts)
    heading = whole(rf"\W*(?:{voiding})[^\w.。!?]*")
    label = rf"^(?:{voiding})(?::|：| ?[–—]| --? )|^[\[【](?:{voiding})[\]】]"
    return tuple(map(Pattern, (heading, label, f"[:：]$|{leads_in}", forbids)))


def _ends(opens: Bools) -> np.ndarray:
    return np.append(opens[1:], True).nonzero()[0]


def _first_from(index: int, ends: np.ndarray) -> int:
    return int(ends[ends.searchsorted(index)])


def _before_label(texts: Sequence[str], first: int, last: int) -> int:
    """Another label, such as "Fact:", ends a scope early."""
    return next((index for index in range(first, last) if _LABEL.is_in(texts[index + 1])), last)


def _clauses(texts: Sequence[str], head: int, last: int, forbids: bool) -> Scope:
    """Items that are parts of one sentence. It ends at a full stop, or where another begins."""
    last = next((index for index in range(head + 1, last) if texts[index][-1] in ".:"), last)
    # Conditions that hold only together must not be cut short.
    are_all_needed = texts[last - 1].endswith(" and") and not forbids
    return Scope(head, last if are_all_needed else head + 1, last, forbids)
