"""Asking trafilatura which of a page's paragraphs are its article.

It would drop words from a paragraph, and prose from a table. So it is shown only an outline of the
page, in which each paragraph is plain and numbered, and only the numbers are taken from its answer.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from typing import Any

from lxml.etree import SubElement
from lxml.html import document_fromstring

from compend.readers.prose.web.paragraphs import HEADING_TAGS, Paragraph

# The tags that tell what a part of a page is for. Any other is only a box.
_TELLING_TAGS = frozenset(
    "article main section aside nav header footer form dialog menu figcaption ul ol li".split()
)
_NAMES = ("class", "id", "role", "itemprop")
_NOTE = re.compile("note|admonition|callout|warning|tip|caution|danger")
_WORD = re.compile(r"[^\W\d_]+")


def extracted(
    paragraphs: list[Paragraph], headline: Paragraph | None
) -> tuple[set[Paragraph], set[Paragraph]]:
    """The paragraphs that trafilatura keeps: of the part that it picks, and of the whole page."""
    page = document_fromstring("<body><div></div></body>")
    frame = page.body[0]
    leaves = list(_outline(paragraphs, frame))
    of_block = _kept(page, paragraphs)
    # What holds the headline is no sidebar, though it may be named for having one.
    for box in leaves[headline.index].iterancestors() if headline else ():
        box.attrib.clear()
    frame.set("itemprop", "articleBody")
    return of_block, _kept(page, paragraphs)


def _kept(page: Any, paragraphs: list[Paragraph]) -> set[Paragraph]:
    with warnings.catch_warnings():
        # Its downloader, which is never used, asks for proxy support as it is imported.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
        from trafilatura.settings import Extractor

    options = Extractor(comments=False, fast=True)
    # Otherwise a short article counts as a failure, and is replaced by a cruder extraction.
    options.min_extracted_size = 1
    found: Any = trafilatura.bare_extraction(deepcopy(page), options=options)
    text = "".join(found.body.itertext()) if found else ""
    return {paragraphs[int(index)] for index in re.findall(r"⟦(\d+)⟧", text)}


def _outline(paragraphs: list[Paragraph], frame: Any) -> Iterator[Any]:
    """Fill the frame, and give the element that stands for each paragraph."""
    sections = _sections(paragraphs)

    @cache
    def copy_of(element: Any) -> Any:
        if element.tag in ("body", "html"):
            return frame
        names = {key: value for key, value in element.items() if key in _NAMES}
        if element in sections:
            del names["id"]
        return SubElement(copy_of(element.getparent()), _tag(element), names)

    for paragraph in paragraphs:
        block = paragraph.block
        is_leaf = block.tag == "p" or block.tag in HEADING_TAGS
        leaf = SubElement(copy_of(block.getparent() if is_leaf else paragraph.holder), "p")
        if paragraph.kind == "heading":
            leaf.tag = block.tag if block.tag in HEADING_TAGS else "h2"
        elif block.tag == "p":
            leaf.set("class", block.get("class", ""))
        text = f"⟦{paragraph.index}⟧ {paragraph.text.replace('⟦', '')}"
        (SubElement(leaf, "a", href="/") if paragraph.is_link else leaf).text = text
        yield leaf


def _sections(paragraphs: list[Paragraph]) -> set[Any]:
    """A manual's ids repeat its headings, so they tell a section's subject, such as cookies."""
    by_tag = defaultdict(set)
    for heading in paragraphs:
        if heading.kind == "heading" and (box := heading.block.getparent()) is not None:
            words = set(_WORD.findall(box.get("id", "").lower()))
            if words and words.issubset(_WORD.findall(heading.text.lower())):
                by_tag[box.tag].add(box)
    return {box for boxes in by_tag.values() if len(boxes) > 2 for box in boxes}


def _tag(element: Any) -> str:
    if element.tag == "aside" and _NOTE.search(element.get("class", "") + element.get("role", "")):
        return "div"
    if element.tag == "figure" and element.find("blockquote") is None:
        return "div" if all(part.tag == "p" for part in element) else "figure"
    return element.tag if element.tag in _TELLING_TAGS else "div"
