"""The shipped taggers of conversations: see compend/annotate/notes/tagger.py.

Only the model-written conversations have every act. Each corpus teaches the few that it marks.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from compend.annotate.conversation import Conversation
from compend.annotate.notes.acts import Act
from compend.annotate.notes.tagger import WITH_WORDS, Tagger
from compend.annotate.relevance.meanings import meanings_in
from compend.document import Document
from compend.models import Model
from compend.training.marks import Lesson, lesson_of
from compend.training.phrases import phrases_of
from compend.training.tagger import fit_tagger, phrases_in
from experiments.corpora import Corpora
from experiments.written_calls import written_calls
from recipes.notes.corpora import teachings

_KNOWN = 6000  # of the commonest terms that have vectors
_FEWEST, _FEWEST_PAIRED = 1, 1.9  # conversations, by weight
_MARKS = [*"?!,"]  # whether a sentence has its full stop says nothing, but who wrote it
_UNNAMED_EVERY, _UNPUNCTUATED_EVERY = 11, 7


def fit(corpora: Corpora) -> dict[str, Model]:
    taggers = {lang: _tagger(corpora, lang) for lang in WITH_WORDS} | {"any": _word_free()}
    return {
        f"notes-{lang}": tagger.added_to(Model("notes"), lang) for lang, tagger in taggers.items()
    }


def _tagger(corpora: Corpora, lang: str) -> Tagger:
    """The written conversations' tagger shows which sentence of a corpus's turn was meant."""
    lessons = list(_written(lang))
    guide = _fitted(lessons, lang)
    for count, (document, marks, weight) in enumerate(teachings(corpora, lang)):
        talk = Conversation.of([_varied(document, count)], lang)
        lessons.append(lesson_of(talk, marks, guide, weight))
    return _fitted(lessons, lang)


def _fitted(lessons: list[Lesson], lang: str) -> Tagger:
    meanings = meanings_in(lang)
    start = phrases_of([*_MARKS, *(meanings.terms[:_KNOWN] if meanings else ())])
    return fit_tagger(lessons, phrases_in(lessons, _FEWEST, _FEWEST_PAIRED, start))


def _word_free() -> Tagger:
    """For other languages. It knows only marks and places, which show no more than answers."""
    lessons = [
        lesson_of(Conversation.of([each.document], "sw"), each.marks, None)
        for each in written_calls("train", "en")
    ]
    tagger = fit_tagger(lessons, phrases_of(_MARKS))
    return replace(tagger, is_taught=np.zeros(len(Act), np.bool_))


def _written(lang: str) -> Iterator[Lesson]:
    for count, each in enumerate(written_calls("train", lang)):
        yield lesson_of(Conversation.of([_varied(each.document, count)], lang), each.marks, None)


def _varied(document: Document, count: int) -> Document:
    """Some lose their speakers or their last marks, as a recogniser's output does."""
    turns = document.turns
    if count % _UNNAMED_EVERY == 1:
        turns = [replace(turn, speaker=None) for turn in turns]
    if count % _UNPUNCTUATED_EVERY == 2:
        turns = [replace(turn, text=re.sub(r"[.?!。？！]+$", "", turn.text)) for turn in turns]
    return replace(document, id="0", turns=turns)
