"""The clauses that the models of polarity and facets are fitted to."""

import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from compend.text.opinions.facets import NUMBERS
from compend.text.opinions.lexicon import Lexicon
from compend.text.sentences import split_sentences
from experiments.corpora import Corpora

_SIGNS = {"-": -1, "0": 0, "+": 1}
_JOINERS = {"en": (" and ", ", ", " so ", " because "), "ja": ("し", "、", "ので")}
# A pattern that finds nouns, and sentences that praise one and that fault it.
_FRAMES = {
    "en": (
        r"\b[Tt]he ([a-z]+) (?:is|are|was|were)\b",
        ("I love the {}.", "The {} is good."),
        ("I hate the {}.", "The {} is poor."),
    ),
    "ja": ("([一-龥ァ-ヶー]{2,})[がは]", ("{}が良いです。",), ("{}が悪いです。",)),
}
_COMMON_NOUN = 2  # uses
_STOPS = ".!。！"
_JOINED = 1.5  # pairs that are tried, for each written sentence
# Against a written sentence's 1:
_JOINED_WEIGHT, _LISTED_WEIGHT, _RATED_WEIGHT, _LEXICON_WEIGHT = 0.1, 0.15, 0.1, 0.5


class Example(NamedTuple):
    text: str
    signs: tuple[int, ...]  # any one of these is right
    weight: float = 1.0
    facets: tuple[int, ...] | None = None  # None where they are not known


def examples_in(corpora: Corpora, lexicon: Lexicon) -> list[Example]:
    sentences = list(written(lexicon.lang))
    found = _english(corpora) if lexicon.lang == "en" else _japanese(corpora)
    made = [*_joined(sentences, lexicon.lang), *_even_handed(sentences, lexicon.lang)]
    return [*sentences, *made, *_of_lexicon(lexicon), *found]


def written(lang: str) -> Iterator[Example]:
    """Each line takes the sign and the facets of the "## - crashes + login" above it."""
    for path in sorted(Path(__file__).with_name("written").glob(f"{lang}-*.txt")):
        for group in path.read_text("utf-8").split("\n## ")[1:]:
            header, *lines = group.splitlines()
            labels = [each for each in header[2:].strip().split(" + ") if each != "other"]
            facets = tuple(NUMBERS[label] for label in labels)
            yield from (Example(line, (_SIGNS[header[0]],), 1.0, facets) for line in lines if line)


def _joined(sentences: list[Example], lang: str) -> Iterator[Example]:
    """Real clauses run on, and one point is no less made for what stands beside it."""
    chance = random.Random(0)
    vague = {NUMBERS["overall"], NUMBERS["empty"]}
    for first in chance.choices(sentences, k=int(_JOINED * len(sentences))):
        second = chance.choice(sentences)
        if first.signs[0] * second.signs[0] < 0:
            continue
        polar = [each for each in (first, second) if each.signs[0]]
        facets = {facet for each in polar for facet in each.facets or ()}
        if not all(each.facets and vague.issuperset(each.facets) for each in polar):
            facets -= vague
        text = first.text.rstrip(_STOPS) + chance.choice(_JOINERS[lang]) + second.text
        yield Example(text, (polar or [first])[0].signs, _JOINED_WEIGHT, tuple(facets))


def _even_handed(sentences: list[Example], lang: str) -> Iterator[Example]:
    """Each common noun praised and faulted alike, or lids would be bad for being mostly leaky."""
    before_noun, praise, blame = _FRAMES[lang]
    nouns = Counter(noun for each in sentences for noun in re.findall(before_noun, each.text))
    for noun, count in nouns.items():
        if count >= _COMMON_NOUN:
            for sign, frames in ((1, praise), (-1, blame)):
                yield from (Example(each.format(noun), (sign,)) for each in frames)


def _of_lexicon(lexicon: Lexicon) -> Iterator[Example]:
    """Its phrases, and its words that turn on what they describe, which counting words misses."""
    joiner = "が" if lexicon.lang == "ja" else " is "
    for expression, entry in sorted(lexicon.entries.items()):  # or the hash seed would order them
        if entry.polarity and " " in expression:
            yield Example(expression, (entry.polarity,), _LEXICON_WEIGHT)
        for topic, polarity in entry.by_topic.items():
            yield Example(topic + joiner + expression, (polarity,), _LEXICON_WEIGHT)


def _english(corpora: Corpora) -> Iterator[Example]:
    with gzip.open(corpora.path("pros_cons.train"), "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            for each in record["sentences"]:
                yield Example(each["text"], (each["polarity"],), _LISTED_WEIGHT)
    reviews = [each for record in corpora.records("clothing.train") for each in record.documents]
    low = [each for each in reviews if each.rating and each.rating <= 2]
    high = [each for each in reviews if each.rating == 5][: len(low)]
    for sign, rated in ((-1, low), (1, high)):
        for review in rated:
            if review.title:
                yield Example(review.title, (sign,), _RATED_WEIGHT)
            # Stars say only which way a sentence is unlikely to lean.
            for span in split_sentences(review.text, "en"):
                yield Example(review.text[span.start : span.end], (sign, 0), _RATED_WEIGHT)


def _japanese(corpora: Corpora) -> Iterator[Example]:
    """They have no labels, and serve only as sentences that report nothing serious."""
    for record in corpora.records("quasi_ja.train"):
        for review in record.documents:
            yield from (Example(text, (-1, 0, 1), 0.3) for text in review.text.splitlines() if text)
