"""What negation, wishes and conditions do to an English opinion word."""

import re
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.aspects import children
from compend.text.languages.en.opinions.spelling import english_word
from compend.text.languages.rules import word_set
from compend.text.opinions.parses import after, before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NEGATORS = word_set(
    "not no never hardly barely scarcely rarely seldom neither nor none nothing nobody without "
    "zero less least"
)
_NEGATING_PHRASE = re.compile(
    r"\b(?:far from|anything but|less than|nowhere near|by no means|no longer|lack of|free of"
    r"|not|never|hardly|no)(?: (?:a|an|the|all|at all|very|so|too|that|as|really|exactly|quite"
    r"|particularly|overly|especially|terribly|being|most))* $"
)
_NOT_NEGATION = re.compile(
    r"(?:not (?:only|just|to mention)|no (?:doubt|wonder|matter)|nothing (?:but|short|less))\b"
)
# A negation that heightens: "could not be better", "can't recommend it enough".
_HEIGHTENED = re.compile(r"\b(?:(?:can|could) not|never)\b")
# "I don't think it is clean" denies that it is clean.
_PASS_NEGATION_ON = word_set(
    "think thought believe say call find found consider feel felt seem seems seemed look looks "
    "looked appear be been get make makes made describe have had"
)
_WISHES = word_set("wish wished expected expecting hoped hoping")
_ENDED = re.compile(
    r"(?:up )?until (?:now|recently|today|they|it|you)\b"
    r"|(?:up )?(?:until|before) .*\b(?:update|upgrade)"
)
_FEELINGS = {"love": 1, "loved": 1, "like": 1, "liked": 1, "hate": -1, "hated": -1}
_SEEKING = word_set(
    "want wants wanted need needed looking searching seeking expect hope hopefully supposed"
)
_COMPLEMENTS = word_set("acomp attr oprd advmod dobj amod compound npadvmod nmod prep")


def is_excessive(word: "Token") -> bool:
    """ "Too sweet" is a complaint whatever "sweet" is, but "not too good" is only "not good"."""
    follows_too = before(word).text.lower() in ("too", "overly")
    return follows_too and _NEGATORS.isdisjoint(_words(before(word, 4)).split())


def is_missed(have: "Token") -> bool:
    """Whether a thing lacks something: "It does not have a timer", "I wish it had a timer"."""
    if not children(have, "dobj") or _attached([have], "nsubj") & {"i", "we", "you", "he", "she"}:
        return False
    return bool(children(have, "neg")) or have.head.lower_ == "wish"


def in_context(expression: "Span", polarity: int) -> int | None:
    """The polarity as the sentence means it, or None if the sentence does not assert it."""
    word = expression.root
    chain = _governors(word)
    if _is_supposed(chain, word):
        return None
    if _is_denied(expression, chain):
        if polarity < 0 and _is_warning(word):
            return -1
        # "Not okay" is a complaint, though "okay" is neutral.
        return polarity if _is_heightened(expression) else -polarity or -1
    if _is_wished_for(word, chain):
        return -1 if polarity > 0 else None
    if polarity > 0 and _is_bygone(chain):
        return -1
    return _felt_towards(chain[-1]) or polarity


def _is_bygone(chain: list["Token"]) -> bool:
    """ "It used to be good", "It was good until the update"."""
    top = chain[-1]
    if top.dep_ == "xcomp" and top.head.lower_ == "used" and top.head.i + 2 >= top.i:
        return True
    is_past = top.tag_ == "VBD" or not _attached(chain, "aux").isdisjoint({"was", "were", "had"})
    endings = (_words(top.doc[each.left_edge.i : each.right_edge.i + 1]) for each in top.rights)
    return is_past and any(map(_ENDED.match, endings))


def _felt_towards(verb: "Token") -> int:
    """In "I love that it is so small", the feeling decides what smallness is."""
    if verb.dep_ != "ccomp" or verb.i < verb.head.i or children(verb.head, "neg"):
        return 0
    is_fact = bool(_attached([verb], "mark") & {"that"}) or verb.head.nbor().lower_ == "how"
    return _FEELINGS.get(verb.head.lower_, 0) * is_fact


