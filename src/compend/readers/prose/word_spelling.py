"""The pieces of a Word paragraph as plain text."""

from itertools import groupby

from compend.document import UNSHOWN
from compend.readers.builder import ends_sentence, space_between
from compend.readers.notation import lowered, raised
from compend.readers.prose.word_runs import Kind, Piece

_LEFT_OUT = (Kind.GAP, Kind.STRUCK)
_CLOSING = (". ", ",", ";", ")")
# In characters. What is longer is a remark in small type, or a line that was moved as a whole.
_LONGEST_SCRIPT = 30
_LONGEST_NUDGED = 6


def spelled(pieces: list[Piece], is_heading: bool) -> list[Piece]:
    """A paragraph as plain text, in which nothing is fused and no gap goes unmarked."""
    if all(piece.kind is Kind.TEXT for piece in pieces):
        return pieces
    groups = [list(group) for _, group in groupby(pieces, lambda piece: piece.kind)]
    texts = ["".join(piece.text for piece in group) for group in groups]
    written: list[Piece] = []
    before = ""
    for index, (group, text) in enumerate(zip(groups, texts, strict=True)):
        following = range(index + 1, min(index + 6, len(groups)))
        after = "".join(texts[at][:20] for at in following if groups[at][0].kind not in _LEFT_OUT)
        match group[0].kind:
            case Kind.TEXT:
                pass
            case Kind.GAP:
                is_hole = _is_hole(before, after) and (after.strip() or not is_heading)
                text = UNSHOWN if is_hole else " "
            case Kind.STRUCK:
                text = space_between(before, after) if " " in text and _touch(before, after) else ""
            case Kind.FORMULA:
                text = " ".join(piece.text for piece in group)
                text = " " * _are_digits(before, text) + text + " " * _are_digits(text, after)
            case kind:
                text = _script(text, kind) if len(groups) > 1 else text
        if group[0].kind in _LEFT_OUT and text != UNSHOWN and f"{after} ".startswith(_CLOSING):
            text, written[-1:] = (
                "",
                [last._replace(text=last.text.rstrip(" ")) for last in written[-1:]],
            )
        written += group if group[0].kind is Kind.TEXT else [group[0]._replace(text=text)]
        before = (before + text)[-40:]
    return written


def _is_hole(before: str, after: str) -> bool:
    start = after.lstrip()[:1]
    if start.islower() or (start and start in "はがをにの"):
        return True
    return any(map(str.isalnum, before)) and not ends_sentence(before)


def _touch(before: str, after: str) -> bool:
    return bool(before[-1:].strip()) and after[:1].isalnum()


def _are_digits(before: str, after: str) -> bool:
    return before[-1:].isdecimal() and after[:1].isdecimal()


def _script(text: str, kind: Kind) -> str:
    is_nudged = kind in (Kind.NUDGED_UP, Kind.NUDGED_DOWN)
    if len(text.strip()) > (_LONGEST_NUDGED if is_nudged else _LONGEST_SCRIPT):
        return text if is_nudged else f" {text} "
    return raised(text) if kind in (Kind.RAISED, Kind.NUDGED_UP) else lowered(text)
