"""The hot loops, written in C++ under cpp/."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

_Form = TypeVar("_Form", bound=tuple[str, int, float, int])

class Prepared:
    """A problem, validated and indexed. Each solver returns the candidates that it chose."""

    def __init__(
        self,
        budget: int,
        lengths: NDArray[np.int32],
        scores: NDArray[np.float64],
        offsets: NDArray[np.int32],
        concepts: NDArray[np.int32],
        gains: NDArray[np.float64],
        caps: NDArray[np.int32],
        floors: NDArray[np.int32] | None,
        arcs: NDArray[np.float64] | None,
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

def beam_path(arcs: NDArray[np.float64], width: int) -> list[int]:
    """Every node in the best order found. The last row and column of `arcs` are the mark's."""

class Lexicon:
    """Every word met so far. A sentence is a string, or a tagger's words with their tags."""

    def find_terms(
        self, sentences: Iterable[Any], describe: Callable[..., _Form]
    ) -> tuple[NDArray[Any], ...]:
        """The arrays of `Terms`, in its order. `describe` gets a word, and its tag if any."""
    def vocabulary(self, numbers: NDArray[np.int32]) -> dict[str, int]: ...
    def look_up(self, numbers: NDArray[np.int32], terms: Iterable[str]) -> list[int]: ...
    def words_of(self, sentence: Any, describe: Callable[..., _Form]) -> list[_Form]:
        """What `describe` gave for each word, without punctuation."""
    def characters(self) -> int:
        """How much it holds."""

def is_tidy(text: str) -> bool:
    """Whether the text is all printable, with no two spaces together."""

def count_words(text: str) -> int:
    """`len(text.split())`."""

def find_stops(text: str, doubtful: frozenset[str]) -> list[tuple[int, bool]]:
    """The end of each plain stop, with True; the start of each other one, with False."""

def enclosed_stretches(text: str) -> list[tuple[int, int]]:
    """The outermost stretches between matching quotation marks or brackets."""

def half_quotations(texts: list[str], opens_block: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """1 for each sentence that is only part of a quotation."""

def shortlist(
    lengths: NDArray[np.int32],
    scores: NDArray[np.float64],
    worth: NDArray[np.float64],
    allowed: NDArray[np.bool_],
    leans: NDArray[np.bool_],
    may_end: NDArray[np.bool_],
    first_copy: NDArray[np.int32],
    offsets: NDArray[np.int32],
    concepts: NDArray[np.int32],
    budget: int,
    enough: float,
) -> tuple[NDArray[Any], ...]:
    """The densest runs of sentences: first, last, lengths, scores, offsets and concepts."""

def with_repeats(
    first: NDArray[np.int32],
    last: NDArray[np.int32],
    offsets: NDArray[np.int32],
    concepts: NDArray[np.int32],
    concept_count: int,
    first_copy: NDArray[np.int32],
    term_offsets: NDArray[np.int32],
    terms: NDArray[np.int32],
    is_compared: NDArray[np.bool_],
    kinds: NDArray[np.uint8],
    signals: NDArray[np.uint8],
) -> tuple[NDArray[np.int32], NDArray[np.int32], int]:
    """Offsets, concepts and their count, with a concept shared by each set of repeats."""

def number_pairs(
    terms: NDArray[np.int32], starts: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    """The number of the pair of terms at each start, and each number's left and right term."""

class Tallies:
    """The gain method's matrices, flattened. cpp/methods/features.hpp describes the arguments."""

    def __init__(
        self,
        ids: NDArray[np.int32],
        kinds: NDArray[np.uint8],
        offsets: NDArray[np.int32],
        is_text: NDArray[np.bool_],
        opens_document: NDArray[np.bool_],
        opens_block: NDArray[np.bool_],
        leans: NDArray[np.bool_],
        focus: NDArray[np.float64],
        zipf: NDArray[np.float32],
        rarity: NDArray[np.float64],
        in_titles: NDArray[np.float64],
        room: float,
        has_titles: bool,
    ) -> None: ...
    def words(self) -> NDArray[np.float32]: ...
    def bigrams(
        self,
        starts: NDArray[np.int32],
        ids: NDArray[np.int32],
        count: int,
        of_words: NDArray[np.float32],
    ) -> NDArray[np.float32]: ...
    def in_lead(self) -> NDArray[np.float64]: ...

def bare_surnames(
    ids: NDArray[np.int32],
    kinds: NDArray[np.uint8],
    offsets: NDArray[np.int32],
    doubt: NDArray[np.float32],
) -> NDArray[np.float64]:
    """For each sentence, the greatest doubt of a surname that it uses without the rest."""

def run_network(
    inputs: NDArray[np.float32],
    hidden_weights: NDArray[np.float32],
    hidden_biases: NDArray[np.float32],
    output_weights: NDArray[np.float32],
    output_biases: NDArray[np.float32],
) -> NDArray[np.float32]:
    """The outputs, flattened, of a network with one rectified layer. A column is an example."""
