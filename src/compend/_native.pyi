"""The hot loops, written in C++ under cpp/."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from compend.arrays import Bools, Floats, Ints, Matrix
from compend.document import Block
from compend.text.sentences import Span

_Form = TypeVar("_Form", bound=tuple[str, int, float, int])

class Prepared:
    """A problem, validated and indexed. Each solver returns the candidates that it chose."""

    def __init__(
        self,
        budget: int,
        lengths: Ints,
        scores: Floats,
        offsets: Ints,
        concepts: Ints,
        gains: Floats,
        caps: Ints,
        floors: Ints | None,
        arcs: Floats | None,
    ) -> None: ...
    def eligible(self) -> list[int]:
        """The candidates that are feasible alone."""
    def table_size(self) -> float:
        """The bytes that `dp`, and each round of `lagrange`, may need."""
    def assess(self, chosen: Sequence[int]) -> tuple[float, int, bool]:
        """A choice's objective, how many floors it meets, and whether it is feasible."""
    def dp(self) -> list[int]: ...
    def greedy(self) -> list[int]: ...
    def rank(self) -> list[int]: ...
    def search(self) -> list[int]: ...
    def lagrange(self, rounds: int) -> tuple[list[int], float]:
        """Also returns the most by which any choice could be better."""

def beam_path(arcs: Floats, width: int) -> list[int]:
    """Every node in the best order found. The last row and column of `arcs` are the mark's."""

class ZipfTable:
    """One of wordfreq's files, decompressed, and its words' stem sizes or none. Or it is empty."""

    def __init__(self, file: bytes = ..., stem_sizes: bytes = ..., /) -> None: ...
    def __contains__(self, word: str, /) -> bool: ...
    def get(self, word: str, otherwise: float, /) -> float: ...
    def at_least(self, zipf: float, /) -> list[str]: ...

class ListedWords:
    """A language's stop words, and the signals of its words."""

    def __init__(self, stop_words: frozenset[str], signals: dict[str, int], /) -> None: ...

class WordLists:
    """`Language.word_lists` describes the arguments."""

    def __init__(
        self,
        stems: Callable[[list[str]], list[str]],
        zipfs: ZipfTable,
        rare: float,
        listed: ListedWords,
        names: tuple[str, ...],
        verb_endings: tuple[str, ...],
        possessive_endings: tuple[str, ...],
        negating_prefixes: tuple[str, ...],
        negating_endings: tuple[str, ...],
    ) -> None: ...
    def describe(self, written: str, plain: str, /) -> tuple[str, int, float]:
        """Its term, kind and frequency."""
    def signals_of(self, plain: str, /) -> int: ...

class WordTable:
    """Every word met so far. A sentence is a string, or a tagger's words with their tags."""

    def find_terms(
        self, sentences: Iterable[Any], lists: WordLists, describe: Callable[..., _Form], /
    ) -> tuple[NDArray[Any], ...]:
        """The arrays of `Terms`, in its order. `describe` gets a word, and its tag if any."""
    def vocabulary(self, numbers: Ints, /) -> dict[str, int]: ...
    def translate(self, numbers: Ints, values: dict[str, int], otherwise: Ints, /) -> Ints:
        """Each term is looked up only once, so `values` must never change."""
    def look_up(self, numbers: Ints, terms: Iterable[str], /) -> list[int]: ...
    def words_of(
        self,
        sentence: Any,
        lists: WordLists,
        describe: Callable[..., _Form],
        form: Callable[[str, int, float, int], _Form],
        /,
    ) -> list[_Form]:
        """The `form` of each word, without punctuation."""
    def characters(self) -> int:
        """How much it holds."""

class PhraseIndex:
    """cpp/annotate/phrases.hpp describes the arguments."""

    def __init__(self, symbols: int, start: int, firsts: Ints, seconds: Ints, /) -> None: ...
    def find(self, symbols: Ints, offsets: Ints, /) -> tuple[Ints, Ints, NDArray[np.float32]]: ...
    def weigh(
        self, symbols: Ints, offsets: Ints, table: NDArray[np.int8], /
    ) -> NDArray[np.float32]:
        """A row for each sentence, flattened."""

