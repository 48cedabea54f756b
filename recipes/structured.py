"""The shipped `structured` weights: one block, fitted to every open corpus of conversations."""

from compend.models import Model
from experiments.corpora import Corpora
from experiments.structured import examples_by_corpus, fit_to


def fit(corpora: Corpora) -> dict[str, Model]:
    return {"structured": fit_to(examples_by_corpus(corpora))}
