"""The parts of a zipped file. Strict Open XML differs in its namespaces, so names go without."""

import posixpath
from collections import Counter
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from lxml import etree

from compend.readers import limits
from compend.readers.builder import single_spaced
from compend.readers.dates import stated_date
from compend.readers.office import open_zip, unpacked

TRUE = ("1", "true")  # as XML spells it


class Package:
    """`totals` are shared with the files within this one, which count towards its limits."""

    def __init__(self, data: bytes, totals: Counter[str]) -> None:
        self.totals = totals
        self._archive = open_zip(data)
        self._members = {}
        for member in self._archive.infolist():
            self._members[member.filename.replace("\\", "/").lower()] = member
            for piece in unpacked(self._archive, member):
                totals["bytes"] += len(piece)
                totals["tags"] += piece.count(b"<") * ("media/" not in member.filename)
                limits.UNPACKED_BYTES.check(totals["bytes"])
                limits.XML_TAGS.check(totals["tags"])

    def __contains__(self, part: str) -> bool:
        return part in self._members

    def data(self, part: str) -> bytes:
        return self._archive.read(self._members[part])

    def root(self, part: str, *, may_have_dtd: bool = False) -> Any:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self.data(part), parser)
        except etree.XMLSyntaxError as error:
            if "Excessive depth" in str(error):
                raise limits.NESTING.error() from None
            raise
        if root.getroottree().docinfo.doctype and not may_have_dtd:
            raise ValueError(f"{part} has a DTD, which Word forbids")
        return root

    def related(self, part: str = "") -> dict[Any, str]:
        """The parts that this one points to, under both the id and the kind of each link."""
        folder, name = posixpath.split(part)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in self._members:
            return {}
        found = {}
        for link in self.root(listing):
            if (target := part_at(link.get("Target", ""), part)) in self._members:
                found[link.get("Id")] = found[link.get("Type", "").rpartition("/")[2]] = target
        return found


def part_at(address: str, origin: str = "") -> str:
    """The part that an address leads to, from the part that it is written in."""
    path = posixpath.join("/", posixpath.dirname(origin), unquote(address).replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/").lower()


def core_properties(package: Package) -> tuple[str, str | None]:
    """The title and the date. Damage to them is no reason to refuse the text."""
    with suppress(KeyError, SyntaxError, ValueError):
        root = package.root(package.related()["core-properties"])
        created = root.findtext("{*}created", "").strip()
        return single_spaced(root.findtext("{*}title", "")), stated_date(created[:10])
    return "", None


def name_of(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def attribute(element: Any, name: str = "val") -> str | None:
    """An attribute in any namespace, of an element that may be missing."""
    if element is not None:
        for key, value in element.items():
            if key.rpartition("}")[2] == name:
                return value
    return None


def child(element: Any, *names: str) -> Any:
    """The element that these names lead down to, or None."""
    for name in names:
        if element is not None:
            element = next(element.iterchildren("{*}" + name), None)
    return element


def is_on(switch: Any) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")
