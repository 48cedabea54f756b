"""What an English opinion word describes, read from the dependency tree."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.spelling import singular
from compend.text.languages.rules import word_set
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.parses import WHOLE, after, before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECTS = ("nsubj", "nsubjpass")
_MODIFIERS = word_set("amod compound nmod det")
_PERSONS = word_set("i we you he she me us everyone everybody anyone who u")
_THINGS = word_set("it they this these them those that")
_RELATIVES = word_set("which that who")
# "Pleased with", "problem with", "lack of", "rave about".
_TOWARDS = word_set("with by about at in of on")
_CONTAINERS = word_set(
    "selection variety choice array assortment range lot amount piece kind type bit one some "
    "all most none many both each number couple part rest ton plate bowl glass cup pair set"
)
# Verbs that name an aspect: "works well", "reasonably priced", "easy to clean".
ASPECT_VERBS = word_set(
    "work works worked working run runs ran perform performs performed fit fits fitted look looks "
    "looked looking priced located situated decorated furnished appointed designed made built "
    "constructed boots boot loads starts responds "
    "taste tastes tasted sounds functions"
)
HAVING = word_set("have has had")
_EASE = word_set(
    "easy easier easiest simple hard harder difficult tricky impossible quick intuitive fun "
    "comfortable pleasure joy ease"
)
_FEELINGS = word_set(
    "happy unhappy pleased impressed disappointed satisfied thrilled amazed delighted"
)
_LIGHT_VERBS = word_set("be have get do make go see say tell believe beat come take")
_NEARBY = 6  # tokens


def is_noun(token: "Token") -> bool:
    return token.tag_.startswith("NN")


def children(token: "Token", *labels: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in labels]


class Aspects:
    """The aspects of one sentence's expressions."""

    def __init__(self, lexicon: Lexicon, opinion_words: set[int]) -> None:
        """`opinion_words` are the indices of the tokens that give opinions."""
        self._lexicon, self._opinion_words = lexicon, opinion_words

    def of(self, expression: "Span") -> list["Token"]:
        """The head word of each aspect, or a pronoun that stands for the thing reviewed."""
        found = self._described_by(expression)
        if found is None:
            found = self._nearest(expression)
        heads = [head for each in found for head in self._resolve(each)]
        return heads + _price_paid(expression)

    def phrase(self, head: "Token") -> "Span":
        """A head word with the nouns that qualify it: "battery life"."""
        doc, start = head.doc, head.i
        while start and is_noun(head):
            word = doc[start - 1]
            if word.text == "-" and start > 1 and not word.whitespace_:
                word = doc[start - 2]
            # The parser takes the "sound" of "sound quality" for an adjective.
            elif (word.dep_ != "compound" and word.lower_ != "sound") or not (
                start <= word.head.i <= head.i
            ):
                break
            if word.i in self._opinion_words:
                break
            start = word.i
        return doc[start : head.i + 1]

    def _described_by(self, expression: "Span") -> list["Token"] | None:
        """None where the parse is of no help."""
        word, label = expression.root, before(expression[0], 2)
        if label[1:].text == ":" and self._is_aspect(label[0]) and not is_noun(word.head):
            return [label[0]]  # "Battery: poor"
        if word.lower_ in HAVING:
            return children(word, "dobj")
        if word.lower_ == "like" and not word.tag_.startswith("VB"):
            return children(word, "pobj", "dobj")
        if word.lower_ in _EASE and (task := self._task(word)):
            return task
        role = word
        while _shares_role(role):
            role = role.head
        head = role.head
        if role.dep_ == "pobj" and head.lower_ in ("of", "among") and head.head.dep_ == "attr":
            role, head = head.head, head.head.head  # "one of the best"
        if role.dep_ in _MODIFIERS and role.i < head.i:
            # In "The soup was good, great bread" the parser may hang both on the bread.
            if head.dep_ == "attr" and role.i == head.head.i + 1 and role.nbor().is_punct:
                return _subjects(head.head)
            if is_noun(head) or head.lower_ in ("one", "ones") or head.tag_ == "VBG":
                return self._modified(head)
            if head.dep_ in _MODIFIERS and is_noun(head.head):
                return self._modified(head.head)
        if role.dep_ == "advmod" and head.tag_.startswith(("VB", "JJ")):
            return self._manner(word, head)
        if word.tag_.startswith("VB") and role.dep_ != "acomp":
            return self._of_verb(word)
        if word.lower_ == "worth" and (prices := children(word, "npadvmod", "dobj")):
            return _subjects(head) + list(filter(is_noun, prices))
        if is_noun(word) and (named := self._of_noun(word, expression)):
            return named
        if own := children(role, *_SUBJECTS):
            return _felt_or_described(word, own)
        if role.dep_ == "pobj":
            head = head.head
        if role.dep_ in ("amod", "appos", "acl", "pobj", "prep") and is_noun(head):
            return [head]
        if role.dep_ == "oprd" and (objects := children(head, "dobj")):
            return objects
        if head.tag_.startswith("VB") and head != role:
            if role.dep_ == "acomp" and head.lower_ in ASPECT_VERBS:
                return self._manner(word, head)
            return _felt_or_described(word, _subjects(head))
        if role.dep_ == "conj" and head.dep_ == "attr":
            return _felt_or_described(word, _subjects(head.head))
        return _objects_of_prepositions(word) or None

    def _modified(self, noun: "Token") -> list["Token"]:
        while noun.dep_ == "compound" and is_noun(noun.head):
            noun = noun.head
        subjects = _subjects(noun.head) if noun.dep_ == "attr" else []
        if named := [each for each in self._among(subjects) if each.tag_ in ("NN", "NNS")]:
            return named  # "The colour was a good choice."
        if self._is_aspect(noun) or _contents(noun):
            return [noun]
        if noun.dep_ == "nsubj":  # "The best part is the view."
            return children(noun.head, "attr")
        return subjects

    def _manner(self, word: "Token", verb: "Token") -> list["Token"] | None:
        if verb.dep_ == "amod":  # "nicely decorated rooms"
            return [verb] if verb.lower_ == "priced" else self._modified(verb.head)
        if verb.dep_ == "acl":
            return [verb.head]
        subjects = _subjects(verb)
        things = self._among(subjects) + [
            each.head.head
            for each in subjects
            if each.head.dep_ == "relcl" and each.lower_ in _RELATIVES
        ]
        if verb.lower_ in ASPECT_VERBS:
            parts = [] if verb.lower_ in ("priced", "located") else self._parts(things)
            return parts or [verb]
        return things or children(verb, "dobj") or _felt_or_described(word, subjects)

    def _task(self, word: "Token") -> list["Token"]:
        """ "The lid is hard to open", "It is easy to use"."""
        for verb in children(word, "xcomp", "advcl") or children(word.head, "xcomp"):
            if verb.tag_ == "VB" and verb.i > word.i:
                named = self._among(children(verb, "dobj") + _subjects(word.head))[:1]
                return [*named, verb] if verb.lower_ in self._lexicon.topics else named or [verb]
        return []

    def _of_verb(self, verb: "Token") -> list["Token"] | None:
        subjects = _subjects(verb)
        if verb.dep_ in ("acl", "amod") and is_noun(verb.head):
            return [verb.head]
        if verb.lower_ in ASPECT_VERBS:  # "The remote does not work", "It does not work"
            return self._parts(self._among(subjects)) or [verb]
        if verb.lower_.startswith("lack") and (objects := children(verb, "dobj")):
            return self._among(subjects) or objects
        if children(verb, "nsubjpass", "auxpass"):
            return _felt_or_described(verb, subjects)
        is_feeling = verb.lower_.startswith(("lov", "lik", "enjoy", "hat", "recom", "appreciat"))
        things = [] if is_feeling else [each for each in subjects if each.lower_ not in _PERSONS]
        if things and verb.lower_ in self._lexicon.entries:
            return subjects
        if objects := children(verb, "dobj"):
            return objects
        for clause in children(verb, "ccomp"):  # "I like how the lid closes."
            if clause.i > verb.i:
                return children(clause, *_SUBJECTS)
        return (
            things
            or _objects_of_prepositions(verb)
            or ([verb.head] if verb.dep_ == "relcl" else [])
        )

    def _of_noun(self, noun: "Token", expression: "Span") -> list["Token"]:
        """ "Battery problems", "a problem with the lid", "The drawback is the price"."""
        parts = [each for each in children(noun, "compound") if each.i < expression.start]
        if noun.dep_ == "attr" and self._among(subjects := _subjects(noun.head)):
            return subjects
        found = parts[-1:] or _objects_of_prepositions(noun)
        if not found and noun.dep_ == "dobj":  # "had trouble with the lid"
            found = _objects_of_prepositions(noun.head, ("with",))
        if not found and noun.dep_ == "nsubj":
            clauses = children(noun.head, "ccomp")
            subjects = [each for clause in clauses for each in children(clause, *_SUBJECTS)]
            found = children(noun.head, "attr") or subjects
        return found

    def _nearest(self, expression: "Span") -> list["Token"]:
        for side in (after(expression[-1], 2), reversed(before(expression[0], _NEARBY))):
            for token in side:
                if self._is_aspect(token):
                    return [token.head if token.dep_ == "compound" else token]
                if token.is_punct or token.tag_ in ("IN", "CC"):
                    break
        return []

    def _resolve(self, token: "Token") -> list["Token"]:
        """The nouns that a word stands for, with those that are listed beside it."""
        if token.lower_ in _RELATIVES and token.head.dep_ == "relcl":
            token = token.head.head
        elif token.lower_ in _THINGS:
            return [self._antecedent(token)] if token.lower_ != "that" else []
        elif token.tag_.startswith("VB") and token.dep_ not in (*_SUBJECTS, "dobj", "pobj"):
            is_opinion = token.i in self._opinion_words and token.lower_ not in ASPECT_VERBS
            return [] if is_opinion or token.lower_ in _LIGHT_VERBS else [token]
        if token.tag_ == "CD" and token.i and token.nbor(-1).tag_.startswith("NN"):  # "Room 12"
            token = token.nbor(-1)
        # In "pizza and garlic knots", the parser may take "pizza" for a kind of knot.
        listed = [token] + [
            each
            for each in children(token, "nmod")
            if children(each, "cc") and self._opinion_words.isdisjoint(range(each.i, token.i))
        ]
        listed += _objects_of_prepositions(token, ("like", "including"))
        for each in listed:  # grows as it is read
            listed += [
                other
                for other in children(each, "conj")
                if is_noun(other) and each.dep_ != "nmod" and not self._has_own_opinion(other)
            ]
        heads = [head for each in listed for head in _contents(each) or [each]]
        return [each for each in heads if self._is_aspect(each) or each.tag_ == "VBG"]

    def _antecedent(self, pronoun: "Token") -> "Token":
        """What an earlier clause of the sentence was about, else the pronoun itself."""
        if pronoun.lower_ in ("it", "they", "them"):
            for token in self._among(pronoun.doc[: pronoun.i]):
                agrees = token.tag_.endswith("S") == (pronoun.lower_ != "it")
                is_absent = token.dep_ == "dobj" and children(token.head, "neg")
                if token.dep_ in (*_SUBJECTS, "dobj") and agrees and not is_absent:
                    return token
        return pronoun

    def _has_own_opinion(self, noun: "Token") -> bool:
        others = [child for child in noun.children if child.dep_ != "conj"]
        return any(child.i in self._opinion_words or child.lower_ == "no" for child in others)

    def _parts(self, nouns: list["Token"]) -> list["Token"]:
        """Those that are not names for the whole product."""
        return [each for each in nouns if self._lexicon.topic_of(singular(each.lower_)) != WHOLE]

    def _among(self, tokens: Iterable["Token"]) -> list["Token"]:
        """The aspects among some tokens."""
        return list(filter(self._is_aspect, tokens))

    def _is_aspect(self, token: "Token") -> bool:
        if not is_noun(token) or not token.text[0].isalpha() or token.i in self._opinion_words:
            return False
        name = singular(token.lower_)
        if name in ("time", "life") and children(token, "compound"):
            return True  # "battery life", "boot time"
        return name not in self._lexicon.not_aspects


