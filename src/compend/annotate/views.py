"""The opinions that the parser finds: which sentences hold each, and how many reviews share it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np

from compend.annotate.relevance import Relevance
from compend.arrays import Bools, Floats, Indices, Ints
from compend.attributes import cached_property
from compend.options import File
from compend.progress import Progress
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.opinions import Opinion
from compend.text.opinions.lexicon import Lexicon, load_lexicon
from compend.text.opinions.stated import find_opinions
from compend.text.reviews import review_numbers

T = TypeVar("T")

_LONGEST_RUN = 40  # sentences of one review that are sampled together


class View(NamedTuple):
    """An opinion, whichever words it comes in."""

    topic: str
    polarity: int


@dataclass(frozen=True, eq=False)
class Views:
    """Sentence i holds the views numbered `ids[offsets[i]:offsets[i + 1]]`, each once."""

    lexicon: Lexicon
    # For each sentence:
    is_parsed: Bools  # if not, it holds none
    opinions: Sequence[Sequence[Opinion]]
    review: Ints

    reviews: int  # that were parsed
    all: list[View]
    offsets: Ints
    ids: Ints

    @cached_property
    def holder(self) -> Ints:
        """The sentence that each of `ids` belongs to."""
        return np.arange(len(self.review), dtype=np.int32).repeat(np.diff(self.offsets))

    @cached_property
    def agree(self) -> Indices:
        """For each view, how many reviews hold it."""
        return reviews_in(self.ids, self.review[self.holder], len(self.all))

    @cached_property
    def polarity(self) -> Ints:
        return np.array([view.polarity for view in self.all], np.int32)

    @cached_property
    def topic(self) -> Ints:
        """For each view, its topic's number."""
        _, topics, _ = numbered([view.topic] for view in self.all)
        return topics

    def pertinence(self, relevance: Relevance | None) -> Floats:
        """For each view, up to 1: how much its sentences have to do with the query, if any."""
        return relevance.of_groups(self.ids, self.holder) if relevance else np.ones(len(self.all))


@kept_on_analysis
def views_in(
    analysis: Analysis, lexicon: File, parser: File, of_sample: bool, *, progress: Progress
) -> Views:
    words, review = load_lexicon(analysis.lang, lexicon), review_numbers(analysis)
    is_parsed = _sample(analysis, words) if of_sample else np.ones(len(analysis), np.bool_)
    texts = [text if is_in else "" for text, is_in in zip(analysis.texts, is_parsed, strict=True)]
    opinions = find_opinions(texts, words, parser, progress)
    offsets, ids, views = numbered(
        [View(each.topic, each.polarity) for each in held] for held in opinions
    )
    reviews = len(np.unique(review[is_parsed]))
    return Views(words, is_parsed, opinions, review, reviews, views, offsets, ids)


def _sample(analysis: Analysis, words: Lexicon) -> Bools:
    """As many reviews as the parser reads in a second or so, whatever order they come in."""
    review, numbers = review_numbers(analysis), np.arange(len(analysis))
    opens_run = (numbers - review.searchsorted(review)) % _LONGEST_RUN == 0
    run = opens_run.cumsum() - 1
    # A copy of a sentence is not parsed again.
    sizes = np.fromiter(map(len, analysis.texts), np.int64) * (analysis.first_copy == numbers)
    lots = [crc32(analysis.texts[index].encode()) for index in opens_run.nonzero()[0].tolist()]
    order = np.argsort(lots, kind="stable")
    spent = np.bincount(run, sizes)[order].cumsum()
    return np.isin(run, order[: 1 + spent.searchsorted(words.rules.most_parsed)])


def numbered(lists: Iterable[Iterable[T]]) -> tuple[Ints, Ints, list[T]]:
    """Offsets, the numbers of each list's distinct items, and the item that each number is."""
    numbers: dict[T, int] = {}
    ids: list[int] = []
    offsets = [0]
    for items in lists:
        ids += [numbers.setdefault(item, len(numbers)) for item in dict.fromkeys(items)]
        offsets.append(len(ids))
    return np.array(offsets, np.int32), np.array(ids, np.int32), list(numbers)


def reviews_in(groups: Indices, reviews: Indices, count: int = 0) -> Indices:
    """For each view or theme, the number of distinct reviews that stand beside it."""
    size = int(reviews.max(initial=0)) + 1
    return np.bincount(np.unique(groups.astype(np.int64) * size + reviews) // size, minlength=count)
