"""What there is to show for each group: its summary, or why it has none."""

from dataclasses import dataclass

from compend.summary import Summary

# The most discussed aspects, as many as are taken in at a glance. JSON holds them all.
ASPECTS_SHOWN = 10


@dataclass(frozen=True)
class Failure:
    """A group that could not be summarized, in the place where its summary would have been."""

    id: str
    error: str

    def to_dict(self) -> dict[str, str]:
        return dict(vars(self))


Result = Summary | Failure
