"""The coherence models: English, Japanese, and one that knows no words for other languages."""

from compend.models import Model
from compend.training import coherence_fitting
from compend.training.coherence import sentences_of
from compend.training.coherence_fitting import LONGEST, SHORTEST, Text
from experiments.corpora import Corpora

_ENGLISH_PROSE = ("wikinews-en.train", "gum.train")
_REVIEWS_WITHOUT_WORDS = 1000  # few enough that prose counts too


def fit(corpora: Corpora) -> dict[str, Model]:
    reviews = _texts(corpora, "clothing.train")
    # A summary resembles the opening of an article more than the rest.
    prose = [text[:LONGEST] for name in _ENGLISH_PROSE for text in _texts(corpora, name)]
    mixed = reviews[:_REVIEWS_WITHOUT_WORDS] + prose
    japanese = _texts(corpora, "quasi_ja.train")
    return {
        "coherence-en": coherence_fitting.fit(reviews + prose, "en").to_model("en"),
        "coherence-ja": coherence_fitting.fit(japanese, "ja").to_model("ja"),
        "coherence-any": coherence_fitting.fit(mixed, "en", word_free=True).to_model(None),
    }


def _texts(corpora: Corpora, name: str) -> list[Text]:
    texts = (
        sentences_of(document, record.lang)
        for record in corpora.records(name)
        for document in record.documents
    )
    return [text for text in texts if len(text) >= SHORTEST]
