"""The little of CSS that changes what a text says: what is hidden, struck, raised or set apart."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

Style = dict[str, str]

_DECLARATION = re.compile(
    r"(?:^|;)\s*+(display|visibility|vertical-align|font-variant-position|font-size|position|top"
    r"|left|clip|white-space|list-style|text-decoration)(?:-line|-type)?\s*+:\s*+([^;!]*)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_COMPOUND = re.compile(r"[.#]?[\w-]++(?:[.#][\w-]++)*+")
_NAME = re.compile(r"[.#]?[\w-]+")
_HIDING = {"display": "none", "visibility": "hidden"}
# These keep the time linear, however a style sheet is written.
_MOST_RULES_FOR_A_NAME = 20
_MOST_ANCESTORS = 6

# A saved page seldom has its style sheets, but these classes mean the same wherever they are used.
_HIDING_CLASSES = (
    "sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only offscreen"
    " a-offscreen show-for-sr element-invisible hidden d-none sm:hidden md:hidden lg:hidden"
    " mw-editsection headerlink"
)
_CLASSES = (
    dict.fromkeys(_HIDING_CLASSES.split(), ("display", "none"))
    | dict.fromkeys(("sup", "superscript", "align-super"), ("vertical-align", "super"))
    | dict.fromkeys(("subscript", "align-sub"), ("vertical-align", "sub"))
    | dict.fromkeys(("line-through", "strikethrough"), ("text-decoration", "line-through"))
)
# Tailwind's and Bootstrap's way to show on a wide screen what is hidden on a narrow one.
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|inline|flex|grid|table)")


class _Rule(NamedTuple):
    rank: tuple[int, ...]
    subject: set[str]
    ancestors: list[str]
    style: Style


class Styles:
    """What a page's `style` elements and attributes say of each element."""

    def __init__(self, root: Any) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        # What some rule shows again, as an open tab or on a wide screen, is there to be read.
        self._shown: set[tuple[str, str]] = set()
        self._names = lru_cache(4 * _MOST_ANCESTORS)(_names)
        sheets = (sheet for sheet in root.iter("style") if sheet.get("media") != "print")
        self._read(_COMMENT.sub("", "\n".join(sheet.text or "" for sheet in sheets)))

    def of(self, element: Any, *, is_block: bool) -> Style:
        style: Style = {}
        if (classes := element.get("class")) and not _SHOWN_WHEN_WIDE.search(classes):
            style.update(_CLASSES[name] for name in classes.split() if name in _CLASSES)
        names = self._names(element) if self._rules else set()
        rules = (rule for name in names for rule in self._rules.get(name, ()))
        for rule in sorted(rules, key=lambda rule: rule.rank):
            if rule.subject <= names and all(self._is_under(element, n) for n in rule.ancestors):
                style |= rule.style
        if is_block:
            # Such a block fades in when it is scrolled to.
            style.pop("visibility", None)
        return style | _declared(element.get("style", ""))

    def _is_under(self, element: Any, name: str) -> bool:
        ancestors = islice(element.iterancestors(), _MOST_ANCESTORS)
        return any(name in self._names(ancestor) for ancestor in ancestors)

    def _read(self, css: str) -> None:
        opened: list[str] = []
        for order, piece in enumerate(re.finditer(r"([^{}]*+)([{}]|\Z)", css)):
            if piece[2] == "{":
                opened.append(piece[1].rpartition(";")[2].strip())
            elif opened:
                selectors = opened.pop()
                if (style := _declared(piece[1])) and not (opened and "print" in opened[0][:40]):
                    for selector in selectors.split(","):
                        self._add(selector, style, order, is_conditional=bool(opened))
        for name, key in self._shown:
            for rule in self._rules.get(name, ()):
                if rule.style.get(key) == _HIDING[key]:
                    del rule.style[key]

    def _add(self, selector: str, style: Style, order: int, *, is_conditional: bool) -> None:
        compounds = selector.replace(">", " ").split()
        if not compounds or re.search(":hover|:focus|:before|:after", selector):
            return
        subject = _NAME.findall(compounds[-1])
        for key, value in _HIDING.items():
            if style.get(key, value) != value:
                self._shown.update((name, key) for name in subject)
        is_simple = len(compounds) <= _MOST_ANCESTORS and all(map(_COMPOUND.fullmatch, compounds))
        if is_conditional or not is_simple:
            return
        if len(rules := self._rules[subject[-1]]) < _MOST_RULES_FOR_A_NAME:
            rank = (selector.count("#"), selector.count("."), len(compounds), order)
            ancestors = _NAME.findall(" ".join(compounds[:-1]))
            rules.append(_Rule(rank, set(subject), ancestors, dict(style)))


def _names(element: Any) -> set[str]:
    classes = ("." + name for name in element.get("class", "").split())
    return {element.tag, "#" + element.get("id", ""), *classes}


def _declared(declarations: str) -> Style:
    return {key.lower(): value.strip().lower() for key, value in _DECLARATION.findall(declarations)}


def is_invisible(style: Style, is_leaf: bool) -> bool:
    if style.get("position") in ("absolute", "fixed") and (
        style.get("clip", "").startswith("rect") or _length(style.get("left", "")) <= -999
    ):
        return True
    # An element within one of no size may set its own.
    if is_leaf and re.fullmatch(r"0[a-z%]*", style.get("font-size", "")):
        return True
    return not style.items().isdisjoint(_HIDING.items())


def shift(style: Style) -> int:
    """1 for a superscript, -1 for a subscript, and 0 for text on the line."""
    align = style.get("font-variant-position") or style.get("vertical-align", "")
    if align in ("super", "sub"):
        return 1 if align == "super" else -1
    # Text that is only nudged into line keeps its size.
    if "font-size" not in style:
        return 0
    if align in ("top", "text-top"):
        return int(re.match(r"(x+-)?small|0?\.\d|\d\d%", style["font-size"]) is not None)
    height = _length(align) - _length(style.get("top", "")) * (style.get("position") == "relative")
    return (height >= 3) - (height <= -3)


def _length(value: str) -> float:
    """Roughly, in pixels."""
    match = re.match(r"(-?(?:\d*\.)?\d+)(r?e[mx]|%)?", value[:20])
    return float(match[1]) * {None: 1, "%": 0.16}.get(match[2], 16) if match else 0
