"""The gain method's weights. They hold no vocabulary, so word-free corpora may be used."""

import random
from dataclasses import replace

from compend.api import Summarizer
from compend.document import Record
from compend.models import Model
from compend.training.gain import Example, fit_weights
from experiments.corpora import Corpora

# For each model: a corpus, how many records to take from it, and its share of the columns.
_MIXES = {
    "gain": [
        ("multiling2011.train", 150, 2.0),
        ("gum.train", 84, 1.0),
        ("wikinews-en.train", 293, 0.2),
        ("scisummnet.train", 100, 0.3),
        ("kyoto-wiki-en.train", 200, 0.1),
        ("squality.train", 50, 0.3),
    ],
    "gain-reports": [
        ("elife.train", 250, 1.0),
        ("scisumm-sections.train", 250, 1.0),
        ("peps.train", 128, 1.0),
        # For several documents at once, and for other lengths of summary.
        ("multiling2011.train", 75, 0.3),
        ("gum.train", 84, 0.2),
    ],
    "gain-ja": [
        ("kyoto-wiki-ja.train", 998, 3.0),
        ("wikinews-ja.train", 1000, 0.6),
        # The only open clusters are English, and what they teach carries over.
        ("multiling2011.train", 150, 0.8),
    ],
    "gain-reviews": [
        ("space.dev", 60, 1.0),
        ("fewsum_amazon.train", 28, 0.5),
        ("fewsum_yelp.train", 30, 0.5),
        ("opinosis.train", 51, 0.3),
    ],
}
_STEPS = 2500  # more fit the open corpora better, and other kinds of text worse
# The best of three on DUC's development sets. They were 0.3 apart in mean ROUGE-1.
_SEEDS = {"gain": 1}


def fit(corpora: Corpora) -> dict[str, Model]:
    summarizer = Summarizer(kind="documents")
    models = {}
    for name, mix in _MIXES.items():
        examples = [
            Example(summarizer.prepare(record), record.references, share / count)
            for corpus, count, share in mix
            for record in _take(corpora.records(corpus), count)
        ]
        models[name] = fit_weights(examples, _STEPS, seed=_SEEDS.get(name, 0)).to_model()
    return models


def _take(records: list[Record], count: int) -> list[Record]:
    """A sample; or, of too few clusters, variants with fewer documents and shorter references."""
    chance = random.Random(0)
    records = [record for record in records if record.references]
    if count <= len(records) or len(records[0].documents) == 1:
        return chance.sample(records, min(count, len(records)))
    variants = []
    for index in range(count):
        record = records[index % len(records)]
        size = max(1, round(len(record.documents) * chance.choice([0.3, 0.5, 0.7, 1, 1])))
        words = chance.choice([60, 100, 150, 250, 250])
        references = [" ".join(text.split()[:words]) for text in record.references]
        documents = chance.sample(record.documents, size)
        variants.append(replace(record, documents=documents, references=references))
    return variants
