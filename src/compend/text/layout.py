"""Finding a text's blocks: its paragraphs, headings, list items, code and table rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from compend._native import has_controls, split_paragraphs
from compend.attributes import cached_property
from compend.document import Block, Blocks, Document, Lines
from compend.text import headings
from compend.text.characters import (
    CJK,
    CONTROL_CODES,
    MASK,
    MASKED,
    OPENERS,
    columns_of,
    has_stop,
    is_terminated,
)
from compend.text.composition import composed, respelled
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.notes import without_notes
from compend.text.patterns import Pattern

_FENCE = re.compile(r"^ *(?P<ticks>`{3,4}|~~~)(?P<language>[^`~\n]*)$", re.MULTILINE)
_TICKS, _TILDES = Pattern("```"), Pattern("~~~")  # each far quicker to look for
# What people type at the start of a line, even in a format that has its own lists and headings.
# `split_paragraphs` counts on none opening with a quotation mark, or a letter other than a to z.
_TYPED_MARK = (
    r"(?P<heading>[■□◆◇▼▽]+ *)"
    # An empty box is kept, since it says that the item is not so.
    r"|[-*+–•◦▪‣·●○] +(?:\[[xX]\] +)?|[・•●○※①-⑳] *"
    r"|_ ?(?=[A-Z][^_]*$)"  # the dash of news copy that was saved as ASCII
    r"|(?P<doubtful>\d{1,2})\. +|\(?\d{1,2}\) +|(?:\d{1,2}[．）]|（\d{1,2}）)(?!\d) *"
    # A letter is kept too: contracts refer to their clauses by it.
    r"|(?=(?:\(?(?:[a-z]|[ivx]{2,4})\)|(?![pv]\.)(?:[a-z]|[ivx]{2,4})\.) )"
)
_PLAIN_MARK = rf"(?P<hashes>#{{1,6}}) +|(?P<row>\|) *+(?=[^|]*\|.*\|\s*$)|{_TYPED_MARK}"
_CLOSING_HASHES = re.compile(r" #{1,6}$")
_WHOLE_LINE_MARKS = ("heading", "hashes", "row")
_NUMBERED_LINE = re.compile(r"^[^\S\n]*(\d{1,2})\. ", re.MULTILINE)
_RULE = re.compile(r"[-=_*~─━＝]{3,}")
_ENDS_MID_SENTENCE = tuple(",;-–—(&/、，はがをにのとでもへや")
_PAUSES = (":", ";", "; and", "; or", ", and", ", or")  # on which a lead-in or a clause ends
_NOUNS_LIKE_PARTICLES = ("もの", "こと")  # which end most items of a Japanese list of rules

WIDEST_WRAP = 130  # columns; longer lines were never wrapped
NARROWEST_WRAP = 28


def blocks_of(document: Document) -> Sequence[Block]:
    """The blocks that a document's reader found, or else those that its text shows."""
    return (document.blocks or find_blocks(document.text)).all


def find_blocks(
    text: str,
    stated: Sequence[Block] | None = None,
    *,
    has_all_headings: bool = False,
    lines: Lines = "kept",
) -> Blocks:
    """The blocks of plain text, or of a file whose format has `stated` some.

    Stated prose is still searched for what people type by hand: bullets, line breaks that end a
    thought, and, unless it `has_all_headings`, short lines that serve as headings.
    """
    spelling = composed(text)
    stated = stated and respelled(stated, text, spelling)
    found = parse_blocks(blanked(spelling), stated, has_all_headings=has_all_headings)
    return Blocks(text, respelled(found, spelling, text), lines)


def blanked(text: str) -> str:
    """The text with spaces for its control codes and notes' numbers. Offsets are unchanged.

    What is masked becomes digits, so that it is a word and no bullet.
    """
    if MASK in text:
        text = MASKED.sub(lambda run: "0" * len(run[0]), text)
    if has_controls(text):
        text = CONTROL_CODES.sub(lambda code: " " * len(code[0]), text)
    text = text.replace("\ufeff", " ")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    return without_notes(text)


def parse_blocks(
    text: str, stated: Sequence[Block] | None = None, *, has_all_headings: bool = False
) -> list[Block]:
    """As `find_blocks`, for a text that is already composed and blanked."""
    parser = _Parser(text, is_plain=stated is None)
    found: list[Block] = []
    for block in _around_code(text) if stated is None else stated:
        start, end, kind, _, _ = block
        if kind == "prose" or (kind == "item" and "\n" in text[start:end]):
            found += parser.paragraphs(block)
        else:
            found.append(block)
    if len(found) > 1:  # a heading has something under it
        if not has_all_headings:
            headings.find_unmarked(text, found)
        if stated is None:
            headings.find_typed(text, found)
    return found


def marked_blocks(text: str) -> Iterator[Block]:
    """The blocks that a blanked text's marks and blank lines show. Nothing is guessed."""
    parser = _Parser(text, is_plain=True, guesses_breaks=False)
    for block in _around_code(text):
        yield from parser.paragraphs(block) if block.kind == "prose" else (block,)


def _around_code(text: str) -> Iterator[Block]:
    """The code between fences, and the stretches of prose around it."""
    start, opening = 0, None
    for fence in _FENCE.finditer(text) if _TICKS.is_in(text) or _TILDES.is_in(text) else ():
        if opening is None:
            opening = fence
        elif fence[0].strip() == opening["ticks"]:
            code = text[opening.end() : fence.start()].rstrip()
            # People also fence off an article that they paste.
            is_labelled = opening["language"].strip() not in ("", "text", "txt", "markdown")
            if is_labelled or not (is_terminated(code) or has_stop(code)):
                end = opening.end() + len(code)
                yield Block(start, opening.start())
                yield Block(end - len(code.lstrip("\r\n")), end, "code")
                start = fence.end()
            opening = None
    yield Block(start, len(text))


