"""How a run of Word text looks, once its styles and its own formatting are added up."""

import re
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from compend.readers.prose.package import attribute, child, is_on, name_of
from compend.readers.prose.word.spelling import PieceKind

# Under the name of each element, a switch or a value.
_Settings = dict[str, Any]

_SWITCHES = ("vanish", "strike", "dstrike")
_SCRIPTS = {"superscript": PieceKind.RAISED, "subscript": PieceKind.LOWERED}
_POSITION = re.compile(r"(-?\d{1,4}(?:\.\d+)?)(pt)?")
_LONGEST_INHERITANCE = 30


class Look(NamedTuple):
    is_hidden: bool
    kind: PieceKind
    font: str


class Styles:
    def __init__(self, root: Any) -> None:
        self._styles = {attribute(each, "styleId"): each for each in root.iterchildren("{*}style")}
        self._inherited = cache(self._added_up)

    def name(self, paragraph: Any) -> str:
        """The name of a paragraph's style, in small letters."""
        style = style_of(paragraph)
        return (attribute(child(self._styles.get(style), "name")) or style or "").lower()

    def setting(self, paragraph: Any, *names: str, key: str = "val") -> str | None:
        """The value that these names lead to, in a paragraph's settings or else its style's."""
        holders = (paragraph, *self._lineage(style_of(paragraph)))
        values = (attribute(child(each, "pPr", *names), key) for each in holders)
        return next(filter(None, values), None)

    def look(self, paragraph_style: str | None, formatting: Any) -> Look:
        own = _settings(formatting)
        get = (self._inherited(paragraph_style, own.get("rStyle")) | own).get
        if get("strike") or get("dstrike"):
            kind = PieceKind.STRUCK
        else:
            kind = _SCRIPTS.get(get("vertAlign", "")) or get("position", PieceKind.TEXT)
        return Look(get("vanish", False), kind, get("rFonts", ""))

    def _added_up(self, paragraph_style: str | None, run_style: str | None) -> _Settings:
        styles = chain(self._lineage(run_style), self._lineage(paragraph_style))
        return dict(ChainMap(*(_settings(child(style, "rPr")) for style in styles)))

    def _lineage(self, name: str | None) -> Iterator[Any]:
        for _ in range(_LONGEST_INHERITANCE):
            if name is None or (style := self._styles.get(name)) is None:
                break
            yield style
            name = attribute(child(style, "basedOn"))


def style_of(paragraph: Any) -> str | None:
    return attribute(child(paragraph, "pPr", "pStyle"))


def _settings(formatting: Any) -> _Settings:
    settings: _Settings = {}
    for element in () if formatting is None else formatting:
        name = name_of(element)
        if name in _SWITCHES:
            settings[name] = is_on(element)
        elif name in ("rStyle", "vertAlign"):
            settings[name] = attribute(element)
        elif name == "position":
            settings[name] = _nudge(attribute(element) or "")
        elif name == "rFonts":
            fonts = (attribute(element, kind) for kind in ("asciiTheme", "ascii", "hAnsi"))
            if font := next(filter(None, fonts), None):
                settings[name] = font
    return settings


def _nudge(position: str) -> PieceKind:
    """Less than two points only lines text up."""
    match = _POSITION.fullmatch(position)
    points = float(match[1]) / (1 if match[2] else 2) if match else 0
    return (
        PieceKind.NUDGED_UP
        if points >= 2
        else PieceKind.NUDGED_DOWN
        if points <= -2
        else PieceKind.TEXT
    )
