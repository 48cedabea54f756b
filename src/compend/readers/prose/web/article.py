"""Which of a page's paragraphs are its article.

trafilatura decides. But it reads only the first block that is named like an article, which may be
a teaser or one part of several, so what it picks is held against what it keeps of the whole page.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile
from typing import Any

from compend.document import LISTINGS
from compend.readers.prose.web.outline import extracted
from compend.readers.prose.web.paragraphs import Paragraph
from compend.text.characters import is_terminated

_NOTICE = re.compile(
    r"(?i:advertisement)|(?:©|(?i:copyright) (?:©|\([cC]\)|\d{4}(?! (?!by)[a-z])|[^A-Za-z]+$)"
    r"|(?:.{0,80}(?:©|\d{4}))?.{0,40}(?i:all rights reserved)).{0,80}",
    re.DOTALL,
)
# In characters.
_LONGEST_SLOGAN = 45
_FURNITURE_TAGS = frozenset("nav aside header footer form dialog figure".split())
# Whole words in classes and ids. The list is model-written.
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(?:ad|advert|advertisement|promo|sponsored|newsletter|subscribe|signup|caption"
    r"|credit|author|bio|comment|related|teaser|cookie|sidebar|widget|footer|gallery"
    r"|paywall|social|sharing)s?(?![a-z])"
)
_NEAREST_BOXES = 5
_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")
# In paragraphs, with its title, date and links.
_LONGEST_TEASER = 6


def article_among(paragraphs: list[Paragraph], title: str) -> list[Paragraph]:
    """Code and tables have no say in the choice, and go with the text above them."""
    text = [each for each in paragraphs if each.kind not in LISTINGS and not _is_notice(each)]
    chosen = _article(text, title) if text else set()
    is_in_article = True
    for paragraph in paragraphs:
        if paragraph.kind not in LISTINGS:
            is_in_article = paragraph in chosen or (is_in_article and _is_notice(paragraph))
        elif is_in_article and not _is_site_wide(paragraph):
            chosen.add(paragraph)
    return [paragraph for paragraph in paragraphs if paragraph in chosen]


def _is_notice(paragraph: Paragraph) -> bool:
    is_control = paragraph.holder.tag in ("button", "label") and paragraph.kind != "heading"
    return is_control or _NOTICE.fullmatch(paragraph.text) is not None


def _article(paragraphs: list[Paragraph], title: str) -> set[Paragraph]:
    for index, paragraph in enumerate(paragraphs):
        paragraph.index = index
    headline = _headline(paragraphs, title)
    block, page = extracted(paragraphs, headline)
    teasers = [teaser for teaser in _teasers(paragraphs) if headline not in teaser]
    own_block, own_page = block.difference(*teasers), page.difference(*teasers)
    if 2 * _prose(own_block) <= _prose(own_page):
        chosen = block | page
    else:
        chosen = block | _rest_of(own_block, own_page, paragraphs, headline)
    chosen |= _dropped_on_a_guess(chosen, paragraphs)
    if not _prose(chosen):
        # Such as a thread, all of whose posts are named as comments.
        chosen = set(paragraphs)
    if not headline:
        # Where there is nothing else, trafilatura falls back on menus and footers.
        chosen = {each for each in chosen if not _is_site_wide(each)}
    chosen.difference_update(*_beside_the_text(teasers, chosen, block))
    kept = _without_links(chosen, paragraphs)
    if headline and any(each.index >= headline.index for each in chosen):
        kept.add(headline)
    return kept


def _prose(paragraphs: Iterable[Paragraph]) -> int:
    return sum(each.weight for each in paragraphs)


def _rest_of(
    block: set[Paragraph],
    page: set[Paragraph],
    paragraphs: list[Paragraph],
    headline: Paragraph | None,
) -> set[Paragraph]:
    """The lead above a block, the prose that goes on below it, and what is built like it."""
    paths = {_path(each) for each in block if each.weight}
    rest = {each for each in page - block if _path(each) in paths}
    indices = [each.index for each in block]
    if headline:
        rest.update(each for each in paragraphs[headline.index : min(indices)] if each.weight)
        rest.update(filter(_is_plain_prose, paragraphs[: headline.index][-1:]))
    later = (each for each in paragraphs[max(indices) + 1 :] if each in page)
    below = list(takewhile(lambda each: _is_plain_prose(each) or each.kind == "heading", later))
    if sum(map(_is_plain_prose, below)) > 1:
        rest.update(below)
    return rest & page


def _is_plain_prose(paragraph: Paragraph) -> bool:
    is_whole = paragraph.weight > _LONGEST_SLOGAN and is_terminated(paragraph.text)
    return is_whole and not any(map(_is_furniture, _lineage(paragraph)))


def _dropped_on_a_guess(chosen: set[Paragraph], paragraphs: list[Paragraph]) -> set[Paragraph]:
    """Prose amid the article that trafilatura drops, as "authorization" holds "author"."""
    prose = [each.index for each in chosen if each.weight] or [0]
    found = set()
    for above, each in pairwise(paragraphs[min(prose) : max(prose)]):
        if each not in chosen and _is_plain_prose(each):
            found |= {above, each} if above.kind == "heading" else {each}
    return found


def _teasers(paragraphs: list[Paragraph]) -> Iterator[list[Paragraph]]:
    """Boxes that open with a link to another page, and have a paragraph or two about it."""
    within: dict[Any, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        for box in paragraph.block.iterancestors():
            within[box].append(paragraph)
    for title in paragraphs:
        if _leads_away(title) and title.cell is None and not title.text.startswith("Re:"):
            boxes = (within[box] for box in title.block.iterancestors())
            teaser = next((held for held in boxes if held[-1] is not title), [])
            if len(teaser) <= _LONGEST_TEASER:
                prose = [each for each in teaser if each.weight]
                if 1 <= len(prose) <= 2 and prose[0].index > title.index:
                    yield teaser


def _leads_away(paragraph: Paragraph) -> bool:
    """A post in a thread opens with a link too, but to its writer or to itself."""
    return paragraph.is_link and "#" not in paragraph.link and not _PROFILE.search(paragraph.link)


def _beside_the_text(
    teasers: list[list[Paragraph]], chosen: set[Paragraph], block: set[Paragraph]
) -> Iterator[list[Paragraph]]:
    """The teasers to leave out. In an index or a list of places to go, they are the text."""
    own = [each for each in chosen.difference(*teasers) if each.weight]
    teasers = [teaser for teaser in teasers if not chosen.isdisjoint(teaser)]
    is_index = len(teasers) > 2 and sum(map(_prose, teasers)) > _prose(own)
    if len(own) < 2 or is_index:
        return
    first, *_, last = sorted(own, key=lambda each: each.index)
    is_one_block = not block.isdisjoint(own)
    # Where a page says how far its article goes, it is believed.
    article = _article_of(first)
    for teaser in teasers:
        is_listed = is_one_block and any(each in block and "//" in each.link for each in teaser)
        is_listed |= article is not None and _article_of(teaser[0]) is article
        if not (first.index < teaser[0].index < last.index or is_listed):
            yield teaser


def _article_of(paragraph: Paragraph) -> Any:
    return next(paragraph.block.iterancestors("article"), None)


def _without_links(chosen: set[Paragraph], paragraphs: list[Paragraph]) -> set[Paragraph]:
    kept = set()
    is_led_into = False
    for each in paragraphs:
        # The items that a sentence leads into are its own, even if they are links.
        is_led_into &= each.kind == "item"
        if is_led_into or (each in chosen and (each.kind == "heading" or not each.is_link)):
            kept.add(each)
            is_led_into |= each.text.endswith(":") and each.text.count(" ") > 2
    return kept.difference(_emptied_headings(kept, paragraphs))


def _emptied_headings(kept: set[Paragraph], paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A heading goes with the links or teasers that were all that it had under it."""
    has_text = has_lost = False
    next_level = 0
    for paragraph in reversed(paragraphs):
        if paragraph not in kept:
            has_lost = True
        elif paragraph.kind != "heading":
            has_text = True
        elif (
            (has_lost or _leads_away(paragraph)) and not has_text and next_level <= paragraph.level
        ):
            yield paragraph
        else:
            has_text = has_lost = False
            next_level = paragraph.level


