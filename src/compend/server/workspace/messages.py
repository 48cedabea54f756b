"""Errors in the page's own terms.

A message is written once, for the command: its cause, and then its remedies. Here an option becomes
the control that sets it, and a remedy that the page cannot follow is cut.
"""

import re
from dataclasses import fields

from compend.errors import CompendError, MissingExtraError, ModelError
from compend.options import Options
from compend.readers.options import ReadOptions

# The label of each option's control.
CONTROLS = {
    "query": "Topic or question",
    "kind": "Read as",
    "by-section": "Layout",
    "mask": "Mask",
    "pages": "Pages",
    "column": "Text column",
    "group-by": "A summary for each",
    "words": "At most",
    "chars": "At most",
    "sentences": "At most",
}
NO_PARSER = (
    "The server could not download the English parser, which reviews need. Try again, or choose "
    f"Documents under “{CONTROLS['kind']}” for a summary without themes."
)
_OPTIONS = {each.name.replace("_", "-") for form in (Options, ReadOptions) for each in fields(form)}
_LACKING = sorted((_OPTIONS | {"input-format"}) - CONTROLS.keys())


def _flags(names: list[str]) -> str:
    """Only as words of their own, since a file's name may hold anything."""
    return rf"(?<![^\s(])--({'|'.join(names)})(?![\w-]|\.\w)"


_CONTROL = re.compile(_flags(list(CONTROLS)))
_OUT_OF_REACH = re.compile(rf"{_flags(_LACKING)}|`compend |, run: ")
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
_CLAUSE_END = re.compile(r"; |, or |, as with |, (?=name )")
_RESAVE = "Save it as Word (.docx), PDF or UTF-8 text, and add it again."
_FOR_THE_OWNER = "This server is not set up for that. Tell whoever runs it:"


def for_the_page(error: CompendError | str, *, is_of_file: bool = False) -> str:
    if isinstance(error, MissingExtraError | ModelError):
        return f"{_FOR_THE_OWNER} {error}"
    return "\n".join(_reworded(line, is_of_file) for line in str(error).split("\n"))


def _reworded(message: str, is_of_file: bool) -> str:
    cause, *remedies = _SENTENCE_END.split(message)
    usable = list(filter(None, map(_within_reach, remedies)))
    if is_of_file and remedies and not usable:
        usable = [_RESAVE]
    kept = " ".join([_within_reach(cause) or cause, *usable])
    return _CONTROL.sub(lambda flag: f"“{CONTROLS[flag[1]]}”", kept)


def _within_reach(sentence: str) -> str:
    """The clauses before the first that calls for the command line."""
    if not (found := _OUT_OF_REACH.search(sentence)):
        return sentence
    ends = [end.start() for end in _CLAUSE_END.finditer(sentence, 0, found.start())]
    return f"{sentence[: ends[0]]}." if ends else ""
