"""ROUGE's settings, the conventions that name them, and a summary's scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from statistics import fmean
from typing import Literal, NamedTuple, get_args

from compend.errors import InputError, OptionError
from compend.evaluation.measures import MEASURE_NAME, Overlap, Sentences, overlaps
from compend.evaluation.tokens import first_words, tokenizer

Combination = Literal["pooled", "best", "mean"]
Headline = Literal["recall", "f"]


class Score(NamedTuple):
    """One measure of one summary. Each figure lies between 0 and 1."""

    precision: float
    recall: float
    f: float


def _check_choice(setting: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise OptionError(f"ROUGE has no {setting} {value!r}. Choose from {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class Rouge:
    """A way to score summaries. With the defaults it equals `ROUGE-1.5.5.pl -m -f A -2 4 -u`."""

    measures: tuple[str, ...] = ("1", "2", "SU4", "L")
    combine: Combination = "pooled"  # how several references make one score
    content_only: bool = False  # whether stop words are left out
    stemming: bool = True  # of English
    word_limit: int | None = None  # the summary and each reference are cut to this
    headline: Headline = "recall"  # the figure to report, and to pick the best reference by

    def __post_init__(self) -> None:
        if not self.measures or not all(map(MEASURE_NAME.fullmatch, self.measures)):
            raise OptionError(
                f"Cannot compute the ROUGE measures {list(self.measures)}. Choose from 1 to 9, "
                "L, SU, and SU with a skip distance, such as SU4."
            )
        _check_choice("way to combine references", self.combine, get_args(Combination))
        _check_choice("headline", self.headline, get_args(Headline))
        if self.content_only and not self.stemming:
            raise OptionError("Content words are always stemmed. Drop one of the two settings.")
        if self.word_limit is not None and self.word_limit < 1:
            raise OptionError(f"ROUGE's word limit must be at least 1, not {self.word_limit}.")

    def score(self, summary: str, references: Sequence[str], lang: str) -> dict[str, Score]:
        """Each measure's score. For ROUGE-L, each line of a text is one sentence."""
        if isinstance(references, str):
            raise InputError("The references are one string. Pass a list of them: [reference].")
        # A blank reference is a missing one; counted, it would lower precision and any mean.
        theirs = [self._sentences(text, lang) for text in references if text.strip()]
        if not theirs:
            raise InputError("There is no reference to score against. Give one that has text.")
        ours = self._sentences(summary, lang)
        return {name: self._combined(overlaps(name, ours, theirs)) for name in self.measures}

    def headline_of(self, score: Score) -> float:
        """The one figure of a score that these settings report."""
        return getattr(score, self.headline)

    def signature(self, lang: str) -> str:
        """All that the figures depend on. Compare two only if their signatures are the same."""
        settings = {
            "rouge": ",".join(self.measures),
            "headline": self.headline,
            "refs": self.combine,
            "lang": lang,
            "tokens": tokenizer(lang, self.content_only, self.stemming)[0],
            "limit": self.word_limit or "none",
            "compend": version("compend"),
        }
        return "|".join(f"{name}:{value}" for name, value in settings.items())

    def _sentences(self, text: str, lang: str) -> Sentences:
        if self.word_limit:
            text = first_words(text, self.word_limit, lang)
        _, tokenize = tokenizer(lang, self.content_only, self.stemming)
        return [tokenize(line) for line in text.split("\n")]

    def _combined(self, each: Sequence[Overlap]) -> Score:
        if self.combine == "pooled":
            return _score(*map(sum, zip(*each, strict=True)))
        scores = [_score(*overlap) for overlap in each]
        if self.combine == "mean":
            return Score(*map(fmean, zip(*scores, strict=True)))
        # ROUGE-1.5.5 compares five decimals, and keeps the first of equals.
        return max(scores, key=lambda score: round(self.headline_of(score), 5))


# What training and the benchmarks rank systems by.
F1 = Rouge(measures=("1", "2"), combine="mean", headline="f")

# Each convention's settings, given the summaries' budget in words, if that is their unit.
CONVENTIONS: dict[str, Callable[[int | None], Rouge]] = {
    "duc": lambda words: Rouge(combine="pooled", word_limit=words),
    "dissertation": lambda _: Rouge(measures=("1", "2"), combine="best", content_only=True),
    "f1": lambda _: Rouge(combine="mean", headline="f"),
}


def convention(name: str, *, words: int | None = None) -> Rouge:
    """The settings of ROUGE that go by a name.

    Args:
        name: One of `CONVENTIONS`.
        words: The summaries' budget, for a convention that cuts them to it.

    Example:
        >>> convention("f1").score("The ferry sails.", ["The ferry sails on."], "en")["1"].recall
        0.75
    """
    _check_choice("convention", name, list(CONVENTIONS))
    return CONVENTIONS[name](words)


def _score(shared: int, in_summary: int, in_reference: int) -> Score:
    if not shared:
        return Score(0.0, 0.0, 0.0)
    return Score(
        precision=shared / in_summary,
        recall=shared / in_reference,
        f=2 * shared / (in_summary + in_reference),
    )
