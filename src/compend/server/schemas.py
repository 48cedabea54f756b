"""What a request may say. A key or an option that is not listed here cannot be sent."""

from typing import Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from compend.errors import InputError
from compend.options import Concepts, KindName, Mask, MethodName, Order, SolverName, Split
from compend.output import Format

_MOST_ROUNDS = 1000


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class Options(_Exact):
    """The command's options, except any that names a file or model. Give at most one budget."""

    words: int | None = None
    chars: int | None = None
    bytes: int | None = None
    sentences: int | None = None
    tokens: int | None = None
    """Counted by the tokenizer that the server was started with."""
    ratio: float | None = None
    query: str | None = None
    by_section: bool | None = None
    kind: KindName | None = None
    lang: str | None = None
    split: Split | None = None
    mask: Mask | None = None
    method: MethodName | None = None
    domain: str | None = None
    concepts: Concepts | None = None
    cap: Literal["one", "proportional", "sqrt"] | None = None
    order: Order | None = None
    coherence: float | None = None
    solver: SolverName | None = None
    rounds: int | None = Field(default=None, le=_MOST_ROUNDS)
    time_limit: float | None = None
    """Seconds for the exact solver, up to the server's own limit."""


# These three describe a record for the docs. The readers check it, as they do in every command.
class Turn(_Exact):
    text: str
    speaker: str | None = None


class Document(_Exact):
    """One text, or one conversation as `turns`."""

    id: str | None = None
    title: str | None = None
    date: str | None = None
    rating: float | None = None
    text: str | None = None
    turns: list[Turn] | None = None


class Record(Document):
    """The `documents` to summarize together. `text` or `turns` is short for one document."""

    lang: str | None = None
    domain: str | None = None
    query: str | None = None
    documents: list[Document] | None = None
    references: Any = None
    """Not used. It is allowed so that a corpus's record can be sent as it is."""
    extracts: Any = None
    labels: Any = None
    """Not used, like `references`."""
    options: Options | None = None


def check_keys(value: dict[str, Any], form: type[_Exact] = Record) -> None:
    """Refuse a key that would be ignored, and so may be misspelt, in a record that was read."""
    for key in value:
        if key not in form.model_fields:
            raise InputError(
                f'"{key:.80}" is not part of a {form.__name__.lower()}, whose keys are: '
                f'{", ".join(form.model_fields)}. Options go in "options".'
            )
    for document in value.get("documents") or ():
        check_keys(document, Document)
    for turn in value.get("turns") or ():
        check_keys(turn, Turn)


class Error(BaseModel):
    error: str


class Upload(_Exact):
    name: str
    data: Base64Bytes


class Form(_Exact):
    """What the page sends. Files come inside it, so that none is ever written to disk."""

    secret: str | None = Field(default=None, min_length=32, max_length=64)
    """Made at random by the page, whose input is kept under it. With none, nothing is kept."""
    version: int = 0
    """Changes whenever the text or the files do."""
    text: str = ""
    files: list[Upload] = []
    is_kept: bool = False
    """The text and files of this version were sent before, and are left out."""
    column: str | None = None
    group_by: str | None = None
    """None asks for the likely column, and "" for no groups."""
    pages: str | None = None
    options: Options = Options()
    save_as: Format | None = None
