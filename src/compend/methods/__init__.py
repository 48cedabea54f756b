"""Methods: each turns analysed text into a problem for the solvers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from compend.errors import ModelError, OptionError
from compend.methods import coverage, knapsack, lead, rckm
from compend.methods.task import Posed, Task
from compend.models import Model, load_model
from compend.options import Options
from compend.solvers import Solution, fill_by_rank, solve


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


_SETTINGS = ("query", "concepts", "cap", "rounds", "model")
_GENERAL = ("exact", "search", "greedy")
_TF_IDF = ("query", "concepts", "model")

METHODS = {
    "rckm": Method(rckm.pose, (*_GENERAL, "lagrange"), (*_TF_IDF, "cap", "rounds")),
    "coverage": Method(coverage.pose, _GENERAL, _TF_IDF),
    "knapsack": Method(knapsack.pose, (*_GENERAL, "lagrange", "dp"), (*_TF_IDF, "rounds")),
    "lead": Method(lead.pose, choose=_rank),
}
DEFAULT_METHODS = {"documents": "coverage", "reviews": "coverage", "dialogue": "coverage"}

# A model that holds only document frequencies serves any method.
FREQUENCIES = "frequencies"


def options_for(name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that a method can use."""
    if name not in METHODS:
        return dict(options)
    method = METHODS[name]
    unsuited = set(_SETTINGS) - set(method.settings)
    if options.get("solver") not in method.solvers:
        unsuited |= {"solver", "time_limit"}
    if "model" in options and load_model(options["model"]).method not in (name, FREQUENCIES):
        unsuited.add("model")
    return {key: value for key, value in options.items() if key not in unsuited}


def method_for(options: Options, model: Model | None, kind: str) -> str:
    """The method that the options call for, once it is known that they suit it."""
    trained = model.method if model and model.method != FREQUENCIES else None
    if model and trained and trained not in METHODS:
        raise ModelError(f"{model.name} is for an unknown method, {trained!r}. Upgrade compend.")
    name = options.method or trained or DEFAULT_METHODS[kind]
    if model and trained and trained != name:
        raise ModelError(f"{model.name} is a model for {trained}, not {name}. Leave out --method.")

    method = METHODS[name]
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
    return name
