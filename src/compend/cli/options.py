"""The options that commands share, declared once so that they are the same everywhere."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args

import typer

from compend.options import FILE_OPTIONS, Options, flag

# Keyword arguments by name, holding only the options that the user gave.
Given = dict[str, Any]
Group = dict[str, Any]

_METAVARS = {int: "N", float: "X", bool: "", str: "TEXT"}


def group(panel: str, owner: type = Options, **helps: str) -> Group:
    """Typer's annotations for options, from their help and the types that `owner` gives them."""
    declared: Group = {}
    for name, text in helps.items():
        # The readers' options are all text, and importing their class would slow every start.
        hint = str if name in FILE_OPTIONS else owner.__annotations__.get(name, str)
        kind, _ = get_args(hint | None)
        # Listed in the help and not beside the name, choices leave room for the text.
        if choices := get_args(kind):
            text += f" One of: {', '.join(choices)}."
        metavar = "PATH" if name in FILE_OPTIONS else _METAVARS.get(kind, "NAME")
        metavar = {"pages": "RANGE", "encoder": "NAME"}.get(name, metavar)
        option = typer.Option(flag(name), help=text, rich_help_panel=panel, metavar=metavar)
        declared[name] = Annotated[kind | None, option]
    return declared


BUDGET = group(
    "Budget (default: 100 words or 250 Japanese characters, at most a third of the input)",
    words="At most this many words.",
    chars="At most this many characters, spaces included.",
    bytes="At most this many bytes of UTF-8.",
    sentences="At most this many sentences.",
    tokens="At most this many tokens of --tokenizer.",
    ratio="At most this share of the input, such as 0.2.",
    tokenizer="A Hugging Face model's name, or the path of a tokenizer.json.",
)
TEXT = group(
    "Text",
    kind="What the input is. Default: dialogue if it has speakers, else documents.",
    lang="An ISO 639-1 code, such as en or ja. Default: detected.",
    split="With lines, each line is one sentence, whatever its punctuation.",
    mask="What is shown as •. Default: cards, with their codes. all adds telephone numbers, "
    "mail addresses, bank accounts and street addresses.",
)
METHOD = group(
    "Method",
    query="A topic or question for the summary to address.",
    encoder="A sentence encoder in ONNX, for --query and themes: a Hugging Face name or a folder.",
    by_section="A brief: a summary under each top-level heading. Default budget: 50 words each.",
    method="Default: the one that measures best for the kind.",
    model="A file from `compend train`.",
    domain="Which of the model's domains the input is from.",
    concepts="What knapsack, coverage, rckm and opinion count.",
    cap="How often rckm lets a concept recur; references is for evaluate. Default: sqrt.",
    order="Learned order, chosen with the sentences or after them; or the source's.",
    coherence="How much order counts against content, from 0 to 1, for --order joint.",
    lexicon="A file of your own opinion words.",
    parser="The folder of a spaCy pipeline. Default: the language's own.",
    solver="How sentences are chosen. Default: auto.",
    rounds="Rounds of the lagrange solver.",
    time_limit="Seconds that the exact solver may take. Default: 10.",
)
SUMMARIZING = BUDGET | TEXT | METHOD

READING = group(
    "Reading files",
    column="A table's text column. Default: the obvious one.",
    group_by="One summary for each value of this column.",
    id_column="The column that names each row.",
    title_column="The column of titles.",
    date_column="The column of dates.",
    rating_column="The column of ratings.",
    speaker_column="The column of speakers, which makes the rows a conversation.",
    encoding="Such as utf-8 or cp932. Default: detected.",
    input_format="Such as text, html or csv. Default: from the name, else the content.",
    pages="Only these pages of a PDF or slides, such as 3-20, 3- or 1-2,7.",
) | {"split": TEXT["split"]}  # which the readers heed too


def only(options: Group, *names: str) -> Group:
    return {name: options[name] for name in names}


def shared(**groups: Group) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Replace each named parameter of a command with a group of options, gathered as `Given`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        declared = {name: each for options in groups.values() for name, each in options.items()}

        @functools.wraps(command)
        def gathering(**values: Any) -> None:
            from compend.masking import masked_errors

            taken = {name: values.pop(name) for name in declared}
            for parameter, options in groups.items():
                # `--format` is the output's, so the readers' `format` is `--input-format`.
                given = {name.removeprefix("input_"): taken[name] for name in options}
                values[parameter] = {name: v for name, v in given.items() if v is not None}
            with masked_errors(taken.get("mask")):
                command(**values)

        own = [p for p in inspect.signature(command).parameters.values() if p.name not in groups]
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option)
            for name, option in declared.items()
        ]
        gathering.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        gathering.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
        return gathering

    return decorate
