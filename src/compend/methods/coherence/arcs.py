"""Under construction."""

from collections.abc import Sequence

from compend.methods.task import Posed, Task


def with_arcs(task: Task, posed: Posed) -> Posed:
    return posed


def reorder(task: Task, posed: Posed, chosen: Sequence[int]) -> tuple[int, ...]:
    return tuple(chosen)
