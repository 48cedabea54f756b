"""Fitting the machine of Hirao et al. (2002), with labels aligned from abstracts."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from compend.arrays import Floats
from compend.document import Record
from compend.errors import InputError, import_extra
from compend.methods.svm.features import sentence_features
from compend.methods.svm.machine import FIGURE_SCALE, Machine
from compend.methods.task import Task
from compend.models import Model
from compend.progress import Progress, silent
from compend.training.extracts import best_extract
from compend.training.held_out import Trained, against_shipped
from compend.training.references import References

DEGREE = 2
COST = 1e-4  # C. It, the degree and the scale did best on the dev half of DUC-2001
_MOST_SENTENCES = 12_000  # fitting takes time in their square
_LEAST_HOLDERS = 3  # a rarer preposition or verb could only memorise its sentences


def train(records: Sequence[Record], options: Mapping[str, Any], progress: Progress) -> Trained:
    import_extra("sklearn", extra="train", purpose="Training svm")
    return against_shipped("svm", lambda pairs: fit(pairs, progress), records, options, progress)


def fit(referenced: Sequence[tuple[Task, Record]], progress: Progress = silent) -> Model:
    if len(languages := sorted({task.analysis.lang for task, _ in referenced})) > 1:
        raise InputError(
            f"An svm learns one language's verbs, and these records are in {', '.join(languages)}. "
            "Train one for each, or name the language with --lang."
        )
    rows = []
    for task, record in progress(referenced, "Tagging"):
        features, important = sentence_features(task), set(_aligned(task, record.references))
        quotable = np.flatnonzero(task.analysis.is_quotable).tolist()
        rows += [(features.figures[i], features.booleans[i], i in important) for i in quotable]
    rows = random.Random(0).sample(rows, min(len(rows), _MOST_SENTENCES))
    figures, booleans, labels = zip(*rows, strict=True)
    if len(set(labels)) < 2:
        raise InputError(
            "The references match all of the sentences or none, so there is nothing to tell "
            "apart. Give documents that are longer than their references, and share their words."
        )
    return separate(np.array(figures), booleans, labels).to_model(languages[0])


def separate(figures: Floats, booleans: Sequence[list[str]], labels: Sequence[bool]) -> Machine:
    from scipy.sparse import csr_matrix, hstack
    from sklearn.preprocessing import MultiLabelBinarizer
    from sklearn.svm import SVC

    counts = Counter(name for names in booleans for name in names)
    common = [[name for name in names if counts[name] >= _LEAST_HOLDERS] for names in booleans]
    columns = MultiLabelBinarizer(sparse_output=True)
    flags, scaled = columns.fit_transform(common), FIGURE_SCALE * figures
    fitted = SVC(C=COST, kernel="poly", degree=DEGREE, gamma=1, coef0=1, class_weight="balanced")
    fitted.fit(hstack([csr_matrix(scaled), csr_matrix(flags)], format="csr"), labels)

    holders = defaultdict(list)
    for place, row in enumerate(fitted.support_):
        for name in common[row]:
            holders[name].append(place)
    return Machine(
        scaled[fitted.support_].T,
        {name: np.array(places, np.int32) for name, places in sorted(holders.items())},
        fitted.dual_coef_.toarray()[0],
        float(fitted.intercept_[0]),
        DEGREE,
    )


def _aligned(task: Task, references: Sequence[str]) -> list[int]:
    """The sentences that best cover the abstracts, in about their length."""
    abstracts = References.of(task.analysis, references).without_blanks()
    sizes = np.maximum(1, task.analysis.terms.sizes)
    # A headline is shorter than the one sentence that it stands for.
    room = max(*map(len, abstracts.words), 2 * int(np.median(sizes)))
    budget = replace(task.budget, costs=sizes, capacity=room)
    return best_extract(replace(task, budget=budget), abstracts)
