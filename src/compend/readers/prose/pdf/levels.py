"""How deep each heading lies. The title alone is at level 1."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from compend.readers.prose.pdf.headings import Style, style_of
from compend.readers.prose.pdf.paragraphs import Paragraph, is_about
from compend.text.numbering import DECIMAL_SCHEMES, NAMED_SCHEMES, figures_of, scheme_of


class _Rank(NamedTuple):
    """All that shows a heading's depth. `stated` and `scheme` are 0 where there is none."""

    stated: int
    scheme: int
    style: Style


def set_levels(paragraphs: list[Paragraph]) -> None:
    """Each heading lies under the last one that outranks it."""
    headings = [each for each in paragraphs if each.kind == "heading" and not each.level]
    ranks = _ranks(headings)
    # What is set large on a cover does not head all that follows it.
    inner = {rank.style for rank, each in zip(ranks, headings, strict=True) if each.first.page > 1}
    uses = Counter(ranks)
    above: list[_Rank] = []
    outermost: set[_Rank] = set()
    numbers: dict[_Rank, tuple[int, ...]] = {}  # of the last heading of each rank
    for heading, rank in zip(headings, ranks, strict=True):
        number = figures_of(heading.text)
        # "10" is the equal of the "9" before it, even if it is set a little differently.
        for outer in above if rank not in above else ():
            if outer[:2] == rank[:2] and _is_next(numbers[outer], number):
                rank = outer
        numbers[rank] = number
        if rank.style in inner:
            above = [each for each in above if each.stated or each.scheme or each.style in inner]
        # Nor does a stray line of large type head the sections that were under none before it.
        if rank in outermost and above and _is_stray(above[0], uses):
            above = []
        if rank in above:
            del above[above.index(rank) :]
        while above and not _outranks(above[-1], rank):
            above.pop()
        above.append(rank)
        outermost.add(above[0])
        heading.level = 1 + len(above)


def _is_next(last: tuple[int, ...], number: tuple[int, ...]) -> bool:
    return bool(last) and number == (*last[:-1], last[-1] + 1)


def _is_stray(rank: _Rank, uses: Counter[_Rank]) -> bool:
    return uses[rank] == 1 and not (rank.stated or rank.scheme)


def _ranks(headings: list[Paragraph]) -> list[_Rank]:
    """A heading that the outline leaves out takes the level of those that are set like it."""
    ranks = [_Rank(each.stated_level, scheme_of(each.text), style_of(each)) for each in headings]
    if _defy_their_numbers(ranks):
        return [rank._replace(stated=0) for rank in ranks]
    stated = defaultdict(list)
    for rank in ranks:
        if rank.stated:
            stated[rank.scheme, rank.style].append(rank.stated)
    usual = {look: mode(levels) for look, levels in stated.items()}
    return [
        rank._replace(stated=rank.stated or usual.get((rank.scheme, rank.style), 0))
        for rank in ranks
    ]


def _defy_their_numbers(ranks: list[_Rank]) -> bool:
    """Writers pick a heading's style for its look, so that "1.1" may be stated to be over "1"."""
    stated = (
        [rank.stated for rank in ranks if rank.scheme == scheme and rank.stated]
        for scheme in DECIMAL_SCHEMES
    )
    return any(a >= b for a, b in pairwise(map(mode, filter(None, stated))))


def _outranks(upper: _Rank, lower: _Rank) -> bool:
    if upper.stated and lower.stated:
        return upper.stated < lower.stated
    schemes = {upper.scheme, lower.scheme}
    if schemes <= {*NAMED_SCHEMES} or schemes <= {*DECIMAL_SCHEMES}:
        return upper.scheme < lower.scheme
    if lower.scheme in NAMED_SCHEMES and upper.scheme in (0, *DECIMAL_SCHEMES):
        return False  # A preface, or a section, may be headed in larger type than a chapter is.
    a, b = upper.style, lower.style
    if upper.scheme in NAMED_SCHEMES and (lower.scheme or a.size >= b.size) and a != b:
        return True
    if not is_about(a.size, b.size):
        return a.size > b.size
    if _emphasis(a) != _emphasis(b):
        return _emphasis(a) > _emphasis(b)
    if upper.scheme and lower.scheme:
        return upper.scheme < lower.scheme
    # "References" is set as "5 Conclusion" is, and is its equal.
    return a.font != b.font or upper.scheme in NAMED_SCHEMES


def _emphasis(style: Style) -> tuple[bool, ...]:
    return style.font.is_bold, style.is_upper, style.is_coloured, not style.font.is_italic
