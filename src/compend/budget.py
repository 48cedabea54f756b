"""The budget: its limit, how a summary is measured, and what each sentence costs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from compend.arrays import Ints
from compend.attributes import cached_property
from compend.options import BUDGET_UNITS, Options
from compend.summary import Sentence
from compend.text.analysis import Analysis
from compend.text.characters import CJK
from compend.text.languages import language
from compend.text.lengths import Counter, count_bytes
from compend.text.tidy import join_sentences, separator

DEFAULT_LIMITS = {"words": 100, "chars": 250}
_COUNTERS: dict[str, Counter] = {"chars": len, "bytes": count_bytes, "sentences": bool}
DEFAULT_SHARE = 3  # by default, at most a third of the input


@dataclass(frozen=True, eq=False)
class Budget:
    """`limit` is on the finished text. `costs` and `capacity` are what a solver adds up."""

    unit: str
    limit: int
    count: Counter
    sizes: Ints  # each sentence alone
    costs: Ints  # each sentence with what separates it from the next
    capacity: int
    is_default: bool

    @property
    def counts_sentences(self) -> bool:
        """If so, a long sentence costs no more than a short one."""
        return self.unit == "sentences"

    @cached_property
    def share(self) -> float:
        """The part of the input that the summary can hold."""
        return min(1.0, self.capacity / int(self.costs.sum()))

    def raised_to(self, limit: int) -> "Budget":
        more = max(0, limit - self.limit)
        return replace(self, limit=self.limit + more, capacity=self.capacity + more)

    def measure(self, sentences: Sequence[Sentence]) -> int:
        return len(sentences) if self.counts_sentences else self.count(join_sentences(sentences))


def set_budget(analysis: Analysis, options: Options, count_tokens: Counter | None) -> Budget:
    given = next((unit for unit in BUDGET_UNITS if getattr(options, unit)), None)
    unit = given or ("chars" if language(analysis.lang).is_unspaced else "words")
    count = count_tokens or _COUNTERS.get(unit) or language(analysis.lang).count_words
    sizes = np.maximum(1, np.fromiter(map(count, analysis.quotations), np.int32, len(analysis)))
    costs, spare = _costs(analysis, unit, sizes)

    total_cost = int(costs.sum())
    if given:
        limit = int(getattr(options, given))
    else:
        total = int(sizes.sum()) if unit == "words" else total_cost - spare
        limit = max(1, _share_of(total, unit, options.ratio))
    capacity = min(limit + spare, total_cost)
    # Whatever the estimates, a sentence that fits alone can be chosen alone.
    if costs is not sizes:
        costs = np.where(sizes <= min(limit, capacity), np.minimum(costs, capacity), costs)
    return Budget(unit, limit, count, sizes, costs, capacity, not (given or options.ratio))


def _share_of(total: int, unit: str, ratio: float | None) -> int:
    if not ratio:
        return min(DEFAULT_LIMITS[unit], total // DEFAULT_SHARE)
    # The small term keeps 0.29 * 100, which is 28.999..., from losing a word.
    return int(ratio * total + 1e-9)


def _costs(analysis: Analysis, unit: str, sizes: Ints) -> tuple[Ints, int]:
    """Each sentence's cost, and how much the last one saves by having no separator."""
    if unit in ("chars", "bytes"):
        gaps = np.array([len(separator(text)) for text in analysis.texts], np.int32)
        return sizes + gaps, int(gaps.min())
    main, *others = analysis.languages
    if unit == "words" and not main.is_unspaced and any(each.is_unspaced for each in others):
        # A Japanese sentence among English ones is one word to `split`, but no bargain.
        unspaced = [len(CJK.findall(text)) // 2 for text in analysis.texts]
        return sizes + np.array(unspaced, np.int32), 0
    return sizes, 0
