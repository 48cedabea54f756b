"""A brief: a summary under each top-level heading, all chosen at once within one budget.

Each chapter is two more concepts in the problem of the gain method. One is held by its good
candidates, and one by the best of them. They gain so much that every chapter is spoken for before
any says more, and what is left of the budget goes to whatever is worth most.
"""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np

from compend.annotate.chapters import Chapter, chapters_in
from compend.arrays import Bools, Floats, Indices
from compend.budget import DEFAULT_LIMITS, Budget
from compend.candidates.rules import Rules
from compend.candidates.table import Candidates
from compend.methods.gain import Gain
from compend.methods.selection import summary_by, summary_of
from compend.methods.task import Task
from compend.solvers import UNCAPPED, Problem
from compend.summary import Section, Sentence, Summary
from compend.text.analysis import NO_TURN, Analysis
from compend.text.tidy import join_sentences

# These two are in ordinary summaries' default budgets.
_DEFAULT_FOR_EACH, _LONGEST_DEFAULT = 0.5, 10
_DEFAULT_SHARE = 3  # as for any summary, a third of the input
_ON_TOPIC = 0.5  # closeness to the query
_OWN_WEIGHT = 1.0  # of what a sentence is worth to its chapter, against its worth to the whole
_GOOD = 0.7  # of the quality of its chapter's best candidate
_KEPT_EACH = 4  # good candidates of a chapter, besides those on the usual shortlist


def brief_of(task: Task) -> Summary:
    if len(chapters_in(task.analysis)) == 1:
        summary = summary_of(task)
    else:
        summary = summary_by(_with_default_budget(task) if task.budget.is_default else Brief(task))
    return replace(summary, sections=_sections_of(summary, task.analysis))


class Brief(Gain):
    def rules(self) -> Rules:
        rules = super().rules()
        return rules._replace(may_end=rules.may_end & self.is_wanted[self.chapter_of])

    def score(self) -> Problem:
        whole, own = self.whole, np.zeros(len(self.analysis))
        for number in self.is_wanted.nonzero()[0].tolist():
            _, start, end = chapter = self.chapters[number]
            alone = Gain(_task_of(chapter, self.task))
            own[start:end] = _scaled_like(whole.worth[start:end], alone.worth)
        return replace(whole.scored, scores=whole.scored.scores + _OWN_WEIGHT * own)

    def shortlist(self, candidates: Candidates) -> Indices:
        good = (row for rows in self.good_rows(candidates) for row in rows[:_KEPT_EACH])
        return np.append(super().shortlist(candidates), np.fromiter(good, np.int32))

    def pose(self, candidates: Candidates) -> Problem:
        problem, good = super().pose(candidates), self.good_rows(candidates)
        if not good:
            return problem
        worth, costs, best = candidates.sums(self.worth), candidates.costs, [r[0] for r in good]
        # No other use of the budget can earn this much for each unit.
        rate = 2 * np.abs(worth / costs).max()
        gains = np.zeros((2 * len(good), problem.gains.shape[1]))
        standing = worth[best].clip(0) / max(worth[best].max(), 1e-9)
        gains[0::2, 0] = rate * 2 * np.median(costs[best]) * (1 + standing)
        gains[1::2, 0] = rate * costs[best]
        held: list[list[int]] = [[] for _ in costs]
        for number, rows in enumerate(good):
            for row in rows:
                held[row].append(2 * number)
            held[rows[0]].append(2 * number + 1)
        offsets = np.cumsum([0, *map(len, held)], dtype=np.int32)
        concepts = np.array([concept for each in held for concept in each], np.int32)
        return problem.with_concepts(
            offsets, concepts, np.full(len(gains), UNCAPPED, np.int32), gains
        )

    def good_rows(self, candidates: Candidates) -> list[list[int]]:
        """For each chapter that has any, the candidates that could speak for it, the best first."""
        # By density alone, the shortest would always be the best.
        quality = candidates.sums(self.worth) / (candidates.costs + self.budget.costs.mean())
        ranked = candidates.best((-quality).argsort(kind="stable"))
        good: dict[int, list[int]] = {}
        chapters = self.chapter_of[candidates.last[ranked]]
        for row, chapter in zip(ranked.tolist(), chapters.tolist(), strict=True):
            rows = good.setdefault(chapter, [])
            if not rows or quality[row] >= _GOOD * quality[rows[0]]:
                rows.append(row)
        return list(good.values())

    @cached_property
    def whole(self) -> Gain:
        return Gain(self.task)

    @cached_property
    def chapters(self) -> list[Chapter]:
        return chapters_in(self.analysis)

    @cached_property
    def chapter_of(self) -> Indices:
        sizes = [end - start for _, start, end in self.chapters]
        return np.arange(len(sizes)).repeat(sizes)

    @cached_property
    def is_wanted(self) -> Bools:
        """Whether each chapter has something fit to quote, and on the topic if there is one."""
        counts = self.analysis.is_whole
        if relevance := self.task.relevance:
            counts = relevance.closeness >= _ON_TOPIC
        return np.bincount(self.chapter_of, counts) > 0


