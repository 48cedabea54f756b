"""Summaries made of quotations: every sentence cited, the budget never exceeded.

Start with `summarize`. `read` turns files into its input, and `render` writes its result out.
"""

import importlib
from typing import TYPE_CHECKING, Any

from compend.document import Document, Record, Turn
from compend.errors import CompendError
from compend.summary import Sentence, Summary, Theme

if TYPE_CHECKING:
    from compend.api import Summarizer, summarize
    from compend.methods.coherence import order
    from compend.output import render
    from compend.readers import read
    from compend.text.opinions import Opinion, opinions

__all__ = [
    "CompendError",
    "Document",
    "Opinion",
    "Record",
    "Sentence",
    "Summarizer",
    "Summary",
    "Theme",
    "Turn",
    "opinions",
    "order",
    "read",
    "render",
    "summarize",
]

# Imported on first use, so that `import compend` and `compend --help` do not load NumPy.
_HOMES = {
    "Summarizer": "api",
    "summarize": "api",
    "order": "methods.coherence",
    "read": "readers",
    "render": "output",
    "Opinion": "text.opinions",
    "opinions": "text.opinions",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'compend' has no attribute {name!r}")
    return getattr(importlib.import_module(f"compend.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
