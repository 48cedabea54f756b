"""A brief: a summary under each top-level heading, all chosen at once within one budget.

Each chapter is two more concepts in the problem of the gain method. One is held by its good
candidates, and one by the best of them. Their first uses gain so much that every chapter is spoken
for before any says more, and what is left of the budget goes to whatever is worth most.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import groupby

import numpy as np

from compend.annotate.chapters import Chapter, chapters_in, is_content
from compend.annotate.prose import Prose
from compend.arrays import Bools, Floats, Indices, Ints
from compend.attributes import cached_property
from compend.budget import DEFAULT_LIMITS, DEFAULT_SHARE
from compend.candidates.rules import Rules
from compend.candidates.table import Candidates, lists_by_holder
from compend.methods.answers import is_looked_up
from compend.methods.gain import Gain
from compend.methods.selection import summary_by, summary_of
from compend.methods.task import Task
from compend.solvers import UNCAPPED, Problem
from compend.summary import Section, Sentence, Summary
from compend.text.analysis import NO_TURN, Analysis
from compend.text.tidy import join_sentences

# These three are in ordinary summaries' default budgets.
_LEAST_EACH, _MOST_EACH, _LONGEST_DEFAULT = 0.5, 2, 10
_DEFAULT_OF_LONG = 0.02  # of a chapter, between those bounds
_LEVELLING = (0.6, 0.4)  # how far a long chapter's second and third count as the best chapter's
_GOOD = 0.7  # of the quality of its chapter's best candidate
_KEPT_EACH = 4  # good candidates of a chapter, besides those on the usual shortlist
_MOSTLY = 0.6  # of a chapter's words
_NOTABLE = 0.17  # in standing
_ADDRESSES = 0.5  # in closeness to the query
_TINY = 1e-9


def brief_of(task: Task) -> Summary:
    if len(chapters_in(task.analysis)) == 1 or is_looked_up(task):
        summary = summary_of(task)
    else:
        summary = summary_by(_with_default_budget(task) if task.budget.is_default else Brief(task))
    return replace(summary, sections=_sections_of(summary, task.analysis))


class Brief(Gain):
    @property
    def may_quote_all(self) -> bool:
        return not (self.analysis.is_quotable & ~self.is_wanted[self.chapter_of]).any()

    def rules(self) -> Rules:
        rules = super().rules()
        return rules._replace(may_end=rules.may_end & self.is_wanted[self.chapter_of])

    def score(self) -> Problem:
        """What each sentence is worth to the whole text, and to its chapter taken alone."""
        whole, budget, own = self.whole, self.budget, np.zeros(len(self.analysis))
        if self.task.relevance:  # the query says what matters in each
            return whole.scored
        ranked = (-self.standing).argsort(kind="stable")
        most = int(self.budgets_kept * budget.capacity / budget.costs.mean()) + 1
        for number in ranked[self.is_wanted[ranked]][:most].tolist():
            _, start, end = chapter = self.chapters[number]
            own[start:end] = Gain(_task_of(chapter, self.task)).worth
        own *= whole.worth.clip(0).max() / max(own.max(), _TINY)
        return whole.scored.with_scores(whole.scored.scores + own)

    def shortlist(self, candidates: Candidates) -> Indices:
        good = (row for rows in self.good_rows(candidates) for row in rows[:_KEPT_EACH])
        return np.append(super().shortlist(candidates), np.fromiter(good, np.int32))

    def pose(self, candidates: Candidates) -> Problem:
        problem, good = super().pose(candidates), self.good_rows(candidates)
        if not good:
            return problem
        pairs = [(row, 2 * number) for number, rows in enumerate(good) for row in rows]
        pairs += [(rows[0], 2 * number + 1) for number, rows in enumerate(good)]
        holders, numbers = np.array(pairs).T
        offsets, concepts = lists_by_holder(holders, numbers, len(candidates))
        gains = self._gains(candidates, [rows[0] for rows in good])
        caps = np.full(len(gains), UNCAPPED, np.int32)
        return problem.with_concepts(offsets, concepts, caps, gains)

    def _gains(self, candidates: Candidates, best: list[int]) -> Floats:
        """Two rows for each chapter: for quoting a good candidate, and for quoting its best."""
        worth = candidates.sums(self.worth)
        rate = 2 * np.abs(worth / candidates.costs).max()  # no other use of the budget earns this
        worth, costs = worth[best].clip(0), candidates.costs[best]
        chapters = self.chapter_of[candidates.last[best]]
        gains = np.zeros((2 * len(best), self.scored.gains.shape[1]))
        gains[0::2, 0] = rate * 4 * np.median(costs) * self.standing[chapters].clip(_NOTABLE)
        gains[1::2, 0] = rate * costs
        # Or an abstract would be quoted whole before the results had a second sentence.
        density, sizes = worth / costs, self.sizes[chapters]
        shortfall = (density.max() - density) * costs * np.sqrt(sizes / sizes.max())
        gains[0::2, 1:] = np.outer(shortfall, _LEVELLING)
        return gains

    def good_rows(self, candidates: Candidates) -> list[list[int]]:
        """For each chapter that has any, the candidates that could speak for it, the best first."""
        quality = self._quality(candidates.sums(self.worth), candidates.costs)
        ranked = candidates.best((-quality).argsort(kind="stable"))
        good: dict[int, list[int]] = {}
        chapters = self.chapter_of[candidates.last[ranked]]
        for row, chapter in zip(ranked.tolist(), chapters.tolist(), strict=True):
            rows = good.setdefault(chapter, [])
            # The best may repeat another chapter's, so there is always a second.
            if len(rows) < 2 or quality[row] >= _GOOD * quality[rows[0]]:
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
    def sizes(self) -> Floats:
        """What it would cost to quote each chapter whole."""
        return np.bincount(self.chapter_of, self.budget.costs).astype(np.float64)

    @cached_property
    def standing(self) -> Floats:
        """The quality of each chapter's best sentence, as a share of that of the best of all."""
        quality = self._quality(self.whole.worth, self.budget.costs) * is_content(self.analysis)
        best = np.maximum.reduceat(quality.clip(0), [each.start for each in self.chapters])
        return best / max(best.max(), _TINY)

    @cached_property
    def is_wanted(self) -> Bools:
        """Whether each chapter addresses the query, or else has real content."""
        if relevance := self.task.relevance:
            return np.bincount(self.chapter_of, relevance.closeness > _ADDRESSES) > 0
        words = self.analysis.terms.sizes * ~self.analysis.is_heading
        content = np.bincount(self.chapter_of, words * is_content(self.analysis))
        # A line or two of a cover or a notice will always pass for content.
        is_text = content > _MOSTLY * np.bincount(self.chapter_of, words)
        return is_text | (self.standing > _NOTABLE)

    def _quality(self, worth: Floats, costs: Ints) -> Floats:
        """By density alone, the shortest would always be the best."""
        return worth / (costs + self.budget.costs.mean())