def _with_default_budget(task: Task) -> Brief:
    """It grows with the number of chapters, and holds the best sentence of each."""
    budget = task.budget
    usual, total = DEFAULT_LIMITS[budget.unit], int(budget.costs.sum())
    count = int(Brief(task).is_wanted.sum())
    most = _LONGEST_DEFAULT * usual
    limit = min(int(_DEFAULT_FOR_EACH * usual * count), total // _DEFAULT_SHARE, most)
    scored = Brief(replace(task, budget=_raised(budget, limit)))
    candidates = scored.rules().candidates(task.analysis, _raised(budget, most))
    needed = sum(int(candidates.costs[rows[0]]) for rows in scored.good_rows(candidates))
    budget = replace(_raised(scored.budget, min(needed, most)), is_default=not needed)
    brief = Brief(replace(task, budget=budget))
    brief.scored = scored.scored  # scored again, it might have other best sentences
    return brief


def _raised(budget: Budget, limit: int) -> Budget:
    more = max(0, limit - budget.limit)
    return replace(budget, limit=budget.limit + more, capacity=budget.capacity + more)


def _task_of(chapter: Chapter, task: Task) -> Task:
    """That of summarizing a chapter as if it were a document, with its heading for a title."""
    analysis, budget, part = task.analysis, task.budget, slice(chapter.start, chapter.end)
    source = analysis.documents[analysis.document[chapter.start]]
    columns = ("spans", "texts", "quotations", "turn", "opens_block")
    alone = replace(
        analysis,
        documents=[replace(source, title=chapter.heading or source.title)],
        document=0 * analysis.document[part],
        **{name: getattr(analysis, name)[part] for name in columns},
    )
    costs = budget.costs[part]
    capacity = max(int(budget.share * costs.sum()), int(2 * costs.mean()))
    return replace(
        task,
        analysis=alone,
        budget=replace(budget, sizes=budget.sizes[part], costs=costs, capacity=capacity),
    )


def _scaled_like(model: Floats, values: Floats) -> Floats:
    """So that a chapter's own view of its sentences does not change its share of the budget."""
    return values * (model.clip(0).max() / max(values.max(), 1e-9))


def _sections_of(summary: Summary, analysis: Analysis) -> tuple[Section, ...]:
    chapters = chapters_in(analysis)
    numbers = {document.id: number for number, document in enumerate(analysis.documents)}
    starts = [
        (analysis.document[start], analysis.turn[start], analysis.spans[start].start)
        for _, start, _ in chapters
    ]

    def chapter_of(sentence: Sentence) -> Chapter:
        turn = NO_TURN if sentence.turn is None else sentence.turn
        return chapters[
            bisect_right(starts, (numbers[sentence.document], turn, sentence.start)) - 1
        ]

    sections = []
    for chapter, group in groupby(summary.sentences, chapter_of):
        sentences = tuple(group)
        sections.append(
            Section(chapter.heading, sentences[0].document, join_sentences(sentences), sentences)
        )
    return tuple(sections)
