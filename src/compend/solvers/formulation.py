"""A problem as an integer program, and the way between its variables and a choice."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from compend.arrays import Bools, Floats, Indices
from compend.solvers.problem import Problem
from compend.solvers.program import Program, Terms


class Formulation:
    """Its first variables say which of the eligible candidates are picked."""

    def __init__(self, problem: Problem, eligible: Sequence[int]) -> None:
        self.program = Program()
        self._problem = problem
        self._candidates = np.sort(eligible)
        self._picks = self.program.add_variables(len(eligible))
        lengths = problem.lengths[self._candidates]
        budget = min(problem.budget, int(lengths.sum()))
        self.program.add_rows(1, (0, self._picks, lengths), most=budget)
        self.program.add_rows(1, (0, self._picks, 1), least=1)

        self._count_concepts()
        self._add_caps()
        self._add_floors()
        costs = [problem.scores[self._candidates], np.zeros(len(self.floors)), self._add_gains()]
        if problem.arcs is not None:
            costs.append(self._add_arcs(problem.arcs))
        self.costs: Floats = np.concatenate(costs)

    def encode(self, chosen: Sequence[int]) -> Floats:
        """Every variable's value for a choice."""
        values = np.zeros(self.program.size)
        picks = np.searchsorted(self._candidates, chosen)
        values[picks] = 1
        counts = self._sum_by_concept(self._counts * values[self._holders])
        values[self.floors] = counts[self._floored] >= self._floor_counts
        values[self._steps] = counts[self._step_concepts] > self._step_depths
        if self._problem.arcs is not None:
            nodes = np.append(picks, len(self._picks))
            values[self._links[nodes, np.roll(nodes, -1)]] = 1
        return values

    def decode(self, values: Floats) -> list[int]:
        """The choice that the values make. Cycles apart from the path are appended to it."""
        if self._problem.arcs is None:
            picks = np.flatnonzero(values[self._picks] > 0.5)
        else:
            picks = np.concatenate(self._cycles(values))[1:]
        return self._candidates[picks].tolist()

    def cut_subtours(self, values: Floats) -> bool:
        """Forbid each cycle in the values that misses the mark, and say whether there was one."""
        if self._problem.arcs is None:
            return False
        subtours = self._cycles(values)[1:]
        for cycle in subtours:
            self._forbid_cycles(np.array([cycle]))
        return bool(subtours)

    def _count_concepts(self) -> None:
        """List each (concept, pick) pair once, with its number of occurrences."""
        problem, size = self._problem, len(self._picks)
        pick_of = np.full(len(problem.lengths), -1)
        pick_of[self._candidates] = self._picks
        holders = np.repeat(pick_of, np.diff(problem.offsets))
        pairs = problem.concepts.astype(np.int64) * size + holders
        pairs, self._counts = np.unique(pairs[holders >= 0], return_counts=True)
        self._concepts, self._holders = np.divmod(pairs, size)
        self._totals = self._sum_by_concept(self._counts)

    def _sum_by_concept(self, amounts: NDArray[np.number]) -> Indices:
        return np.bincount(self._concepts, amounts, len(self._problem.caps)).astype(np.intp)

    def _occurrences(self, wanted: Bools, enough: Indices) -> Terms:
        """A row for each wanted concept, counting up to `enough` of it in any one candidate."""
        kept = wanted[self._concepts]
        concepts = self._concepts[kept]
        counts = np.minimum(self._counts[kept], enough[concepts])
        return np.cumsum(wanted)[concepts] - 1, self._holders[kept], counts

    def _add_caps(self) -> None:
        caps = self._problem.caps
        binding = caps < self._totals
        self.program.add_rows(binding.sum(), self._occurrences(binding, caps), most=caps[binding])

    def _add_floors(self) -> None:
        """A variable for each floor within reach, which can be 1 only if the floor is met."""
        caps, floors = self._problem.caps, self._problem.floors
        if floors is None:
            floors = np.zeros_like(caps)
        self._floored = (floors > 0) & (floors <= np.minimum(caps, self._totals))
        self._floor_counts = floors[self._floored]
        count = len(self._floor_counts)
        self.floors = self.program.add_variables(count)
        needed = (np.arange(count), self.floors, -self._floor_counts)
        self.program.add_rows(count, self._occurrences(self._floored, floors), needed, least=0)

    def _add_gains(self) -> Floats:
        """A step for each occurrence that can gain, which is 1 if the count gets that far."""
        gains = self._problem.gains
        depths = np.arange(gains.shape[1])
        gains = np.where(depths < self._totals[:, None], gains, 0)
        tops = np.max((gains != 0) * (depths + 1), axis=1, initial=0)
        concepts, step_depths = np.nonzero(depths < tops[:, None])
        self._step_concepts, self._step_depths = concepts, step_depths

        # Falling gains fill their steps in order unprompted. Others must be made to.
        unruly = np.diff(gains, axis=1, append=0).max(axis=1, initial=0) > 0
        forced = unruly[concepts]
        self._steps = steps = self.program.add_variables(len(concepts), whole=forced)
        gaining = tops > 0
        taken = (np.cumsum(gaining)[concepts] - 1, steps, -1)
        self.program.add_rows(gaining.sum(), self._occurrences(gaining, tops), taken, least=0)

        later = steps[forced & (step_depths > 0)]
        rows = np.arange(len(later))
        self.program.add_rows(len(later), (rows, later, 1), (rows, later - 1, -1), most=0)
        # The count may pass the steps taken only when the last is among them.
        last = step_depths == tops[concepts] - 1
        allowances = 1 + last * (self._totals - tops)[concepts]
        allowed = (np.cumsum(unruly)[concepts[forced]] - 1, steps[forced], -allowances[forced])
        self.program.add_rows(unruly.sum(), self._occurrences(unruly, tops), allowed, most=0)
        return gains[concepts, step_depths]

    def _add_arcs(self, arcs: Floats) -> Floats:
        """A link for each arc. One enters and one leaves each pick, and the mark."""
        size = len(self._picks)
        distinct = ~np.eye(size + 1, dtype=bool)
        links = self.program.add_variables(size * (size + 1))
        self._links = np.full(distinct.shape, -1)
        self._links[distinct] = links
        degrees = np.append(np.zeros(size), 1)
        for ends in np.nonzero(distinct):
            terms = (ends, links, 1), (self._picks, self._picks, -1)
            self.program.add_rows(size + 1, *terms, least=degrees, most=degrees)
        # Cycles of two are so tempting that it pays to forbid them all from the start.
        self._forbid_cycles(np.column_stack(np.triu_indices(size, 1)))
        nodes = np.append(self._candidates, len(arcs) - 1)
        return arcs[np.ix_(nodes, nodes)][distinct]

    def _forbid_cycles(self, groups: Indices) -> None:
        """Allow each group no more links within it than it has picks, leaving out any one."""
        count, size = groups.shape
        first, second = np.nonzero(~np.eye(size, dtype=bool))
        rows = np.arange(count * size).reshape(count, size)
        inside = self._links[groups[:, first], groups[:, second]]
        self.program.add_rows(
            rows.size,
            (rows[:, :, None], inside[:, None, :], 1),
            (rows[:, first], groups[:, second], -1),
            most=0,
        )

    def _cycles(self, values: Floats) -> list[list[int]]:
        """The cycles that the links form, starting with the mark's, from the mark."""
        sources, targets = np.nonzero((values[self._links] > 0.5) & (self._links >= 0))
        following = dict(zip(sources.tolist(), targets.tolist(), strict=True))
        cycles = []
        while following:
            node, cycle = max(following), []
            while node in following:
                cycle.append(node)
                node = following.pop(node)
            cycles.append(cycle)
        return cycles
