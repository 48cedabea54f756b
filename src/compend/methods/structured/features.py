"""The features of a conversation's sentences and words (Nishikawa, 2013, tables 5.1 and 5.2).

To the dissertation's features we add who is speaking, what they are doing (asking, promising), and
which words a sentence shares with the rest. A model stores its weights under these names.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from compend.annotate.conversation import Conversation
from compend.annotate.parts import Part
from compend.arrays import Floats, Indices
from compend.methods.concepts import content_bigrams
from compend.text import forms
from compend.text.languages import language
from compend.text.languages.rules import Cue

Columns = dict[str, NDArray[np.generic]]

_CUE_NAMES = [cue.name.lower() for cue in Cue]
_TOKENS_IN_TEN_WORDS = {"ja": 14, "zh": 16}
_LEAST_SUBSTANCE = 2  # content words
_FULL_STATEMENT = 4
_OPENING = 3  # a speaker's first full statements
_WINDOW = np.full(5, 0.2)  # sentences
_WIDEST = 8
_COMMONEST_ZIPF = 6.0


class Counts:
    """What the features of sentences and of words both need."""

    def __init__(self, talk: Conversation) -> None:
        terms, cues = talk.terms, talk.cues
        self.talk, self.size = talk, len(terms.vocabulary)
        self.length = terms.sizes / _TOKENS_IN_TEN_WORDS.get(talk.lang, 10)

        # Each sentence's distinct terms, as pairs. `np.unique` is several times slower.
        keys = terms.sentence.astype(np.int64) * self.size + terms.ids
        keys.sort()
        is_repeat = np.zeros(len(keys), np.bool_)
        is_repeat[1:] = keys[1:] == keys[:-1]
        self.holder, self.held = np.divmod(keys[~is_repeat], max(1, self.size))
        self.kinds = np.zeros(self.size, np.uint8)
        self.kinds[terms.ids] = terms.kinds
        self.is_content = (self.kinds & forms.STOP) == 0
        self.content = self.per_sentence(self.is_content)
        self.is_substantial = talk.is_whole & (self.content >= _LEAST_SUBSTANCE)

        # The vocabulary lists punctuation too, which no sentence holds.
        self.sentences = np.maximum(1, np.bincount(self.held, minlength=self.size))
        self.first, self.last = np.zeros((2, self.size), np.intp)
        self.first[self.held[::-1]], self.last[self.held] = self.holder[::-1], self.holder
        is_other = talk.speaker[self.holder] != talk.speaker[self.first[self.held]]
        self.is_echoed = np.bincount(self.held, is_other, self.size) > 0
        self.rarity = np.minimum(_COMMONEST_ZIPF - terms.zipf, 3) * (self.is_content / 2)
        topic = np.log(self.sentences) * self.rarity
        self.topic = topic / max(topic.max(initial=0), 1)

        self.speakers, self.documents = talk.speaker.tolist(), talk.document.tolist()
        # People warm up before they come to the point, so only full statements count as earlier.
        self.is_full = talk.is_whole & (self.content >= _FULL_STATEMENT)
        self.rank = _earlier(self.speakers, self.is_full.tolist())
        self.opens = self.is_full & (self.rank == 0)
        self.needs = self.is_substantial & (cues[:, Cue.NEED] | cues[:, Cue.TROUBLE])
        self.is_first_need = self.needs & (_earlier(self.speakers, self.needs.tolist()) == 0)
        self.is_first_need &= self.rank < _OPENING
        aside = cues[:, Cue.QUESTION] | cues[:, Cue.IDENTITY] | cues[:, Cue.STALLING]
        commits = cues[:, Cue.PLEDGE] | cues[:, Cue.DONE] | cues[:, Cue.RECAP]
        self.settles = self.is_substantial & commits & cues[:, Cue.REMEDY] & ~aside
        self.in_opening = np.bincount(self.held, self.opens[self.holder], self.size) > 0

    def per_sentence(self, of_terms: NDArray[np.generic]) -> Floats:
        """The sum of a figure over each sentence's distinct terms."""
        return np.bincount(self.holder, of_terms[self.held], len(self.talk))  # type: ignore[return-value]


