"""The table of candidates, against the same thing worked out in plain Python."""

import random

import numpy as np
import pytest
import writing

from compend import Document, Record, Summarizer
from compend._native import join_lists, stand_together
from compend.candidates.rules import Rules, in_context
from compend.text.ties import NOTHING


def task_for(text, **options):
    return Summarizer(**options).prepare(Record(None, [Document(text)]))


def members_of(table):
    return [table.sentences([row]) for row in range(len(table))]


def random_rules(size, draw):
    def links(chance):
        earlier = [
            draw.randrange(i) if i and draw.random() < chance else NOTHING for i in range(size)
        ]
        return np.array(earlier, np.int32)

    allowed, may_end = (np.array([draw.random() < 0.85 for _ in range(size)]) for _ in range(2))
    return Rules(allowed, may_end, links(0.6), links(0.2))


def chain(rules, last, skips):
    link = rules.skips_to[last] if skips and rules.skips_to[last] >= 0 else rules.leans_on[last]
    return [last] if link == NOTHING else [*chain(rules, int(link), skips), last]


@pytest.mark.parametrize("seed", range(20))
def test_a_candidate_is_a_sentence_with_all_that_it_leans_on(seed):
    task = task_for(writing.article(14, seed), words=45)
    analysis, budget = task.analysis, task.budget
    rules = random_rules(len(analysis), random.Random(seed))
    expected = []
    for last in np.flatnonzero(rules.may_end).tolist():
        for members in (chain(rules, last, False), chain(rules, last, True)):
            is_distinct = len(set(analysis.first_copy[members])) == len(members)
            fits = budget.costs[members].sum() <= budget.capacity
            if rules.allowed[members].all() and is_distinct and fits and members not in expected:
                expected.append(members)
    table = rules.candidates(analysis, budget)
    assert members_of(table) == expected
    assert table.costs.tolist() == [budget.costs[members].sum() for members in expected]

    values = np.arange(len(analysis)) ** 2.0
    assert table.sums(values).tolist() == [values[members].sum() for members in expected]
    assert members_of(table.only(np.arange(len(table))[::-2])) == expected[::-2][::-1]


@pytest.mark.parametrize("seed", range(20))
def test_a_candidate_holds_all_that_its_sentences_need_before_or_after_them(seed):
    task, draw = task_for(writing.article(14, seed), words=70), random.Random(seed)
    analysis, budget, size = task.analysis, task.budget, len(task.analysis)
    pairs = sorted((draw.randrange(size), draw.randrange(size)) for _ in range(8))
    allowed = np.array([draw.random() < 0.9 for _ in range(size)])
    rules = Rules.singly(allowed)._replace(needs=np.array(pairs, np.int32).T.copy())
    expected = []
    for seed_sentence in np.flatnonzero(allowed).tolist():
        members = {seed_sentence}
        for _ in pairs:
            members |= {needed for needer, needed in pairs if needer in members}
        members = sorted(members)
        is_distinct = len(set(analysis.first_copy[members])) == len(members)
        if (
            allowed[members].all()
            and is_distinct
            and budget.costs[members].sum() <= budget.capacity
        ):
            expected.append(members)
    assert members_of(rules.candidates(analysis, budget)) == expected


def test_a_candidate_joins_the_lists_of_its_sentences():
    task = task_for("Ida rang the mill. Rain fell on Ostwick. It soaked her.", words=50)
    analysis = task.analysis
    table = in_context(analysis).candidates(analysis, task.budget)
    assert members_of(table) == [[0], [1], [1, 2]]
    offsets, terms = table.joined(analysis.terms.offsets, analysis.terms.ids)
    names = list(analysis.terms.vocabulary)
    held = [names[term] for term in terms[offsets[2] : offsets[3]]]
    assert held == "rain fell on ostwick it soak her".split()


def test_the_best_pass_over_copies_and_stop_when_there_are_enough():
    task = task_for("Owls hunt mice. Eels swim far. Owls hunt mice. Bees dance well.", words=50)
    table = in_context(task.analysis).candidates(task.analysis, task.budget)
    ranked = np.array([2, 0, 3, 1])
    assert table.best(ranked).tolist() == [2, 3, 1]
    assert table.best(ranked, enough=4).tolist() == [2, 3]
    assert table.best(ranked, enough=1, fewest=3).tolist() == [2, 3, 1]


def test_the_native_loops_refuse_indices_that_are_out_of_range():
    yes, ones = np.ones(2, np.bool_), np.ones(2, np.int32)
    with pytest.raises(ValueError, match="leans on a later one"):
        stand_together(yes, yes, ones, -ones, ones[:0], ones, ones, 9)
    with pytest.raises(ValueError, match="out of range"):
        stand_together(yes, yes, -ones, -ones, np.int32([[0], [2]]), ones, ones, 9)
    with pytest.raises(ValueError, match="out of range"):
        join_lists(np.int32([0, 1]), np.int32([5]), np.int32([0, 2]), ones)