class _Parser:
    def __init__(self, text: str, *, is_plain: bool, guesses_breaks: bool = True) -> None:
        self._text, self._is_plain = text, is_plain
        self._guesses_breaks = guesses_breaks
        self._mark = re.compile(_PLAIN_MARK if is_plain else _TYPED_MARK).match

    def paragraphs(self, outer: Block) -> list[Block]:
        """The blocks of each paragraph within `outer`."""
        return split_paragraphs(self._text, outer, self._blocks)

    def _blocks(self, offset: int, limit: int, outer: Block) -> Iterator[Block]:
        """The blocks of a paragraph that lies between two offsets, within `outer`."""
        paragraph = self._text[offset:limit]
        pieces_of = self._unwrapped if self._guesses_breaks else self._apart_at_marks
        for piece in pieces_of(paragraph) if "\n" in paragraph else (paragraph,):
            content = piece.lstrip()
            indent = len(piece) - len(content)
            start, end = offset + indent, offset + len(piece.rstrip())
            offset += len(piece) + 1
            block = Block(start, end, outer.kind, outer.level)
            if mark := self._mark(content):
                block = self._marked(block, mark, indent)
            if block.start < block.end:
                yield block._replace(aside=True) if outer.aside else block

    def _marked(self, line: Block, mark: re.Match[str], indent: int) -> Block:
        start = line.start + mark.end()
        match mark.lastgroup:
            case "hashes":
                words = _CLOSING_HASHES.sub("", self._text[start : line.end])
                return Block(start, start + len(words), "heading", len(mark["hashes"]))
            case "heading":
                return Block(start, line.end, "heading", headings.SQUARE_LEVEL)
            case "row":
                return Block(start, line.end - 1, "table")
        # With no neighbour, "3. " may belong to its sentence, as in a German date.
        number = int(mark["doubtful"] or 0)
        # A file's format may have moved a typed item, so only plain text shows how deep one is.
        level = 1 + indent if self._is_plain else line.level
        is_listed = not number or self._numbers & {number - 1, number + 1}
        return Block(start if is_listed else line.start, line.end, "item", level)

    @cached_property
    def _numbers(self) -> set[int]:
        return set(map(int, _NUMBERED_LINE.findall(self._text)))

    def _apart_at_marks(self, paragraph: str) -> Iterator[str]:
        """The paragraph, cut around each line that opens with a mark."""
        runs = groupby(paragraph.split("\n"), lambda line: bool(self._mark(line.strip())))
        for is_marked, lines in runs:
            yield from lines if is_marked else ("\n".join(lines),)

    def _unwrapped(self, paragraph: str) -> Iterator[str]:
        """The paragraph, cut at the line breaks that its writer meant and not at wrapping."""
        lines = paragraph.split("\n")
        contents = [line.strip() for line in lines]
        marks = list(map(self._mark, contents))
        width = max(map(columns_of, contents))
        is_list = len(marks) - marks.count(None) > 1
        is_punctuated = any(map(is_terminated, contents)) or contents[-1].endswith(_PAUSES)
        # Wrapping would have filled the lines. Notes and reviews often come one to a line.
        is_ragged = not is_punctuated and _is_ragged(contents, width)
        first = 0
        for number, (line, following) in enumerate(pairwise(contents), 1):
            if (is_ragged and not breaks_off(line)) or _is_meant(
                line, following, marks[number - 1 : number + 1], width, is_list, is_punctuated
            ):
                yield "\n".join(lines[first:number])
                first = number
        yield "\n".join(lines[first:])


def _is_meant(
    line: str,
    following: str,
    marks: list[re.Match[str] | None],
    width: int,
    is_list: bool,
    is_punctuated: bool,
) -> bool:
    """Whether the break between two lines was meant. `marks` are those that they open with."""
    marker, next_marker = marks
    if not line or not following or _RULE.fullmatch(line) or _RULE.fullmatch(following):
        return True
    if (marker and marker.lastgroup in _WHOLE_LINE_MARKS) or (next_marker and following[0] == "|"):
        return True
    columns = columns_of(line)
    is_full = max(NARROWEST_WRAP, 0.7 * width) <= columns <= WIDEST_WRAP
    if line[-1] == "-" and line[-2:-1].isalnum():
        return False  # a broken word
    if next_marker:
        return is_list or not is_full or is_terminated(line) or line.endswith((":", "："))
    if is_terminated(line):
        # The splitter will decide, unless this is the last line of a list.
        return marker is not None or not is_full
    if breaks_off(line):
        return marker is not None and not is_full
    if CJK.match(line[-1]):
        return not (is_full and is_punctuated and columns >= width - 6)
    next_word = following.lstrip(OPENERS).partition(" ")[0].rstrip(",")
    if next_word[:1].islower():
        return columns > WIDEST_WRAP and not is_punctuated
    opens_sentence = next_word.istitle() and next_word != "I" and next_word.lower() in ENGLISH
    return opens_sentence or not (is_full and is_punctuated)


def _is_ragged(lines: list[str], width: int) -> bool:
    """Whether most lines had room for the next one's first word."""
    spare = (columns_of(a) + len(b.partition(" ")[0]) + 1 < width for a, b in pairwise(lines))
    return len(lines) > 2 and 2 * sum(spare) >= len(lines) - 1


def breaks_off(line: str) -> bool:
    """Whether a line ends where no sentence could, as on a comma, "the" or "を"."""
    if line.endswith(_NOUNS_LIKE_PARTICLES):
        return False
    return line.endswith(_ENDS_MID_SENTENCE) or line.rpartition(" ")[2] in ENGLISH
