"""Which of a page's paragraphs are its article, and which are menus, comments and teasers.

Parts that say what they are go first. The thickest prose that is left is the core of the article,
and the rest of the page joins it wherever it is built alike or is mostly prose too.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, compress
from typing import Any

from compend.readers.builder import HEADING, ITEM
from compend.readers.prose import web_parts as parts
from compend.readers.prose.paragraphs import HEADING_TAGS, Paragraph, holds_sentence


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
    paragraphs = [
        paragraph for paragraph in paragraphs if not parts.NOTICE.fullmatch(paragraph.text)
    ]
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
            if parts.is_main(box.element)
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
                if (is_counted or parts.is_link(following)) and parts.heads_furniture(heading):
                    yield _Box(heading.block, start, box.end)

    def _outweighs(self, box: _Box, left: int) -> bool:
        if self._prose(box) <= 4 * left:
            return False
        if box.element.tag in parts.FURNITURE_TAGS:
            return left == 0 and self._count(box) > 1
        return left == 0 or (
            self._count(box) > 2 and not parts.naming_words(box.element) & parts.COMMENT_WORDS
        )

    def _furniture(self, outer: _Box) -> Iterator[_Box]:
        for box in outer.children:
            is_needed = box in self._around_main or self._headline in box
            if not is_needed and (parts.is_furniture(box.element) or self._is_named_furniture(box)):
                yield box
            else:
                yield from self._furniture(box)

    def _is_named_furniture(self, box: _Box) -> bool:
        element, first = box.element, self._paragraphs[box.start]
        if element.tag == "body" or self._is_section(box):
            return False
        if element.tag in ("button", "label"):
            return first.mark != HEADING
        words, count = parts.naming_words(element), self._count(box)
        if words & parts.FURNITURE_WORDS or (element.tag == "form" and count < 2):
            return True
        if element.tag == "p":
            # A "photo-caption" is a caption, but a "share-price" is a price.
            return not parts.DOUBTFUL_WORDS.isdisjoint(
                parts.LAST_WORD.findall(element.get("class", ""))
            )
        if words & parts.DOUBTFUL_WORDS and count <= 2 and element.tag != "article":
            return True
        if self._linked(box):
            return "teaser" in words or (box.end - box.start > 1 and parts.heads_furniture(first))
        return (
            first.mark == HEADING
            and count > 0
            and bool(parts.COMMENTS_HEADING.fullmatch(first.text))
        )

    def _is_section(self, box: _Box) -> bool:
        """Whether it is one of a text's sections, whose name only repeats its heading."""
        element, first = box.element, self._paragraphs[box.start]
        if not self._is_named_for_heading(box):
            return False
        if first.block is element or len(parts.WORD.findall(element.get("id", ""))) > 2:
            return True
        return any(
            other.element.tag == element.tag
            and self._paragraphs[other.start].block.tag == first.block.tag
            and (self._is_named_for_heading(other) or not parts.heads_furniture(first))
            and not parts.heads_furniture(self._paragraphs[other.start])
            for other in map(self._boxes.get, (element.getprevious(), element.getnext()))
            if other
        )

    def _is_named_for_heading(self, box: _Box) -> bool:
        first = self._paragraphs[box.start]
        name = box.element.get("id") or box.element.get("class")
        if first.mark != HEADING or not name:
            return False
        return set(parts.WORD.findall(name.lower())) <= set(parts.WORD.findall(first.text.lower()))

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
        if title.text.startswith("Re:") or parts.naming_words(box.element) & {"reply", "message"}:
            return False
        is_card = box.element.tag in ("article", "li") and title.mark == HEADING
        return parts.leads_away(title) or (is_card and parts.leads_away(held[-1]))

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
            if parts.is_article(box.element) and box.start not in teasing and self._count(box) > 1
        ]
        largest = max(articles, key=self._prose, default=None)
        if largest and 3 * self._prose(largest) > self._prose(self._root):
            core = largest
        return next((box for box in core.lineage() if parts.is_article(box.element)), core)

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
            is_likely = is_on_site or (is_minor and not parts.is_article(core.element))
            if not is_likely or self._sums[box.end] != self._sums[end]:
                break
            beside.append(box)
            end = box.start
        return beside

    def _strangers(self, core: _Box) -> Iterator[_Box]:
        """The parts of the page outside the core that are not more of the same text."""
        is_bounded = False
        for branch in core.lineage():
            is_bounded |= parts.is_article(branch.element) or parts.is_main(branch.element)
            for box in branch.parent.children if branch.parent else ():
                if box is not branch and not self._belongs(box, branch, core, is_bounded):
                    yield box

    def _belongs(self, box: _Box, branch: _Box, core: _Box, is_bounded: bool) -> bool:
        """Outside the bounds that a page gives its text, or above its headline, it takes more."""
        is_near = not is_bounded and (box.end > self._headline or self._headline >= core.end)
        has_heading = self._paragraphs[core.start].mark == HEADING
        is_near |= 0 <= self._headline < box.start < core.start and not has_heading
        prose, links = self._prose(box), self._linked(box)
        if not prose:
            is_marked = any(p.mark for p in self._paragraphs[box.start : box.end])
            return is_near and not links and (is_marked or box.element.tag in ("p", "dl"))
        is_telling = is_near or box.element.tag == "article" or "class" in box.element.attrib
        if is_telling and parts.kind(box.element) == parts.kind(branch.element) and prose > links:
            return True
        if self._headline in box and box.end <= core.start:
            # Above an article with a heading of its own, it is the site's.
            return not (is_bounded and has_heading)
        if box.element.tag == "header":
            return is_near and not links and box.element.getparent().tag != "body"
        is_large = self._count(box) > 1 and prose > self._prose(core) / 10
        is_in_a_run = box.element.tag == "p" and any(
            other is not None and other.tag == "p"
            for other in (box.element.getprevious(), box.element.getnext())
        )
        is_named = parts.BODY_CLASS.search(box.element.get("class", "")) is not None
        return prose > 2 * links and (is_near or is_large or is_in_a_run or is_named)

    def _remainder(self, core: _Box) -> list[Paragraph]:
        is_kept = []
        is_led_into = False
        for index, paragraph in enumerate(self._paragraphs):
            # Links that a sentence leads into are what it lists.
            is_led_into = is_led_into and paragraph.mark == ITEM
            is_text = paragraph.mark == HEADING or is_led_into or not parts.is_link(paragraph)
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
            (has_lost or parts.leads_away(paragraph))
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
        if paragraph.block.tag == "h1"
        or (paragraph.mark == HEADING and title.startswith(paragraph.text))
        if paragraph.link != "/"
    ]
    return -max(ranked)[2] if ranked else -1


def _weight(paragraph: Paragraph) -> int:
    if paragraph.mark == HEADING or parts.is_link(paragraph) or not holds_sentence(paragraph.text):
        return 0
    return max(1, len(paragraph.text) - paragraph.linked)