def _path(paragraph: Paragraph) -> tuple[tuple[str, ...], ...]:
    """What the parts of one text have in common: the tags and first classes around them."""
    return tuple(
        (box.tag, *re.findall(r"[^\s\d]+", box.get("class", ""))[:1])
        for box in islice(paragraph.block.iterancestors(), _NEAREST_BOXES)
    )


def _lineage(paragraph: Paragraph) -> list[Any]:
    boxes = [paragraph.holder, *islice(paragraph.holder.iterancestors(), _NEAREST_BOXES)]
    return list(takewhile(lambda box: box.tag not in ("main", "body"), boxes))


def _is_site_wide(paragraph: Paragraph) -> bool:
    return any(box.tag in ("nav", "footer", "dialog") for box in _lineage(paragraph))


def _is_furniture(box: Any) -> bool:
    names = box.get("class", "") + " " + box.get("id", "")
    return box.tag in _FURNITURE_TAGS or _FURNITURE_NAME.search(names.lower()) is not None


def _headline(paragraphs: list[Paragraph], title: str) -> Paragraph | None:
    """The page's own heading, as against its site's."""
    tops = (
        each
        for each in paragraphs
        if each.block.tag == "h1" or (each.kind == "heading" and title.startswith(each.text))
        if each.link != "/"
    )
    return max(tops, key=lambda top: len(top.text) * (top.text in title), default=None)
