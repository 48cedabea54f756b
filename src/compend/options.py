"""The settings of a summarizer, checked once. The command's options have the same names."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Literal, Protocol, get_args

from compend.errors import OptionError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from compend.models import Model

KindName = Literal["documents", "reviews", "dialogue"]
Split = Literal["sentences", "lines"]
Mask = Literal["cards", "all", "none"]
MethodName = Literal[
    "gain",
    "opinion",
    "structured",
    "svm",
    "rckm",
    "coverage",
    "knapsack",
    "lead",
    "carenini",
    "lerman",
]
SolverName = Literal["auto", "exact", "search", "lagrange", "greedy", "dp"]
Concepts = Literal["words", "bigrams", "opinions"]
Order = Literal["joint", "separate", "source"]
Cap = Literal["one", "proportional", "sqrt", "references"]
File = str | os.PathLike[str] | None

BUDGET_UNITS = ("words", "chars", "bytes", "sentences", "tokens")
FILE_OPTIONS = ("model", "lexicon", "parser", "tokenizer", "encoder")  # those that may name a file
SOLVER_SETTINGS = {"rounds": "lagrange", "time_limit": "exact"}  # and the solver that reads each

_CHOICES = {
    "kind": KindName,
    "split": Split,
    "mask": Mask,
    "method": MethodName,
    "solver": SolverName,
    "concepts": Concepts,
    "cap": Cap,
    "order": Order,
}
_ISO_639_1 = (
    "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da "
    "de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy "
    "hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg "
    "li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or "
    "os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta "
    "te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu"
)


class Encoder(Protocol):
    """A sentence encoder, as those of sentence-transformers and model2vec are."""

    def encode(self, texts: list[str], /) -> "ArrayLike":
        """A vector for each text."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """Every option is a keyword argument. One that is left out is chosen to suit the text.

    Args:
        words: At most this many words. Give one budget at most. The default is 100 words, or 250
            characters of Japanese or Chinese, but no more than a third of the input.
        chars: At most this many characters, spaces included.
        bytes: At most this many bytes of UTF-8.
        sentences: At most this many sentences.
        tokens: At most this many tokens, as `tokenizer` counts them.
        ratio: At most this share of the input, such as 0.2.
        tokenizer: A Hugging Face model's name, a tokenizer.json, or a function that counts.
        query: A topic or question for the summary to address.
        encoder: A sentence encoder for the query and the themes of reviews: the Hugging Face
            name or the folder of one in ONNX, or any object with `encode(texts)`.
        by_section: Give a brief: a summary under each top-level heading, all within the budget,
            which is then 50 words for each by default. `Summary.sections` holds them.
        kind: What the input is. By default "dialogue" if it has turns, else "documents".
        lang: An ISO 639-1 code, such as "en" or "ja". By default it is detected.
        split: With "lines", each line is one sentence, whatever its punctuation.
        mask: What is shown as "•". "cards" is payment cards' numbers and security codes. "all"
            adds telephone numbers, mail addresses, bank accounts and street addresses, but not
            names. "none" turns it off.
        method: By default, the one that measures best for the kind.
        model: A file from `compend train`, in place of the shipped weights.
        domain: Which of a "structured" model's domains the input is from.
        concepts: What "knapsack", "coverage", "rckm" and "opinion" count.
        cap: How often "rckm" lets a concept recur. By default "sqrt".
        order: A learned order, chosen with the sentences or after them; or the source's.
        coherence: How much a "joint" order counts against content, from 0 to 1.
        lexicon: A file of your own opinion words.
        parser: The folder of a spaCy pipeline, in place of the language's own.
        solver: How the sentences are chosen.
        rounds: How many rounds the "lagrange" solver runs.
        time_limit: How many seconds the "exact" solver may take. By default 10.
    """

    words: int | None = None
    chars: int | None = None
    bytes: int | None = None
    sentences: int | None = None
    tokens: int | None = None
    ratio: float | None = None
    tokenizer: str | os.PathLike[str] | Callable[[str], int] | None = None

    query: str | None = None
    encoder: str | os.PathLike[str] | Encoder | None = None
    by_section: bool = False
    kind: KindName | None = None
    lang: str | None = None
    split: Split = "sentences"
    mask: Mask = "cards"

    method: MethodName | None = None
    model: "str | os.PathLike[str] | Model | None" = None
    domain: str | None = None
    concepts: Concepts | None = None
    cap: Cap | None = None
    order: Order | None = None
    coherence: float | None = None
    lexicon: File = None
    parser: File = None

    solver: SolverName = "auto"
    rounds: int | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        self._check_budget()
        for name in _CHOICES:
            check_choice(name, getattr(self, name))
        if self.lang is not None:
            language_code(self.lang)
        for name in ("query", "domain"):
            if not isinstance(value := getattr(self, name), str | None):
                raise OptionError(f"--{name} must be text, not {value!r}.")
        self._check_encoder()
        self._check_order()
        self._check_sections()
        self._check_solver()

    @property
    def chosen_solver(self) -> str:
        """`rounds` calls for its solver, even if none is named."""
        return SOLVER_SETTINGS["rounds"] if self.rounds and self.solver == "auto" else self.solver

    def _check_budget(self) -> None:
        given = [name for name in (*BUDGET_UNITS, "ratio") if getattr(self, name) is not None]
        if len(given) > 1:
            listing = " and ".join(f"--{name}" for name in given)
            raise OptionError(f"{listing} each set the budget. Give only one.")
        for unit in BUDGET_UNITS:
            _check_count(unit, getattr(self, unit))
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise OptionError(f"--ratio must be above 0 and at most 1, not {self.ratio!r}.")
        if (self.tokens is None) != (self.tokenizer is None):
            raise OptionError(
                "--tokens and --tokenizer go together: the budget, and the Hugging Face model "
                "or tokenizer.json that counts it. Give both or neither."
            )

    def _check_encoder(self) -> None:
        if self.encoder is None or isinstance(self.encoder, os.PathLike):
            return
        # A str passes for having an `encode` of its own.
        if self.encoder == "" or not callable(getattr(self.encoder, "encode", None)):
            raise OptionError(
                "--encoder must be a Hugging Face model's name, a folder or, in Python, an object "
                f"with encode(texts), not {self.encoder!r}."
            )

    def _check_order(self) -> None:
        if self.coherence is None:
            return
        if not (isinstance(self.coherence, Real) and 0 <= self.coherence <= 1):
            raise OptionError(f"--coherence must be from 0 to 1, not {self.coherence!r}.")
        if self.order not in (None, "joint"):
            raise OptionError(f"--coherence is for --order joint, not {self.order}.")

    def _check_sections(self) -> None:
        if not isinstance(self.by_section, bool):
            raise OptionError(f"by_section must be True or False, not {self.by_section!r}.")
        if self.by_section and (self.order not in (None, "source") or self.coherence is not None):
            other = "--coherence" if self.order is None else f"--order {self.order}"
            raise OptionError(f"--by-section keeps the order of the source. Leave out {other}.")

    def _check_solver(self) -> None:
        _check_count("rounds", self.rounds)
        limit = self.time_limit
        if limit is not None and not (isinstance(limit, Real) and 0 < limit < math.inf):
            raise OptionError(f"--time-limit must be above 0 seconds, not {limit!r}.")
        for setting, solver in SOLVER_SETTINGS.items():
            if getattr(self, setting) is not None and self.chosen_solver != solver:
                raise OptionError(f"{flag(setting)} is for --solver {solver}, not {self.solver}.")


def flag(name: str) -> str:
    """An option as it is typed in a command."""
    return f"--{name.replace('_', '-')}"


def check_choice(name: str, value: object) -> None:
    if value not in (None, *(choices := get_args(_CHOICES[name]))):
        raise OptionError(f"--{name} cannot be {value!r}. Choose from: {', '.join(choices)}.")


def language_code(lang: str) -> str:
    """The ISO 639-1 code in "en", "EN" or "en-GB"."""
    code = str(lang).lower().replace("_", "-").partition("-")[0]
    if len(code) != 2 or f" {code} " not in f" {_ISO_639_1} ":
        raise OptionError(f"{lang!r} is not a language. Give an ISO 639-1 code, such as en or ja.")
    return code


def _check_count(name: str, value: object) -> None:
    is_count = isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 1
    if value is not None and not is_count:
        raise OptionError(f"--{name} must be a whole number, 1 or more, not {value!r}.")
