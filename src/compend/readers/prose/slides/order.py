"""The order in which a person reads a slide, which is seldom that in which it was drawn."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Box(NamedTuple):
    shape: Any
    # From top to bottom, and from left to right.
    spans: tuple[tuple[float, float], tuple[float, float]]


def box_of(shape: Any) -> Box:
    # Neighbours often overlap a little, as their margins do.
    top, left, height, width = (n or 0 for n in (shape.top, shape.left, shape.height, shape.width))
    down, across = height / 50, width / 50
    return Box(shape, ((top + down, top + height - down), (left + across, left + width - across)))


def in_reading_order(boxes: list[Box]) -> Iterator[Any]:
    """Cut into rows or columns, at the widest gaps first, so that what is close stays together."""
    gaps = [list(_gaps(boxes, axis)) for axis in (0, 1)]
    widest = [max((gap for gap, _ in each), default=0) for each in gaps]
    if max(widest) <= 0:
        yield from (box.shape for box in sorted(boxes, key=lambda box: box.spans))
        return
    axis = int(widest[1] > widest[0])
    parts: list[list[Box]] = [[]]
    for gap, box in gaps[axis]:
        if gap > 0.7 * widest[axis]:
            parts.append([])
        parts[-1].append(box)
    for part in parts:
        yield from in_reading_order(part)


def _gaps(boxes: list[Box], axis: int) -> Iterator[tuple[float, Box]]:
    """Each box along an axis, after its distance from all those before it."""
    reach = None
    for box in sorted(boxes, key=lambda box: box.spans[axis]):
        start, end = box.spans[axis]
        yield 0 if reach is None else start - reach, box
        reach = end if reach is None else max(reach, end)
