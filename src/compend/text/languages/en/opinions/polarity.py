"""What negation, wishes and conditions do to an English opinion word."""

import re
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.aspects import children
from compend.text.languages.en.opinions.spelling import english_word

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NEGATORS = frozenset(
    "not no never hardly barely scarcely rarely seldom neither nor none nothing nobody without "
    "zero less least".split()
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
_PASS_NEGATION_ON = frozenset(
    "think thought believe say call find found consider feel felt seem seems seemed look looks "
    "looked appear be been get make makes made describe have had".split()
)
_WISHES = frozenset("wish wished expected expecting hoped hoping".split())
_SEEKING = frozenset(
    "want wants wanted need needed looking searching seeking expect hope hopefully supposed".split()
)
_COMPARATIVES = ("JJR", "RBR")
_COMPLEMENTS = (
    *("acomp", "attr", "oprd", "advmod", "dobj", "amod", "compound", "npadvmod", "nmod", "prep"),
)


def is_excessive(word: "Token") -> bool:
    """ "Too sweet" is a complaint whatever "sweet" is, but "not too good" is only "not good"."""
    before = [english_word(each.text) for each in word.doc[max(0, word.i - 4) : word.i]]
    follows_too = before[-1:] in (["too"], ["overly"]) and word.lower_ not in ("much", "many")
    return follows_too and _NEGATORS.isdisjoint(before)


def is_missed(have: "Token") -> bool:
    """Whether a thing lacks something: "It does not have a timer", "I wish it had a timer"."""
    subjects = {each.lower_ for each in children(have, "nsubj")}
    if not children(have, "dobj") or not subjects.isdisjoint(("i", "we", "you", "he", "she")):
        return False
    return bool(children(have, "neg")) or (have.dep_ == "ccomp" and have.head.lower_ == "wish")


def in_context(expression: "Span", aspect: "Token", polarity: int) -> int | None:
    """The polarity as the sentence means it, or None if the sentence does not assert it."""
    word = expression.root
    chain = _governors(word)
    if _is_supposed(chain, word):
        return None
    is_denied = _is_denied(expression, chain, aspect)
    if is_denied and _is_heightened(expression, chain):
        return polarity
    if not is_denied and _is_wished_for(word, chain):
        return -1 if polarity > 0 else None
    if is_denied:
        return -polarity if polarity else -1
    return polarity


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
            before = _words(head.doc[: head.i]) if head.lower_ == "believe" else ""
            is_amazement = _HEIGHTENED.search(before)  # "I can't believe how good it is."
            if head.lower_ not in _PASS_NEGATION_ON or token.i < head.i or is_amazement:
                break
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
    determiners = children(noun, "poss", "det")
    return any(each.lower_ not in ("a", "an", "any", "no") for each in determiners)


def _is_denied(expression: "Span", chain: list["Token"], aspect: "Token") -> bool:
    doc, word = expression.doc, expression.root
    negators = {token.i for token in chain[1:] if token.lower_ in ("without", "nothing")}
    for token in chain:
        for child in token.children:
            if english_word(child.text) in _NEGATORS and child.dep_ not in ("intj", "conj", "pobj"):
                is_about_another = child.dep_ == "cc" and child.i > word.i
                if not is_about_another and (child.i < word.i or child.dep_ == "neg"):
                    negators.add(child.i)
            elif child.dep_ in ("nsubj", "nsubjpass"):  # "Neither room was clean."
                negators.update(
                    each.i for each in child.lefts if each.lower_ in ("no", "neither", "not")
                )
    negators = {
        index
        for index in negators
        if not expression.start <= index < expression.end
        and not _NOT_NEGATION.match(_words(doc[index : index + 3]))
        and _words(doc[max(0, index - 1) : index + 1]) != "at least "
        and not (index > word.i and word.tag_.startswith("JJ"))
        and not any(each.lower_ == "but" for each in doc[index : word.i])
    }
    before = _words(doc[max(0, expression.start - 5) : expression.start])
    return bool(negators or _NEGATING_PHRASE.search(before))


def _is_heightened(expression: "Span", chain: list["Token"]) -> bool:
    doc, word = expression.doc, expression.root
    before = _words(doc[max(0, expression.start - 8) : expression.start])
    if not _HEIGHTENED.search(before):
        return False
    after = {each.lower_ for each in doc[expression.end : expression.end + 6]}
    if "never" in before.split() and re.search(r"\b(?:such|so|this|better) (?:an? )?$", before):
        return True
    return _is_comparative(word) or (
        "never" not in before.split() and bool(after & {"enough", "more", "higher"})
    )


def _is_comparative(word: "Token") -> bool:
    before = word.doc[max(0, word.i - 3) : word.i]
    return word.tag_ in _COMPARATIVES or any(each.lower_ == "more" for each in before)


def _is_wished_for(word: "Token", chain: list["Token"]) -> bool:
    """ "It could be cleaner", "I wish it were sturdy", "A fridge would have been nice"."""
    top = chain[-1]
    if top.dep_ in ("ccomp", "xcomp") and top.head.lower_ in _WISHES and top.head.i < top.i:
        return True
    if top.lower_ in _WISHES:
        return True
    helpers = [english_word(each.text) for token in chain for each in children(token, "aux")]
    if word.tag_.startswith("VB") and word.dep_ != "acomp":
        return False
    if "could" in helpers or "should" in helpers:
        return _is_comparative(word) or "have" in helpers
    return "would" in helpers and (
        "have" in helpers or word.lower_ in ("nice", "better", "helpful")
    )


def _is_supposed(chain: list["Token"], word: "Token") -> bool:
    """In a condition, a question or a wish list, nothing is asserted."""
    top = chain[-1]
    marks = {each.lower_ for token in chain for each in children(token, "mark")}
    if marks & {"if", "unless", "whether"}:
        return top.head.lower_ not in ("nice", "better")
    is_asked = word.doc[-1].text == "?" and word.doc[0].tag_.startswith(("VB", "MD"))
    if is_asked and top.dep_ == "ROOT":
        return True
    above = [*chain[1:], top.head, top.head.head] if top.dep_ in ("pobj", "xcomp") else chain[1:]
    return any(
        token.lower_ in _SEEKING and token.dep_ != "amod" and token.i < word.i for token in above
    )


def _words(span: "Span") -> str:
    return "".join(english_word(token.text) + " " for token in span)
