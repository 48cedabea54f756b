"""The lines of one part of a mail, plain, flowed or HTML, each with how deeply it is quoted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from compend.document import UNSHOWN
from compend.readers import limits
from compend.readers.builder import marks_around
from compend.readers.prose.web.paragraphs import Paragraph, shown_paragraphs
from compend.readers.prose.web.trees import parse_html
from compend.text.characters import is_terminated

_QUOTE_MARKS = re.compile(r"[ \t]*+(?:[>＞][ \t]?)++")
# mbox escapes "From", and ">5 mg" means more than that.
_NO_QUOTATION = re.compile(r">From |>=? ?[$£€]?\d+(?:[.,]\d+)?(?: ?%| [a-z])|>\d")
# What stands for a picture in the plain twin of an HTML mail.
_PICTURE = re.compile(rf"\[(?:cid:|image: )[^\[\]\n]{{0,200}}\]|{UNSHOWN}")
_ARMOUR = re.compile(r"-----(BEGIN|END) PGP (SIGNED MESSAGE|SIGNATURE)-----")
_CITING = {"blockquote": "gmail_quote|protonmail_quote|^cite ", "div": "yahoo_quoted"}
_SIGNATURE = re.compile(r"(?:^|[\s_-])signature(?:$|[\s_])")


class Line(NamedTuple):
    number: int
    depth: int
    text: str


def plain_lines(text: str) -> list[Line]:
    written = _split(text)
    marks = [None, *map(_QUOTE_MARKS.match, written), None]
    lines: list[Line] = []
    for number, line in enumerate(written, 1):
        above, mark, below = marks[number - 1 : number + 2]
        if not mark:
            is_spilt = above and below and _is_spilt(above.string, line)
            lines.append(Line(number, 1 if is_spilt else 0, line))
        elif not (above or below) and _NO_QUOTATION.match(line) and not _is_introduced(lines):
            lines.append(Line(number, 0, line[line.startswith(">From") :]))
        else:
            lines.append(Line(number, len("".join(mark[0].split())), line[mark.end() :]))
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
    for rule in page.iter("hr"):
        rule.text = "____"
    lines: list[Line] = []

    # Each element is judged once, by the lines that come before it.
    @cache
    def depth_in(element: Any) -> int | None:
        """How deeply it is quoted, or None in a signature."""
        outer = 0 if (parent := element.getparent()) is None else depth_in(parent)
        # A signature that comes before any text has had the message typed inside it.
        if outer is None or (lines and _is_signature(element)):
            return None
        above = lines[-1].text[-300:] if lines else ""
        # A plain `blockquote` may be only the sender's own indent.
        is_introduced = element.tag == "blockquote" and introduces_quotation(above)
        return outer + (is_introduced or _is_marked_as_quoted(element))

    for paragraph in _with_cells_joined(shown_paragraphs(page, is_code=lambda _: False)):
        if (depth := depth_in(paragraph.holder)) is not None:
            bullet = (
                marks_around(paragraph)[0] + paragraph.letter if paragraph.kind == "item" else ""
            )
            hanging = paragraph.text.replace("\n", "\n" + " " * len(bullet))
            texts = [""] * bool(lines) + (bullet + hanging).split("\n")
            lines += [Line(n, depth, text) for n, text in enumerate(texts, len(lines) + 1)]
            limits.LINES.check(len(lines))
    return lines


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


def _with_cells_joined(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A row is one line, as "From:" and its address are in the header of a forwarded mail."""
    for _, (first, *rest) in groupby(
        paragraphs, lambda each: each.cell.getparent() if each.block is each.cell else each
    ):
        yield replace(first, pieces=[(0, " ".join(each.text for each in (first, *rest)))])


def _is_marked_as_quoted(element: Any) -> bool:
    names = f"{element.get('type', '')} {element.get('class', '')}"
    return element.tag in _CITING and re.search(_CITING[element.tag], names) is not None


def _is_signature(element: Any) -> bool:
    return element.get("id") == "Signature" or bool(_SIGNATURE.search(element.get("class", "")))
