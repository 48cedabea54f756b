"""The svm method's machines. They name verbs and prepositions, so only open corpora are used."""

import random

from compend.api import Summarizer
from compend.models import Model
from compend.training import svm
from experiments.corpora import Corpora

# For each language: a corpus, and how many records to take from it.
_MIXES = {
    "en": [("gum.train", 84), ("wikinews-en.train", 100)],
    "ja": [("kyoto-wiki-ja.train", 60), ("wikinews-ja.train", 120)],
}


def fit(corpora: Corpora) -> dict[str, Model]:
    summarizer = Summarizer(method="svm")
    models = {}
    for lang, mix in _MIXES.items():
        records = [
            record
            for corpus, count in mix
            for record in random.Random(0).sample(corpora.records(corpus), count)
        ]
        models[f"svm-{lang}"] = svm.fit([(summarizer.prepare(r), r) for r in records])
    return models
