"""What an English opinion word describes, read from the dependency tree."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from compend.text.languages.en.opinions.spelling import singular
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.opinion import WHOLE

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECTS = ("nsubj", "nsubjpass")
_MODIFIERS = ("amod", "compound", "nmod", "det")
_PERSONS = frozenset("i we you he she me us everyone everybody anyone who u".split())
_THINGS = frozenset("it they this these them those that".split())
_RELATIVES = frozenset("which that who".split())
# "Pleased with", "problem with", "lack of", "rave about".
_TOWARDS = frozenset("with by about at in of on".split())
# "A good selection of wines" is an opinion of the wines.
_CONTAINERS = frozenset(
    "selection variety choice array assortment range lot amount piece kind type bit one some "
    "all most none many both each number couple part rest ton plate bowl glass cup pair set".split()
)
# Verbs that name an aspect: "works well", "reasonably priced", "easy to clean".
ASPECT_VERBS = frozenset(
    "work works worked working run runs ran perform performs performed fit fits fitted look looks "
    "looked looking priced located situated decorated furnished appointed designed made built "
    "constructed boots boot loads starts responds "
    "taste tastes tasted sounds functions".split()
)
_EASE = frozenset(
    "easy easier easiest simple hard harder difficult tricky impossible quick intuitive fun "
    "comfortable pleasure joy ease".split()
)
_FEELINGS = frozenset(
    "happy unhappy pleased impressed disappointed satisfied thrilled amazed delighted".split()
)
_LIGHT_VERBS = frozenset("be have get do make go see say tell believe beat come take".split())
_NEARBY = 6  # tokens


def is_noun(token: "Token") -> bool:
    return token.tag_.startswith("NN")


def children(token: "Token", *labels: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in labels]


class Aspects:
    """The aspects of one sentence's expressions."""

    def __init__(self, lexicon: Lexicon, expressions: Sequence["Span"]) -> None:
        self._lexicon = lexicon
        self._opinion_words = {token.i for span in expressions for token in span}

    def of(self, expression: "Span") -> list["Token"]:
        """The head word of each aspect, or a pronoun that stands for the thing reviewed."""
        word = expression.root
        found = self._described_by(word, expression)
        if found is None:
            found = self._nearest(expression)
        heads = [head for each in found for head in self._resolve(each)]
        heads += _price_paid(expression)
        return list(dict.fromkeys(heads))

    def phrase(self, head: "Token") -> "Span":
        """A head word with the nouns that qualify it: "battery life"."""
        doc, start = head.doc, head.i
        while start and is_noun(head):
            before = doc[start - 1]
            is_hyphen = before.text == "-" and start > 1 and not before.whitespace_
            if is_hyphen and not doc[start - 2].whitespace_:
                before = doc[start - 2]
            # The parser takes the "sound" of "sound quality" for an adjective.
            elif (before.dep_ != "compound" and before.lower_ != "sound") or not (
                start <= before.head.i <= head.i
            ):
                break
            if before.i in self._opinion_words:
                break
            start = before.i
        return doc[start : head.i + 1]

    def _described_by(self, word: "Token", expression: "Span") -> list["Token"] | None:
        """None where the parse is of no help."""
        label = word.doc[max(0, expression.start - 2) : expression.start]
        is_label = len(label) == 2 and label[1].text == ":"
        if is_label and self._is_aspect(label[0]) and not is_noun(word.head):
            return [label[0]]  # "Battery: poor"
        if word.lower_ == "like" and not word.tag_.startswith("VB"):
            return children(word, "pobj", "dobj")
        if word.lower_ in _EASE and (task := self._task(word)):
            return task
        role = word
        while _shares_role(role):
            role = role.head
        head = role.head
        if role.dep_ == "pobj" and head.lower_ in ("of", "among"):  # "one of the best"
            role = head.head if head.head.dep_ == "attr" else role
            head = role.head
        if role.dep_ in _MODIFIERS and role.i < head.i:
            # In "The soup was good, great bread" the parser may hang both on the bread.
            if head.dep_ == "attr" and role.i == head.head.i + 1 and role.nbor().is_punct:
                return self._subjects(head.head)
            if is_noun(head) or head.lower_ in ("one", "ones") or head.tag_ == "VBG":
                return self._modified(head)
            if head.dep_ in _MODIFIERS and is_noun(head.head):
                return self._modified(head.head)
        if role.dep_ == "advmod" and head.tag_.startswith(("VB", "JJ")):
            return self._manner(word, head)
        if word.tag_.startswith("VB") and role.dep_ != "acomp":
            return self._of_verb(word)
        if word.lower_ == "worth" and (prices := children(word, "npadvmod", "dobj")):
            return self._subjects(head) + [each for each in prices if is_noun(each)]
        if is_noun(word) and (named := self._of_noun(word, expression)):
            return named
        if own := children(role, *_SUBJECTS):
            return self._felt_or_described(word, own)
        if role.dep_ in ("amod", "appos", "acl") and is_noun(head):
            return [head]
        if role.dep_ == "oprd" and (objects := children(head, "dobj")):
            return objects
        if role.dep_ in ("pobj", "prep"):
            head = head.head if role.dep_ == "pobj" else head
            if is_noun(head):
                return [head]
        if head.tag_.startswith("VB") and head != role:
            if role.dep_ == "acomp" and head.lower_ in ASPECT_VERBS:
                return self._manner(word, head)
            return self._felt_or_described(word, self._subjects(head))
        if role.dep_ == "conj" and head.dep_ == "attr":
            return self._felt_or_described(word, self._subjects(head.head))
        return self._objects_of_prepositions(word) or None

    def _modified(self, noun: "Token") -> list["Token"]:
        while noun.dep_ == "compound" and is_noun(noun.head):
            noun = noun.head
        subjects = self._subjects(noun.head) if noun.dep_ == "attr" else []
        common = [each for each in subjects if each.tag_ in ("NN", "NNS")]
        if named := list(filter(self._is_aspect, common)):
            return named  # "The colour was a good choice."
        if self._is_aspect(noun) or (singular(noun.lower_) in _CONTAINERS and _of(noun)):
            return [noun]
        if noun.dep_ == "nsubj":  # "The best part is the view."
            return children(noun.head, "attr")
        return subjects

    def _manner(self, word: "Token", verb: "Token") -> list["Token"] | None:
        if verb.dep_ == "amod":  # "nicely decorated rooms"
            return [verb] if verb.lower_ == "priced" else self._modified(verb.head)
        if verb.dep_ == "acl":
            return [verb.head]
        subjects = self._subjects(verb.head if verb.dep_ == "acomp" else verb)
        things = [each for each in subjects if self._is_aspect(each)]
        things += [
            each.head.head
            for each in subjects
            if each.head.dep_ == "relcl" and each.lower_ in _RELATIVES
        ]
        if verb.lower_ in ASPECT_VERBS:
            things = [each for each in things if not self._is_whole(each)]
        if verb.lower_ in ASPECT_VERBS and (not things or verb.lower_ in ("priced", "located")):
            return [verb]
        return things or children(verb, "dobj") or self._felt_or_described(word, subjects)

    def _task(self, word: "Token") -> list["Token"]:
        """ "The lid is hard to open", "It is easy to use"."""
        for verb in children(word, "xcomp", "advcl") or children(word.head, "xcomp"):
            if verb.tag_ == "VB" and verb.i > word.i:
                things = [*children(verb, "dobj"), *self._subjects(word.head)]
                named = [each for each in things if self._is_aspect(each)][:1]
                return [*named, verb] if verb.lower_ in self._lexicon.topics else named or [verb]
        return []

    def _of_verb(self, verb: "Token") -> list["Token"] | None:
        objects = children(verb, "dobj")
        if verb.dep_ in ("acl", "amod") and is_noun(verb.head):
            return [verb.head]
        if verb.lower_ in ASPECT_VERBS:  # "The remote does not work", "It does not work"
            parts = [each for each in self._subjects(verb) if not self._is_whole(each)]
            return list(filter(self._is_aspect, parts)) or [verb]
        subjects = self._subjects(verb)
        if children(verb, "nsubjpass", "auxpass"):
            return self._felt_or_described(verb, subjects)
        entry = self._lexicon.entries.get(verb.lower_)
        is_feeling = verb.lower_.startswith(("lov", "lik", "enjoy", "hat", "recom", "appreciat"))
        if not is_feeling and entry and any(each.lower_ not in _PERSONS for each in subjects):
            return subjects
        if objects:
            return objects
        for clause in children(verb, "ccomp"):  # "I like how the lid closes."
            if clause.i > verb.i:
                return children(clause, *_SUBJECTS)
        things = [] if is_feeling else [each for each in subjects if each.lower_ not in _PERSONS]
        return (
            things
            or self._objects_of_prepositions(verb)
            or ([verb.head] if verb.dep_ == "relcl" else [])
        )

    def _of_noun(self, noun: "Token", expression: "Span") -> list["Token"]:
        """ "Battery problems", "a problem with the lid", "The drawback is the price"."""
        parts = [each for each in children(noun, "compound") if each.i < expression.start]
        if noun.dep_ == "attr" and any(map(self._is_aspect, self._subjects(noun.head))):
            return self._subjects(noun.head)
        found = parts[-1:] or self._objects_of_prepositions(noun)
        if not found and noun.dep_ == "nsubj":
            clauses = children(noun.head, "ccomp")
            subjects = [each for clause in clauses for each in children(clause, *_SUBJECTS)]
            found = children(noun.head, "attr") or subjects
        return found

    def _felt_or_described(self, word: "Token", subjects: list["Token"]) -> list["Token"] | None:
        """ "The view was good", but "We were pleased with the view"."""
        if not subjects:
            return self._objects_of_prepositions(word) or None
        subject = subjects[0]
        if subject.lower_ in _PERSONS or (is_noun(subject) and word.lower_ in _FEELINGS):
            if subject.lower_ == "who":
                return subjects
            objects = self._objects_of_prepositions(word)
            return objects or self._objects_of_prepositions(word.head, ("with",))
        if subject.lower_ == "it":
            for verb in children(word.head, "xcomp") + children(word, "xcomp"):
                return children(verb, "dobj")  # "It was nice to have a fridge."
        return subjects

    def _subjects(self, verb: "Token") -> list["Token"]:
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
        self, word: "Token", prepositions: Sequence[str] | frozenset[str] = _TOWARDS
    ) -> list["Token"]:
        phrases = [each for each in children(word, "prep", "agent") if each.lower_ in prepositions]
        return [noun for each in phrases[:1] for noun in children(each, "pobj")]

    def _nearest(self, expression: "Span") -> list["Token"]:
        doc = expression.doc
        after = doc[expression.end : expression.end + 2]
        before = doc[max(0, expression.start - _NEARBY) : expression.start]
        for side in (after, reversed(before)):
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
        # In "pizza and garlic knots", the parser may take "pizza" for a kind of knot.
        listed = [
            token,
            *(each for each in children(token, "nmod") if self._is_listed_before(each, token)),
        ]
        listed += self._objects_of_prepositions(token, ("like", "including"))
        for each in listed:  # grows as it is read
            listed += [
                other
                for other in children(each, "conj")
                if is_noun(other) and each.dep_ != "nmod" and not self._has_own_opinion(other)
            ]
        heads = [(singular(each.lower_) in _CONTAINERS and _of(each)) or each for each in listed]
        return [each for each in heads if self._is_aspect(each) or each.tag_ == "VBG"]

    def _antecedent(self, pronoun: "Token") -> "Token":
        """What an earlier clause of the sentence was about, else the pronoun itself."""
        if pronoun.lower_ in ("it", "they", "them"):
            is_plural = pronoun.lower_ != "it"
            for token in pronoun.doc[: pronoun.i]:
                agrees = token.tag_.endswith("S") == is_plural
                is_absent = token.dep_ == "dobj" and children(token.head, "neg")
                is_candidate = token.dep_ in (*_SUBJECTS, "dobj") and agrees and not is_absent
                if is_candidate and self._is_aspect(token):
                    return token
        return pronoun

    def _is_listed_before(self, noun: "Token", head: "Token") -> bool:
        between = range(noun.i, head.i)
        return bool(children(noun, "cc")) and self._opinion_words.isdisjoint(between)

    def _has_own_opinion(self, noun: "Token") -> bool:
        others = [child for child in noun.children if child.dep_ != "conj"]
        return any(child.i in self._opinion_words or child.lower_ == "no" for child in others)

    def _is_whole(self, token: "Token") -> bool:
        return self._lexicon.topics.get(singular(token.lower_)) == WHOLE

    def _is_aspect(self, token: "Token") -> bool:
        if not is_noun(token) or not token.text[0].isalpha():
            return False
        if token.i in self._opinion_words:
            return False
        name = singular(token.lower_)
        if name in ("time", "life") and children(token, "compound"):
            return True
        return name not in self._lexicon.not_aspects


def _shares_role(word: "Token") -> bool:
    """Whether a word describes what its head does: "clean and quiet", "far from clean"."""
    head = word.head
    if word.dep_ == "ROOT" or (word.dep_ in _MODIFIERS and is_noun(head)):
        return False
    if children(word, *_SUBJECTS):
        return False
    is_adjectival = head.tag_.startswith(("JJ", "RB")) or head.dep_ in ("acomp", "amod")
    if word.dep_ == "conj" and is_adjectival:
        return True
    opener = head.head if head.lower_ in ("from", "than", "but") else head
    return opener.lower_ in ("far", "less", "anything")


def _price_paid(expression: "Span") -> list["Token"]:
    """To be good for the price is to have a good price."""
    after = expression.doc[expression.end : expression.end + 5]
    return [
        token
        for token in after[2:]
        if token.lower_ in ("price", "money") and token.nbor(-2).lower_ == "for"
    ]


def _of(noun: "Token") -> "Token | None":
    phrases = [each for each in children(noun, "prep") if each.lower_ == "of"]
    return next((each for phrase in phrases for each in children(phrase, "pobj")), None)
