"""The blocks of one slide."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pptx.oxml import parse_xml

from compend.document import UNSHOWN, BlockKind
from compend.readers.builder import Draft, single_spaced
from compend.readers.prose.labels import holds_sentence, row_of
from compend.readers.prose.lettering import number_or
from compend.readers.prose.package import TRUE, attribute, child, name_of
from compend.readers.prose.slides.order import box_of, in_reading_order
from compend.readers.prose.word.drawings import drawn_pieces
from compend.readers.prose.word.spelling import spelled
from compend.text.characters import is_terminated

# The types of placeholders.
_TITLES = ("title", "ctrTitle")
_MARGINS = ("dt", "ftr", "hdr", "sldNum")
_BULLETS = ("{*}buNone", "{*}buChar", "{*}buAutoNum", "{*}buBlip")
_CODE_FONTS = ("courier", "consolas", "menlo", "monaco", "mono", "code")


class Slide:
    def __init__(self, slide: Any, number: int, size: tuple[int | None, int | None]) -> None:
        self._slide, self._number, self._size = slide, number, size
        for choice in slide.element.findall(".//{*}AlternateContent/{*}Choice"):
            # python-pptx would pass over a shape so wrapped, as any that holds an equation is.
            for shape in list(choice):
                choice.getparent().addprevious(shape)
        shapes = list(self._seen(filter(self._is_on_slide, slide.shapes)))
        titles = [shape for shape in shapes if _role(shape) in _TITLES]
        self.title = single_spaced(" ".join(each.text for each in self._drafts(titles)))
        # Whether it opens the talk or a part of it.
        self.is_divider = slide.slide_layout.element.get("type") in ("title", "secHead")
        self.body = list(self._drafts([shape for shape in shapes if shape not in titles]))
        notes = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
        said = () if notes is None else notes.element.iter("{*}p")
        self.notes = [replace(each, aside=True) for each in self._paragraphs(said)]

    def _is_on_slide(self, shape: Any) -> bool:
        return all(
            start < (limit or end) and end > 0
            for (start, end), limit in zip(box_of(shape).spans, self._size, strict=True)
            if start != end
        )

    def _seen(self, shapes: Any) -> Iterator[Any]:
        """The shapes that hold text, with each group's in its place."""
        written = filter(_is_written, shapes)
        for shape in in_reading_order(list(map(box_of, written))):
            yield from self._seen(shape.shapes) if name_of(shape.element) == "grpSp" else [shape]

    def _drafts(self, shapes: list[Any]) -> Iterator[Draft]:
        for shape in shapes:
            if name_of(shape.element) == "graphicFrame":
                yield from self._rows(shape.element)
                yield from self._drawn(shape.element)
            elif _is_code(shape.element):
                lines = (self._draft(each, "code").text for each in shape.element.iter("{*}p"))
                yield Draft([(self._number, "\n".join(lines).strip("\n"))], "code")
            else:
                yield from self._text(shape)

    def _text(self, shape: Any) -> Iterator[Draft]:
        styles = list(self._list_styles(shape))
        for paragraph in shape.element.iter("{*}p"):
            own = child(paragraph, "pPr")
            level = number_or(attribute(own, "lvl"), 0) + 1
            settings = (own, *(child(style, f"lvl{level}pPr") for style in styles))
            bullets = (
                each
                for held in settings
                if held is not None
                for each in held.iterchildren(*_BULLETS)
            )
            is_item = next(map(name_of, bullets), "buNone") != "buNone"
            for draft in self._paragraphs([paragraph]):
                yield replace(draft, kind="item", level=level) if is_item else draft

    def _list_styles(self, shape: Any) -> Iterator[Any]:
        """Where a paragraph's bullet may be set: in its shape, its layout, or the master."""
        yield child(shape.element, "txBody", "lstStyle")
        if shape.is_placeholder:
            layout = self._slide.slide_layout
            if (model := layout.placeholders.get(shape.placeholder_format.idx)) is not None:
                yield child(model.element, "txBody", "lstStyle")
            if _role(shape) in ("body", "obj"):
                yield child(layout.slide_master.element, "txStyles", "bodyStyle")

    def _rows(self, frame: Any) -> Iterator[Draft]:
        for row in frame.iter("{*}tr"):
            cells = [self._cell(cell) for cell in row.iterchildren("{*}tc")]
            if any(cells):
                yield Draft([(self._number, row_of(cells))], "table" if len(cells) > 1 else "prose")

    def _cell(self, cell: Any) -> str:
        is_covered = cell.get("hMerge") in TRUE or cell.get("vMerge") in TRUE
        paragraphs = () if is_covered else self._paragraphs(cell.iter("{*}p"))
        return " ".join(each.text for each in paragraphs)

    def _drawn(self, frame: Any) -> Iterator[Draft]:
        """The points of SmartArt, and the sentences of a chart, without its labels."""
        for link in frame.iter("{*}relIds", "{*}chart"):
            part = self._slide.part.related_part(attribute(link, "dm") or attribute(link, "id"))
            for draft in self._paragraphs(parse_xml(part.blob).iter("{*}p")):
                if name_of(link) == "relIds":
                    yield replace(draft, kind="item")
                elif holds_sentence(draft.text):
                    yield replace(draft, aside=True)

    def _paragraphs(self, paragraphs: Any) -> Iterator[Draft]:
        drafts = (self._draft(paragraph, "prose") for paragraph in paragraphs)
        return (draft for draft in drafts if draft.text.replace(UNSHOWN, "").strip())

    def _draft(self, paragraph: Any, kind: BlockKind) -> Draft:
        pieces = spelled(drawn_pieces(paragraph, (0, 0), line_break="\n"), kind)
        text = "".join(text for _, text in pieces)
        return Draft([(self._number, text.rstrip() if kind == "code" else text.strip())], kind)


def _role(shape: Any) -> str | None:
    placeholder = shape.element.find("*/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get("type", "obj")


def _is_written(shape: Any) -> bool:
    """Whether it shows words, other than a footer, the date or the slide's number."""
    element = shape.element
    if attribute(element.find("*/{*}cNvPr"), "hidden") in TRUE or _role(shape) in _MARGINS:
        return False
    return next(element.iter("{*}r", "{*}relIds", "{*}chart"), None) is not None


def _is_code(element: Any) -> bool:
    fonts = (attribute(child(run, "rPr", "latin"), "typeface") for run in element.iter("{*}r"))
    is_typed = all(
        any(word in _CODE_FONTS for word in (font or "").lower().split()) for font in fonts
    )
    return is_typed and not is_terminated("".join(element.itertext("{*}t")))
