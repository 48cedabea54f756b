"""Web pages: the article, without menus, banners, code or tables of figures."""

import html
import re
import warnings
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import (
    HEADING,
    ITEM,
    UNSPACED,
    TextBuilder,
    ends_sentence,
    single_spaced,
)
from compend.readers.dates import stated_date
from compend.readers.source import Source

_TITLES = ("//meta[@property='og:title']/@content", "//h1[count(//h1) = 1]", "//title")
_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content",
    "//meta[@name='date' or @name='DC.date' or @name='dcterms.date' or @name='pubdate']/@content",
    "substring-before(substring-after(substring-after("
    "//script[contains(., '\"datePublished\"')], '\"datePublished\"'), '\"'), '\"')",
    "//article//time/@datetime",
)
_NOT_PROSE = (
    "//nav | //rt | //rp | //pre[code or //p] | //*[@hidden] | //sup[a or starts-with(., '[')]"
    " | //a[starts-with(@href, '#')][. = '#' or . = '¶'] | //*[text() = 'Advertisement'][not(*)]"
)
# A div that is used as a paragraph, which trafilatura would run together with its neighbours.
_TEXT_DIVS = "//div[text()[normalize-space()]][not(*[not({})])]".format(
    " or ".join(f"self::{tag}" for tag in "a b i u em strong span code br sub sup font img".split())
)
_CONTAINERS = "//article | //main | //*[@role = 'main'] | //div[{}]".format(
    " or ".join(
        f"contains(concat(@id, @class), '{word}')"
        for word in ("content", "article", "post", "entry", "story", "main")
    )
)
# Browsers put no space for a line break in the source between two Japanese characters.
_UNSPACED_BREAK = rf"(?<={UNSPACED})[ \t]*\n[ \t\n]*(?={UNSPACED})"
# The marks of trafilatura's blocks. Its other elements run on within a line.
_BLOCKS = {"head": HEADING, "item": ITEM} | dict.fromkeys(
    ("body", "div", "p", "quote", "list", "table", "row", "cell"), ""
)
_TAG = re.compile(r"<(script|style|title)\b.*?(?:</\1|\Z)|<[a-zA-Z/!][^<>]*>", re.DOTALL | re.I)
_COPYRIGHT = re.compile(
    r"(©|Copyright (©|\(c\)|\d{4}|[^a-z]+$)|.{0,80}All rights reserved).{0,80}", re.I
)
# lxml parses these, as they are or as references, and then refuses to move text that holds them.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|(?i:&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?)"
)
_SENTENCE = re.compile(r".+?(?:[.!?] |。|$)")


def read_html(source: Source) -> Iterator[Document]:
    if (page := parse_html(re.sub(_UNSPACED_BREAK, "", source.text))) is None:
        return
    title = next(_found(page, _TITLES), None)
    date = next(filter(None, map(stated_date, _found(page, _DATES))), None)
    finder = _LineFinder(source.text)
    builder = TextBuilder("line")
    for mark, text in _blocks(_article(page)):
        for sentence in () if _COPYRIGHT.fullmatch(text) else _SENTENCE.finditer(text):
            line = finder.line_of(text[sentence.start() : sentence.start() + 40])
            if sentence.start():
                builder.add(sentence[0], line)
            else:
                builder.paragraph(mark + sentence[0], line)
    yield Document(builder.text(), id=source.name, title=title, date=date, places=builder.places())


def parse_html(text: str) -> Any:
    """The root element, or None if there is nothing in the page."""
    import lxml.html

    limits.HTML_TAGS.check(text.count("<"))
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = lxml.etree.fromstring(_NOT_XML.sub(" ", text).encode(), parser)
    # The parser itself drops what is nested too deep, without a word.
    if page is not None and page.xpath("/*" * (limits.NESTING.most + 1)):
        raise limits.NESTING.error()
    return page


def drop(page: Any, path: str) -> None:
    for element in page.xpath(path):
        if element.getparent() is not None:
            element.drop_tree()


def _found(page: Any, paths: tuple[str, ...]) -> Iterator[str]:
    return filter(
        None, (single_spaced(page.xpath(f"string({path})")).rstrip("¶# ") for path in paths)
    )


def _article(page: Any) -> Any:
    with warnings.catch_warnings():
        # Its downloader, which is never used, asks for proxy support as it is imported.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura
        from trafilatura.settings import Extractor

    drop(page, _NOT_PROSE)
    for element in page.xpath(_TEXT_DIVS):
        element.tag = "p"
    _mark_the_article(page)
    options = Extractor(comments=False, fast=True)
    # Otherwise a short article counts as a failure, and is replaced by a cruder extraction.
    options.min_extracted_size = min(250, len(single_spaced(page.text_content())) // 4)
    article: Any = trafilatura.bare_extraction(page, options=options)
    return article and article.body


def _mark_the_article(page: Any) -> None:
    """trafilatura reads only the first article, and loses the headings of a page with none."""
    articles = page.xpath("//article[not(ancestor::article)]")
    sizes = [len(single_spaced(article.text_content())) for article in articles]
    if sizes and max(sizes) < 0.7 * sum(sizes):
        whole = articles[sizes.index(max(sizes))].getparent()
        parts = whole.findall("article")
        if len(parts) < 2:
            return
        for part in parts:
            part.tag = "section"
    elif page.xpath(_CONTAINERS) or (whole := page.find("body")) is None:
        return
    wrapper = whole.makeelement("article")
    wrapper.text, whole.text = whole.text, None
    wrapper.extend(list(whole))
    whole.append(wrapper)


def _blocks(body: Any) -> Iterator[tuple[str, str]]:
    """Each paragraph, heading and list item, with its mark."""
    from lxml.etree import iterwalk

    if body is None:
        return
    marks: list[str] = []
    cells = 0
    pieces: list[str] = []

    for event, element in iterwalk(body, events=("start", "end")):
        if element.tag in _BLOCKS:
            text, pieces = "".join(pieces), []
            for paragraph in map(single_spaced, re.split(r"\0\s*\0", text)):
                paragraph = single_spaced(paragraph.replace("\0", " "))
                # Old pages lay out their prose in tables; a figure or a label is no sentence.
                if paragraph and (not cells or ends_sentence(paragraph)):
                    yield marks[-1], paragraph
            if event == "start":
                marks.append(_BLOCKS[element.tag] or (marks[-1] if marks else ""))
            else:
                marks.pop()
            cells += (element.tag == "cell") * (1 if event == "start" else -1)
        if event == "start":
            pieces.append("\0" if element.tag == "lb" else element.text or "")
        else:
            pieces.append(element.tail or "")


class _LineFinder:
    """Finds extracted words in the page's source again, since extraction loses line numbers."""

    _REACH = 200_000

    def __init__(self, source: str) -> None:
        bare = _TAG.sub(lambda tag: "\n" * tag[0].count("\n"), source)
        lines = ["".join(html.unescape(line).split()) for line in bare.split("\n")]
        self._letters = "".join(lines)
        self._ends = array("i", accumulate(map(len, lines)))
        self._found = -1

    def line_of(self, words: str) -> int:
        """The line of the next place with these words, or failing that of the last one found."""
        letters = "".join(words.split())
        for probe in (letters, letters[:12]):
            start = self._found + 1
            if (found := self._letters.find(probe, start, start + self._REACH)) >= 0:
                self._found = found
                break
        return bisect_right(self._ends, max(0, self._found)) + 1
