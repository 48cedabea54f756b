"""The pieces of a Word paragraph, and how they are written as plain text."""

from enum import Enum, auto
from itertools import dropwhile, groupby
from typing import Any, NamedTuple

from compend.document import UNSHOWN, BlockKind
from compend.readers.builder import space_between
from compend.readers.notation import lowered, raised
from compend.readers.prose.gaps import CLOSING, is_hole


class PieceKind(Enum):
    TEXT = auto()
    RAISED = auto()
    LOWERED = auto()
    NUDGED_UP = auto()
    NUDGED_DOWN = auto()
    STRUCK = auto()
    FORMULA = auto()
    # These two matter only if they stand in a sentence. A blank is an unfilled control or field,
    # or a character with no known meaning.
    PICTURE = auto()
    BLANK = auto()


class Piece(NamedTuple):
    text: str
    kind: PieceKind
    place: tuple[int, int]  # the number of its paragraph, and its page


_LEFT_OUT = (PieceKind.PICTURE, PieceKind.BLANK, PieceKind.STRUCK)
# In characters. What is longer is a remark in small type, or a line that was moved as a whole.
_LONGEST_SCRIPT = 30
_LONGEST_NUDGED = 6


def text_of(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def spelled(pieces: list[Piece], kind: BlockKind) -> list[tuple[Any, str]]:
    """The pieces of a `Draft`. Only code keeps its tabs, and the white space that opens it."""
    pieces = _as_text(pieces, is_heading=kind == "heading")
    if kind == "code":
        return [(piece.place, piece.text) for piece in dropwhile(lambda p: p.text == "\n", pieces)]
    shown = dropwhile(lambda piece: not piece.text.strip(), pieces)
    return [(piece.place, piece.text.replace("\t", " ")) for piece in shown]


def _as_text(pieces: list[Piece], is_heading: bool) -> list[Piece]:
    """A paragraph as plain text, in which nothing is fused and no gap goes unmarked."""
    groups = [(kind, list(group)) for kind, group in groupby(pieces, lambda piece: piece.kind)]
    openings = ["" if kind in _LEFT_OUT else text_of(group)[:20] for kind, group in groups]
    written: list[Piece] = []
    before = ""
    for number, (kind, group) in enumerate(groups, 1):
        text, after = text_of(group), "".join(openings[number : number + 5])
        if kind is PieceKind.FORMULA:
            text = " ".join(piece.text for piece in group)
            text = " " * _are_digits(before, text) + text + " " * _are_digits(text, after)
        elif kind in _LEFT_OUT:
            is_logo = is_heading and not after.strip()
            is_missed = is_hole(before, after) or (kind is PieceKind.BLANK and after[:1].isalnum())
            if is_missed and not is_logo and kind is not PieceKind.STRUCK:
                text = UNSHOWN
            else:
                # Words stay apart, unless only a part of one was struck.
                is_apart = kind is not PieceKind.STRUCK or " " in text
                needs_space = is_apart and before[-1:].strip() and after[:1].isalnum()
                text = space_between(before, after) if needs_space else ""
                if written and CLOSING.match(after):
                    written[-1] = written[-1]._replace(text=written[-1].text.rstrip(" "))
        elif kind is not PieceKind.TEXT and len(groups) > 1:
            text = _script(text, kind)
        written += group if kind is PieceKind.TEXT else [group[0]._replace(text=text)]
        before = (before + text)[-40:]
    return written


def _are_digits(before: str, after: str) -> bool:
    return before[-1:].isdecimal() and after[:1].isdecimal()


def _script(text: str, kind: PieceKind) -> str:
    is_nudged = kind in (PieceKind.NUDGED_UP, PieceKind.NUDGED_DOWN)
    if len(text.strip()) > (_LONGEST_NUDGED if is_nudged else _LONGEST_SCRIPT):
        return text if is_nudged else f" {text} "
    return raised(text) if kind in (PieceKind.RAISED, PieceKind.NUDGED_UP) else lowered(text)
