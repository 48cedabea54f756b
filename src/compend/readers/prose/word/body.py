"""The blocks of a Word file and its notes, with those of any file that is inserted in it."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from lxml.etree import Element

from compend.document import RUNNING_TEXT, UNSHOWN, BlockKind, Document
from compend.errors import InputError
from compend.readers.builder import Draft
from compend.readers.formats import reader_for
from compend.readers.items import notify
from compend.readers.options import ReadOptions
from compend.readers.prose.labels import holds_sentence
from compend.readers.prose.lettering import number_or
from compend.readers.prose.package import Package, attribute, child, is_on, name_of
from compend.readers.prose.typed_headings import Type
from compend.readers.prose.word.drawings import drawn_pieces
from compend.readers.prose.word.lists import Lists
from compend.readers.prose.word.runs import RunReader, chosen_content, is_placeholder
from compend.readers.prose.word.spelling import Piece, PieceKind, spelled, text_of
from compend.readers.prose.word.styles import Styles
from compend.readers.source import ZIP, Source
from compend.text.characters import is_terminated
from compend.text.layout import blocks_of

# The names of styles.
_CONTENTS = re.compile(r"(toc|index) ?(\d|heading)|table of ")
_CODE = re.compile(r"\b(source)?code(block)?\b(?! of)|preformatted")
_HEADING = re.compile(r"(?P<title>title)|subtitle|heading ?(?P<level>[1-9])?")
_CAPTION = re.compile(r"(?:\w+ )?caption$")
_LIST = re.compile(r"list (?:bullet|number) ?(?P<level>[1-9])?")
TITLE_LEVEL = -1  # until it is known whether the headings must make room for it
# The format of an inserted file, by its extension. Reports that programs write often have them.
_IMPORTS = {"txt": "text", "mht": "email", "mhtml": "email"} | dict.fromkeys(
    ("html", "htm", "xhtml"), "html"
)


class Body:
    """The place of each piece of its drafts is both the number of its paragraph and its page."""

    def __init__(self, package: Package, name: str) -> None:
        self._package, self._name = package, name
        if not (main := package.related().get("officeDocument")):
            raise ValueError("its main part is missing")
        root = package.root(main)
        if name_of(root) != "document":
            raise InputError("is an Office file, but not a Word document.")
        self._parts = package.related(main)
        styles, numbering = (
            package.root(self._parts[kind]) if kind in self._parts else Element(kind)
            for kind in ("styles", "numbering")
        )
        self._styles, self._lists = Styles(styles), Lists(numbering)
        self.is_laid_out = root.find(".//{*}lastRenderedPageBreak") is not None
        self._runs = RunReader(self._styles, counts_breaks=not self.is_laid_out)
        # For each depth of the list being read, the numbering and the indent of its first item.
        self._first_items: dict[int, object] = {}
        self.types: dict[Draft, Type] = {}
        self.drafts = list(self._story(root.iterchildren("{*}body")))
        self.notes = list(self._notes())

    def _notes(self) -> Iterator[Draft]:
        """Each footnote and endnote, at the place of its mark."""
        notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            if self._runs.notes and f"{kind}s" in self._parts
            for note in self._package.root(self._parts[f"{kind}s"])
        }
        for kind, id, place in list(self._runs.notes):
            for draft in self._story(notes.pop((kind, id), ())):
                if draft.kind in RUNNING_TEXT:
                    yield Draft([(place, draft.text.strip())], aside=True)

    def _story(self, container: Any) -> Iterator[Draft]:
        """The paragraphs of the body, of a cell or of a text box."""
        pieces: list[Piece] = []
        for block, following in pairwise([*_blocks(container), None]):
            if name_of(block) == "p":
                pieces += _continuation(pieces, self._runs.pieces(block))
                is_followed = following is not None and name_of(following) == "p"
                styles = map(self._styles.name, (block, following))
                if is_followed and all(map(_CODE.search, styles)):
                    pieces.append(Piece("\n", PieceKind.TEXT, self._runs.place))
                elif not (is_followed and self._runs_on(block, following)):
                    yield from self._finished(block, pieces)
                    pieces = []
            elif name_of(block) == "tc":
                for draft in self._story(block):
                    draft.cell = block if draft.cell is None else draft.cell
                    yield draft
            else:
                yield from self._imported(block)

    def _runs_on(self, paragraph: Any, following: Any) -> bool:
        """Whether the next paragraph continues this one, as when the mark between is deleted."""
        settings = child(paragraph, "pPr")
        if attribute(child(settings, "framePr"), "dropCap") in ("drop", "margin"):
            return True
        ending = child(settings, "rPr")
        if child(ending, "del") is not None or child(ending, "moveFrom") is not None:
            return True
        # A heading that is run into its text stays a heading.
        if is_on(child(ending, "vanish")) and not is_on(child(ending, "specVanish")):
            return not _HEADING.match(self._styles.name(paragraph))
        if child(following, "oMathPara") is not None:
            return _goes_on(following.getnext())
        return child(paragraph, "oMathPara") is not None and _goes_on(following)

    def _kind(self, paragraph: Any, style: str, text: str) -> tuple[BlockKind, int]:
        if _CODE.search(style):
            return "code", 0
        # Word counts from 0, and gives 9 to the body.
        level = (number_or(self._styles.setting(paragraph, "outlineLvl"), 9) + 1) % 10
        if named := _HEADING.match(style):
            return "heading", TITLE_LEVEL if named["title"] else int(named["level"] or level)
        # Contracts put whole clauses in the outline.
        if level and not holds_sentence(text):
            return "heading", level
        numbering = child(paragraph, "pPr", "numPr")
        is_item = numbering is not None and attribute(child(numbering, "numId")) != "0"
        return "item" if is_item or _LIST.match(style) else "prose", 0

    def _depth(self, item: Any, list_id: str | None, index: int) -> int:
        """An item's level, or 0 if it is numbered or indented unlike the first at that level."""
        named = _LIST.match(self._styles.name(item))
        depth = max(index + 1, number_or(named and named["level"], 1))
        indent = [self._styles.setting(item, "ind", key=side) for side in ("left", "start")]
        look = list_id, index, indent
        return depth if self._first_items.setdefault(depth, look) == look else 0

    def _finished(self, paragraph: Any, pieces: list[Piece]) -> Iterator[Draft]:
        style = self._styles.name(paragraph)
        kind, level = self._kind(paragraph, style, text_of(pieces))
        list_id = self._styles.setting(paragraph, "numPr", "numId")
        index = number_or(self._styles.setting(paragraph, "numPr", "ilvl"), 0)
        letter = self._lists.next_letter(list_id, index)
        draft = Draft(spelled(pieces, kind), kind, level, aside=bool(_CAPTION.match(style)))
        if letter and kind in RUNNING_TEXT:
            draft.kind, draft.letter = "item", letter
        if draft.text.replace(UNSHOWN, "").strip() and not _CONTENTS.match(style):
            if draft.kind == "item":
                draft.level = self._depth(paragraph, list_id, index)
            elif draft.kind != "code":
                self._first_items.clear()
            is_numbered = self._lists.is_numbered(list_id, index)
            if draft.kind == "prose" or is_numbered:
                type = self._styles.type_of(paragraph)
                self.types[draft] = type._replace(depth=(index + 1) * is_numbered)
            yield draft
        boxes, self._runs.text_boxes = self._runs.text_boxes, []
        for box in boxes:
            yield from self._story(box) if name_of(box) == "txbxContent" else self._drawn(box)

    def _drawn(self, drawing: Any) -> Iterator[Draft]:
        """The sentences of a chart or of SmartArt, without its labels."""
        if part := self._parts.pop(attribute(drawing, "id") or attribute(drawing, "dm"), None):
            for paragraph in self._package.root(part).iter("{*}p"):
                pieces = drawn_pieces(paragraph, self._runs.place, line_break=" ")
                if holds_sentence((draft := Draft(spelled(pieces, "prose"))).text):
                    yield draft

    def _imported(self, link: Any) -> Iterator[Draft]:
        """Another file within this one, whose text Word puts in its place on opening."""
        part = self._parts.pop(attribute(link, "id"), "")
        data = self._package.data(part) if part else b""
        format = _IMPORTS.get(part.rpartition(".")[2])
        self._runs.paragraph += 1
        place = self._runs.place
        if data.startswith(ZIP):
            inner = Body(Package(data, self._package.totals), self._name)
            for draft in inner.drafts + inner.notes:
                yield replace(draft, pieces=[(place, draft.text)])
        elif format and not data.startswith(b"\x1f\x8b"):
            source = Source(self._name, io.BytesIO(data), ReadOptions(format=format))
            for item in reader_for(source)(source) if data else ():
                if isinstance(item, Document):
                    for start, end, kind, level, aside in blocks_of(item):
                        yield Draft([(place, item.text[start:end])], kind, level, aside=aside)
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
    is_formula = PieceKind.FORMULA in (earlier[-1].kind, pieces[0].kind)
    is_apart = is_formula or (is_terminated(earlier[-1].text) and pieces[0].text[0].isupper())
    return [pieces[0]._replace(text=" ", kind=PieceKind.TEXT), *pieces] if is_apart else pieces


def _goes_on(paragraph: Any) -> bool:
    """Whether a paragraph finishes a sentence, as "where x is the dose" does after a formula."""
    return paragraph is not None and paragraph.findtext(".//{*}t", "")[:1].islower()
