"""Rectangles on a page, and the ways in which writing may run across it."""

# left, bottom, right, top
Box = tuple[float, float, float, float]
# Which way writing runs, in quarter turns against the clock from rightwards.
Turn = int


def turned(box: Box, turn: Turn) -> Box:
    """A box as the reader of such writing sees it: left, top, right, bottom, growing downwards."""
    left, bottom, right, top = box
    if turn % 2:
        return (bottom, left, top, right) if turn == 1 else (-top, -right, -bottom, -left)
    return (-right, bottom, -left, top) if turn else (left, -top, right, -bottom)


def around(a: Box, b: Box) -> Box:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
