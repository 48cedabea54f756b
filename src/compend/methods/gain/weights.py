"""The two networks of the gain method, and which weights a task takes."""

from typing import NamedTuple

from compend.arrays import Matrix, chances
from compend.kinds import DOCUMENTS, Kind
from compend.methods.gain.features import BIGRAM_FEATURES, WORD_FEATURES, Features
from compend.methods.task import Task
from compend.models import Model, shipped_model
from compend.models.network import Network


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


def is_of_report(task: Task, kind: Kind) -> bool:
    """Whether a report's main points are wanted. A query says for itself what is."""
    return kind is DOCUMENTS and not task.relevance and task.analysis.is_report


def weights_for(task: Task, kind: Kind) -> Weights:
    shipped = "gain-reports" if is_of_report(task, kind) else kind.gain_weights(task.analysis.lang)
    model = task.own_model("gain") or shipped_model(shipped)
    return Weights(
        Network.from_model(model, "words", len(WORD_FEATURES)),
        Network.from_model(model, "bigrams", len(BIGRAM_FEATURES)),
    )
