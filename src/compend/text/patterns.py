"""Rules that are put to every sentence of a text, and so must rule out most in native code.

A `Pattern` is written as for `re`, and says only whether it is found. It compiles in microseconds,
and reads a whole list of sentences in one call. Where a rule needs a match's place, use `re`.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from compend._native import Pattern

__all__ = [
    "NO_SENTENCE",
    "Pattern",
    "Screened",
    "in_small",
    "lazily_compiled",
    "only",
    "screened",
    "whole",
]


class Screened(NamedTuple):
    """A test of a sentence. One of the hints is found in every sentence that passes."""

    test: Callable[[str], bool]
    hints: tuple[Pattern, ...]

    def __call__(self, sentence: str) -> bool:
        return self.test(sentence)

    def among(self, sentences: list[str]) -> set[int]:
        """The indices of those that pass."""
        test, hinted = self.test, set()
        for hint in self.hints:
            hinted.update(hint.among(sentences))
        return {index for index in hinted if test(sentences[index])}


NO_SENTENCE = Screened(lambda _: False, ())


def screened(*hints: Pattern) -> Callable[[Callable[[str], bool]], Screened]:
    return lambda test: Screened(test, hints)


def only(pattern: Pattern) -> Screened:
    """A test that is no more than a pattern."""
    return Screened(pattern.is_in, (pattern,))


@cache
def in_small(source: str) -> Pattern:
    """A language's pattern that takes small letters, compiled when a text first calls for it."""
    return Pattern(source, small=True)


def whole(source: str) -> str:
    """A pattern that must match all of a text, with no line break left over."""
    return rf"^(?:{source})$(?![\s\S])"


class _Waiting:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern), name)
        setattr(self, name, found)
        return found


def lazily_compiled(pattern: str) -> re.Pattern[str]:
    """As `re.compile`, but the work is done when the pattern is first used."""
    return cast(re.Pattern[str], _Waiting(pattern))
