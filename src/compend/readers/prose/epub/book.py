"""What an EPUB says of itself: its title, its chapters in order, and its table of contents."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from compend.errors import InputError
from compend.readers.builder import single_spaced
from compend.readers.dates import stated_date
from compend.readers.prose.package import Package, attribute, part_at

_ENCRYPTION = "meta-inf/encryption.xml"


class Chapter(NamedTuple):
    part: str
    is_linear: bool  # unlike a file of notes or answers, which is reached only by links


class Book:
    def __init__(self, data: bytes) -> None:
        self.package = Package(data, Counter())
        link = self._root("meta-inf/container.xml").find(".//{*}rootfile")
        self._main = part_at(link.get("full-path"))
        self._listing = listing = self._root(self._main)
        self.title = single_spaced(listing.findtext(".//{*}title", "")) or None
        self.date = stated_date(listing.findtext(".//{*}date", "").strip()[:10])
        self._items = {item.get("id"): item for item in listing.iterfind("{*}manifest/{*}item")}
        self.chapters = list({chapter.part: chapter for chapter in self._spine()}.values())
        # Fonts are scrambled in books that are free to read, too.
        locks = (
            self._root(_ENCRYPTION).iter("{*}CipherReference")
            if _ENCRYPTION in self.package
            else ()
        )
        locked = {part_at(lock.get("URI", "")) for lock in locks}
        if any(chapter.part in locked for chapter in self.chapters):
            raise InputError("is locked by DRM, so its text cannot be read. Get a copy without it.")

    def contents(self) -> dict[str, dict[str, int]]:
        """For each part, the depth of each title that the table of contents gives it."""
        titles: dict[str, dict[str, int]] = defaultdict(dict)
        for item in self._items.values():
            if _is_contents(item) or item.get("media-type") == "application/x-dtbncx+xml":
                # Damage to it is no reason to refuse the text.
                with suppress(KeyError, SyntaxError):
                    for address, title, depth in _entries(self._root(self._part(item))):
                        part = part_at(address.partition("#")[0], self._part(item))
                        titles[part].setdefault(title_key(title), depth)
        return titles

    def _spine(self) -> Iterator[Chapter]:
        for entry in self._listing.iterfind("{*}spine/{*}itemref"):
            item = self._items.get(entry.get("idref"))
            if (
                item is not None
                and "html" in item.get("media-type", "html")
                and not _is_contents(item)
            ):
                yield Chapter(self._part(item), entry.get("linear") != "no")

    def _part(self, item: Any) -> str:
        return part_at(item.get("href", "").partition("#")[0], self._main)

    def _root(self, part: str) -> Any:
        return self.package.root(part, may_have_dtd=True)


def title_key(title: str) -> str:
    """The same for a heading and its entry in the contents, however each is punctuated."""
    return "".join(filter(str.isalnum, title[:200])).casefold()


def _is_contents(item: Any) -> bool:
    return "nav" in item.get("properties", "").split()


def _entries(contents: Any) -> Iterator[tuple[str, str, int]]:
    """Each entry's address, title and depth, as EPUB 3 or EPUB 2 writes them."""
    for nav in contents.iter("{*}nav"):
        for link in nav.iter("{*}a") if attribute(nav, "type") == "toc" else ():
            depth = len(list(link.iterancestors("{*}li")))
            yield link.get("href", ""), "".join(link.itertext()), depth
    for point in contents.iter("{*}navPoint"):
        depth = 1 + len(list(point.iterancestors("{*}navPoint")))
        address = attribute(point.find("{*}content"), "src") or ""
        yield address, point.findtext("{*}navLabel/{*}text", ""), depth
