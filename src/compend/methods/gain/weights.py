"""The two networks of the gain method, and which weights a task takes."""

from typing import NamedTuple

from compend.arrays import Matrix
from compend.kinds import Kind
from compend.methods.gain.features import BIGRAM_FEATURES, WORD_FEATURES, Features
from compend.methods.gain.network import Network, chances
from compend.methods.task import Task
from compend.models import Model, shipped_model


class Weights(NamedTuple):
    words: Network
    bigrams: Network

    def predict(self, features: Features) -> tuple[Matrix, Matrix]:
        """Each word's and each bigram's chances of one, two and three uses."""
        word_logits = self.words.logits(features.words)
        return chances(word_logits), chances(self.bigrams.logits(features.bigrams(word_logits)))

    def to_model(self) -> Model:
        arrays = self.words.to_arrays("words") | self.bigrams.to_arrays("bigrams")
        return Model("gain", arrays=arrays)


def weights_for(task: Task, kind: Kind) -> Weights:
    model = task.own_model("gain") or shipped_model(kind.gain_weights(task.analysis.lang))
    return Weights(
        Network.from_model(model, "words", len(WORD_FEATURES)),
        Network.from_model(model, "bigrams", len(BIGRAM_FEATURES)),
    )
