"""The errors that a caller can fix. Each message names the cause and the remedy."""

import importlib
from dataclasses import asdict, dataclass
from types import ModuleType


class CompendError(Exception):
    """The base of every error that a caller can fix.

    Example:
        >>> try:
        ...     summarize("The ferry sails again.", words=0)
        ... except CompendError as error:
        ...     print(error)
        --words must be a whole number, 1 or more, not 0.
    """


class InputError(CompendError):
    """A file, record or text that cannot be summarized as it is."""


class NoTextError(InputError):
    """Input that holds no words, which to some callers is an empty result and no fault."""


class OptionError(CompendError):
    """An option that is out of range, or that contradicts another."""


class ModelError(CompendError):
    """A model that is missing, damaged, or made for something else."""


class DownloadError(ModelError):
    """A model that could not be fetched or kept, which is no fault of the input."""


class MissingExtraError(CompendError):
    """An optional dependency that is needed and not installed."""


@dataclass(frozen=True, slots=True)
class BadRecord:
    """Stands among the results for a record or group that could not be read or summarized."""

    id: str
    error: str

    def to_dict(self) -> dict[str, str]:
        return asdict(self)


def import_extra(module: str, *, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra ({error}). "
            f"In a checkout of compend, run: pip install '.[{extra}]'"
        ) from error
