"""Patterns that wait to be compiled. A text that holds no secret is cleared by a few of them."""

import re
from typing import Any, cast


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
