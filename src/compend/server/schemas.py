"""What a request may say. An option that is not listed here cannot be sent."""

from typing import Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from compend.options import Concepts, Kind, MethodName, Order, SolverName

_MOST_ROUNDS = 1000


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class Options(_Exact):
    """Those of the command's options that name no file or model. Give at most one budget."""

    words: int | None = None
    chars: int | None = None
    bytes: int | None = None
    sentences: int | None = None
    tokens: int | None = None
    """Counted by the tokenizer that the server was started with."""
    ratio: float | None = None
    query: str | None = None
    kind: Kind | None = None
    lang: str | None = None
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
class Turn(BaseModel):
    text: str
    speaker: str | None = None


class Document(BaseModel):
    """One text, or one conversation as `turns`."""

    id: str | None = None
    title: str | None = None
    date: str | None = None
    rating: float | None = None
    text: str | None = None
    turns: list[Turn] | None = None


class Record(BaseModel):
    """The `documents` to summarize together. `text` or `turns` is short for one document."""

    id: str | None = None
    lang: str | None = None
    domain: str | None = None
    query: str | None = None
    documents: list[Document] | None = None
    text: str | None = None
    turns: list[Turn] | None = None
    options: Options | None = None


class Error(BaseModel):
    error: str


class Upload(_Exact):
    name: str
    data: Base64Bytes


class Form(_Exact):
    """What the page sends. Files come inside it, so that none is ever written to disk."""

    text: str = ""
    files: list[Upload] = []
    column: str | None = None
    group_by: str | None = None
    options: Options = Options()
