"""All that a language may supply, with what is done for a language that supplies nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from compend._native import ListedWords, WordLists, count_words
from compend.attributes import cached_property
from compend.text import forms
from compend.text.characters import CJK
from compend.text.frequencies import RARE, zipf_table
from compend.text.languages import others, rules
from compend.text.languages.clauses import Clauses
from compend.text.languages.rules import NEVER, Move
from compend.text.patterns import NO_SENTENCE

# About one word in 600: nearly all that are this common are function words.
_FUNCTION_WORD_ZIPF = 6.2
_WORD_END = rf"(?<=[^\s-])(?=\s)|(?<={CJK.pattern})"


class Language:
    """A language's rules. To add one, subclass this in a folder, and list it in `__init__.py`.

    One language splits a passage, and one describes a text's words. The rules for leaning,
    furniture and denials are tried for all the `languages_in` a text, so they also meet
    sentences in other languages, and must leave those alone.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self.denial_bits = {self.first_denial_bit << n: each for n, each in enumerate(self.denials)}
        self.move_bits = dict.fromkeys(Move, 0)  # the bits of all the denials that make each move
        listings = {forms.NEGATION: others.NEGATIONS.get(code, ""), **self.signal_words}
        for bit, denial in self.denial_bits.items():
            self.move_bits[denial.move] |= bit
            listings[bit] = denial.words
        self._signals: dict[str, int] = defaultdict(int)
        for bit, listing in listings.items():
            for word in listing.split():
                self._signals[word] |= bit

    # Sentences

    is_unspaced = False  # no spaces part its words, so its default budget is in characters
    run_on: rules.RunOn | None = None  # English's, if it has none

    def stops(self, text: str) -> Iterable[int]:
        """The offsets just past each stop, and its closing marks, that ends a sentence."""
        return others.stops(text, self.code)

    # Words

    has_tagger = False  # `tagged` gives its words, which run from a particle to a long name
    capitals_mark_names = False  # a capital within a sentence is a sign of a name
    verb_endings: tuple[str, ...] = ()
    negating_prefixes: tuple[str, ...] = ()  # a common word with one of these is a negation
    negating_endings: tuple[str, ...] = ()  # and so is any word with one of these
    clauses = Clauses()  # where a sentence that is too long may be cut
    # For each signal in `forms`, the words that have it, with spaces between them.
    signal_words: Mapping[int, str] = {}
    # For a word that is broken at the end of a line:
    hyphenated = NEVER  # words that need their hyphen, as "re-sign" does
    particles: tuple[str, ...] = ()  # short words that end a compound, as in "follow-up"

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """Words that carry grammar rather than content."""
        return frozenset(zipf_table(self.code).at_least(_FUNCTION_WORD_ZIPF))

    @cached_property
    def word_lists(self) -> WordLists:
        """The lists by which native code describes the words that no tagger has found."""
        return WordLists(
            stems=forms.stemmer(self.code),
            zipfs=zipf_table(self.code),
            rare=RARE,
            listed=ListedWords(self.stop_words, self._signals),
            names=("US",),  # written so, they are no stop words
            verb_endings=self.verb_endings,
            possessive_endings=("'s",),  # an unlisted word is as common as it is without one
            negating_prefixes=self.negating_prefixes,
            negating_endings=self.negating_endings,
        )

    def tagged(self, sentence: str) -> str | list[tuple[str, int]]:
        """A sentence's words, each with a tag, or else the sentence for native code to split."""
        return sentence

    def describe(self, written: str, tag: int | None = None) -> forms.Form:
        """What is known about a word or a mark. Words of ASCII go straight to the lists."""
        if not written[0].isalnum():
            return forms.describe_mark(written)
        word = forms.plain(written)
        return forms.Form(*self.word_lists.describe(written, word), self.signals_of(word))

    def signals_of(self, word: str) -> int:
        """The bits of a word in small letters, or of a tagger's normalised form."""
        return self.word_lists.signals_of(word)

    count_words = staticmethod(count_words)  # the length of a text, for a budget in words

    def word_ends(self, text: str) -> list[int]:
        """The offsets at which a text can be cut without breaking a word."""
        return [found.start() for found in re.finditer(_WORD_END, text)]

    # Leaning: needing a neighbouring sentence in order to be understood

    yes_or_no = NEVER  # matches the start of a reply
    demonstratives: tuple[str, ...] = ()  # "This" opening a document leans on no other sentence
    mere_link = NEVER  # matches an opening such as "But", which sets no condition and names nothing
    names_again = NEVER  # one such as "The drug can", which may stand for a name just before it
    subject_marks: tuple[str, ...] = ()  # a sentence with none of these has left out its subject

    leans_back = NO_SENTENCE  # whether a sentence needs the one before: "He said", "However"
    leads_in = NO_SENTENCE  # whether it only announces what comes next

    # Furniture: what surrounds an article and is no part of it

    plug = NEVER  # a publisher's own advertisement; tried, in small letters, on `SELLING` words
    is_notice = NO_SENTENCE  # whether a sentence is a byline, a caption, a copyright line or so

    def dateline(self, opening: str) -> rules.Dateline | None:
        """The dateline at the start of a paragraph."""
        return None

    # The parts of a document

    # For each, a pattern for the whole of its heading, in small letters and without its number.
    divisions: Mapping[rules.Division, str] = {}
    withdrawal = NEVER  # "This paper was retracted"; tried, in small letters, on `VOIDING` words
    merit_weights: str | None = None  # the shipped model of what its sentences are worth

    # Queries

    word_vectors: str | None = None  # the shipped model of what its words mean

    @cached_property
    def asking(self) -> rules.Asking:
        return others.asking(self.code)

    # Denials

    denials: Sequence[rules.Denial] = ()
    # Each denial has a signal bit, from this one up to 1 << 30. The lower bits are English's,
    # since any text may hold English sentences.
    first_denial_bit = 1 << 16
    scoping = rules.Scoping()
    negation_follows = False  # whether a negation comes after the word that it denies

    # Conversations and reviews

    talk = rules.Talk()
    # If it has a parser, where its `rules.ReviewRules` are. Few texts need them, so they load late.
    reviews: str | None = None
