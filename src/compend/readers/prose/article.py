"""Which of a page's paragraphs are its article, and which are menus, comments and teasers.

Parts that say what they are go first. The thickest prose that is left is the core of the article,
and the rest of the page joins it wherever it is built alike or is mostly prose too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, compress
from typing import Any

from compend.readers.builder import HEADING, ITEM, ends_sentence
from compend.readers.prose.paragraphs import HEADING_TAGS, Paragraph, holds_sentence

_FURNITURE_TAGS = frozenset("nav aside footer dialog figcaption".split())
_FURNITURE_ROLES = frozenset(
    "navigation banner contentinfo complementary search dialog alertdialog menu menubar".split()
)
# Words in classes and ids. These lists are model-written.
_COMMENT_WORDS = frozenset(
    "comment comments commentlist disqus respond comentarios commentaires kommentare".split()
)
_FURNITURE_WORDS = _COMMENT_WORDS | frozenset(
    "nav navbar navigation navbox breadcrumb pagination pager toolbar toc masthead foot footer"
    " sidebar cookie gdpr modal popup newsletter subscribe signup sharedaddy advert sponsored promo"
    " outbrain taboola related recirc byline noprint".split()
)
# These may as well be a text's subject, so they tell only against a paragraph or two.
_DOUBTFUL_WORDS = frozenset(
    "menu rail banner login share sharing social ad ads recommended popular trending author bio"
    " tags caption credit copyright".split()
)
_NOTE_WORDS = frozenset("note notes footnote admonition callout warning tip caution danger".split())
# Such a class tells what an element is about or beside, and not what it is.
_QUALIFIER = re.compile(r"(?:^|[-_])(?:has|with|without|no|is|and|tag|category)[-_]|--|:|enabled")
_BODY_CLASS = re.compile(
    r"(?i)(?:^|\s)(?:article|entry|post|story)[-_]*(?:body|content|text)(?!\S)"
)
# These are known even where they are run together with another, as in "rightsidebar".
_STEM = re.compile("cookie|sidebar|footer|breadcrumb|advert|(?<!un)(?<!cor)related")
_LAST_WORD = re.compile(r"(?<![a-z])[a-z]+(?!\S)")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_COMMENTS_HEADING = re.compile(
    r"\d+ (?:comments?|responses)|(?:readers?'?s? )?comments(?: \(\d+\))?|leave a (?:reply|comment)"
    r"|コメント",
    re.IGNORECASE,
)
_LINKS_HEADING = re.compile(
    r"(?:related|more|other|earlier|latest|recent|popular|top) (?:stories|articles|posts|news)"
    r"|most (?:read|popular)|read (?:more|next)|you (?:may|might) also like|related|関連記事",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"(?i:advertisement)|(?:©|(?i:copyright) (?:©|\([cC]\)|\d{4}(?! (?!by)[a-z])|[^A-Za-z]+$)"
    r"|(?:.{0,80}(?:©|\d{4}))?.{0,40}(?i:all rights reserved)).{0,80}",
    re.DOTALL,
)
_TEXT_TAGS = (*HEADING_TAGS, "p", "ul", "ol", "dl", "blockquote")
_PROFILE = re.compile(r"(?i)user|member|profile|author|people|/u/|/@")


@dataclass(slots=True, eq=False)
class _Box:
    """An element, with the run of paragraphs that it holds."""

    element: Any
    start: int
    end: int
    parent: "_Box | None" = None
    children: list["_Box"] = field(default_factory=list)

    def __contains__(self, index: int) -> bool:
        return self.start <= index < self.end

    def lineage(self) -> Iterator["_Box"]:
        box: _Box | None = self
        while box:
            yield box
            box = box.parent


def article_among(paragraphs: list[Paragraph], root: Any, title: str) -> list[Paragraph]:
    paragraphs = [paragraph for paragraph in paragraphs if not _NOTICE.fullmatch(paragraph.text)]
    return _Page(paragraphs, root, title).article() if paragraphs else []


class _Page:
    def __init__(self, paragraphs: list[Paragraph], root: Any, title: str) -> None:
        self._paragraphs = paragraphs
        self._boxes = _boxes(paragraphs, root)
        self._root = self._boxes[root]
        self._headline = _headline(paragraphs, title)
        self._weights = list(map(_weight, paragraphs))
        self._links = [0, *accumulate(paragraph.linked for paragraph in paragraphs)]
        self._is_out = [False] * len(paragraphs)
        self._around_main = {
            outer
            for box in self._boxes.values()
            if _is_main(box.element)
            for outer in box.lineage()
        }
        self._weigh()

    def article(self) -> list[Paragraph]:
        self._leave_out_furniture()
        teasers = list(self._teasers(self._root))
        core = self._core(teasers)
        self._leave_out(self._teasers_beside(core, teasers))
        self._leave_out(list(self._strangers(core)))
        return self._remainder(core)

    def _weigh(self) -> None:
        weights = [0 if out else w for w, out in zip(self._weights, self._is_out, strict=True)]
        self._sums = [0, *accumulate(weights)]
        self._counts = [0, *accumulate(map(bool, weights))]

    def _prose(self, box: _Box) -> int:
        """How many characters of prose it holds, of those that are not yet left out."""
        return self._sums[box.end] - self._sums[box.start]

    def _count(self, box: _Box) -> int:
        return self._counts[box.end] - self._counts[box.start]

    def _linked(self, box: _Box) -> int:
        return self._links[box.end] - self._links[box.start]

    def _leave_out(self, boxes: list[_Box]) -> None:
        for box in boxes:
            self._is_out[box.start : box.end] = [True] * (box.end - box.start)
        self._weigh()

    def _leave_out_furniture(self) -> None:
        furniture = list(self._furniture(self._root))
        left = self._prose(self._root) - sum(map(self._prose, furniture))
        # A name can mislead. What holds nearly all the prose is the page, whatever it is called.
        while suspects := [box for box in furniture if self._outweighs(box, left)]:
            inner = [found for box in suspects for found in self._furniture(box)]
            left += sum(map(self._prose, suspects)) - sum(map(self._prose, inner))
            furniture = [*set(furniture).difference(suspects), *inner]
        self._leave_out([*furniture, *self._endings()])

    def _endings(self) -> Iterator[_Box]:
        """Comments or links under a last heading, where no element sets them apart."""
        for box in self._boxes.values():
            headings = [inner for inner in box.children if inner.element.tag in HEADING_TAGS]
            if headings and self._sums[start := headings[-1].start] and start + 1 < box.end:
                heading, following = self._paragraphs[start : start + 2]
                is_counted = re.search(r"\d", heading.text) is not None
                if (is_counted or _is_link(following)) and _heads_furniture(heading):
                    yield _Box(heading.block, start, box.end)

    def _outweighs(self, box: _Box, left: int) -> bool:
        if self._prose(box) <= 4 * left:
            return False
        if box.element.tag in _FURNITURE_TAGS:
            return left == 0 and self._count(box) > 1
        return left == 0 or (self._count(box) > 2 and not _words(box.element) & _COMMENT_WORDS)

    def _furniture(self, outer: _Box) -> Iterator[_Box]:
        for box in outer.children:
            is_needed = box in self._around_main or self._headline in box
            if not is_needed and (_is_furniture(box.element) or self._is_named_furniture(box)):
                yield box
            else:
                yield from self._furniture(box)

    def _is_named_furniture(self, box: _Box) -> bool:
        element, first = box.element, self._paragraphs[box.start]
        if element.tag == "body" or self._is_section(box):
            return False
        if element.tag in ("button", "label"):
            return first.mark != HEADING
        words, count = _words(element), self._count(box)
        if words & _FURNITURE_WORDS or (element.tag == "form" and count < 2):
            return True
        if element.tag == "p":
            # A "photo-caption" is a caption, but a "share-price" is a price.
            return not _DOUBTFUL_WORDS.isdisjoint(_LAST_WORD.findall(element.get("class", "")))
        if words & _DOUBTFUL_WORDS and count <= 2 and element.tag != "article":
            return True
        if self._linked(box):
            return "teaser" in words or (box.end - box.start > 1 and _heads_furniture(first))
        return first.mark == HEADING and count > 0 and bool(_COMMENTS_HEADING.fullmatch(first.text))

    def _is_section(self, box: _Box) -> bool:
        """Whether it is one of a text's sections, whose name only repeats its heading."""
        element, first = box.element, self._paragraphs[box.start]
        if not self._is_named_for_heading(box):
            return False
        if first.block is element or len(_WORD.findall(element.get("id", ""))) > 2:
            return True
        return any(
            other.element.tag == element.tag
            and self._paragraphs[other.start].block.tag == first.block.tag
            and (self._is_named_for_heading(other) or not _heads_furniture(first))
            and not _heads_furniture(self._paragraphs[other.start])
            for other in map(self._boxes.get, (element.getprevious(), element.getnext()))
            if other
        )

    def _is_named_for_heading(self, box: _Box) -> bool:
        first = self._paragraphs[box.start]
        name = box.element.get("id") or box.element.get("class")
        if first.mark != HEADING or not name:
            return False
        return set(_WORD.findall(name.lower())) <= set(_WORD.findall(first.text.lower()))

    def _teasers(self, outer: _Box) -> Iterator[_Box]:
        """Each link to another page that comes with a paragraph or two about that page."""
        for box in outer.children:
            inner = list(self._teasers(box)) if self._count(box) else []
            yield from inner or ([box] if self._is_teaser(box) else [])

    def _is_teaser(self, box: _Box) -> bool:
        if not 1 <= self._count(box) <= 2 or box.end - box.start > 6 or self._headline in box:
            return False
        if box.element.tag in ("dl", "tr", "table", "tbody") or box in self._around_main:
            return False
        held = self._paragraphs[box.start : box.end]
        title = next((paragraph for paragraph in held if paragraph.mark == HEADING), held[0])
        if title.text.startswith("Re:") or _words(box.element) & {"reply", "message"}:
            return False
        is_card = box.element.tag in ("article", "li") and title.mark == HEADING
        return _leads_away(title) or (is_card and _leads_away(held[-1]))

    def _core(self, teasers: list[_Box]) -> _Box:
        teasing = {index for box in teasers for index in range(box.start, box.end)}
        scores: dict[_Box, float] = {}
        for index, paragraph in enumerate(self._paragraphs):
            if self._weights[index] and not self._is_out[index]:
                weight = self._weights[index] * (0.1 if index in teasing else 1)
                box = self._boxes[paragraph.block]
                if paragraph.block.tag == "p" or box.end - box.start == 1:
                    box = box.parent or box
                for share, outer in zip((1, 0.5, 0.25), box.lineage(), strict=False):
                    scores[outer] = scores.get(outer, 0) + share * weight
        core = max(scores, key=scores.__getitem__, default=self._root)
        # Where a page says how far its article goes, it is believed.
        articles = [
            box
            for box in self._boxes.values()
            if _is_article(box.element) and box.start not in teasing and self._count(box) > 1
        ]
        largest = max(articles, key=self._prose, default=None)
        if largest and 3 * self._prose(largest) > self._prose(self._root):
            core = largest
        return next((box for box in core.lineage() if _is_article(box.element)), core)

    def _teasers_beside(self, core: _Box, teasers: list[_Box]) -> list[_Box]:
        """Those that are not themselves the text, as in an index or a list of good places to go."""
        inside = [box for box in teasers if box.start in core]
        beside = [box for box in teasers if box.start not in core and core.start not in box]
        has_own_text = self._count(core) - sum(map(self._count, inside)) > 1
        is_index = len(teasers) > 2 and sum(map(self._prose, teasers)) > 3 * self._prose(core)
        if not has_own_text:
            return [] if is_index else beside
        is_minor = 2 * sum(map(self._prose, inside)) < self._prose(core)
        end = core.end
        # Within the core, only those that come after all of its own text.
        for box in reversed(inside):
            is_on_site = all("//" not in p.link for p in self._paragraphs[box.start : box.end])
            is_likely = is_on_site or (is_minor and not _is_article(core.element))
            if not is_likely or self._sums[box.end] != self._sums[end]:
                break
            beside.append(box)
            end = box.start
        return beside

    def _strangers(self, core: _Box) -> Iterator[_Box]:
        """The parts of the page outside the core that are not more of the same text."""
        is_bounded = False
        for branch in core.lineage():
            is_bounded |= _is_article(branch.element) or _is_main(branch.element)
            for box in branch.parent.children if branch.parent else ():
                if box is not branch and not self._belongs(box, branch, core, is_bounded):
                    yield box

    def _belongs(self, box: _Box, branch: _Box, core: _Box, is_bounded: bool) -> bool:
        """Outside the bounds that a page gives its text, or above its headline, it takes more."""
        is_near = not is_bounded and box.end > self._headline
        prose, links = self._prose(box), self._linked(box)
        if not prose:
            return is_near and not links and box.element.tag in _TEXT_TAGS
        is_telling = is_near or box.element.tag == "article" or "class" in box.element.attrib
        if is_telling and _kind(box.element) == _kind(branch.element) and prose > links:
            return True
        if self._headline in box and box.end <= core.start:
            # Above an article with a heading of its own, it is the site's.
            return not is_bounded or self._paragraphs[core.start].mark != HEADING
        if box.element.tag == "header":
            return is_near and not links and box.element.getparent().tag != "body"
        is_large = self._count(box) > 1 and prose > self._prose(core) / 10
        is_in_a_run = box.element.tag == "p" and any(
            other is not None and other.tag == "p"
            for other in (box.element.getprevious(), box.element.getnext())
        )
        is_named = _BODY_CLASS.search(box.element.get("class", "")) is not None
        return prose > 2 * links and (is_near or is_large or is_in_a_run or is_named)

    def _remainder(self, core: _Box) -> list[Paragraph]:
        is_kept = []
        is_led_into = False
        for index, paragraph in enumerate(self._paragraphs):
            # Links that a sentence leads into are what it lists.
            is_led_into = is_led_into and paragraph.mark == ITEM
            is_text = paragraph.mark == HEADING or is_led_into or not _is_link(paragraph)
            is_kept.append(is_text and not self._is_out[index])
            is_led_into |= paragraph.text.endswith(":") and paragraph.text.count(" ") > 2
        _drop_emptied_headings(self._paragraphs, is_kept)
        if 0 <= self._headline < core.end:
            is_kept[self._headline] = True
        return list(compress(self._paragraphs, is_kept))