def sentence_features(counts: Counts) -> Columns:
    """Figures for each sentence. They are later multiplied by its length, in tens of words."""
    talk, terms, cues = counts.talk, counts.talk.terms, counts.talk.cues
    size, tokens = len(talk), np.maximum(1, terms.sizes)
    is_full = counts.is_full.tolist()
    before = _earlier(counts.documents, is_full)
    after = _later(counts.documents, is_full)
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
        "long": np.minimum(np.maximum(counts.length - 2, 0), 3) / 2,
        "position": position,
        "early": 1 / (1 + before),
        "late": 1 / (1 + after),
        "first fifth": position < 0.2,
        "last fifth": position > 0.8,
        "speaker's first": counts.opens,
        "speaker's early": 1 / (1 + counts.rank),
        "speaker's late": 1 / (1 + _later(counts.speakers, is_full)),
        "speaker's share": spoken[talk.speaker] / max(1, spoken.sum()),
        "takes the floor": talk.takes_floor,
        "turn length": np.log1p(np.bincount(turn, counts.length))[turn] / 3,
        "answers": talk.answers,
        "answers who": talk.answers & cues[np.arange(-1, size - 1), Cue.IDENTITY],
        "leans": talk.leans,
        "slight": ~counts.is_substantial,
        "unfinished": np.array([text[-1].isalpha() for text in talk.texts]),
        "stutters": np.minimum(np.bincount(stutters, minlength=size), 2) / 2,
        "numbers": counts.per_sentence((counts.kinds & forms.NUMBER) > 0) > 0,
        "rarity": counts.per_sentence(counts.rarity) / content,
        "topic": 2 * topic / content,
        "topic nearby": np.correlate(topic, _WINDOW, "full")[2:-2] / max(1, topic.max()) * 2,
        "echoed": counts.per_sentence(counts.is_echoed * counts.rarity) / content,
        "as opening": counts.per_sentence(counts.in_opening * counts.topic) / content * 2,
        "phrases": _repeated_phrases(counts) / tokens * 2,
        "new": np.bincount(counts.holder, is_new * rarity, size) / content,
        "raises": np.bincount(counts.holder, (is_new & recurs) * rarity, size) / content * 2,
    }
    return columns | dict(zip(_CUE_NAMES, cues.T, strict=True)) | _plot_features(counts)


def _plot_features(counts: Counts) -> Columns:
    """Somebody states a need, questions follow, and something is done about it."""
    cues, settles = counts.talk.cues, counts.settles
    is_help = settles & (counts.talk.parts != int(Part.SEEKER))
    is_settled = _later(counts.documents, is_help.tolist()) > 0
    return {
        "first need": counts.is_first_need,
        "opening need": counts.needs & counts.opens,
        "settles": settles,
        "settles last": settles & ~is_settled,
        "asks on the way": cues[:, Cue.QUESTION] & is_settled,
        "identity on the way": cues[:, Cue.IDENTITY] & is_settled,
    }


def act_features(counts: Counts) -> Columns:
    """What each sentence does. An act counts once for each part, however often it is done."""
    cues = counts.talk.cues.T & counts.is_substantial
    return dict(zip(_CUE_NAMES, cues, strict=True)) | {
        "states": counts.is_full,
        "gives the reason": counts.opens | counts.is_first_need,
        "settles": counts.settles,
    }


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


def widths(terms: Sequence[str], lang: str) -> Floats:
    """How many words each term counts for. A tagger's are measured in characters, two to a word."""
    if not language(lang).has_tagger:
        return np.ones(len(terms))
    return np.minimum(list(map(len, terms)), _WIDEST) / 2


def _earlier(groups: list[int], counted: list[bool]) -> Indices:
    """How many counted sentences of its own group come before each sentence."""
    seen = [0] * (max(groups) + 1)
    found = []
    for group, counts in zip(groups, counted, strict=True):
        found.append(seen[group])
        seen[group] += counts
    return np.array(found)


def _later(groups: list[int], counted: list[bool]) -> Indices:
    return _earlier(groups[::-1], counted[::-1])[::-1]


def _repeated_phrases(counts: Counts) -> Floats:
    """How many of each sentence's bigrams, function words aside, are used elsewhere too."""
    terms = counts.talk.terms
    pairs = content_bigrams(terms)
    repeated = pairs.starts[np.bincount(pairs.ids)[pairs.ids] > 1]
    return np.bincount(terms.sentence[repeated], minlength=len(counts.talk)).astype(np.float64)
