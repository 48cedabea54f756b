"""What a sentence is worth by its wording and its place, however seldom its subject comes up.

Frequency cannot find a contract's price or a quarter's revenue, which are said once. These linear
models can. recipes/merit/ fits them.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compend.annotate.columns import NOT_WORDY, weakly, word_counts
from compend.annotate.divisions import divisions_in
from compend.arrays import Floats, Indices, Matrix
from compend.attributes import cached_property
from compend.models import Model, shipped_model
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.languages import language
from compend.text.languages.rules import Division
from compend.text.phrases import Phrases

# The kinds of report, each of which has its own main points.
GENRES = ("papers", "legal", "findings", "technical")
# One linear model does badly at telling all apparatus from content, so each family has its own.
FAMILIES = ("form", "reference", "notice", "pointer", "definition", "prompt")

# The columns of the weights, each of which gives log odds that a sentence is:
_IN_REPORT = 0  # from a report, and not from a story or a message
_IN_GENRE = slice(1, 1 + len(GENRES))  # from a report of each genre
_MAIN = slice(_IN_GENRE.stop, _IN_GENRE.stop + len(GENRES))  # a main point, if it is
_HEADS_MAIN = _MAIN.stop  # the heading of main points
_APPARATUS = slice(_HEADS_MAIN + 1, None)  # of each family of apparatus

LENGTH = 1  # the row of `shapes_of` that holds it
DIVISIONS = Division.WORKINGS + 1  # those that hold a document's content
_NEAR, _NEAR_HEADING = 150, 30  # words
STEP = 1 / 12


class Weights(NamedTuple):
    phrases: Phrases
    of_phrases: NDArray[np.int8]  # a row for each phrase, in steps of `STEP`
    of_shapes: Matrix  # and for each of `shapes_of`
    of_places: Matrix  # for each genre and each of `places_of`, a row by division

    def to_model(self, lang: str) -> Model:
        arrays: dict[str, np.ndarray] = {
            "pairs": self.phrases.pairs.astype(np.uint16),
            "phrases": self.of_phrases,
            "shapes": self.of_shapes.astype(np.float32),
            "places": self.of_places.astype(np.float32),
        }
        return Model("merit", lang, {"terms": list(self.phrases.terms)}, arrays)


class Judgement:
    """Each is in log odds."""

    def __init__(self, analysis: Analysis, weights: Weights) -> None:
        self._analysis, self._weights = weakly(analysis), weights
        by_phrases = weights.phrases.weigh(analysis.terms, weights.of_phrases)
        self._odds: Floats = np.dot(weights.of_shapes.T, shapes_of(analysis))
        self._odds += (STEP * by_phrases).T

    @property
    def of_report(self) -> float:
        """Summed over the text's words, since a longer text leaves less doubt."""
        return float(self._odds[_IN_REPORT].dot(self._analysis.terms.sizes))

    @property
    def of_families(self) -> Floats:
        """A row for each of `FAMILIES`."""
        return self._odds[_APPARATUS]

    def has_apparatus(self, odds: float) -> bool:
        """Whether any of `of_apparatus` is above so much. Mostly no one family comes near it."""
        families = self.of_families
        is_near = families.item(families.argmax()) + math.log(len(FAMILIES)) > odds
        return is_near and bool(self.of_apparatus.max() > odds)

    @cached_property
    def of_apparatus(self) -> Floats:
        return np.log(np.exp(self.of_families.clip(-30, 30)).sum(axis=0))

    @cached_property
    def of_main_point(self) -> Floats:
        analysis, odds = self._analysis, self._odds
        divisions, places = places_of(analysis)
        by_place = (self._weights.of_places[:, :, divisions] * places).sum(axis=1)
        by_heading = np.append(odds[_HEADS_MAIN], 0)[headings_of(analysis)]
        return by_heading + (self.shares_of_genres * (odds[_MAIN] + by_place)).sum(axis=0)

    @cached_property
    def shares_of_genres(self) -> Floats:
        """For each sentence, how far its document is of each genre."""
        opens, sizes = self._analysis.opens_document, self._analysis.terms.sizes + 1
        (starts,) = opens.nonzero()
        totals = np.add.reduceat(self._odds[_IN_GENRE] * sizes, starts, axis=1)
        likelihoods = np.exp((totals / np.add.reduceat(sizes, starts)).clip(-30, 30))
        return (likelihoods / likelihoods.sum(axis=0))[:, opens.cumsum() - 1]


@kept_on_analysis
def judgement_of(analysis: Analysis) -> Judgement | None:
    """None in a language that has no weights."""
    name = language(analysis.lang).merit_weights
    return Judgement(analysis, _shipped(name)) if name else None


@cache
def _shipped(name: str) -> Weights:
    model = shipped_model(name)
    arrays = model.arrays
    phrases = Phrases(model.settings["terms"], arrays["pairs"].astype(np.int32))
    return Weights(phrases, arrays["phrases"], arrays["shapes"], arrays["places"])


def shapes_of(analysis: Analysis) -> Floats:
    """A row for each feature of a sentence's form. The first is constant."""
    sizes = analysis.terms.sizes + 2.0
    shapes = np.empty((2 + NOT_WORDY, len(sizes)))
    shapes[0], shapes[LENGTH] = 1, np.log(sizes) - 3
    np.divide(word_counts(analysis)[:NOT_WORDY], sizes, out=shapes[2:])
    return shapes


def headings_of(analysis: Analysis) -> Indices:
    """The index of each sentence's nearest heading, or -1."""
    is_heading = analysis.is_heading
    last = np.maximum.accumulate(np.arange(len(analysis)) * (is_heading | analysis.opens_document))
    return np.where(is_heading[last], last, -1)


def places_of(analysis: Analysis) -> tuple[Indices, Floats]:
    """Each sentence's division, and a row for each feature of its place there.

    They are: being in it; nearness to a heading above, to the division's start and to its end;
    opening a block; and being in a list.
    """
    divisions = divisions_in(analysis)
    opens = analysis.opens_document.copy()
    opens[1:] |= divisions[1:] != divisions[:-1]
    offsets, stretch = analysis.terms.offsets, opens.cumsum() - 1
    starts, bounds = offsets[:-1], np.append(offsets[:-1][opens], offsets[-1])
    distances = [
        0 * stretch,
        (starts - offsets[headings_of(analysis) + 1]) / _NEAR_HEADING,
        (starts - bounds[stretch]) / _NEAR,
        (bounds[stretch + 1] - offsets[1:]) / _NEAR,
    ]
    nearness = np.exp(-np.array(distances).clip(0))
    places = np.vstack([nearness, analysis.opens_block, analysis.block == "item"])
    return np.minimum(divisions, DIVISIONS - 1), places