def _drop_emptied_headings(paragraphs: list[Paragraph], is_kept: list[bool]) -> None:
    """A heading goes with the links or teasers that were all that it had under it."""
    has_text = has_lost = False
    next_rank = ""
    for index, paragraph in reversed(list(enumerate(paragraphs))):
        if paragraph.mark != HEADING or not is_kept[index]:
            has_text |= is_kept[index]
            has_lost |= not is_kept[index]
        elif (
            (has_lost or _leads_away(paragraph))
            and not has_text
            and next_rank <= paragraph.block.tag
        ):
            is_kept[index] = False
        else:
            has_text = has_lost = False
            next_rank = paragraph.block.tag


def _boxes(paragraphs: list[Paragraph], root: Any) -> dict[Any, _Box]:
    boxes: dict[Any, _Box] = {}
    for index, paragraph in enumerate(paragraphs):
        element, inner = paragraph.holder, None
        while element is not None:
            is_new = element not in boxes
            box = boxes.setdefault(element, _Box(element, index, index))
            box.end = index + 1
            if inner:
                inner.parent = box
                box.children.append(inner)
            element, inner = element.getparent() if is_new else None, box
    for element in reversed(list(root.iter())):
        if (found := boxes.get(element)) and found.parent:
            found.parent.end = max(found.parent.end, found.end)
    return boxes


