"""Which of a page's paragraphs are its article.

trafilatura decides. But it reads only the first block that is named like an article, which may be
a teaser or one part of several, so what it picks is held against what it keeps of the whole page.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, islice, takewhile
from typing import Any

from compend.document import LISTINGS
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.web.outline import extracted
from compend.readers.prose.web.paragraphs import Paragraph
from compend.readers.prose.web.teasers import leads_away, teasers_among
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


def article_among(paragraphs: list[Paragraph], title: str) -> list[Paragraph]:
    """Code and tables have no say in the choice, and go with the text above them."""
    text = [each for each in paragraphs if each.kind not in LISTINGS and not _is_notice(each)]
    chosen = set(_Page(text, title).article() if text else ())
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


class _Page:
    def __init__(self, paragraphs: list[Paragraph], title: str) -> None:
        self._paragraphs = paragraphs
        self._headline = _headline(paragraphs, title)
        self._weights = list(map(_weight, paragraphs))

    def article(self) -> list[Paragraph]:
        block, page = extracted(self._paragraphs, self._headline)
        teasers = [
            span
            for span in teasers_among(self._paragraphs, self._weights)
            if self._headline not in span
        ]
        teasing = {index for teaser in teasers for index in teaser}
        if 2 * self._prose(block - teasing) <= self._prose(page - teasing):
            chosen = block | page
        else:
            chosen = block | self._rest_of(block - teasing, page - teasing)
        chosen.update(self._dropped_on_a_guess(chosen))
        if not self._prose(chosen):
            # Such as a thread, all of whose posts are named as comments.
            chosen = set(range(len(self._paragraphs)))
        if self._headline < 0:
            # Where there is nothing else, trafilatura falls back on menus and footers.
            chosen = {index for index in chosen if not _is_site_wide(self._paragraphs[index])}
        chosen.difference_update(*self._beside_the_text(teasers, chosen, block))
        return self._without_links(chosen)

    def _prose(self, indices: Iterable[int]) -> int:
        """How many characters of prose these paragraphs hold."""
        return sum(map(self._weights.__getitem__, indices))

    def _rest_of(self, block: set[int], page: set[int]) -> set[int]:
        """The lead above a block, the prose that goes on below it, and what is built like it."""
        paths = {_path(self._paragraphs[index]) for index in block if self._weights[index]}
        rest = {index for index in page - block if _path(self._paragraphs[index]) in paths}
        if self._headline >= 0:
            rest.update(at for at in range(self._headline, min(block)) if self._weights[at])
            if self._headline and self._is_plain_prose(self._headline - 1):
                rest.add(self._headline - 1)
        below = list(
            takewhile(
                lambda at: self._is_plain_prose(at) or self._paragraphs[at].kind == "heading",
                sorted(page.intersection(range(max(block), len(self._paragraphs))) - block),
            )
        )
        if sum(map(self._is_plain_prose, below)) > 1:
            rest.update(below)
        return rest & page

    def _is_plain_prose(self, index: int) -> bool:
        paragraph = self._paragraphs[index]
        is_whole = self._weights[index] > _LONGEST_SLOGAN and is_terminated(paragraph.text)
        return is_whole and not any(map(_is_furniture, _lineage(paragraph)))

    def _dropped_on_a_guess(self, chosen: set[int]) -> list[int]:
        """Prose amid the article that trafilatura drops, as "authorization" holds "author"."""
        prose = [index for index in chosen if self._weights[index]]
        amid = range(min(prose), max(prose)) if prose else range(0)
        found = [at for at in amid if at not in chosen and self._is_plain_prose(at)]
        return found + [at - 1 for at in found if self._paragraphs[at - 1].kind == "heading"]

    def _beside_the_text(
        self, teasers: list[range], chosen: set[int], block: set[int]
    ) -> Iterator[range]:
        """The teasers to leave out. In an index or a list of places to go, they are the text."""
        own = [index for index in chosen.difference(*teasers) if self._weights[index]]
        teasers = [teaser for teaser in teasers if not chosen.isdisjoint(teaser)]
        is_index = len(teasers) > 2 and sum(map(self._prose, teasers)) > self._prose(own)
        if len(own) < 2 or is_index:
            return
        first, last, is_one_block = min(own), max(own), not block.isdisjoint(own)
        # Where a page says how far its article goes, it is believed.
        article = self._article_of(first)
        for teaser in teasers:
            is_listed = is_one_block and any(
                index in block and "//" in self._paragraphs[index].link for index in teaser
            )
            is_listed |= article is not None and self._article_of(teaser.start) is article
            if not (first < teaser.start < last or is_listed):
                yield teaser

    def _article_of(self, index: int) -> Any:
        return next(self._paragraphs[index].block.iterancestors("article"), None)

    def _without_links(self, chosen: set[int]) -> list[Paragraph]:
        is_kept: list[bool] = []
        is_led_into = False
        for index, paragraph in enumerate(self._paragraphs):
            # The items that a sentence leads into are its own, even if they are links.
            is_led_into = is_led_into and paragraph.kind == "item"
            is_text = paragraph.kind == "heading" or not paragraph.is_link
            is_kept.append(is_led_into or (is_text and index in chosen))
            is_led_into |= (
                is_kept[-1] and paragraph.text.endswith(":") and paragraph.text.count(" ") > 2
            )
        _drop_emptied_headings(self._paragraphs, is_kept)
        if 0 <= self._headline <= max(chosen, default=-1):
            is_kept[self._headline] = True
        return list(compress(self._paragraphs, is_kept))


def _drop_emptied_headings(paragraphs: list[Paragraph], is_kept: list[bool]) -> None:
    """A heading goes with the links or teasers that were all that it had under it."""
    has_text = has_lost = False
    next_level = 0
    for index, paragraph in reversed(list(enumerate(paragraphs))):
        if paragraph.kind != "heading" or not is_kept[index]:
            has_text |= is_kept[index]
            has_lost |= not is_kept[index]
        elif (has_lost or leads_away(paragraph)) and not has_text and next_level <= paragraph.level:
            is_kept[index] = False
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


def _headline(paragraphs: list[Paragraph], title: str) -> int:
    """The place of the page's own heading, as against its site's, or -1."""
    ranked = [
        (paragraph.text in title, len(paragraph.text) * (paragraph.text in title), -index)
        for index, paragraph in enumerate(paragraphs)
        if paragraph.block.tag == "h1"
        or (paragraph.kind == "heading" and title.startswith(paragraph.text))
        if paragraph.link != "/"
    ]
    return -max(ranked)[2] if ranked else -1


def _weight(paragraph: Paragraph) -> int:
    if paragraph.kind == "heading" or paragraph.is_link or not holds_sentence(paragraph.text):
        return 0
    return max(1, len(paragraph.text) - paragraph.linked)
