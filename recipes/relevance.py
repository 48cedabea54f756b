"""The model that ranks sentences for a query, and says whether any addresses it.

It holds no vocabulary, so word-free corpora may be used. It needs the vectors of `vectors.py`.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from wordfreq import zipf_frequency

from compend.annotate.relevance.features import Features
from compend.annotate.relevance.meanings import meanings_in
from compend.annotate.relevance.query import read_query
from compend.arrays import Bools, Floats, Matrix
from compend.kinds import kind_of
from compend.models import Model
from compend.models.network import Network
from compend.text.analysis import Analysis
from compend.training.network import Lesson, descend
from experiments.corpora import Corpora
from experiments.questions import Question, holds_answer, questions_in
from experiments.written_questions import written_questions

# A corpus, how many of its questions are taken, and their share of the lessons.
_CORPORA = [("nq.train", 1046, 3.0), ("fairytaleqa.train", 3500, 2.5), ("jaquad.train", 5000, 2.5)]
_WRITTEN = [("en", 4.0), ("ja", 0.5)]
_WITHOUT_VECTORS = 8  # one English question in so many stands in for the other languages
_STEPS, _QUESTIONS_A_STEP, _DECAY, _UNITS = 4000, 32, 0.4, 64
_MATCHED, _EXAMPLES_A_SET = 700, 500
# Log odds, without vectors and with. Chosen on dev, so that few answers are turned away.
_LENIENCE = (3.0, 2.2)


class Example(NamedTuple):
    features: Matrix
    is_answer: Bools


def fit(corpora: Corpora) -> dict[str, Model]:
    chance = random.Random(0)
    sets = [chance.sample(questions_in(corpora, name), count) for name, count, _ in _CORPORA]
    written = [written_questions(lang, "train") for lang, _ in _WRITTEN]
    sets += [each.answerable for each in written]
    shares = [share for *_, share in (*_CORPORA, *_WRITTEN)]
    ranker = _fit_ranker([list(_examples(each)) for each in sets], shares)

    nq, stories, japanese, *_ = (each[:_MATCHED] for each in sets)
    english, written_japanese = written
    elsewhere = nq[:400] + stories[:300]
    with_vectors = [
        *[(nq, 1.0), (stories, 1.0), (english.answerable, 3.0)],
        *[(_put_to(nq, nq), -0.5), (_put_to(nq, stories), -1.0)],
        *[(english.off_subject, -2.0), (_put_to(elsewhere, english.answerable), -1.0)],
        (_put_to(_keywords(nq + english.off_subject), english.answerable), -0.7),
    ]
    without = [
        *[(japanese, 1.0), (written_japanese.answerable, 1.0), (english.answerable, 0.3)],
        *[(_put_to(japanese, japanese), -0.5), (written_japanese.off_subject, -0.7)],
        *[(english.off_subject, -0.5), (_put_to(japanese, written_japanese.answerable), -0.5)],
    ]
    match = [_fit_match(ranker, without, False), _fit_match(ranker, with_vectors, True)]
    arrays = ranker.to_arrays("sentences") | {"match": np.array(match)}
    return {"relevance": Model("relevance", arrays=arrays)}


def _fit_ranker(sets: list[list[Example]], shares: list[float]) -> Network:
    """Raise the chance, among a text's sentences, of those that hold the answer."""
    examples = [example for each in sets for example in each]
    weights = np.repeat(np.divide(shares, list(map(len, sets))), list(map(len, sets)))
    is_answer = np.concatenate([each.is_answer for each in examples])
    offsets = np.cumsum([0, *(len(each.is_answer) for each in examples)])

    def lesson(random: np.random.Generator) -> Lesson:
        drawn = random.choice(len(examples), _QUESTIONS_A_STEP, p=weights / weights.sum())
        columns = np.concatenate([np.arange(offsets[n], offsets[n + 1]) for n in drawn])
        sizes = np.diff(offsets)[drawn]
        starts = sizes.cumsum() - sizes

        def shared_out(odds: Matrix) -> Matrix:
            return odds / np.add.reduceat(odds, starts).repeat(sizes, axis=0)

        def errors(logits: Matrix) -> Matrix:
            odds = (
                np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes, axis=0)) + 1e-20
            )
            return (shared_out(odds) - shared_out(odds * is_answer[columns, None])) / len(drawn)

        return columns, errors

    features = np.concatenate([each.features for each in examples], axis=1)
    return descend(features, lesson, _STEPS, np.zeros(1, np.float32), _DECAY, _UNITS)


def _fit_match(ranker: Network, sets: list[tuple[list[Question], float]], vectors: bool) -> Floats:
    """Weights, and last a bias. A set with a negative weight has no answers."""
    rows, weights = [], []
    for questions, weight in sets:
        for _, _, features in _described(questions, lambda _: vectors):
            rows.append(features.of_text(ranker.logits(features.of_sentences())[0]))
            weights.append(weight / len(questions) * _EXAMPLES_A_SET)
    mean, scale = np.mean(rows, axis=0), np.std(rows, axis=0) + 1e-3
    fitted = LogisticRegression(max_iter=500).fit(
        (rows - mean) / scale, np.greater(weights, 0), np.abs(weights)
    )
    slopes = fitted.coef_[0] / scale
    return np.append(slopes, fitted.intercept_[0] - slopes @ mean + _LENIENCE[vectors])


def _keywords(questions: list[Question]) -> list[Question]:
    """Each query, cut down to its rarest word or two."""
    shortened = []
    for number, question in enumerate(questions):
        words = sorted(question.query.split(), key=lambda word: zipf_frequency(word, "en"))
        shortened.append(question._replace(query=" ".join(words[: 1 + number % 2])))
    return shortened


def _put_to(questions: list[Question], others: list[Question]) -> list[Question]:
    """Each question, with the documents of another."""
    chance = random.Random(0)
    drawn = ((question, chance.choice(others).documents) for question in questions)
    return [each._replace(documents=new) for each, new in drawn if new is not each.documents]


def _examples(questions: Iterable[Question]) -> Iterator[Example]:
    for question, analysis, features in _described(questions, lambda n: n % _WITHOUT_VECTORS > 0):
        is_answer = np.array([holds_answer(text, question.answers) for text in analysis.texts])
        if is_answer.any():
            yield Example(features.of_sentences(), is_answer)


def _described(
    questions: Iterable[Question], takes_vectors: Callable[[int], bool]
) -> Iterator[tuple[Question, Analysis, Features]]:
    analyses: dict[int, Analysis] = {}  # for the documents that many questions share
    for number, question in enumerate(questions):
        if (key := id(documents := question.documents)) not in analyses:
            analyses[key] = kind_of(None, documents).analysis().of(documents, listings=True)
        analysis = analyses[key]
        if (query := read_query(question.query, analysis.lang)).words:
            meanings = meanings_in(analysis.lang) if takes_vectors(number) else None
            yield question, analysis, Features(analysis, query, meanings)