def _governors(word: "Token") -> list["Token"]:
    """The word, and those above it whose negation would reach it."""
    chain = [word]
    while (token := chain[-1]).dep_ != "ROOT":
        head = token.head
        if token.dep_ == "conj":
            # "Not clean or quiet" denies both, "not cheap but good" only the first.
            joiners = {each.lower_ for each in children(head, "cc") if each.i < token.i}
            if children(token, "nsubj", "nsubjpass") or not joiners & {"or", "nor"}:
                break
        elif token.dep_ in ("xcomp", "ccomp"):
            if head.lower_ not in _PASS_NEGATION_ON or token.i < head.i:
                break
            if head.lower_ == "believe" and _HEIGHTENED.search(_words(head.doc[: head.i])):
                break  # "I can't believe how good it is."
        elif token.dep_ == "pobj":
            if head.lower_ not in ("of", "without", "as", "to"):
                break
        elif token.dep_ not in _COMPLEMENTS:
            break
        elif token.dep_ == "dobj" and token != word and _is_definite(token):
            break  # "We did not use the lovely pool" leaves it lovely.
        chain.append(head)
    return chain


def _is_definite(noun: "Token") -> bool:
    return not _attached([noun], "poss", "det") <= {"a", "an", "any", "no"}


def _is_denied(expression: "Span", chain: list["Token"]) -> bool:
    doc, word = expression.doc, expression.root
    negators = [token for token in chain[1:] if token.lower_ in ("without", "nothing")]
    for child in (child for token in chain for child in token.children):
        if english_word(child.text) in _NEGATORS and child.dep_ not in ("intj", "conj", "pobj"):
            if child.i < word.i or child.dep_ == "neg":
                negators.append(child)
        elif child.dep_ in ("nsubj", "nsubjpass"):  # "Neither room was clean."
            negators += [each for each in child.lefts if each.lower_ in ("no", "neither", "not")]
    if _NEGATING_PHRASE.search(_words(before(expression[0], 5))):
        return True
    return any(
        negator not in expression
        and not _NOT_NEGATION.match(_words(doc[negator.i : negator.i + 3]))
        and _words(before(negator)) + negator.lower_ != "at least"
        and not (negator.i > word.i and word.tag_.startswith("JJ"))
        and "but" not in _words(doc[negator.i : word.i]).split()
        for negator in negators
    )


def _is_warning(word: "Token") -> bool:
    """ "Do not waste your money" denies no waste. It warns of one."""
    has_subject = bool(children(word, "nsubj"))
    return word.tag_ == "VB" and not has_subject and _attached([word], "aux") == {"do"}


def _is_heightened(expression: "Span") -> bool:
    earlier = _words(before(expression[0], 8))
    if not _HEIGHTENED.search(earlier):
        return False
    if _is_comparative(expression.root):
        return True
    if "never" in earlier.split():
        return bool(re.search(r"\b(?:such|so|this|better) (?:an? )?$", earlier))
    return any(each.lower_ in ("enough", "more", "higher") for each in after(expression[-1], 6))


def _is_comparative(word: "Token") -> bool:
    return word.tag_ in ("JJR", "RBR") or "more" in _words(before(word, 3)).split()


def _is_wished_for(word: "Token", chain: list["Token"]) -> bool:
    """ "It could be cleaner", "I wish it were sturdy", "A fridge would have been nice"."""
    top = chain[-1]
    follows_head = top.dep_ in ("ccomp", "xcomp") and top.head.i < top.i
    if top.lower_ in _WISHES or (follows_head and top.head.lower_ in _WISHES):
        return True
    if word.tag_.startswith("VB") and word.dep_ != "acomp":
        return False
    helpers = _attached(chain, "aux")
    if helpers & {"could", "should"}:
        return _is_comparative(word) or "have" in helpers
    return "would" in helpers and (
        "have" in helpers or word.lower_ in ("nice", "better", "helpful")
    )


def _is_supposed(chain: list["Token"], word: "Token") -> bool:
    """In a condition, a question or a wish list, nothing is asserted."""
    top = chain[-1]
    if _attached(chain, "mark") & {"if", "unless", "whether"}:
        return top.head.lower_ not in ("nice", "better")
    is_asked = word.doc[-1].text == "?" and word.doc[0].tag_.startswith(("VB", "MD"))
    if is_asked and top.dep_ == "ROOT":
        return True
    above = [*chain[1:], top.head, top.head.head] if top.dep_ in ("pobj", "xcomp") else chain[1:]
    return any(
        token.lower_ in _SEEKING and token.dep_ != "amod" and token.i < word.i for token in above
    )


def _attached(heads: list["Token"], *labels: str) -> set[str]:
    """The words that depend on any of some others in one of these ways."""
    return {english_word(each.text) for head in heads for each in children(head, *labels)}


def _words(span: "Span") -> str:
    """In the lexicon's spelling, with a space after each."""
    return "".join(english_word(token.text) + " " for token in span)
