"""What a tagged PDF says that each piece of a page's text is."""

import ctypes
from itertools import count, repeat
from typing import Any, Literal, NamedTuple

from pypdfium2 import raw

Role = Literal["", "heading", "aside", "contents", "artifact"]

_HEADINGS = {"H": 0, "Title": 0} | {f"H{level}": level for level in range(1, 7)}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(_HEADINGS, "heading"),
    **dict.fromkeys(("Caption", "Note", "FENote", "Figure"), "aside"),
    "TOCI": "contents",
}
_BLOCKS = {"P", "LI", "TD", "TH", "Caption", "TOCI", "BlockQuote", *_HEADINGS}
_DEEPEST = 60


class Tag(NamedTuple):
    """`block`, `row` and `cell` tell a page's elements apart, and are 0 outside any."""

    role: Role = ""
    level: int = 0  # of a heading
    list_depth: int = 0
    block: int = 0
    row: int = 0
    cell: int = 0


UNTAGGED = Tag()


class Tags:
    """The tags of one page. It is false if the page has none."""

    def __init__(self, page: Any) -> None:
        self._by_content: dict[int, Tag] = {}
        self._seen: set[int] = set()
        self._numbers = count(1)
        self._name = (ctypes.c_ushort * 32)()
        if tree := raw.FPDF_StructTree_GetForPage(page):
            for index in range(raw.FPDF_StructTree_CountChildren(tree)):
                if element := raw.FPDF_StructTree_GetChildAtIndex(tree, index):
                    self._collect(element, UNTAGGED, 0)
            raw.FPDF_StructTree_Close(tree)

    def __bool__(self) -> bool:
        return bool(self._by_content)

    def of(self, drawn: Any) -> Tag:
        """The tag of an object on the page."""
        if (content := raw.FPDFPageObj_GetMarkedContentID(drawn)) >= 0:
            return self._by_content.get(content, UNTAGGED)
        size = ctypes.c_ulong()
        for index in range(raw.FPDFPageObj_CountMarks(drawn)):
            mark = raw.FPDFPageObj_GetMark(drawn, index)
            raw.FPDFPageObjMark_GetName(mark, self._name, ctypes.sizeof(self._name), size)
            if self._name_of(size.value) == "Artifact":
                return Tag("artifact")
        return UNTAGGED

    def _collect(self, element: Any, outer: Tag, depth: int) -> None:
        # A damaged tree may hold an element many times over.
        if (address := ctypes.addressof(element.contents)) in self._seen:
            return
        self._seen.add(address)
        size = raw.FPDF_StructElement_GetType(element, self._name, ctypes.sizeof(self._name))
        tag = self._within(outer, self._name_of(size))
        indices = range(raw.FPDF_StructElement_CountChildren(element) if depth < _DEEPEST else 0)
        # The children of the whole document are counted, though few are on this page.
        children = map(raw.FPDF_StructElement_GetChildAtIndex, repeat(element), indices)
        for child in filter(None, children):
            self._collect(child, tag, depth + 1)
        for index in indices if tag != UNTAGGED else ():
            if (content := raw.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                self._by_content[content] = tag

    def _name_of(self, size: int) -> str:
        return bytes(self._name)[: max(0, size - 2)].decode("utf-16-le", "replace")

    def _within(self, tag: Tag, name: str) -> Tag:
        if name in _ROLES and not tag.role:
            tag = tag._replace(role=_ROLES[name], level=_HEADINGS.get(name, 0))
        if name in _BLOCKS:
            tag = tag._replace(block=next(self._numbers))
        if name == "L":
            return tag._replace(list_depth=tag.list_depth + 1)
        if name == "TR":
            return tag._replace(row=next(self._numbers))
        return tag._replace(cell=tag.block) if name in ("TD", "TH") else tag