def _headline(paragraphs: list[Paragraph], title: str) -> int:
    """The place of the page's own heading, as against its site's, or -1."""
    ranked = [
        (paragraph.text in title, len(paragraph.text) * (paragraph.text in title), -index)
        for index, paragraph in enumerate(paragraphs)
        if paragraph.block.tag == "h1" and (not paragraph.linked or len(paragraph.link) > 1)
    ]
    return -max(ranked)[2] if ranked else -1


def _weight(paragraph: Paragraph) -> int:
    if paragraph.mark == HEADING or _is_link(paragraph) or not holds_sentence(paragraph.text):
        return 0
    return max(1, len(paragraph.text) - paragraph.linked)


def _is_link(paragraph: Paragraph) -> bool:
    """Whether it is a link or a row of them, and not a sentence that happens to hold some."""
    if paragraph.has_own_words or paragraph.linked < 0.7 * len(paragraph.text):
        return False
    is_all_link = paragraph.linked >= len(paragraph.text)
    return not ends_sentence(paragraph.text) or (is_all_link and paragraph.block.tag != "p")


def _leads_away(paragraph: Paragraph) -> bool:
    """A post in a thread opens with a link too, but to its writer or to itself."""
    return _is_link(paragraph) and "#" not in paragraph.link and not _PROFILE.search(paragraph.link)


