"""The features of one conversation's sentences, and of pairs of them. A column is one example.

Saved models depend on their number and order.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from compend.annotate.notes.acts import Act
from compend.annotate.parts import Part
from compend.arrays import Bools, Floats, Indices, Matrix, chances
from compend.text import forms
from compend.text.languages.rules import Cue

if TYPE_CHECKING:
    from compend.annotate.conversation import Conversation

_FACTS = 22
SENTENCE_FEATURES = 8 * len(Act) + len(Cue) + _FACTS
PAIR_FEATURES = 4 * len(Act) + 16

_BITS = 512  # for a sentence's content words; two words seldom share one
_REACH = 10  # sentences, from a question or an offer to its response
_FAR = 30  # and from any sentence to one that overturns it
_MOST_SETTLED = 40  # decisions, tasks and outcomes before that, which it may overturn too
_COMMON = 5.3  # on the Zipf scale
_POSSIBLE, _LIKELY = 0.04, 0.3
_NEAR = np.arange(1, _REACH + 1)
_PAIRED_CUES = [Cue.QUESTION, Cue.TIME, Cue.MONEY, Cue.NEGATION]


@dataclass(frozen=True, eq=False)
class Script:
    """One conversation: the sentences of `talk` from `start` to `end`, counted here from 0."""

    talk: "Conversation"
    start: int
    end: int

    def __len__(self) -> int:
        return self.end - self.start

    @cached_property
    def speaker(self) -> Indices:
        speaker = self.talk.speaker[self.start : self.end]
        return speaker - speaker[0]

    @cached_property
    def takes_floor(self) -> Bools:
        return self.talk.takes_floor[self.start : self.end]

    @cached_property
    def run(self) -> Indices:
        """The number of the run of sentences, all by one speaker, that each is in."""
        return self.takes_floor.cumsum() - 1

    @cached_property
    def cues(self) -> Bools:
        return self.talk.cues[self.start : self.end].T

    @cached_property
    def words(self) -> NDArray[np.uint64]:
        """A row of bits for each sentence, so that the words that two share are quick to count."""
        terms, tokens = self.talk.terms, self._tokens
        is_content = terms.is_content[tokens]
        holds = np.zeros((len(self), _BITS), np.bool_)
        holders = terms.sentence[tokens][is_content] - self.start
        holds[holders, terms.ids[tokens][is_content] % _BITS] = True
        return np.packbits(holds, axis=1).view(np.uint64)

    @cached_property
    def content(self) -> Indices:
        return _count(self.words)

    @cached_property
    def has_number(self) -> Bools:
        return self.count(forms.NUMBER) > 0

    @cached_property
    def rarity(self) -> Floats:
        """Summed over the content words that are no names. A formula has few rare ones."""
        terms, tokens = self.talk.terms, self._tokens
        is_plain = terms.kinds[tokens] & (forms.STOP | forms.NAME) == 0
        return self._sums((_COMMON - terms.zipf[terms.ids[tokens]]).clip(0, 2) * is_plain)

    def count(self, kind: int) -> Floats:
        return self._sums(self.talk.terms.kinds[self._tokens] & kind > 0)

    def _sums(self, of_tokens: NDArray[np.generic]) -> Floats:
        holders = self.talk.terms.sentence[self._tokens] - self.start
        return np.bincount(holders, of_tokens, len(self))  # type: ignore[return-value]

    @property
    def _tokens(self) -> slice:
        offsets = self.talk.terms.offsets
        return slice(offsets[self.start], offsets[self.end])


def sentence_features(script: Script, logits: Matrix) -> Matrix:
    """From the acts that each sentence's own words suggest, to those and the acts around it."""
    size, talk, own = len(script), script.talk, slice(script.start, script.end)
    features = np.zeros((SENTENCE_FEATURES, size), np.float32)
    acts = features[: 8 * len(Act)].reshape(8, len(Act), size)
    acts[0], acts[1] = logits.clip(-8, 8), chances(logits)
    likely, run = acts[1], script.run
    acts[2, :, 1:], acts[3, :, :-1] = likely[:, :-1], likely[:, 1:]
    runs = np.zeros((len(Act), run[-1] + 3), np.float32)
    runs[:, 1:-1] = np.maximum.reduceat(likely, script.takes_floor.nonzero()[0], axis=1)
    acts[4], acts[5] = runs.take(run, axis=1), runs.take(run + 2, axis=1)
    np.maximum.accumulate(likely[:, :-1], axis=1, out=acts[6, :, 1:])
    np.maximum.accumulate(likely[:, :0:-1], axis=1, out=acts[7, :, :-1][:, ::-1])

    says = 1 - likely[Act.EMPTY]
    said = says.cumsum()
    before, after = said - says, said[-1] - said
    need = int(likely[Act.REASON].argmax())
    parts = talk.parts[own]
    shares = np.bincount(script.speaker) / size
    earlier = np.bitwise_or.accumulate(script.words)
    echoed = np.bitwise_or.reduce(script.words[1:] & earlier[:-1])  # the words of two or more
    features[8 * len(Act) : -_FACTS] = script.cues
    features[-_FACTS:] = (
        before / (said[-1] + 1),
        1 / (1 + before),
        1 / (1 + after),
        np.log1p(np.minimum(before, 50)),
        np.log1p(np.minimum(after, 50)),
        script.takes_floor,
        run == 0,
        run == run[-1],
        parts == int(Part.SEEKER),
        parts == int(Part.HELPER),
        shares[script.speaker],
        np.full(size, len(shares) > 2),
        np.full(size, min(len(shares), 8) / 8),
        np.log1p(_count(script.words & echoed)),
        np.log1p(script.count(forms.NAME)),
        np.log1p(script.rarity),
        script.speaker == script.speaker[need],
        _count(script.words & script.words[need]).clip(0, 3) * (np.arange(size) != need),
        np.log1p(talk.terms.sizes[own]),
        np.log1p(script.content),
        script.has_number,
        talk.is_chatter[own],
    )
    return features


