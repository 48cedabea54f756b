"""English opinions: each opinion word, with the aspects it describes and its sign there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.aspects import HAVING, Aspects, children, is_noun
from compend.text.languages.en.opinions.polarity import in_context, is_excessive, is_missed
from compend.text.languages.en.opinions.spelling import english_word, noun_key, singular
from compend.text.languages.rules import word_set
from compend.text.opinions.lexicon import Entry, Lexicon
from compend.text.opinions.parses import WHOLE, Judgement, after

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# Words that can make an opinion of one that is not in the lexicon: "too salty", "no longer works".
_WORKING = word_set("work works worked working fit fits last lasted function charge")
_CUES = _WORKING | word_set("too overly enough try wish")

# "Sound quality" is an opinion of the sound.
_ATTRIBUTES = word_set(
    "quality life size level area selection option system feature experience section"
)
_VAGUE = word_set(
    "product item purchase buy experience one pick device machine gadget laptop computer notebook"
)
_ONLY_AS_NOUNS = word_set("plus treat steal dream blast breeze beauty ease issue")
_ONLY_AS_PREDICATES = word_set("pretty super top kind right special")


def has_cue(words: Sequence[str]) -> bool:
    return not _CUES.isdisjoint(words) or ("not", "have") in pairwise(words)


def judgements(doc: "Doc", lexicon: Lexicon) -> Iterator[Judgement]:
    expressions = list(_expressions(doc, lexicon))
    taken = {token.i for span, entry in expressions if entry.polarity is not None for token in span}
    aspects = Aspects(lexicon, taken)
    faults = {span.root for span, entry in expressions if entry.polarity == -1}
    for span, entry in expressions:
        # To die fast or to break easily is no virtue.
        if span.root.dep_ in ("advmod", "acomp") and span.root.head in faults:
            continue
        for target in aspects.of(span):
            aspect, name = aspects.phrase(target), singular(target.lower_)
            is_pronoun = target.tag_ in ("PRP", "DT")
            topic = WHOLE if is_pronoun else _topic(aspect, lexicon)
            if span.root.lower_ in HAVING and _is_better_absent(name, lexicon):
                continue
            listed = entry.polarity_for(name, topic)
            if listed is not None and (polarity := in_context(span, listed)) is not None:
                yield Judgement(aspect, span, polarity, topic, is_pronoun or name in _VAGUE)


def _expressions(doc: "Doc", lexicon: Lexicon) -> Iterator[tuple["Span", Entry]]:
    tokens = [token for token in doc if token.text != "-" and not token.is_space]
    taken: set[Token] = set()
    words = [english_word(token.text) for token in tokens]
    for start, end, entry in lexicon.find(words):
        span = doc[tokens[start].i : tokens[end - 1].i + 1]
        if len(span) > 1 or _is_used_as_opinion(span[0], entry):
            yield span, Entry(-1) if is_excessive(span[0]) else entry
            taken.update(span)
    if not has_cue(words):  # "We never had a noisy room" misses no room
        return
    for token in tokens:
        if token not in taken and (polarity := _unlisted_polarity(token)):
            yield doc[token.i : token.i + 1], Entry(polarity)


def _unlisted_polarity(token: "Token") -> int:
    """Of a word that only its grammar makes an opinion. Negation is applied later."""
    if token.tag_ in ("JJ", "RB", "VBN"):
        if is_excessive(token):
            return -1
        return int(token.tag_ == "JJ" and any(each.lower_ == "enough" for each in token.rights))
    if token.lower_ == "try":
        return int(token.dep_ == "ROOT" and not children(token, "nsubj"))
    if token.lower_ in HAVING:
        return int(is_missed(token))
    if token.lower_ not in _WORKING or children(token, "dobj", "acomp"):
        return 0
    is_graded = any(child.dep_ == "advmod" for child in token.rights)
    return 1 if children(token, "neg") and not is_graded else 0


def _is_used_as_opinion(token: "Token", entry: Entry) -> bool:
    word, tag = token.lower_, token.tag_
    if entry.is_verb:
        earlier = [each.lower_ for each in token.doc[: token.i] if each.tag_ != "RB"]
        has_subject = earlier[-1:] in (["i"], ["we"])  # the tagger often takes "like" for "as"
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


def _is_better_absent(name: str, lexicon: Lexicon) -> bool:
    """Nobody misses a smell."""
    return lexicon.entries["no"].polarity_for(name, lexicon.topic_of(name)) == 1


def _grades_next(token: "Token") -> bool:
    return any(each.tag_ in ("JJ", "RB") for each in after(token))


def _topic(aspect: "Span", lexicon: Lexicon) -> str:
    words = noun_key(aspect.text).split() or [aspect.text]
    for _ in range(2):
        for name in (" ".join(words[-2:]), words[-1]):
            if name in lexicon.topics and (len(words) == 1 or name not in _ATTRIBUTES):
                return lexicon.topics[name]
        if len(words) == 1 or words[-1] not in _ATTRIBUTES:
            break
        words = [*words[:-2], singular(words[-2])]
    return words[-1]
