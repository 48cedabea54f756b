"""Which way each piece of a page's text is read: across, down, or on its side."""

from collections.abc import Iterator
from functools import reduce
from itertools import zip_longest

from compend.readers.grouping import chained, commonest
from compend.readers.prose.pdf.boxes import Turn, around, turned
from compend.readers.prose.pdf.glyphs import Piece
from compend.text.characters import is_unspaced


def with_turns(pieces: list[Piece], main_turn: Turn) -> Iterator[tuple[Piece, Turn]]:
    """Each piece, with the way that its line runs, which need not be the way that it faces."""
    facing = [(piece.type.turn, len(piece.text)) for piece in pieces if is_unspaced(piece.text)]
    upright = commonest(facing, main_turn)
    # Upright Japanese runs across or down, and only the next character shows which.
    is_vertical = upright == (main_turn + 1) % 4
    crosswise = upright if is_vertical else (main_turn - 1) % 4
    chains = chained(
        pieces, lambda chain, piece: bool(facing) and _goes_on(chain[-1], piece, crosswise)
    )
    last, last_turn = None, main_turn
    for chain, following in zip_longest(chains, chains[1:]):
        first, turn = chain[0], chain[0].type.turn
        if is_vertical and turn == upright:
            # Digits may share one square of a column. By themselves, they number the page.
            is_in_column = (
                is_unspaced(first.text)
                or (last and _is_next(last, first, main_turn))
                or (following and _is_next(chain[-1], following[0], main_turn))
            )
            if is_in_column and not _is_long(chain, crosswise):
                chain, turn = [_merged(chain)], main_turn
        elif len(chain) > 2 and _is_long(chain, crosswise) and is_unspaced(_merged(chain).text):
            turn = crosswise
        # A sign may stand upright in a line that lies on its side.
        is_stray = turn != last_turn and len(chain) == 1 and len(first.text) < 4
        if is_stray and last and _is_next(last, chain[0], last_turn):
            turn = last_turn
        for last in chain:
            yield last, turn
        last_turn = turn


def _merged(chain: list[Piece]) -> Piece:
    text = "".join(piece.text for piece in chain)
    return chain[0]._replace(text=text, box=reduce(around, (piece.box for piece in chain)))


def _is_long(chain: list[Piece], turn: Turn) -> bool:
    start, _, end, _ = turned(around(chain[0].box, chain[-1].box), turn)
    return end - start > 2.2 * chain[0].type.size


def _goes_on(last: Piece, piece: Piece, turn: Turn) -> bool:
    """Only single characters form a chain. Any other piece is a chain of one."""
    return len(last.text) == len(piece.text) == 1 and _is_next(last, piece, turn)


def _is_next(last: Piece, piece: Piece, turn: Turn) -> bool:
    a, b, size = turned(last.box, turn), turned(piece.box, turn), piece.type.size
    return a[0] < b[0] < a[2] + 1.2 * size and max(a[1], b[1]) < min(a[3], b[3]) - 0.1 * size
