"""The options that commands share, declared once so that they are the same everywhere."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args

import typer

from compend.options import FILE_OPTIONS, Cap, Concepts, KindName, MethodName, Order, SolverName

# Keyword arguments by name, holding only the options that the user gave.
Given = dict[str, Any]
Group = dict[str, Any]

_METAVARS = {int: "N", float: "X", str: "TEXT"}


def group(panel: str, **options: tuple[Any, str]) -> Group:
    def declare(name: str, kind: Any, text: str) -> Any:
        # Listed in the help and not beside the name, choices leave room for the text.
        choices = f" One of: {', '.join(get_args(kind))}." if get_args(kind) else ""
        option = typer.Option(
            f"--{name.replace('_', '-')}",
            help=text + choices,
            rich_help_panel=panel,
            metavar="PATH" if name in FILE_OPTIONS else _METAVARS.get(kind, "NAME"),
        )
        return Annotated[kind | None, option]

    return {name: declare(name, *option) for name, option in options.items()}


BUDGET = group(
    "Budget (default: 100 words or 250 Japanese characters, at most a third of the input)",
    words=(int, "At most this many words."),
    chars=(int, "At most this many characters, spaces included."),
    bytes=(int, "At most this many bytes of UTF-8."),
    sentences=(int, "At most this many sentences."),
    tokens=(int, "At most this many tokens of --tokenizer."),
    ratio=(float, "At most this share of the input, such as 0.2."),
    tokenizer=(str, "A Hugging Face model's name, or the path of a tokenizer.json."),
)
TEXT = group(
    "Text",
    kind=(KindName, "What the input is. Default: dialogue if it has speakers, else documents."),
    lang=(str, "An ISO 639-1 code, such as en or ja. Default: detected."),
)
METHOD = group(
    "Method",
    query=(str, "A topic or question for the summary to address."),
    method=(MethodName, "Default: the one that measures best for the kind."),
    model=(str, "A file from `compend train`."),
    domain=(str, "Which of the model's domains the input is from."),
    concepts=(Concepts, "What knapsack, coverage, rckm and opinion count."),
    cap=(Cap, "How often rckm lets a concept recur; references is for evaluate. Default: sqrt."),
    order=(Order, "Learned order, chosen with the sentences or after them; or the source's."),
    coherence=(float, "How much order counts against content, from 0 to 1, for --order joint."),
    lexicon=(str, "A file of your own opinion words."),
    parser=(str, "The folder of a spaCy pipeline. Default: the language's own."),
    solver=(SolverName, "How sentences are chosen. Default: auto."),
    rounds=(int, "Rounds of the lagrange solver."),
    time_limit=(float, "Seconds that the exact solver may take. Default: 10."),
)
SUMMARIZING = BUDGET | TEXT | METHOD

READING = group(
    "Reading files",
    column=(str, "A table's text column. Default: the obvious one."),
    group_by=(str, "One summary for each value of this column."),
    id_column=(str, "The column that names each row."),
    title_column=(str, "The column of titles."),
    date_column=(str, "The column of dates."),
    rating_column=(str, "The column of ratings."),
    speaker_column=(str, "The column of speakers, which makes the rows a conversation."),
    encoding=(str, "Such as utf-8 or cp932. Default: detected."),
    input_format=(str, "Such as text, html or csv. Default: from the name, else the content."),
)


def only(options: Group, *names: str) -> Group:
    return {name: options[name] for name in names}


def without(options: Group, *names: str) -> Group:
    return {name: option for name, option in options.items() if name not in names}


def shared(**groups: Group) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Replace each named parameter of a command with a group of options, gathered as `Given`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def gathering(**values: Any) -> None:
            for parameter, options in groups.items():
                given = {name: values.pop(name) for name in options}
                values[parameter] = {name: v for name, v in given.items() if v is not None}
            command(**values)

        own = [p for p in inspect.signature(command).parameters.values() if p.name not in groups]
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
            for options in groups.values()
            for name, option in options.items()
        ]
        gathering.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        gathering.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
        return gathering

    return decorate
