"""The lines of one part of a mail, plain, flowed or HTML, each with how deeply it is quoted."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from compend.document import UNSHOWN
from compend.readers import limits
from compend.readers.builder import ITEM, single_spaced
from compend.readers.prose.web.inline import BLOCKS, keeps_lines, spell_out
from compend.readers.prose.web.trees import parse_html
from compend.text.characters import is_terminated

_QUOTE_MARKS = re.compile(r"[ \t]*+(?:[>＞][ \t]?)++")
# mbox escapes "From", and ">5 mg" means more than that.
_NO_QUOTATION = re.compile(r">From |>=? ?[$£€]?\d+(?:[.,]\d+)?(?: ?%| [a-z])|>\d")
# What stands for a picture in the plain twin of an HTML mail.
_PICTURE = re.compile(rf"\[(?:cid:|image: )[^\[\]\n]{{0,200}}\]|{UNSHOWN}")
_ARMOUR = re.compile(r"-----(BEGIN|END) PGP (SIGNED MESSAGE|SIGNATURE)-----")
_CITING = re.compile(r"gmail_quote|protonmail_quote|^cite ")


class Line(NamedTuple):
    number: int
    depth: int
    text: str


def plain_lines(text: str) -> list[Line]:
    written = _split(text)
    lines: list[Line] = []
    for index, line in enumerate(written):
        marks = _QUOTE_MARKS.match(line)
        near = written[max(0, index - 1) : index] + written[index + 1 : index + 2]
        quoted_near = sum(_QUOTE_MARKS.match(other) is not None for other in near)
        if not marks:
            is_spilt = quoted_near == 2 and _is_spilt(near[0], line)
            lines.append(Line(index + 1, int(is_spilt), line))
        elif not quoted_near and _NO_QUOTATION.match(line) and not _is_introduced(lines):
            lines.append(Line(index + 1, 0, line[line.startswith(">From") :]))
        else:
            lines.append(Line(index + 1, len("".join(marks[0].split())), line[marks.end() :]))
    return _cleaned(lines)


def flowed_lines(text: str, deletes_space: bool) -> list[Line]:
    """By RFC 3676, a line that ends in a space goes on in the next, if that is quoted as deeply."""
    paragraphs: list[tuple[int, int, list[str]]] = []
    open_depth = None
    for number, line in enumerate(_split(text), 1):
        depth = len(line) - len(line.lstrip(">"))
        content = line[depth:].removeprefix(" ")
        is_flowed = content.endswith(" ") and content != "-- " and not content.isspace()
        if depth != open_depth or content in ("", "-- "):
            paragraphs.append((number, depth, []))
        paragraphs[-1][2].append(content[:-1] if is_flowed and deletes_space else content)
        open_depth = depth if is_flowed else None
    return _cleaned([Line(number, depth, "".join(parts)) for number, depth, parts in paragraphs])


def html_lines(text: str, introduces_quotation: Callable[[str], bool]) -> list[Line]:
    if (page := parse_html(text)) is None:
        return []
    spell_out(page)
    layout = _Layout(introduces_quotation)
    layout.add(page, depth=0, as_typed=False)
    return [Line(number, *line) for number, line in enumerate(layout.lines(), 1)]


def _split(text: str) -> list[str]:
    limits.LINES.check(text.count("\n"))
    return text.removesuffix("\n").split("\n")


def _is_spilt(quoted: str, line: str) -> bool:
    """Whether a line is the end of a quoted one, which was wrapped again without its mark."""
    is_fragment = line[:1].islower() and line.count(" ") < 3
    return is_fragment and len(quoted) > 65 and not is_terminated(quoted)


def _is_introduced(before: list[Line]) -> bool:
    return any(re.search(r"(?:wrote|>) ?:$", line.text[-9:]) for line in before[-2:])


def _cleaned(lines: list[Line]) -> list[Line]:
    """Without the places of pictures, and what PGP puts around a text that it signs."""
    cleaned = []
    block = None
    for line in lines:
        text = line.text.replace("\xa0", " ")
        if mark := _ARMOUR.fullmatch(text):
            block = mark[2] if mark[1] == "BEGIN" else None
        elif block == "SIGNED MESSAGE" and not text:
            block = "signed text"
        if block == "signed text":
            text = text.removeprefix("- ")
        elif mark or block:
            text = ""
        if _PICTURE.search(text):
            text = _PICTURE.sub(UNSHOWN, text).strip(UNSHOWN + " ")
            text = re.sub(rf"(?<=[.!?:。]) ?{UNSHOWN}+", " ", text)
        cleaned.append(line._replace(text=text))
    return cleaned


class _Layout:
    def __init__(self, introduces_quotation: Callable[[str], bool]) -> None:
        self._introduces_quotation = introduces_quotation
        self._lines: list[tuple[int, list[str]]] = [(0, [])]
        self._last_written: list[str] = []
        self._bullet = ""

    def add(self, element: Any, depth: int, as_typed: bool) -> None:
        if element.tag == "head" or self._is_signature(element):
            return
        is_cell = element.tag in ("td", "th")
        is_block = element.tag in BLOCKS and not is_cell
        inner = depth + self._is_quotation(element)
        as_typed = as_typed or keeps_lines(element)
        if is_block or element.tag == "br":
            self._lines.append((inner, []))
        if element.tag == "li":
            self._bullet = ITEM
        elif element.tag == "hr":
            self._write("____", inner, as_typed)
        self._write(element.text, inner, as_typed)
        for child in element:
            self.add(child, inner, as_typed)
            self._write(child.tail, inner, as_typed)
        if is_block:
            self._lines.append((depth, []))
        elif is_cell:
            self._write(" ", depth, as_typed)

    def lines(self) -> Iterator[tuple[int, str]]:
        """With no blank line at the start, or after another."""
        before = ""
        for depth, pieces in self._lines:
            text = single_spaced("".join(pieces))
            if text or before:
                yield depth, text
            before = text

    def _write(self, text: str | None, depth: int, as_typed: bool) -> None:
        text = text or ""
        for index, piece in enumerate(text.split("\n") if as_typed else [text]):
            if index:
                limits.LINES.check(len(self._lines))
                self._lines.append((depth, []))
            if piece.strip():
                piece, self._bullet = self._bullet + piece, ""
                self._last_written = self._lines[-1][1]
            self._lines[-1][1].append(piece)

    def _is_quotation(self, element: Any) -> bool:
        if element.tag != "blockquote":
            return "yahoo_quoted" in element.get("class", "") and element.tag == "div"
        if _CITING.search(f"{element.get('type', '')} {element.get('class', '')}"):
            return True
        # Any other may be only the sender's own indent.
        return self._introduces_quotation(single_spaced("".join(self._last_written[-20:])[-300:]))

    def _is_signature(self, element: Any) -> bool:
        """If it comes before any text, the sender has typed the message inside it."""
        is_marked = element.get("id") == "Signature" or re.search(
            r"(?:^|[\s_-])signature(?:$|[\s_])", element.get("class", "")
        )
        return bool(is_marked and self._last_written)
