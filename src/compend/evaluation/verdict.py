"""A comparison in words: which method won, and whether that is significant."""

from collections.abc import Mapping, Sequence
from math import comb, isclose
from statistics import fmean
from typing import NamedTuple

from compend.evaluation.significance import (
    SIGNIFICANT,
    fewest_for_significance,
    pairwise_differences,
    ranks_higher,
)

BySystem = Mapping[str, Sequence[float]]


class _Standing(NamedTuple):
    """How the methods came out on one measure."""

    winners: tuple[str, ...]  # those with the highest mean
    beaten: tuple[str, ...]  # the rivals that are significantly below every winner
    close: tuple[str, ...]  # and those that are significantly below none
    upsets: tuple[tuple[str, str], ...]  # a method that the test puts above a winner, and which


def verdict(scores: Mapping[str, BySystem]) -> str:
    """`scores` holds every record's score, by measure and then by method."""
    methods = next(iter(scores.values()))
    name, figures = next(iter(methods.items()))
    if len(methods) == 1:
        return f"Only one method, {name}, was scored, so there is no winner."
    alike: dict[_Standing, list[str]] = {}
    for measure, by_system in scores.items():
        alike.setdefault(_standing(by_system), []).append(f"ROUGE-{measure}")
    needed = fewest_for_significance(comb(len(methods), 2))
    agreed = any(all(method in standing.winners for standing in alike) for method in methods)
    said = [] if agreed else ["The measures disagree."]
    for standing, measures in alike.items():
        where = "every measure" if len(measures) == len(scores) > 1 else _listed(measures)
        margin = _margin(standing) if len(figures) >= needed else ""
        said.append(f"{_outcome(standing.winners)} on {where}{margin}.")
        said += [
            f"But record by record, {better} is significantly better than {winner} there."
            for better, winner in standing.upsets
        ]
    if len(figures) < needed:
        said.append(
            f"With {len(methods)} methods it takes {needed} records for any difference to be "
            f"significant, and this comparison has {len(figures)}."
        )
    return " ".join(said)


def _standing(scores: BySystem) -> _Standing:
    means = {name: fmean(each) for name, each in scores.items()}
    winners = tuple(name for name, mean in means.items() if isclose(mean, max(means.values())))
    # The test goes by ranks, so it can favour the lower mean: a few records may make a high one.
    above = [
        (d.first, d.second)
        if ranks_higher(scores[d.first], scores[d.second])
        else (d.second, d.first)
        for d in pairwise_differences(scores)
        if d.p < SIGNIFICANT
    ]
    losses = {
        rival: [(winner, rival) in above for winner in winners]
        for rival in scores
        if rival not in winners
    }
    return _Standing(
        winners,
        beaten=tuple(rival for rival, lost in losses.items() if all(lost)),
        close=tuple(rival for rival, lost in losses.items() if not any(lost)),
        upsets=tuple((better, worse) for better, worse in above if worse in winners),
    )


def _outcome(winners: Sequence[str]) -> str:
    return f"{_listed(winners)} {'won' if len(winners) == 1 else 'tied for first'}"


def _margin(standing: _Standing) -> str:
    beaten, close = _listed(standing.beaten), _listed(standing.close, "or")
    if beaten and close:
        return f", by a margin that is significant over {beaten} but not over {close}"
    if beaten:
        return f", by a significant margin over {beaten}"
    return f", by no significant margin over {close}" if close else ""


def _listed(names: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
