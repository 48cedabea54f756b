"""Text in DrawingML, the markup of charts, SmartArt and slides."""

from typing import Any

from compend.readers.prose.package import attribute, child, name_of
from compend.readers.prose.symbol_fonts import in_font
from compend.readers.prose.word.equations import equation_text
from compend.readers.prose.word.spelling import Piece, PieceKind


def drawn_pieces(paragraph: Any, place: tuple[int, int], line_break: str) -> list[Piece]:
    pieces = []
    for element in paragraph:
        name, settings = name_of(element), child(element, "rPr")
        if name == "br":
            pieces.append(Piece(line_break, PieceKind.TEXT, place))
        elif name in ("r", "fld"):
            font = attribute(child(settings, "latin"), "typeface") or ""
            text = in_font(element.findtext("{*}t", ""), font)
            pieces.append(Piece(text, _kind(settings), place))
        else:
            equations = map(equation_text, element.iter("{*}oMath"))
            pieces += (Piece(text, PieceKind.FORMULA, place) for text in equations)
    return [piece for piece in pieces if piece.text]


def _kind(settings: Any) -> PieceKind:
    if attribute(settings, "strike") in ("sngStrike", "dblStrike"):
        return PieceKind.STRUCK
    if not (height := (attribute(settings, "baseline") or "").strip("0%")):
        return PieceKind.TEXT
    return PieceKind.LOWERED if height.startswith("-") else PieceKind.RAISED