def _heads_furniture(paragraph: Paragraph) -> bool:
    patterns = (_COMMENTS_HEADING, _LINKS_HEADING) if paragraph.mark == HEADING else ()
    return any(pattern.fullmatch(paragraph.text) for pattern in patterns)


def _is_main(element: Any) -> bool:
    return (
        element.tag == "main"
        or element.get("role") == "main"
        or element.get("itemprop") == "articleBody"
    )


def _is_article(element: Any) -> bool:
    return element.tag == "article" or element.get("itemprop") == "articleBody"


def _is_furniture(element: Any) -> bool:
    if element.tag == "aside" and (element.get("role") == "note" or _words(element) & _NOTE_WORDS):
        return False
    return element.tag in _FURNITURE_TAGS or element.get("role") in _FURNITURE_ROLES


def _words(element: Any) -> set[str]:
    names = element.get("class", "")
    # A paragraph's id is for links to it, and tells its subject.
    if element.tag not in ("p", "li", "dt", "dd"):
        names += " " + element.get("id", "")
    if _BODY_CLASS.search(names):
        return set()
    telling = " ".join(name for name in names.split() if not _QUALIFIER.search(name))
    return {*map(str.lower, _WORD.findall(telling)), *_STEM.findall(telling)}


def _kind(element: Any) -> tuple[str, list[str]]:
    """What the parts of one text have in common: their tag and first class, less any number."""
    return element.tag, re.findall(r"[^\s\d]+", element.get("class", ""))[:1]
