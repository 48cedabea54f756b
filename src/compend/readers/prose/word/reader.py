"""Word documents as they read with every tracked change accepted."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import Any, NamedTuple

from compend.document import UNSHOWN, Document
from compend.errors import InputError
from compend.readers.builder import HEADING, ITEM, TextBuilder, single_spaced
from compend.readers.conversations.logs import as_conversation
from compend.readers.dates import stated_date
from compend.readers.formats import reader_for
from compend.readers.items import notify
from compend.readers.office import damage_reported
from compend.readers.options import ReadOptions
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.word.drawings import drawn_paragraphs, linked_part
from compend.readers.prose.word.lists import Lists
from compend.readers.prose.word.package import Package, attribute, child, is_on, name_of
from compend.readers.prose.word.runs import Kind, Piece, RunReader, chosen_content, is_placeholder
from compend.readers.prose.word.spelling import spelled
from compend.readers.prose.word.styles import Styles
from compend.readers.source import ZIP, Source
from compend.text.characters import is_terminated

_NOT_PROSE = re.compile(
    r"(toc|index) ?(\d|heading)|table of |.*(\b(source)?code(block)?\b(?! of)|preformatted)"
)
_PAGE_CHARS = 4000
# The format of an inserted file, by its extension. Reports that programs write often have them.
_IMPORTS = {"txt": "text", "mht": "email", "mhtml": "email"} | dict.fromkeys(
    ("html", "htm", "xhtml"), "html"
)


class _Paragraph(NamedTuple):
    style: str
    mark: str
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def read_word(source: Source) -> Iterator[Document]:
    with damage_reported("Word file"):
        package = Package(source.data, Counter())
        body = _Body(package, source.name)
        paragraphs = list(body.paragraphs())
    title, date = _properties(package)

    # Only Word records where pages end. Without that, long pages would be miscounted.
    sizes: Counter[int] = Counter()
    for piece in (piece for paragraph in paragraphs for piece in paragraph.pieces):
        sizes[piece.page] += len(piece.text)
    by_page = body.is_laid_out or max(sizes.values(), default=0) <= _PAGE_CHARS
    builder = TextBuilder("page" if by_page else "line")
    for paragraph in paragraphs:
        first = paragraph.pieces[0]
        builder.paragraph(paragraph.mark, first.page if by_page else first.paragraph)
        for piece in paragraph.pieces:
            builder.add(piece.text, piece.page if by_page else piece.paragraph)
        if paragraph.style == "title":
            title = title or single_spaced(paragraph.text)
    yield as_conversation(
        Document(
            builder.text(), id=source.name, title=title or None, date=date, places=builder.places()
        )
    )


def _properties(package: Package) -> tuple[str, str | None]:
    """The title and the date. Damage to them is no reason to refuse the text."""
    with suppress(KeyError, SyntaxError, ValueError):
        root = package.root(package.related()["core-properties"])
        created = root.findtext("{*}created", "").strip()
        return single_spaced(root.findtext("{*}title", "")), stated_date(created[:10])
    return "", None


class _Body:
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._name = package, name
        if (main := package.related().get("officeDocument")) is None:
            raise ValueError("its main part is missing")
        self._root = package.root(main)
        if name_of(self._root) != "document":
            raise InputError("is an Office file, but not a Word document.")
        self._parts = package.related(main)
        styles, numbering = (
            package.root(self._parts[kind]) if kind in self._parts else None
            for kind in ("styles", "numbering")
        )
        self._styles, self._lists = Styles(styles), Lists(numbering)
        self.is_laid_out = next(self._root.iter("{*}lastRenderedPageBreak"), None) is not None
        self._runs = RunReader(self._styles, counts_breaks=not self.is_laid_out)

    def paragraphs(self) -> Iterator[_Paragraph]:
        for body in self._root.iterchildren("{*}body"):
            yield from self._story(body)

    def _story(self, container: Any) -> Iterator[_Paragraph]:
        """The paragraphs of the body, of a cell or of a text box."""
        blocks = list(_blocks(container))
        pieces: list[Piece] = []
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if name_of(block) == "p":
                style = attribute(child(block, "pPr", "pStyle"))
                pieces += _continuation(pieces, self._runs.pieces(block, style))
                if (
                    following is None
                    or name_of(following) != "p"
                    or not self._runs_on(block, style, following)
                ):
                    yield from self._finished(block, self._styles.name(style), pieces)
                    pieces = []
            elif name_of(block) == "tc":
                yield from _prose_of_cell(list(self._story(block)))
            else:
                yield from self._imported(block)

    def _runs_on(self, paragraph: Any, style: str | None, following: Any) -> bool:
        """Whether no end is seen to a paragraph, so that the next one goes on with its line."""
        settings = child(paragraph, "pPr")
        if attribute(child(settings, "framePr"), "dropCap") in ("drop", "margin"):
            return True
        if (ending := child(settings, "rPr")) is not None:
            if child(ending, "del") is not None or child(ending, "moveFrom") is not None:
                return True
            # A heading that is run into its text stays a heading.
            if is_on(child(ending, "vanish")) and not is_on(child(ending, "specVanish")):
                return _mark(paragraph, self._styles.name(style)) != HEADING
        if _is_displayed(following):
            return _goes_on(following.getnext())
        return _is_displayed(paragraph) and _goes_on(following)

    def _finished(self, element: Any, style: str, pieces: list[Piece]) -> Iterator[_Paragraph]:
        mark = _mark(element, style)
        letter = self._lists.next_letter(*self._styles.numbering(element))
        shown = list(
            dropwhile(lambda piece: not piece.text.strip(), spelled(pieces, mark == HEADING))
        )
        paragraph = _Paragraph(style, mark if mark == HEADING else letter or mark, shown)
        if paragraph.text.replace(UNSHOWN, "").strip() and not _NOT_PROSE.match(style):
            yield paragraph
        boxes, self._runs.text_boxes = self._runs.text_boxes, []
        for box in boxes:
            yield from self._story(box) if name_of(box) == "txbxContent" else self._drawn(box)

    def _drawn(self, drawing: Any) -> Iterator[_Paragraph]:
        """The sentences of a chart or of SmartArt. As in a table, a label is none."""
        if part := self._parts.pop(linked_part(drawing), None):
            place = self._runs.paragraph, self._runs.page
            for pieces in drawn_paragraphs(self._package.root(part), *place):
                paragraph = _Paragraph("", "", spelled(pieces, is_heading=False))
                yield from _prose_of_cell([paragraph])

    def _imported(self, link: Any) -> Iterator[_Paragraph]:
        """Another file within this one, whose text Word puts in its place on opening."""
        part = self._parts.pop(attribute(link, "id") or "", "")
        data = self._package.data(part) if part else b""
        kind = _IMPORTS.get(part.rpartition(".")[2])
        self._runs.paragraph += 1
        place = self._runs.paragraph, self._runs.page
        if data.startswith(ZIP):
            for paragraph in _Body(Package(data, self._package.totals), self._name).paragraphs():
                yield paragraph._replace(pieces=[Piece(paragraph.text, Kind.TEXT, *place)])
        elif kind and not data.startswith(b"\x1f\x8b"):
            source = Source(self._name, io.BytesIO(data), ReadOptions(format=kind))
            for item in reader_for(source)(source) if data else ():
                if isinstance(item, Document) and item.text.strip():
                    yield _Paragraph("", "", [Piece(item.text.strip(), Kind.TEXT, *place)])
        else:
            advice = "To have it read, open the file in Word and save it again."
            notify(
                self._name, f"the inserted file {part or 'that it links to'} is left out. {advice}"
            )


def _blocks(container: Any) -> Iterator[Any]:
    """The paragraphs, cells and inserted files in a container, whatever else wraps them."""
    for element in container:
        name = name_of(element)
        if name in ("p", "altChunk", "subDoc"):
            yield element
        elif name == "tc":
            if child(element, "tcPr", "cellDel") is None:
                yield element
        elif name == "AlternateContent":
            yield from _blocks(chosen_content(element))
        elif not (name in ("del", "moveFrom") or name.endswith("Pr") or _is_gone(element)):
            yield from _blocks(element)


def _is_gone(wrapper: Any) -> bool:
    return child(wrapper, "trPr", "del") is not None or is_placeholder(wrapper)


def _continuation(earlier: list[Piece], pieces: list[Piece]) -> list[Piece]:
    """What a paragraph adds to those that run on into it."""
    if not earlier or not pieces:
        return pieces
    is_formula = Kind.FORMULA in (earlier[-1].kind, pieces[0].kind)
    is_apart = is_formula or (is_terminated(earlier[-1].text) and pieces[0].text[0].isupper())
    return [pieces[0]._replace(text=" ", kind=Kind.TEXT), *pieces] if is_apart else pieces


def _is_displayed(paragraph: Any) -> bool:
    return child(paragraph, "oMathPara") is not None


def _goes_on(paragraph: Any) -> bool:
    """Whether a paragraph finishes a sentence, as "where x is the dose" does after a formula."""
    return paragraph is not None and paragraph.findtext(".//{*}t", "")[:1].islower()


def _prose_of_cell(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Forms keep their prose in tables; a figure or a label is no sentence."""
    if any(holds_sentence(paragraph.text) for paragraph in paragraphs):
        return paragraphs
    return [each for each in paragraphs if each.mark or is_terminated(each.text)]


def _mark(paragraph: Any, style: str) -> str:
    if style.startswith(("heading", "title", "subtitle")):
        return HEADING
    numbering = child(paragraph, "pPr", "numPr")
    is_item = numbering is not None and attribute(child(numbering, "numId")) != "0"
    return ITEM if is_item or style.startswith(("list bullet", "list number")) else ""