def _with_default_budget(task: Task) -> Brief:
    """It grows with the number of chapters, and holds the best sentence of each."""
    budget = task.budget
    usual, total = DEFAULT_LIMITS[budget.unit], int(budget.costs.sum())
    first, most = Brief(task), _LONGEST_DEFAULT * usual
    sizes = first.sizes[first.is_wanted]
    shares = (_DEFAULT_OF_LONG * sizes).clip(_LEAST_EACH * usual, _MOST_EACH * usual)
    limit = min(int(shares.sum()), total // DEFAULT_SHARE, most)
    scored = Brief(replace(task, budget=budget.raised_to(limit)))
    rules = scored.rules()
    rules = rules._replace(allowed=rules.allowed & is_content(task.analysis))
    candidates = rules.candidates(task.analysis, budget.raised_to(most))
    needed = sum(int(candidates.costs[rows[0]]) for rows in scored.good_rows(candidates))
    budget = replace(scored.budget.raised_to(min(needed, most)), is_default=not needed)
    brief = Brief(replace(task, budget=budget))
    # Scored again, it might have other best sentences.
    brief.scored = replace(scored.scored, budget=budget.capacity)
    return brief


def _task_of(chapter: Chapter, task: Task) -> Task:
    """That of summarizing a chapter as if it were a document, with its heading for a title."""
    analysis, budget, part = task.analysis, task.budget, slice(chapter.start, chapter.end)
    source = analysis.documents[analysis.document[chapter.start]]
    alone = Prose(
        analysis.lang,
        [replace(source, title=chapter.heading or source.title)],
        analysis.spans[part],
        analysis.texts[part],
        analysis.quotations[part],
        np.zeros_like(analysis.document[part]),
        analysis.turn[part],
        analysis.opens_block[part],
        analysis.by_lines,
    )
    costs = budget.costs[part]
    capacity = max(int(budget.share * costs.sum()), int(2 * costs.mean()))
    return replace(
        task,
        analysis=alone,
        budget=replace(budget, sizes=budget.sizes[part], costs=costs, capacity=capacity),
    )


def _sections_of(summary: Summary, analysis: Analysis) -> tuple[Section, ...]:
    chapters = chapters_in(analysis)
    numbers = {document.id: number for number, document in enumerate(analysis.documents)}
    starts = [
        (analysis.document[start], analysis.turn[start], analysis.spans[start].start)
        for _, start, _ in chapters
    ]

    def chapter_of(sentence: Sentence) -> Chapter:
        turn = NO_TURN if sentence.turn is None else sentence.turn
        place = numbers[sentence.document], turn, sentence.start
        return chapters[bisect_right(starts, place) - 1]

    sections = []
    for chapter, group in groupby(summary.sentences, chapter_of):
        sentences = tuple(group)
        sections.append(
            Section(chapter.heading, sentences[0].document, join_sentences(sentences), sentences)
        )
    return tuple(sections)