def possible_pairs(script: Script, acts: Matrix) -> tuple[Indices, Indices]:
    """Earlier and later sentences that may be linked, given the chances of their acts."""
    size, run = len(script), script.run
    is_open = (acts[Act.ASK] + acts[Act.PUT] > _POSSIBLE) | script.cues[Cue.QUESTION]
    responds = (acts[Act.BARE] > _LIKELY) | (acts[Act.NO] > _POSSIBLE)
    later = np.arange(size)[:, None] + _NEAR
    within = later.clip(max=size - 1)
    is_pair = (later < size) & (script.speaker[within] != script.speaker[:, None])
    is_pair &= (is_open[:, None] | responds[within]) & (run[within] - run[:, None] <= 3)
    (overturning,) = (acts[Act.OVERTURN] > _POSSIBLE).nonzero()
    if not len(overturning):
        earlier, step = is_pair.nonzero()
        return earlier, earlier + step + 1

    is_pair &= acts[Act.OVERTURN][within] <= _POSSIBLE  # or they would come twice
    earlier, step = is_pair.nonzero()
    (settled,) = (acts[Act.OUTCOME : Act.ACTION + 1].max(axis=0) > _LIKELY).nonzero()
    places = settled.searchsorted(overturning - _FAR)[:, None] - np.arange(1, _MOST_SETTLED + 1)
    recent = overturning[:, None] - np.arange(1, _FAR + 1)
    claims = np.hstack((recent, np.append(settled, -1)[places.clip(-1)]))
    row, column = (claims >= 0).nonzero()
    return np.append(earlier, claims[row, column]), np.append(earlier + step + 1, overturning[row])


def pair_features(
    script: Script, logits: Matrix, acts: Matrix, earlier: Indices, later: Indices
) -> Matrix:
    """`logits` are by the sentences' own words, and `acts` are chances in their context."""
    features = np.empty((PAIR_FEATURES, len(earlier)), np.float32)
    both = np.vstack((logits.clip(-8, 8), acts))
    features[: 2 * len(Act)] = both.take(earlier, axis=1)
    features[2 * len(Act) : -16] = both.take(later, axis=1)
    # How much else, between the two, calls for a response or gives one.
    opens = (acts[Act.ASK] + acts[Act.PUT]).cumsum()
    closes = (acts[Act.ANSWER] + acts[Act.YES] + acts[Act.NO]).cumsum()
    says, claims = (1 - acts[Act.EMPTY]).cumsum(), acts[Act.VOID].cumsum()
    totals = np.array((opens, closes, says, claims))
    features[-16:-12] = np.log1p((totals[:, later - 1] - totals[:, earlier]).clip(0, 10))
    cues = script.cues[_PAIRED_CUES]
    features[-12:-8] = cues[:, earlier] & cues[:, later]
    shared = _count(script.words[earlier] & script.words[later])
    runs = script.run[later] - script.run[earlier]
    features[-8:] = (
        np.log(np.minimum(later - earlier, _FAR)),
        runs == 0,
        runs == 1,
        script.speaker[earlier] == script.speaker[later],
        script.takes_floor[later],
        np.minimum(shared, 3),
        shared / (1 + np.minimum(script.content[earlier], script.content[later])),
        script.has_number[earlier] & script.has_number[later],
    )
    return features


def _count(words: NDArray[np.uint64]) -> Indices:
    return np.bitwise_count(words).sum(axis=1, dtype=np.int32)
