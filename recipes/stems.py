"""Snowball's stems of common English words, which spare stemming them. No corpus is used.

They are used only with the releases of PyStemmer and wordfreq that made them, so run this again
when either changes. No result depends on them.
"""

import numpy as np
import wordfreq

from compend.models import Model
from compend.text.forms import stemmer
from compend.text.frequencies import stem_sources
from experiments.corpora import Corpora


def fit(corpora: Corpora) -> dict[str, Model]:
    words = list(wordfreq.iter_wordlist("en", "small"))
    # A stem that is not the start of its word, as "citi" is not of "city", is left to the stemmer.
    pairs = zip(words, stemmer("en")(words), strict=True)
    sizes = np.array([len(stem) if word.startswith(stem) else 0 for word, stem in pairs], np.uint8)
    return {"stems-en": Model("stems", "en", stem_sources("en"), {"sizes": sizes})}
