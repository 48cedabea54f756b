"""English opinions: each opinion word, with the aspects it describes and its sign there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.aspects import Aspects, is_noun
from compend.text.languages.en.opinions.polarity import in_context, is_excessive, is_missed
from compend.text.languages.en.opinions.spelling import english_word, noun_key, singular
from compend.text.opinions.lexicon import Entry, Lexicon
from compend.text.opinions.opinion import WHOLE, Opinion

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_HAVING = ("have", "has", "had")
# Words that can make an opinion of one that is not in the lexicon: "too salty", "no longer works".
_WORKING = frozenset("work works worked working fit fits last lasted function charge".split())
_CUES = frozenset({"too", "overly", "enough", "try", "wish", *_WORKING})

# "Sound quality" is an opinion of the sound.
_ATTRIBUTES = frozenset(
    "quality life size level area selection option system feature experience section".split()
)
_VAGUE = frozenset(
    "product item purchase buy experience one pick "
    "device machine gadget laptop computer notebook".split()
)
_ONLY_AS_NOUNS = frozenset("plus treat steal dream blast breeze beauty ease issue".split())
_ONLY_AS_PREDICATES = frozenset("pretty super top kind right special".split())


def has_cue(words: Sequence[str]) -> bool:
    return not _CUES.isdisjoint(words) or ("not", "have") in pairwise(words)


def opinions_in(doc: "Doc", lexicon: Lexicon) -> list[Opinion]:
    expressions = list(_expressions(doc, lexicon))
    aspects = Aspects(lexicon, [span for span, entry in expressions if entry.polarity is not None])
    named: list[Opinion] = []
    unnamed: list[Opinion] = []
    faults = {span.root.i for span, entry in expressions if entry.polarity == -1}
    for span, entry in expressions:
        # To die fast or to break easily is no virtue.
        if span.root.dep_ in ("advmod", "acomp") and span.root.head.i in faults:
            continue
        for target in aspects.of(span):
            aspect = aspects.phrase(target)
            topic = _topic(aspect, lexicon)
            if span.root.lower_ in _HAVING and _is_better_absent(target, lexicon):
                continue
            polarity = entry.polarity_for(singular(target.lower_), topic)
            if polarity is None:
                continue
            polarity = in_context(span, target, polarity)
            if polarity is not None:
                implied = WHOLE if topic else lexicon.implied_topic(span.text)
                place = aspect.start_char, aspect.end_char
                opinion = Opinion(
                    aspect.text, polarity, *place, span.text, topic or implied, bool(implied)
                )
                is_vague = _is_pronoun(target) or singular(target.lower_) in _VAGUE
                (unnamed if is_vague else named).append(opinion)
    return named or unnamed


def _expressions(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple["Span", Entry]]:
    tokens = [token for token in doc if token.text != "-" and not token.is_space]
    taken: set[int] = set()
    words = [english_word(token.text) for token in tokens]
    for start, end, entry in lexicon.find(words):
        span = doc[tokens[start].i : tokens[end - 1].i + 1]
        if len(span) > 1 or _is_used_as_opinion(span[0], entry):
            yield span, Entry(-1) if is_excessive(span[0]) else entry
            taken.update(range(span.start, span.end))
    if not has_cue(words):
        return
    for token in tokens:
        if token.i not in taken and (polarity := _unlisted_polarity(token)):
            yield doc[token.i : token.i + 1], Entry(polarity)


def _unlisted_polarity(token: "Token") -> int:
    """Of a word that only its grammar makes an opinion. Negation is applied later."""
    if token.tag_ in ("JJ", "RB", "VBN"):
        if is_excessive(token):
            return -1
        return int(token.tag_ == "JJ" and any(c.lower_ == "enough" for c in token.rights))
    if token.lower_ == "try":
        subjects = [child for child in token.children if child.dep_ == "nsubj"]
        return int(token.dep_ == "ROOT" and not subjects)
    if token.lower_ in _HAVING:
        return int(is_missed(token))
    if token.lower_ not in _WORKING:
        return 0
    is_bare = not any(child.dep_ in ("dobj", "acomp") for child in token.children)
    is_denied = any(child.dep_ == "neg" for child in token.children)
    is_graded = any(child.dep_ == "advmod" for child in token.rights)
    return int(is_bare and is_denied and not is_graded)


def _is_used_as_opinion(token: "Token", entry: Entry) -> bool:
    word, tag = token.lower_, token.tag_
    if entry.is_verb:
        before = [each.lower_ for each in token.doc[: token.i] if each.tag_ != "RB"]
        has_subject = before[-1:] in (["i"], ["we"])  # the tagger often takes "like" for "as"
        return tag.startswith("VB") or has_subject or (token.i == 0 and word != "like")
    if word in ("special", "top", "fun", "filling") and is_noun(token) and token.dep_ != "attr":
        return False
    if word in _ONLY_AS_NOUNS:
        return is_noun(token) and token.dep_ not in ("compound", "cc")
    if word == "super" and token.dep_ in ("amod", "compound", "nmod"):
        return not _grades_next(token)
    if word in _ONLY_AS_PREDICATES:
        return tag == "JJ" and token.dep_ in ("acomp", "conj", "amod") and not _grades_next(token)
    if entry.polarity == 0 and token.dep_ in ("amod", "intj"):  # "the average user", "OK, so"
        return False
    if word == "well":
        return tag != "UH" and token.dep_ != "intj" and token.i > 0
    if tag == "RB" and token.dep_ == "advmod" and token.head.tag_ in ("JJ", "RB"):
        # "Amazingly bad": the adverb only says how much.
        return word.startswith(("reasonabl", "poorl", "nicel", "beautifull"))
    if tag == "VB" and word in ("clean", "clear", "warm", "cool", "dry", "secure", "slow"):
        return token.dep_ not in ("xcomp", "advcl", "ROOT", "relcl")
    # A capital inside a sentence marks a name: "the Grand Central Hotel".
    return not (
        token.is_title and token.i > 0 and token.dep_ == "compound" and token.nbor().is_title
    )


def _is_better_absent(noun: "Token", lexicon: Lexicon) -> bool:
    """Nobody misses a smell."""
    name = singular(noun.lower_)
    return (
        lexicon.entries.get("no", Entry()).polarity_for(name, lexicon.topics.get(name, name)) == 1
    )


def _grades_next(token: "Token") -> bool:
    return token.i + 1 < len(token.doc) and token.nbor().tag_ in ("JJ", "RB")


def _is_pronoun(token: "Token") -> bool:
    return token.tag_ in ("PRP", "DT")


def _topic(aspect: "Span", lexicon: Lexicon) -> str:
    if _is_pronoun(aspect[-1]):
        return WHOLE
    words = noun_key(aspect.text).split() or [aspect.text]
    for _ in range(2):
        for name in (" ".join(words[-2:]), words[-1]):
            if name in lexicon.topics and (len(words) == 1 or name not in _ATTRIBUTES):
                return lexicon.topics[name]
        if len(words) == 1 or words[-1] not in _ATTRIBUTES:
            break
        words = [*words[:-2], singular(words[-2])]
    return words[-1]
