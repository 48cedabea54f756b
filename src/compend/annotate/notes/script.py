"""One conversation as the tagger sees it. cpp/methods/script.cpp says what is measured."""

from typing import TYPE_CHECKING

from compend._native import ScriptFeatures
from compend.arrays import Ints, Matrix

if TYPE_CHECKING:
    from compend.annotate.conversation import Conversation

SENTENCE_FEATURES, PAIR_FEATURES = ScriptFeatures.rows()


class Script:
    """The sentences of `talk` from `start` to `end`. A matrix has a column for each example."""

    def __init__(self, talk: "Conversation", start: int, end: int) -> None:
        self.talk, self.start, self.end = talk, start, end
        terms = talk.terms
        words = terms.ids, terms.kinds, terms.zipf, terms.offsets
        sentences = talk.speaker, talk.parts, talk.is_chatter, talk.cues
        self._features = ScriptFeatures(*words, *sentences, start, end)

    def __len__(self) -> int:
        return self.end - self.start

    def sentence_features(self, logits: Matrix) -> Matrix:
        """From the acts that each sentence's own words suggest, to those and the acts around it."""
        return self._features.sentences(logits).reshape(SENTENCE_FEATURES, -1)

    def pairs(self, logits: Matrix, acts: Matrix) -> tuple[Ints, Ints, Matrix]:
        """Earlier and later sentences that may be linked, counted from `start`, and features."""
        earlier, later, features = self._features.pairs(logits, acts)
        return earlier, later, features.reshape(PAIR_FEATURES, -1)
