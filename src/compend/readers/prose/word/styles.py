"""How a run of Word text looks, once its styles and its own formatting are added up."""

import re
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from compend.readers.prose.lettering import number_or
from compend.readers.prose.package import TRUE, attribute, child, is_on, name_of
from compend.readers.prose.typed_headings import Type
from compend.readers.prose.word.spelling import PieceKind

# Under the name of each element, a switch or a value.
_Settings = dict[str, Any]

_SWITCHES = ("vanish", "strike", "dstrike", "b")
_SCRIPTS = {"superscript": PieceKind.RAISED, "subscript": PieceKind.LOWERED}
_POSITION = re.compile(r"(-?\d{1,4}(?:\.\d+)?)(pt)?")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_RUNS = 12
_LONGEST_INHERITANCE = 30


class Look(NamedTuple):
    is_hidden: bool
    kind: PieceKind
    font: str


class Styles:
    def __init__(self, root: Any) -> None:
        self._styles = {attribute(each, "styleId"): each for each in root.iterchildren("{*}style")}
        self._default = next(
            (name for name, style in self._styles.items() if _is_default(style)), None
        )
        self._defaults = _settings(child(root, "docDefaults", "rPrDefault", "rPr"))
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

    def type_of(self, paragraph: Any) -> Type:
        """How the whole of a paragraph is set, going by its first runs of letters."""
        style = style_of(paragraph) or self._default
        runs = (run for run in paragraph.iter("{*}r") if _LETTER.search(run.findtext("{*}t", "")))
        owns = (_settings(child(run, "rPr")) for run in islice(runs, _MOST_RUNS))
        looks = [self._defaults | self._inherited(style, own.get("rStyle")) | own for own in owns]
        return Type(
            size=min((number_or(look.get("sz"), 0) for look in looks), default=0),
            is_bold=all(look.get("b") for look in looks),
            is_centred=self.setting(paragraph, "jc") == "center",
        )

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


def _is_default(style: Any) -> bool:
    return attribute(style, "type") == "paragraph" and attribute(style, "default") in TRUE


def _settings(formatting: Any) -> _Settings:
    settings: _Settings = {}
    for element in () if formatting is None else formatting:
        name = name_of(element)
        if name in _SWITCHES:
            settings[name] = is_on(element)
        elif name in ("rStyle", "vertAlign", "sz"):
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
    if abs(points) < 2:
        return PieceKind.TEXT
    return PieceKind.NUDGED_UP if points > 0 else PieceKind.NUDGED_DOWN
