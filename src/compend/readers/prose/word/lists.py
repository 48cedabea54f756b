"""The letters that Word puts before clauses. A file holds only the rules for counting them."""

import re
from itertools import islice
from typing import Any

from compend.readers.prose.lettering import letters, number_or
from compend.readers.prose.package import attribute, child

_KINDS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_LEVELS = 9


class Lists:
    def __init__(self, root: Any) -> None:
        by_style = {attribute(link): link.getparent() for link in root.iterfind("*/{*}styleLink")}
        self._schemes = {
            attribute(each, "abstractNumId"): by_style.get(
                attribute(child(each, "numStyleLink")), each
            )
            for each in root.iterchildren("{*}abstractNum")
        }
        self._lists = {attribute(each, "numId"): each for each in root.iterchildren("{*}num")}
        # Lists of one scheme count on from each other, unless one is told where to start.
        self._counts: dict[Any, dict[int, int]] = {}
        self._restarted: set[Any] = set()

    def is_numbered(self, list_id: str | None, index: int) -> bool:
        listing, scheme = self._list_and_scheme(list_id)
        if scheme is None:
            return False
        return attribute(child(_level(listing, scheme, index), "numFmt")) not in ("bullet", "none")

    def next_letter(self, list_id: str | None, index: int) -> str:
        """Count an item, and give what opens it, such as "(b) ", or "" if it has no letter."""
        listing, scheme = self._list_and_scheme(list_id)
        if scheme is None:
            return ""
        level, counts = _level(listing, scheme, index), self._counts.setdefault(scheme, {})
        restart = child(_at(listing, "lvlOverride", index), "startOverride")
        start = number_or(attribute(child(level, "start") if restart is None else restart), 0)
        if restart is not None and restart not in self._restarted:
            self._restarted.add(restart)
            counts.pop(index, None)
        counts[index] = counts.get(index, start - 1) + 1
        for deeper in counts.keys() & range(index + 1, _LEVELS):
            after = attribute(child(_level(listing, scheme, deeper), "lvlRestart"))
            if index < number_or(after, deeper):
                del counts[deeper]
        kind = _KINDS.get(attribute(child(level, "numFmt")) or "", "")
        form = re.fullmatch(rf"(\(?)%{index + 1}([.)])", attribute(child(level, "lvlText")) or "")
        shown = kind and letters(counts[index], kind)
        return f"{form[1]}{shown}{form[2]} " if form and shown else ""

    def _list_and_scheme(self, list_id: str | None) -> tuple[Any, Any]:
        listing = self._lists.get(list_id)
        return listing, self._schemes.get(attribute(child(listing, "abstractNumId")))


def _level(listing: Any, scheme: Any, index: int) -> Any:
    own = child(_at(listing, "lvlOverride", index), "lvl")
    return _at(scheme, "lvl", index) if own is None else own


def _at(parent: Any, name: str, index: int) -> Any:
    levels = islice(parent.iterchildren("{*}" + name), _LEVELS)
    return next((level for level in levels if attribute(level, "ilvl") == str(index)), None)
