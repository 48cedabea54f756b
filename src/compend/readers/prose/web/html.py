"""Web pages: the article, without the menus and banners around it."""

import re
from collections.abc import Iterator
from typing import Any

from compend.document import Document
from compend.readers import limits
from compend.readers.builder import document_of, single_spaced
from compend.readers.dates import stated_date
from compend.readers.prose.web.article import article_among
from compend.readers.prose.web.paragraphs import paragraphs_of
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
    paragraphs = paragraphs_of(page)
    tops = [paragraph.text for paragraph in paragraphs if paragraph.block.tag == "h1"]
    title = stated or (tops[0] if len(tops) == 1 else tab) or None
    article = article_among(paragraphs, stated or tab)
    yield document_of(article, "line", id=source.name, title=title, date=date)


def markup_of(source: Source) -> str:
    # Of the labels that a page declares, the first that names an encoding counts.
    head = _COMMENT.sub("", source.head.decode("latin-1"))
    for label in reversed(_META_CHARSET.findall(head) + _XML_ENCODING.findall(head)):
        source.declare(label)
    limits.PLAIN_LINES.check(source.text.count("\n"))
    return source.text


def _found(page: Any, path: str) -> str:
    return single_spaced(page.xpath(f"string({path})"))
