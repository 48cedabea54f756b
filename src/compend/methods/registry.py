"""Every method, and which one the options call for."""

from collections.abc import Mapping
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from pkgutil import resolve_name
from typing import Any

from compend.annotate.rarity import FREQUENCIES
from compend.errors import ModelError, OptionError
from compend.kinds import DIALOGUE, DOCUMENTS, Kind, kind_of
from compend.methods.method import Method
from compend.models import Model, load_model
from compend.options import SOLVER_SETTINGS, Options, Order, flag, language_code
from compend.solvers import able_solvers
from compend.text.languages import language

# Each is imported when it is first used, so as not to slow the rest.
METHODS = {
    "gain": "gain:Gain",
    "opinion": "reviews.opinion:SharedOpinions",
    "structured": "structured:Structured",
    "svm": "svm:SupportVectors",
    "rckm": "tf_idf:RedundancyConstrainedKnapsack",
    "coverage": "tf_idf:Coverage",
    "knapsack": "tf_idf:Knapsack",
    "lead": "lead:Lead",
    "carenini": "reviews.baselines:Carenini",
    "lerman": "reviews.baselines:Lerman",
}

_SETTINGS = "query encoder by_section domain concepts cap rounds coherence lexicon parser".split()
_values_of = attrgetter(*_SETTINGS)
_DEFAULTS = _values_of(Options)
_SERVE_ANY_METHOD = (FREQUENCIES, "coherence")  # kinds of model


@cache
def method_named(name: str) -> type[Method]:
    return resolve_name(f"compend.methods.{METHODS[name]}")


@cache
def settings_of(name: str) -> frozenset[str]:
    """The options that a method can use, of those that not every method can."""
    method = method_named(name)
    brought = {setting for setting, solver in SOLVER_SETTINGS.items() if solver in method.solvers()}
    if method.solvers("arcs"):
        brought.add("coherence")
    if "query" in method.settings:
        brought.add("encoder")
    return frozenset(brought.union(method.settings))


def options_for(name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that a method can use."""
    if name not in METHODS:
        return dict(options)
    unsuited = set(_SETTINGS) - settings_of(name)
    if options.get("solver") not in method_named(name).solvers():
        unsuited |= {"solver", "time_limit"}
    if "model" in options and trained_method(load_model(options["model"])) not in (name, None):
        unsuited.add("model")
    return {key: value for key, value in options.items() if key not in unsuited}


def check_options(options: Options, model: Model | None) -> None:
    """Refuse, before any text is read, options that no input could suit."""
    kind = DIALOGUE if options.domain and not options.kind else kind_of(options.kind)
    name = method_for(options, model, kind, language_code(options.lang or "en"), options.query)
    method_named(name).check(options, model)


def method_for(
    options: Options, model: Model | None, kind: Kind, lang: str, query: str | None
) -> str:
    """The method that the options call for, once it is known that they suit it."""
    if options.by_section and kind is not DOCUMENTS:
        raise OptionError(
            "--by-section is for documents, and reviews and conversations have no sections. "
            "Leave it out, or give --kind documents."
        )
    trained = model and trained_method(model)
    name = options.method or trained or _default_method(kind, lang, query)
    if model and trained and trained != name:
        raise ModelError(f"{model.name} is a model for {trained}, not {name}. Leave out --method.")
    if not _can_read(name, lang):
        raise OptionError(
            f"Method {name} needs a parser, and there is none for {lang!r}. "
            f"Use --method {_default_method(kind, lang, query)}, or correct the language with "
            "--lang."
        )
    _check_settings(name, options, is_default=not (options.method or trained))
    _check_solver(name, options)
    return name


def order_for(method: type[Method], options: Options) -> Order:
    if options.order or options.coherence is not None:
        return options.order or "joint"
    return "separate" if method.order == "joint" and not _can_order(options) else method.order


def trained_method(model: Model) -> str | None:
    """The method that a model holds weights for, unless it serves any."""
    if model.method in _SERVE_ANY_METHOD:
        return None
    if model.method not in METHODS:
        raise ModelError(
            f"{model.name} is for an unknown method, {model.method!r}. Upgrade compend."
        )
    return model.method


def _default_method(kind: Kind, lang: str, query: str | None) -> str:
    readable = (name for name in kind.methods if _can_read(name, lang))
    return next(name for name in readable if not query or "query" in settings_of(name))


def _can_read(name: str, lang: str) -> bool:
    return not method_named(name).needs_parser or language(lang).reviews is not None


def _can_order(options: Options) -> bool:
    return options.chosen_solver in ("auto", *able_solvers({"arcs"}))


def _check_settings(name: str, options: Options, *, is_default: bool) -> None:
    for setting in compress(_SETTINGS, map(is_not, _values_of(options), _DEFAULTS)):
        if setting == "encoder" and is_default:
            continue  # another record may bring a query, and with it a method that reads one
        if setting not in settings_of(name):
            takers = ", ".join(other for other in METHODS if setting in settings_of(other))
            raise OptionError(f"Method {name} has no use for {flag(setting)}. These do: {takers}.")


def _check_solver(name: str, options: Options) -> None:
    method = method_named(name)
    if options.solver != "auto" and options.solver not in (solvers := method.solvers()):
        remedy = f"These can: {', '.join(solvers)}." if solvers else None
        raise OptionError(
            f"Solver {options.solver} cannot solve the problem of method {name}. "
            + (remedy or "It chooses by its own rule, so leave out --solver.")
        )
    if order_for(method, options) != "joint":
        return
    if not (solvers := method.solvers("arcs")):
        raise OptionError(f"Method {name} chooses by its own rule. Use --order separate or source.")
    if not _can_order(options):
        raise OptionError(
            f"Solver {options.chosen_solver} cannot choose and order at once, as --order joint and "
            f"--coherence ask. Use --order separate, or the solver {' or '.join(solvers)}."
        )
