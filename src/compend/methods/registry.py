"""Every method, what it takes, and which one the options call for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from compend.errors import ModelError, OptionError
from compend.methods.rarity import FREQUENCIES
from compend.methods.task import Posed, Task
from compend.models import Model, load_model
from compend.options import Options, Order, language_code
from compend.solvers import Solution, fill_by_rank, solve
from compend.summary import Summary


def _code(path: str) -> Callable[..., Any]:
    """A function under `methods`, imported when it is called, so as not to slow the rest."""
    module, _, name = f"compend.methods.{path}".rpartition(".")
    return lambda *arguments: getattr(import_module(module), name)(*arguments)


def _optimise(task: Task, posed: Posed) -> Solution:
    options = task.options
    solver = "lagrange" if options.rounds else options.solver
    limit = {"time_limit": options.time_limit} if options.time_limit else {}
    return solve(posed.problem, solver, rounds=options.rounds, **limit)


def _rank(task: Task, posed: Posed) -> Solution:
    return fill_by_rank(posed.problem)


@dataclass(frozen=True)
class Method:
    pose: Callable[[Task], Posed]
    solvers: tuple[str, ...] = ()  # none, if it chooses by a rule of its own
    settings: tuple[str, ...] = ()  # the options of `_SETTINGS` that it reads
    choose: Callable[[Task, Posed], Solution] = _optimise
    order: Order = "source"
    languages: tuple[str, ...] | None = None  # None for any
    annotate: Callable[[Task, Summary], Summary] | None = None


_SETTINGS = ("query", "domain", "concepts", "cap", "rounds", "coherence", "lexicon", "parser")
_GENERAL = ("exact", "search", "greedy")
_OPINIONS = ("lexicon", "parser")
_TF_IDF = ("query", "concepts", "coherence", *_OPINIONS)
_PARSED = ("en", "ja")

METHODS = {
    "gain": Method(_code("gain.pose"), _GENERAL, ("query", "coherence")),
    "opinion": Method(
        _code("reviews.opinion.pose"),
        _GENERAL,
        ("query", "concepts", "coherence", *_OPINIONS),
        order="joint",
        languages=_PARSED,
        annotate=_code("reviews.aspects.annotate"),
    ),
    "structured": Method(_code("structured.pose"), _GENERAL, ("domain", "coherence")),
    "svm": Method(_code("svm.pose"), settings=("parser",), choose=_rank, languages=_PARSED),
    "rckm": Method(_code("rckm.pose"), (*_GENERAL, "lagrange"), (*_TF_IDF, "cap", "rounds")),
    "coverage": Method(_code("coverage.pose"), _GENERAL, _TF_IDF),
    "knapsack": Method(_code("knapsack.pose"), (*_GENERAL, "lagrange", "dp"), (*_TF_IDF, "rounds")),
    "lead": Method(_code("lead.pose"), choose=_rank),
    "carenini": Method(
        _code("reviews.carenini.pose"),
        settings=_OPINIONS,
        choose=_code("reviews.carenini.choose"),
        languages=_PARSED,
        annotate=_code("reviews.aspects.annotate"),
    ),
    "lerman": Method(
        _code("reviews.lerman.pose"),
        settings=_OPINIONS,
        choose=_code("reviews.lerman.choose"),
        languages=_PARSED,
        annotate=_code("reviews.aspects.annotate"),
    ),
}
DEFAULT_METHODS = {"documents": "gain", "reviews": "opinion", "dialogue": "structured"}
_ALL_PURPOSE = "gain"  # for a language or a query that a kind's own method cannot take

_SERVE_ANY_METHOD = (FREQUENCIES, "coherence")  # kinds of model


def options_for(name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that a method can use."""
    if name not in METHODS:
        return dict(options)
    method = METHODS[name]
    unsuited = set(_SETTINGS) - set(method.settings)
    if options.get("solver") not in method.solvers:
        unsuited |= {"solver", "time_limit"}
    if "model" in options and _trained_method(load_model(options["model"])) not in (name, None):
        unsuited.add("model")
    return {key: value for key, value in options.items() if key not in unsuited}


def check_options(options: Options, model: Model | None) -> None:
    """Refuse, before any text is read, options that no input could suit."""
    kind = options.kind or ("dialogue" if options.domain else "documents")
    method_for(options, model, kind, language_code(options.lang or "en"))
    if options.domain:
        own = model if model and model.method == "structured" else None
        _code("structured.weights.check_domain")(own, options.domain)


def method_for(
    options: Options, model: Model | None, kind: str, lang: str, query: str | None = None
) -> str:
    """The method that the options call for, once it is known that they suit it."""
    trained = model and _trained_method(model)
    name = options.method or trained or _default_method(kind, lang, query or options.query)
    if model and trained and trained != name:
        raise ModelError(f"{model.name} is a model for {trained}, not {name}. Leave out --method.")
    _check_suited(name, options, lang)
    return name


def order_for(method: Method, options: Options) -> Order:
    if options.order or options.coherence is not None:
        return options.order or "joint"
    return "separate" if method.order == "joint" and options.solver == "greedy" else method.order


def _trained_method(model: Model) -> str | None:
    if model.method in _SERVE_ANY_METHOD:
        return None
    if model.method not in METHODS:
        raise ModelError(
            f"{model.name} is for an unknown method, {model.method!r}. Upgrade compend."
        )
    return model.method


def _default_method(kind: str, lang: str, query: str | None) -> str:
    method = METHODS[DEFAULT_METHODS[kind]]
    can = lang in (method.languages or (lang,)) and (not query or "query" in method.settings)
    return DEFAULT_METHODS[kind] if can else _ALL_PURPOSE


def _check_suited(name: str, options: Options, lang: str) -> None:
    method = METHODS[name]
    if method.languages and lang not in method.languages:
        raise OptionError(
            f"Method {name} needs a parser, and there is none for {lang!r}. "
            f"Use --method {_ALL_PURPOSE}, or correct the language with --lang."
        )
    for setting in _SETTINGS:
        if getattr(options, setting) is not None and setting not in method.settings:
            takers = ", ".join(other for other in METHODS if setting in METHODS[other].settings)
            raise OptionError(f"Method {name} has no use for --{setting}. These do: {takers}.")
    if options.solver not in ("auto", *method.solvers):
        remedy = f"These can: {', '.join(method.solvers)}." if method.solvers else None
        raise OptionError(
            f"Solver {options.solver} cannot solve the problem of method {name}. "
            + (remedy or "It chooses by its own rule, so leave out --solver.")
        )
    if options.order == "joint" and not method.solvers:
        raise OptionError(f"Method {name} chooses by its own rule. Use --order separate or source.")
