"""Web pages: the article, without the menus and banners around it."""

import re
from collections.abc import Iterator
from typing import Any

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import document_of, single_spaced
from compend.readers.dates import stated_date
from compend.readers.prose.typed_headings import Type, with_typed_headings
from compend.readers.prose.web.article import article_among
from compend.readers.prose.web.paragraphs import Paragraph, paragraphs_of
from compend.readers.prose.web.printed_pages import without_running_heads
from compend.readers.prose.web.trees import parse_html
from compend.readers.source import Source

_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content",
    "//meta[@name='date' or @name='DC.date' or @name='dcterms.date' or @name='pubdate']/@content",
    "substring-before(substring-after(substring-after("
    "//script[contains(., '\"datePublished\"')], '\"datePublished\"'), '\"'), '\"')",
    "//article//time/@datetime",
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_META_CHARSET = re.compile(
    r"<meta(?=[^<>]*content-type|[^<>=]*charset|(?![^<>]*content))"
    r"[^<>]*?charset\s*=[\s\"']*+([\w.:-]+)",
    re.IGNORECASE,
)
_XML_ENCODING = re.compile(r"\A\s*<\?xml[^<>]*?encoding\s*=\s*[\"']([\w.:-]+)")


def read_html(source: Source) -> Iterator[Document]:
    if (page := parse_html(markup_of(source))) is None:
        return
    date = next(filter(None, (stated_date(_found(page, path)) for path in _DATES)), None)
    stated, tab = _found(page, "//meta[@property='og:title']/@content"), _found(page, "//title")
    paragraphs = without_running_heads(paragraphs_of(page))
    tops = [paragraph.text for paragraph in paragraphs if paragraph.block.tag == "h1"]
    title = stated or (tops[0] if len(tops) == 1 else tab) or None
    article = with_typed_headings(article_among(paragraphs, stated or tab), _type_of)
    # Where headings show in preformatted text, its other short lines are formulas and examples.
    is_printed = any(each.kind == "heading" and each.block.tag == "pre" for each in article)
    yield document_of(
        article, "line", has_all_headings=is_printed, id=source.name, title=title, date=date
    )


def _type_of(paragraph: Paragraph) -> Type | None:
    is_boxed = next(paragraph.block.iterancestors("dl", "li", "blockquote"), None) is not None
    if paragraph.kind != "prose" or paragraph.cell is not None or paragraph.is_link or is_boxed:
        return None
    # On a typewriter, a heading stands out by starting left of the text.
    is_outdented = paragraph.block.tag == "pre" and not paragraph.is_indented
    return Type(is_bold=paragraph.is_bold or is_outdented)


def markup_of(source: Source) -> str:
    # Of the labels that a page declares, the first that names an encoding counts.
    head = _COMMENT.sub("", source.head.decode("latin-1"))
    for label in reversed(_META_CHARSET.findall(head) + _XML_ENCODING.findall(head)):
        source.declare(label)
    limits.PLAIN_LINES.check(source.text.count("\n"))
    return source.text


def _found(page: Any, path: str) -> str:
    return single_spaced(page.xpath(f"string({path})"))