def _felt_or_described(word: "Token", subjects: list["Token"]) -> list["Token"] | None:
    """ "The view was good", but "We were pleased with the view"."""
    if not subjects:
        return _objects_of_prepositions(word) or None
    subject = subjects[0]
    if subject.lower_ in _PERSONS - {"who"} or (is_noun(subject) and word.lower_ in _FEELINGS):
        return _objects_of_prepositions(word) or _objects_of_prepositions(word.head, ("with",))
    if subject.lower_ == "it":
        for verb in children(word.head, "xcomp") + children(word, "xcomp"):
            return children(verb, "dobj")  # "It was nice to have a fridge."
    return subjects


def _subjects(verb: "Token") -> list["Token"]:
    while True:
        if subjects := children(verb, *_SUBJECTS):
            return subjects[-1:]
        if children(verb, "expl"):
            return children(verb, "attr")
        if verb.dep_ in ("relcl", "acl"):
            return [verb.head]
        if verb.dep_ not in ("conj", "xcomp", "advcl", "acomp", "attr", "dep"):
            return []
        if verb.dep_ == "xcomp" and (objects := children(verb.head, "dobj")):
            return objects
        verb = verb.head


def _objects_of_prepositions(
    word: "Token", prepositions: Collection[str] = _TOWARDS
) -> list["Token"]:
    phrases = [each for each in children(word, "prep", "agent") if each.lower_ in prepositions]
    return [noun for each in phrases[:1] for noun in children(each, "pobj")]


def _shares_role(word: "Token") -> bool:
    """Whether a word describes what its head does: "clean and quiet", "far from clean"."""
    head = word.head
    if word == head or (word.dep_ in _MODIFIERS and is_noun(head)) or children(word, *_SUBJECTS):
        return False
    is_adjectival = head.tag_.startswith(("JJ", "RB")) or head.dep_ in ("acomp", "amod")
    if word.dep_ == "conj" and is_adjectival:
        return True
    opener = head.head if head.lower_ in ("from", "than", "but") else head
    return opener.lower_ in ("far", "less", "anything")


def _price_paid(expression: "Span") -> list["Token"]:
    """To be good for the price is to have a good price."""
    return [
        token
        for token in after(expression[-1], 5)[2:]
        if token.lower_ in ("price", "money") and token.nbor(-2).lower_ == "for"
    ]


def _contents(noun: "Token") -> list["Token"]:
    """ "A good selection of wines" is an opinion of the wines."""
    is_container = singular(noun.lower_) in _CONTAINERS
    return _objects_of_prepositions(noun, ("of",))[:1] if is_container else []
