"""How a run of Word text looks, once its styles and its own formatting are added up."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from compend.readers.prose.word.package import attribute, child, is_on, name_of

# Under the name of each element, a switch or a value.
_Settings = dict[str, Any]

_SWITCHES = ("vanish", "strike", "dstrike")
_SHIFTS = {"superscript": 1, "subscript": -1}
_POSITION = re.compile(r"(-?\d{1,4}(?:\.\d+)?)(pt)?")
_LONGEST_INHERITANCE = 30


class Look(NamedTuple):
    """`shift` is 1 for a superscript and -1 for a subscript; `nudge` likewise, if set by hand."""

    is_hidden: bool
    is_struck: bool
    shift: int
    nudge: int
    font: str


class Styles:
    def __init__(self, root: Any) -> None:
        styles = () if root is None else root.iterchildren("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._defaults = _settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._inherited: dict[tuple[str | None, str | None], _Settings] = {}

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
        styles = paragraph_style, own.get("rStyle")
        if styles not in self._inherited:
            self._inherited[styles] = self._added_up(*styles)
        get = (self._inherited[styles] | own).get
        return Look(
            get("vanish", False),
            get("strike", False) or get("dstrike", False),
            _SHIFTS.get(get("vertAlign", ""), 0),
            get("position", 0),
            get("rFonts", ""),
        )

    def _added_up(self, paragraph_style: str | None, run_style: str | None) -> _Settings:
        outer, inner = self._chain(paragraph_style), self._chain(run_style)
        # Word toggles these: what both styles hide is shown.
        undone = {
            name: False for name in ("vanish", "strike") if outer.get(name) and inner.get(name)
        }
        return self._defaults | outer | inner | undone

    def _chain(self, name: str | None) -> _Settings:
        settings: _Settings = {}
        for style in self._lineage(name):
            settings = _settings(child(style, "rPr")) | settings
        return settings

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


def _nudge(position: str) -> int:
    """Less than two points only lines text up."""
    match = _POSITION.fullmatch(position)
    points = float(match[1]) / (1 if match[2] else 2) if match else 0
    return (points >= 2) - (points <= -2)
