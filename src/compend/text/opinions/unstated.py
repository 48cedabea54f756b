"""Opinions that hold no opinion word, such as "It won't open". Only the model finds them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from compend.options import File
from compend.text import parsers
from compend.text.opinions.facets import FACETS, IS_SERIOUS, LIKELY, NUMBERS, Role
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.parses import WHOLE
from compend.text.opinions.reading import DENIED_PRAISE, FAULT, Clauses
from compend.text.opinions.stated import Opinion

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_PRAISES, _COMPLAINS = 0.6, 0.5  # chances
_HINTED, _GRAVE = -1.5, 2.0  # log odds of a facet
_OF_THE_WHOLE = [NUMBERS[label] for label in ("overall", "working", "durability")]
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "obj", "pobj", "attr", "ROOT")


def find_unstated(
    clauses: Clauses, stated: Mapping[int, Sequence[Opinion]], parser: File
) -> Iterator[tuple[int, Opinion]]:
    """By clause, where a sentence has as yet no opinion that leans that way."""
    lexicon, chances, sentences = clauses.lexicon, clauses.chances, clauses.sentence.tolist()
    said = {(sentences[clause], each.polarity) for clause in stated for each in stated[clause]}
    found: dict[int, int] = {}
    # The model hears a complaint in many a plain account of what a thing does not do.
    has_feeling = clauses.lexicon_counts[:, [FAULT, DENIED_PRAISE]].any(axis=1)
    has_feeling |= clauses.facets[:, _OF_THE_WHOLE].max(axis=1) > _HINTED
    has_feeling |= clauses.facets[:, IS_SERIOUS].max(axis=1) > _GRAVE
    least = np.where(has_feeling, _COMPLAINS, lexicon.rules.sure_complaint)
    polarities = (chances[:, 2] > _PRAISES).astype(int) - (chances[:, 0] > least)
    for clause, polarity in enumerate(polarities.tolist()):
        is_new = polarity and clause not in stated and (sentences[clause], polarity) not in said
        if is_new and not lexicon.has_own_word(clauses.texts[clause]):
            found[clause] = polarity
            said.add((sentences[clause], polarity))
    texts = [clauses.texts[clause] for clause in found]
    docs = parsers.parse(texts, lexicon.lang, parser, lemmas=False)
    for (clause, polarity), text, doc in zip(found.items(), texts, docs, strict=True):
        aspect, odds = _spoken_of(doc, lexicon), clauses.facets[clause]
        named = lexicon.topic_of(lexicon.rules.noun_key(aspect[-1].text)) if aspect else WHOLE
        facet = FACETS[odds.argmax()]
        is_implied = bool(odds.max() > LIKELY) and facet.role > Role.EMPTY and not named
        topic = facet.name_in(lexicon.lang) if is_implied else named
        opens = int(clauses.start[clause])
        start = opens + (aspect.start_char if aspect else 0)
        said_in = text.rstrip(" ,;、.。"), topic, is_implied, opens
        yield clause, Opinion(aspect.text, polarity, start, start + len(aspect.text), *said_in)


def _spoken_of(doc: "Doc", lexicon: Lexicon) -> "Span":
    """The first noun that could be an aspect, with the nouns that qualify it."""
    for token in doc:
        name = lexicon.rules.noun_key(token.text)
        is_noun = token.tag_.startswith(("NN", "名詞")) and token.text[0].isalpha()
        is_part = name not in lexicon.not_aspects and lexicon.topic_of(name) != WHOLE
        is_part &= name not in lexicon.entries
        if is_noun and is_part and token.dep_ in _ARGUMENTS:
            first = min(
                (each.i for each in token.lefts if each.dep_ == "compound"), default=token.i
            )
            return doc[first : token.i + 1]
    return doc[:0]
