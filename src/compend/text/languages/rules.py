"""The forms in which a language states its rules.

A pattern that is a `str` is compiled only when a text calls for it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from compend.text.opinions.lexicon import Lexicon
    from compend.text.opinions.parses import Judgement

NEVER = "(?!)"  # a pattern that matches nothing
HANDLE = r"\.?@[A-Za-z0-9_.-]*[A-Za-z0-9_]|<@\w+>"
SERIOUS = 1.0  # a review's sentence whose flaws add up to this is quoted only as a last resort


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


class RunOn(NamedTuple):
    """Where to cut speech that has no full stops. The patterns take small letters."""

    # Ends where a sentence might begin, in a group that says how likely that is: `strong`,
    # `fair` or `pause`.
    cues: str
    unfinished: str  # the last word and space of what cannot end a sentence
    shortest: int  # characters in a spoken sentence
    longest: int


class Dateline(NamedTuple):
    """What opens a news story and says where it was sent from."""

    length: int
    label: str  # the part that could be a verdict such as "MYTH", in which case it is no dateline
    is_credit: bool  # whether it names an agency or a reporter, and not just a place


class Division(IntEnum):
    """A part of a document, as its heading names it. Saved weights depend on the order."""

    BODY = 0
    ABSTRACT = auto()  # the author's own summary of the whole
    OPENING = auto()
    FINDINGS = auto()
    DISCUSSION = auto()
    CONCLUSION = auto()
    WORKINGS = auto()  # methods, related work and appendices
    APPARATUS = auto()  # definitions, acknowledgements and legal notices
    REFERENCES = auto()


class Move(IntEnum):
    """What a sentence does to a claim. A plain Enum would be slow to hash."""

    CORRECTS = auto()  # "This is wrong", "Sorry, I meant Tuesday"
    TURNS = auto()  # "In fact", which overturns in writing and is only a habit in talk
    DOUBTS = auto()  # reports a belief that its writer holds at a distance, and is about to judge
    # The rest are weaker, and count only in pairs.
    ATTRIBUTES = auto()  # reports what anybody said or believes, which may as well be right
    CONTRASTS = auto()  # "But"
    FINDS = auto()  # "Tests show", "Police now say"


class Denial:
    """A way to make a `Move`. Its patterns take small letters and straight apostrophes.

    They are slow, so they are tried only on a sentence that holds one of `words`. List each form
    of a word, or only its normalised form if the language has a tagger.
    """

    def __init__(self, move: Move, words: str, *patterns: str) -> None:
        self.move, self.words, self.pattern = move, words, "|".join(patterns)


class Scoping(NamedTuple):
    """Openings that decide what a list or paragraph means. The patterns take small letters."""

    voiding: str = NEVER  # a heading or label over what is not so: "Myths", "Rejected"
    forbids: str = NEVER  # in the line before a list: "never", "except"
    leads_in: str = NEVER  # shows that a line introduces a list, though it has no colon


class Wanted(IntEnum):
    """The kind of thing that a question asks for. The shipped weights depend on the order."""

    MONEY = 0
    SPAN = auto()  # of time
    NUMBER = auto()
    TIME = auto()
    PERSON = auto()
    PLACE = auto()
    REASON = auto()
    OUTCOME = auto()  # of a case that is put: "What happens if"


class Asking(NamedTuple):
    """The rules for queries. The patterns take small letters."""

    asks: str = NEVER  # a word that makes a query a question, and says nothing of its subject
    wants: Mapping[Wanted, str] = {}  # in a question; the first that matches counts
    gives: Mapping[Wanted, str] = {}  # in a sentence that holds such a thing
    for_summary: str = NEVER  # words that ask for a summary
    idle: str = NEVER  # others that say nothing of the subject: "please", "this document"


class Cue(IntEnum):
    """What a sentence does in a conversation.

    Languages share the cues, so what is learned of a cue in one serves in the others.
    """

    QUESTION = 0
    SELF = auto()
    GROUP = auto()
    ADDRESSEE = auto()
    NEED = auto()
    TROUBLE = auto()
    NEGATION = auto()
    PLEDGE = auto()
    DONE = auto()
    REMEDY = auto()
    ADVICE = auto()
    DECISION = auto()
    RECAP = auto()
    CAUSE = auto()
    TIME = auto()
    MONEY = auto()
    IDENTITY = auto()
    SERVICE = auto()
    COURTESY = auto()
    STALLING = auto()
    HEDGE = auto()
    FILLER = auto()
    ADDRESS = auto()  # a link or a handle


class Talk(NamedTuple):
    """The rules for conversations. The patterns ignore case."""

    opening: str = NEVER  # a greeting or filler, to be trimmed from the start of a sentence
    closing: str = NEVER  # one to be trimmed from its end, with the space before it
    ritual: str = NEVER  # a whole sentence that opens or closes a call
    asks: str = NEVER  # opens a question, where a speech recogniser wrote no question mark
    requests: str = NEVER  # shows that what is put to somebody is a request, and not an offer
    points_back: str = NEVER  # opens a sentence that explains the one before: "That means"
    unfinished: frozenset[str] = frozenset()  # a speaker who ends on one of these broke off
    longest_bare_answer: int = 3  # terms, as in "Since last Monday."
    # Phrases with spaces between them. Each is a word, or two joined by "_", and stands for all
    # with the same stems. In a language without spaces, each is looked for as it is written.
    cues: Mapping[Cue, str] = {}


class ReviewRules(NamedTuple):
    """The rules for opinions, and for how a reviewer's sentence reads in a summary."""

    parser: Callable[[Path | None], Path]  # the spaCy pipeline to load, given the user's if any
    lexicon: Path  # in the form that docs/reviews.md describes
    words: Callable[[str], list[str]]  # a text's words, as the lexicon spells them
    keys: Callable[[str, bool], set[str]]  # an expression's forms, given whether it is a verb
    noun_key: Callable[[str], str]  # the one spelling of an aspect's name
    noun_head: Callable[[str], str]  # the more general name that one word may also stand for
    has_cue: Callable[[Sequence[str]], bool]  # whether words may give an opinion by grammar alone
    judgements: Callable[["Doc", "Lexicon"], Iterable["Judgement"]]
    flaws: Sequence[tuple[float, str]]  # how much each pattern counts against a sentence
    points_at_product: str  # an opening such as "This hotel", which needs no sentence before it
    as_subject: str  # finds one of the nouns put in for {0}, where a clause is about it
    # Ends where a sentence goes on to another clause, which may lean another way. What a named
    # group matches is passed over.
    turn: str
    denial_reach: range  # the words that a negation denies, counted from it
    this: tuple[str, ...]  # the terms before a name for the product itself: "this kettle"
    products: tuple[str, ...]  # terms that name it, where many reviews use them
    vague: frozenset[str]  # topics too broad to be one point
    sure_complaint: float  # the chance at which a clause with no word of feeling is a complaint
    in_general: str  # names the remarks on a thing that give no particulars
    absent: str  # names praise for the lack of a fault
    other: str  # the other language that has such rules
    is_in_other: Callable[[str], bool]
    harm: str  # finds a word for every serious report, in a query
    joined: str  # names a quality, put in for {1}, of a thing
    most_parsed: int  # characters; the default method parses no more
    longest_name: int  # words, in a name that is quoted from a review
    supposes: str = NEVER  # opens a clause that is only a condition
    unreal: str = NEVER  # in a clause that tells what should be, or what once was
    terms_in_word: float = 1  # how many of its terms say as much as an English word
    aspect_verbs: frozenset[str] = frozenset()  # they stand for an aspect, but are no name for it
