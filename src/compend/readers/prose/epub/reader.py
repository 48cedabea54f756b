"""E-books: each chapter read as HTML is, but whole, since no menus or banners surround it."""

import io
import re
from collections.abc import Iterator
from typing import Any

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import Draft, document_of
from compend.readers.items import notify
from compend.readers.prose.epub.book import Book, Chapter, title_key
from compend.readers.prose.package import Package, part_at
from compend.readers.prose.web.html import markup_of
from compend.readers.prose.web.paragraphs import Paragraph, paragraphs_of
from compend.readers.prose.web.trees import parse_html
from compend.readers.source import Source, damage_reported

# HTML has no <title/> or <a id="x"/>, and would put all that follows inside it.
_SELF_CLOSED = re.compile(r"<((?!br\b)[\w:]++)((?:\s[^<>]*)?)/>")
_CHARACTER_DATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
# Values of epub:type, and with "doc-" of role.
_UNREAD = frozenset("toc landmarks page-list loi lot index pagebreak".split())
_ASIDES = frozenset("copyright-page colophon imprint titlepage dedication".split())


def read_epub(source: Source) -> Iterator[Document]:
    with damage_reported("EPUB"):
        book = Book(source.data)
        contents = book.contents()
    drafts: list[Draft] = []
    for chapter in book.chapters:
        if chapter.part not in book.package:
            notify(source.name, f"its chapter {chapter.part} is missing, and is left out.")
        elif (page := _page(book.package, chapter.part, source)) is not None:
            for draft in _drafts(page, chapter, contents[chapter.part]):
                # Pages depend on the screen, so a paragraph's number stands for its line.
                draft.pieces = [(len(drafts) + 1, draft.text)]
                drafts.append(draft)
    yield document_of(drafts, "line", id=source.name, title=book.title, date=book.date)


def _page(package: Package, part: str, book: Source) -> Any:
    try:
        markup = markup_of(Source(part, io.BytesIO(package.data(part)), book.options))
    except limits.LimitError:
        raise
    except InputError as error:
        # Some shops scramble a book's chapters, and do not declare it.
        raise InputError(f"may be locked by DRM, as its chapter {part} {error}") from error
    markup = _CHARACTER_DATA.sub(
        lambda data: data[1].replace("&", "&amp;").replace("<", "&lt;"), markup
    )
    if (page := parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", markup))) is None:
        return None
    package.totals["text"] += len(markup)
    limits.TEXT_BYTES.check(package.totals["text"])
    for link in page.findall(".//link[@href]"):
        sheet = part_at(link.get("href"), part)
        if link.get("rel", "").lower() == "stylesheet" and sheet in package:
            style = package.data(sheet).decode("latin-1")
            link.tag, link.text = "style", re.sub(r"[^ -~]", " ", style)
            # Every chapter may link to the same large sheet.
            package.totals["styles"] += len(style)
            limits.TEXT_BYTES.check(package.totals["styles"])
    return page


def _drafts(page: Any, chapter: Chapter, titles: dict[str, int]) -> Iterator[Draft]:
    asides = set()
    for element in page.xpath("//*[@*[name()='epub:type' or name()='role']]"):
        types = f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "")
        if not _UNREAD.isdisjoint(types.split()):
            element.clear(keep_tail=True)
        elif not _ASIDES.isdisjoint(types.split()):
            asides.update(element.iter())
    # Each chapter's file may start again from h1, so the table of contents says how deep it is.
    shift = 0
    for paragraph in _without_contents(paragraphs_of(page)):
        kind, level = paragraph.kind, paragraph.level
        if kind in ("prose", "heading") and (depth := titles.pop(title_key(paragraph.text), 0)):
            kind, level, shift = "heading", depth, depth - level if level else shift
        elif kind == "heading":
            level = max(1, level + shift)
        is_aside = paragraph.aside or paragraph.block in asides or not chapter.is_linear
        yield Draft(paragraph.pieces, kind, level, paragraph.letter, aside=is_aside)


def _without_contents(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A line that only leads elsewhere in the book is an entry of its contents or its index."""
    entries = {each for each in paragraphs if each.is_link and ":" not in each.link}
    # A chapter's own heading may lead back to the contents.
    has_text = 2 * len(entries) <= len(paragraphs)
    return [
        each for each in paragraphs if each not in entries or (has_text and each.kind == "heading")
    ]
