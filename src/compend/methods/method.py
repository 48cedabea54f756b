"""What every method does: score the sentences, shortlist candidates, pose a problem, and choose."""

from abc import ABC, abstractmethod
from typing import ClassVar

from compend.arrays import Floats, Indices
from compend.attributes import cached_property
from compend.candidates.repeats import without_repeats
from compend.candidates.rules import Rules, in_context, least_flawed, on_the_subject
from compend.candidates.table import Candidates
from compend.kinds import Kind
from compend.methods.task import Task
from compend.models import Model
from compend.options import Options, Order
from compend.solvers import Feature, Problem, Solution, able_solvers, fill_by_rank, solve
from compend.summary import Sentence, Summary

Quotation = dict[int, Sentence]  # by index, in reading order

_FEWEST_KEPT = 40  # candidates


class Method(ABC):
    """A way to summarize, applied to one task. A new method needs only `score`."""

    # The options that it reads, besides those that come with a solver.
    settings: ClassVar[tuple[str, ...]] = ()
    # What a solver must take to solve its problem. None if it chooses by a rule of its own.
    needs: ClassVar[frozenset[Feature] | None] = frozenset({"concept gains", "caps"})
    needs_parser: ClassVar[bool] = False
    forbids_repeats: ClassVar[bool] = True
    order: ClassVar[Order] = "source"
    # The shortlist has enough candidates to fill the budget this many times.
    budgets_kept: ClassVar[float] = 100

    def __init__(self, task: Task) -> None:
        self.task, self.analysis, self.budget = task, task.analysis, task.budget

    @classmethod
    def solvers(cls, *also: Feature) -> tuple[str, ...]:
        """Those that can solve its problem, even with some more features."""
        return () if cls.needs is None else able_solvers({*cls.needs, *also})

    @classmethod  # noqa: B027
    def check(cls, options: Options, model: Model | None) -> None:
        """Refuse, before any text is read, values of its own settings that cannot work."""

    @property
    def kind(self) -> Kind:
        """The kind of text that its input is taken for, in weighing and ordering."""
        return self.task.kind

    @property
    def may_quote_all(self) -> bool:
        """Whether a text that fits the budget is given whole."""
        return True

    @property
    def room_needed(self) -> int:
        """The cost of what it must say. A default budget stretches to hold that."""
        return 0

    @property
    def never_repeated(self) -> list[int]:
        """Sentences that may be quoted beside others in nearly the same words."""
        return []

    @abstractmethod
    def score(self) -> Problem:
        """What each sentence is worth, as a problem over the sentences."""

    def rules(self) -> Rules:
        """Which sentences may be quoted, and with which others."""
        return in_context(self.analysis)

    @property
    def is_matched(self) -> bool:
        """Whether anything addresses the query, if there is one."""
        return not self.task.relevance or self.task.relevance.matched

    def on_the_subject(self, rules: Rules) -> Rules:
        """The rules, with what a query adds to them."""
        return on_the_subject(rules, self.analysis, self.task.relevance)

    def shortlist(self, candidates: Candidates) -> Indices:
        """The rows that are worth a solver's time."""
        enough = self.budgets_kept * self.budget.capacity
        return candidates.best(candidates.by_density(self.worth), enough, _FEWEST_KEPT)

    def pose(self, candidates: Candidates) -> Problem:
        problem = candidates.problem(self.scored)
        if self.forbids_repeats:
            return without_repeats(problem, candidates, self.task.relevance, self.never_repeated)
        return problem

    def choose(self, candidates: Candidates, problem: Problem) -> Solution:
        options = self.task.options
        return solve(
            problem, options.chosen_solver, rounds=options.rounds, time_limit=options.time_limit
        )

    def cite(self, index: int, score: float | None = None) -> Sentence:
        return self.analysis.cite(index, score)

    def marked(self, quotation: Quotation) -> Quotation:
        """The chosen sentences, with whatever is known of them only once all are chosen."""
        return quotation

    def finished(self, summary: Summary) -> Summary:
        """The summary, with whatever the method tells besides its quotations."""
        return summary

    @cached_property
    def scored(self) -> Problem:
        return self.score()

    @cached_property
    def worth(self) -> Floats:
        """Each sentence's value if it were the whole summary, were no concept repeated in it."""
        return self.scored.scores + self.scored.first_gains()

    @cached_property
    def candidates(self) -> Candidates:
        """The shortlist. It is empty only if no sentence fits the budget."""
        analysis, budget = self.analysis, self.budget
        allowed = self.on_the_subject(self.rules()).candidates(analysis, budget)
        kept = allowed.only(self.shortlist(allowed))
        if not kept:
            allowed = least_flawed(analysis, budget).candidates(analysis, budget)
            kept = allowed.only(Method.shortlist(self, allowed))
        return kept


class Ranking(Method):
    """A method that takes sentences from the highest score down, whatever their lengths."""

    needs = None

    def shortlist(self, candidates: Candidates) -> Indices:
        ranked = (-candidates.sums(self.worth)).argsort(kind="stable")
        return candidates.best(ranked, self.budgets_kept * self.budget.capacity)

    def choose(self, candidates: Candidates, problem: Problem) -> Solution:
        return fill_by_rank(problem)