def is_tidy(text: str, /) -> bool:
    """Whether the text is all printable, with no two spaces together."""

def count_words(text: str, /) -> int:
    """`len(text.split())`."""

def has_controls(text: str, /) -> bool:
    """Whether `CONTROL_CODES` could match. The separators U+001C to U+001F and U+0085 count too."""

def long_runs(text: bytes, members: bytes, shortest: int, /) -> list[tuple[int, int]]:
    """Each whole run of the members that is at least so long."""

class Needles:
    """Strings that are sought in one pass, in either case. They may have 64 bytes in all."""

    def __init__(self, needles: Sequence[str], /) -> None: ...
    def starts_in(self, text: bytes, /) -> list[int]: ...

class WordSet:
    """ASCII words, in small letters."""

    def __init__(self, words: Sequence[str], /) -> None: ...
    def count_in(self, text: str, enough: int, /) -> int:
        """How many of the words that white space parts are listed, up to `enough`."""

class StopFinder:
    def __init__(
        self, doubtful: WordSet, before_word: WordSet, before_number: WordSet, openers: WordSet
    ) -> None: ...
    def find(self, text: str, /) -> tuple[list[int], list[tuple[int, int]]]:
        """The plain ends of sentences, and each stop that needs rules with the end before it."""

def split_paragraphs(
    text: str, outer: Block, parse: Callable[[int, int, Block], Iterable[Block]], /
) -> list[Block]:
    """The paragraphs within a block. Those with several lines, or maybe a mark, go to `parse`."""

def split_blocks(
    text: str,
    blocks: Iterable[Block],
    skipped: dict[int, int],
    stops: Callable[[str], Iterable[int]],
    cuts: Callable[[str, str], Iterable[int]],
    longest: int,
    longest_stopped: int,
    span: type[Span],
    /,
) -> list[Span]:
    """The sentences of the blocks. None ends within a quotation or a bracket."""

def spans_between(
    text: str, bounds: Sequence[int], block: Block, span: type[Span], /
) -> list[Span]:
    """The stretches between bounds that hold a word, without white space at their ends."""

def quote_spans(text: str, spans: list[Span], tidied: Callable[[str, Block], str], /) -> list[str]:
    """The words of each span. Only those that are not tidy go to `tidied`."""

def span_columns(spans: list[Span], kinds: tuple[str, ...], /) -> tuple[bytearray, bytearray]:
    """For each span, the place of its block's kind among the kinds, and whether it is chatter."""

def block_openings(spans: list[Span], /) -> bytearray:
    """Whether each span is in another block than the one before it."""

def first_copies(texts: list[str], stops: str, /) -> Ints:
    """For each text, the first that is the same in small letters and without stops at its end."""

def enclosed_stretches(text: str, /) -> list[tuple[int, int]]:
    """The outermost stretches between matching quotation marks or brackets."""

class Pattern:
    """A regular expression that says only whether it is found, as `re.search` would.

    It reads `text[:head][-tail:]`, in small letters if `small` is set. It refuses references to
    groups, named and possessive groups, flags other than `i`, and escapes of letters other than
    those for classes, word boundaries and line feeds.
    """

    def __init__(
        self, source: str, *, small: bool = False, head: int = ..., tail: int = ...
    ) -> None: ...
    def is_in(self, text: str, /) -> bool: ...
    def among(self, texts: list[str], indices: Iterable[int] | None = None) -> list[int]:
        """The indices of the texts in which it is found, of all or of those given."""

def with_bits(values: Ints, bits: int, /) -> list[int]:
    """The indices of the values that have any of the bits."""

def with_each_bit(values: Ints, bits: Sequence[int], /) -> dict[int, list[int]]:
    """`with_bits`, for each of several."""

def count_kinds(kinds: NDArray[np.uint8], offsets: Ints, masks: bytes, /) -> Ints:
    """A row for each mask, flattened: how many of each sentence's words have any of its bits."""

def denying_the_last(
    ids: Ints,
    offsets: Ints,
    kinds: NDArray[np.uint8],
    signals: NDArray[np.uint8],
    negation_follows: bool,
    /,
) -> list[int]:
    """cpp/annotate/tokens.hpp describes it."""

