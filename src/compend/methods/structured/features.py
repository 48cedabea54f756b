"""The features of a conversation's sentences and words (Nishikawa, 2013, tables 5.1 and 5.2).

Those of the tables are here, and beside them who speaks, what they are doing, and how a sentence
bears on the rest. A model stores its weights under these names.
"""

import numpy as np
from numpy.typing import NDArray

from compend.solvers.problem import Floats, Ints
from compend.text import forms
from compend.text.analysis import Grade
from compend.text.conversation import Conversation
from compend.text.cues import Cue

Columns = dict[str, NDArray[np.generic]]

_CUE_NAMES = [cue.name.lower() for cue in Cue]
_TOKENS_IN_TEN_WORDS = {"ja": 14, "zh": 16}
_LEAST_SUBSTANCE = 2  # content words
_COMMONEST_ZIPF = 6.0


class Counts:
    """What the features of sentences and of words both need."""

    def __init__(self, talk: Conversation) -> None:
        terms = talk.terms
        self.talk, self.size = talk, len(terms.vocabulary)
        self.length = terms.sizes / _TOKENS_IN_TEN_WORDS.get(talk.lang, 10)

        # Each sentence's distinct terms, as pairs in the order of the text.
        keys = np.unique(terms.sentence.astype(np.int64) * self.size + terms.ids)
        self.holder, self.held = np.divmod(keys, max(1, self.size))
        self.kinds = np.zeros(self.size, np.uint8)
        self.kinds[terms.ids] = terms.kinds
        self.is_content = (self.kinds & forms.STOP) == 0
        self.content = self.per_sentence(self.is_content)
        self.is_substantial = (talk.grade == Grade.WHOLE) & (self.content >= _LEAST_SUBSTANCE)

        # The vocabulary lists punctuation too, which no sentence holds.
        self.sentences = np.maximum(1, np.bincount(self.held, minlength=self.size))
        self.first, self.last = np.zeros((2, self.size), np.intp)
        self.first[self.held[::-1]], self.last[self.held] = self.holder[::-1], self.holder
        is_other = talk.speaker[self.holder] != talk.speaker[self.first[self.held]]
        self.is_echoed = np.bincount(self.held, is_other, self.size) > 0
        self.rarity = np.clip(_COMMONEST_ZIPF - terms.zipf, 0, 3) / 2 * self.is_content
        topic = np.log(self.sentences) * self.rarity
        self.topic = topic / max(topic.max(initial=0), 1)

        self.rank, self.rank_from_end = _ranks(talk.speaker, self.is_substantial)
        self.place = _ranks(talk.document, self.is_substantial)
        is_opening = self.is_substantial & (self.rank == 0)
        self.in_opening = np.bincount(self.held, is_opening[self.holder], self.size) > 0

    def per_sentence(self, of_terms: NDArray[np.generic]) -> Floats:
        """The sum of a figure over each sentence's distinct terms."""
        return np.bincount(self.holder, of_terms[self.held], len(self.talk))  # type: ignore[return-value]


def sentence_features(counts: Counts) -> Columns:
    """Figures for each sentence. Each counts once for every ten words of it."""
    talk, terms, cues = counts.talk, counts.talk.terms, counts.talk.cues
    size, tokens = len(talk), np.maximum(1, terms.sizes)
    before, after = counts.place
    position = before / np.maximum(1, before + after)
    content = counts.content + 1
    is_new = counts.first[counts.held] == counts.holder
    recurs = counts.last[counts.held] > counts.holder
    rarity = counts.rarity[counts.held]
    topic = counts.per_sentence(counts.topic)
    stutters = terms.sentence[1:][terms.ids[1:] == terms.ids[:-1]]
    turn = talk.takes_floor.cumsum()
    spoken = np.bincount(talk.speaker, terms.sizes)
    columns: Columns = {
        "tokens": np.ones(size),
        "sentence": 0.5 / np.maximum(counts.length, 0.3),
        "words": counts.content / tokens,
        "long": np.clip(counts.length - 2, 0, 3) / 2,
        "position": position,
        "early": 1 / (1 + before),
        "late": 1 / (1 + after),
        "first fifth": position < 0.2,
        "last fifth": position > 0.8,
        "speaker's first": counts.rank == 0,
        "speaker's early": 1 / (1 + counts.rank),
        "speaker's late": 1 / (1 + counts.rank_from_end),
        "speaker's share": spoken[talk.speaker] / max(1, spoken.sum()),
        "takes the floor": talk.takes_floor,
        "turn length": np.log1p(np.bincount(turn, counts.length))[turn] / 3,
        "answers": talk.answers,
        "answers who": talk.answers & np.roll(cues[:, Cue.IDENTITY], 1),
        "leans": talk.leans,
        "slight": ~counts.is_substantial,
        "unfinished": np.array([text[-1].isalpha() for text in talk.texts]),
        "stutters": np.minimum(np.bincount(stutters, minlength=size), 2) / 2,
        "numbers": counts.per_sentence((counts.kinds & forms.NUMBER) > 0) > 0,
        "rarity": counts.per_sentence(counts.rarity) / content,
        "topic": 2 * topic / content,
        "topic nearby": _smoothed(topic) / max(1, topic.max()) * 2,
        "echoed": counts.per_sentence(counts.is_echoed * counts.rarity) / content,
        "as opening": counts.per_sentence(counts.in_opening * counts.topic) / content * 2,
        "new": np.bincount(counts.holder, is_new * rarity, size) / content,
        "raises": np.bincount(counts.holder, (is_new & recurs) * rarity, size) / content * 2,
    }
    return columns | dict(zip(_CUE_NAMES, cues.T, strict=True))


def word_features(counts: Counts) -> Columns:
    """Figures for each term, which count once however often a summary uses it."""
    talk, is_content = counts.talk, counts.is_content
    frequency = np.log(np.maximum(1, np.bincount(talk.terms.ids, minlength=counts.size)))
    most = max(1, frequency.max(initial=0))
    return {
        "function word": ~is_content,
        "function word frequency": ~is_content * frequency / most,
        "content word": is_content,
        "name": (counts.kinds & forms.NAME) > 0,
        "number": (counts.kinds & forms.NUMBER) > 0,
        "verb": (counts.kinds & forms.VERB) > 0,
        "frequency": is_content * frequency / most,
        "sentences": is_content * np.log(counts.sentences) / most,
        "repeated": is_content & (counts.sentences > 1),
        "rarity": counts.rarity,
        "very rare": talk.terms.zipf < 2,
        "topic": counts.topic,
        "echoed": counts.is_echoed * counts.rarity,
        "in opening": counts.in_opening * counts.rarity,
        "spread": (counts.last - counts.first) / len(talk) * counts.rarity,
    }


def _ranks(groups: Ints, counted: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """How many counted sentences of its own group come before each sentence, and after it."""
    totals = np.bincount(groups[counted], minlength=groups.max() + 1)
    order = groups.argsort(kind="stable")
    running = np.empty(len(groups), np.intp)
    running[order] = counted[order].cumsum()
    after = totals.cumsum()[groups] - running
    return totals[groups] - after - counted, after


def _smoothed(values: Floats) -> Floats:
    return np.convolve(values, np.full(5, 0.2))[2:-2]
