"""English word vectors, distilled from all-MiniLM-L6-v2 (Reimers and Gurevych, 2019).

Each common word is encoded alone, and the forms of a stem are averaged. No corpus is used.
"""

from collections import defaultdict

import numpy as np
import wordfreq

from compend.annotate.relevance.meanings import vectors_model
from compend.arrays import Matrix
from compend.models import Model
from compend.text.encoders import load_encoder, unit_vectors
from compend.text.languages import language
from experiments.corpora import Corpora

_ENCODER = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers' model, as ONNX
_WORDS = 70_000
_TERMS, _DIMENSIONS = 36_000, 256  # as many as fit in 5 MB
_COMMON = 15_000  # terms, from which the axes are found
_DROPPED = 3  # axes; the first tell more of a word's rarity and spelling than of its meaning
# Forms that the stemmer leaves apart. The list is model-written.
_IRREGULAR = """
    go/went/gone eat/ate/eaten become/became begin/began/begun buy/bought break/broke/broken
    bring/brought build/built come/came catch/caught choose/chose/chosen draw/drew/drawn
    drive/drove/driven fall/fell/fallen feel/felt flee/fled fly/flew/flown fight/fought
    find/found give/gave/given get/got/gotten grow/grew/grown hold/held keep/kept
    know/knew/known lay/laid lead/led leave/left lose/lost make/made mean/meant meet/met
    pay/paid run/ran rise/risen sink/sank/sunk sit/sat see/saw/seen send/sent shake/shook/shaken
    shoot/shot sell/sold seek/sought spend/spent speak/spoke/spoken steal/stole/stolen
    stand/stood strike/struck sweep/swept teach/taught throw/threw/thrown tell/told
    take/took/taken tear/tore/torn withdraw/withdrew/withdrawn wake/woke/woken win/won
    wear/wore/worn write/wrote/written sing/sang/sung think/thought hear/heard hide/hid/hidden
    ride/rode/ridden sleep/slept swim/swam drink/drank forget/forgot/forgotten
    freeze/froze/frozen hang/hung feed/fed dig/dug blow/blew/blown lend/lent weep/wept
    understand/understood forbid/forbade/forbidden child/children man/men woman/women foot/feet
    tooth/teeth mouse/mice wife/wives knife/knives wolf/wolves thief/thieves
"""


def fit(corpora: Corpora) -> dict[str, Model]:
    listed = wordfreq.iter_wordlist("en", "large")
    words = [word for word in listed if word.isascii() and word.isalpha()][:_WORDS]
    return {"vectors-en": _distil(words, unit_vectors(load_encoder(_ENCODER), words))}


def _distil(words: list[str], encoded: Matrix) -> Model:
    """The words come commonest first."""
    stems = list(map(_stem, words))
    families = (list(map(_stem, each.split("/"))) for each in _IRREGULAR.split())
    heads = {stem: family[0] for family in families for stem in family}
    forms = defaultdict(list)
    for rank, stem in enumerate(stems):
        forms[heads.get(stem, stem)].append(rank)
    terms = list(dict.fromkeys(stems))[:_TERMS]
    ranks = (forms[heads.get(term, term)] for term in terms)
    uses = 1 / (np.arange(len(words)) + 100)  # by Zipf's law
    vectors = np.array([np.average(encoded[each], 0, uses[each]) for each in ranks])
    vectors -= vectors[:_COMMON].mean(axis=0)
    _, spreads, axes = np.linalg.svd(vectors[:_COMMON], full_matrices=False)
    kept = slice(_DROPPED, _DROPPED + _DIMENSIONS)
    return vectors_model(terms, vectors @ axes[kept].T / np.sqrt(spreads[kept]), "en")


def _stem(word: str) -> str:
    return language("en").describe(word).term