def half_quotations(texts: list[str], opens_block: Bools, /) -> list[int]:
    """The indices of the sentences that are only part of a quotation."""

def stand_together(
    allowed: Bools,
    may_end: Bools,
    leans_on: Ints,
    skips_to: Ints,
    needs: Ints,
    costs: Ints,
    first_copy: Ints,
    budget: int,
    /,
) -> tuple[Ints, Ints, Ints]:
    """The offsets, members and costs of candidates. cpp/candidates/table.hpp says more of these."""

def best_candidates(
    offsets: Ints,
    members: Ints,
    costs: Ints,
    first_copy: Ints,
    ranked: Ints,
    enough: float,
    fewest: int,
    /,
) -> Ints: ...
def join_lists(
    offsets: Ints, members: Ints, list_offsets: Ints, items: Ints, /
) -> tuple[Ints, Ints]: ...
def sum_groups(offsets: Ints, members: Ints, values: Floats, /) -> Floats: ...
def with_repeats(
    offsets: Ints,
    members: Ints,
    concept_offsets: Ints,
    concepts: Ints,
    concept_count: int,
    first_copy: Ints,
    term_offsets: Ints,
    terms: Ints,
    is_compared: Bools,
    kinds: NDArray[np.uint8],
    signals: NDArray[np.uint8],
    /,
) -> tuple[Ints, Ints, int]:
    """Offsets, concepts and their count, with a concept shared by each set of repeats."""

def number_pairs(terms: Ints, starts: Ints, /) -> tuple[Ints, Ints, Ints]:
    """The number of the pair of terms at each start, and each number's left and right term."""

def starts_of_pairs(offsets: Ints, /) -> Ints:
    """Every word but the last of its sentence."""

def words_and_pairs(terms: Ints, starts: Ints, ids: Ints, first_pair: int, no_pair: int, /) -> Ints:
    """For each word, its term and then `first_pair` plus the number of the pair that it starts."""

class Columns:
    """A matrix whose columns are worked out as a network reads them."""

    def matrix(self) -> Matrix:
        """All of it, flattened."""

class GainFeatures:
    """The gain method's matrices, flattened. cpp/methods/features.hpp describes the arguments."""

    def __init__(
        self,
        ids: Ints,
        kinds: NDArray[np.uint8],
        offsets: Ints,
        is_text: Bools,
        opens_document: Bools,
        opens_block: Bools,
        leans: Bools,
        focus: Floats,
        zipf: NDArray[np.float32],
        rarity: Floats,
        in_titles: Floats,
        room: float,
        has_titles: bool,
        /,
    ) -> None: ...
    @staticmethod
    def word_names() -> list[str]: ...
    @staticmethod
    def bigram_names() -> list[str]: ...
    def words(self) -> Matrix: ...
    def bigrams(self, starts: Ints, ids: Ints, count: int, of_words: Matrix, /) -> Columns: ...
    def in_lead(self) -> Floats: ...

class ScriptFeatures:
    """The tagger's matrices, flattened. cpp/methods/script.hpp describes the arguments."""

    def __init__(
        self,
        ids: Ints,
        kinds: NDArray[np.uint8],
        zipf: NDArray[np.float32],
        offsets: Ints,
        speaker: Ints,
        part: Ints,
        is_chatter: Bools,
        cues: Bools,
        start: int,
        end: int,
        /,
    ) -> None: ...
    @staticmethod
    def rows() -> tuple[int, int]: ...
    def sentences(self, logits: Matrix, /) -> Matrix: ...
    def pairs(self, logits: Matrix, acts: Matrix, /) -> tuple[Ints, Ints, Matrix]: ...

def bare_surnames(ids: Ints, kinds: NDArray[np.uint8], offsets: Ints, doubt: Matrix, /) -> Floats:
    """For each sentence, the greatest doubt of a surname that it uses without the rest."""

def run_network(
    inputs: Matrix | Columns,
    hidden_weights: Matrix,
    hidden_biases: Matrix,
    output_weights: Matrix,
    output_biases: Matrix,
    /,
) -> Matrix:
    """The outputs, flattened, of a network with one rectified layer. A column is an example."""
