"""A summary on a terminal. Users' text is only ever a `Text`, in which rich reads no markup."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from compend.errors import BadRecord
from compend.output.inert import label, one_line, quotation
from compend.output.wording import ASPECTS_SHOWN, ENGLISH
from compend.summary import Aspect, Result, Sentence

_WIDEST = 100  # columns; longer lines are hard to read


def write(results: Sequence[Result], console: Console | None = None) -> str:
    """The results, styled and wrapped for a console: by default, standard output."""
    console = console or Console()
    with console.capture() as capture:
        for number, part in enumerate(chain(*map(_parts, results))):
            if number:
                console.line()
            console.print(part, width=min(console.width, _WIDEST))
    return capture.get()


def _parts(result: Result) -> Iterator[RenderableType]:
    if result.id is not None:
        yield Text(label(result.id), "bold underline")
    if isinstance(result, BadRecord):
        yield Text(ENGLISH("failed", label(result.error)), "red")
        return
    yield _sentences(result.sentences)
    if result.aspects:
        yield _aspects(result.aspects)
    yield Text(ENGLISH.account(result), "dim")


def _sentences(sentences: Sequence[Sentence]) -> Table:
    table = Table.grid(
        Column(justify="right", style="dim"), Column(overflow="fold"), padding=(0, 2)
    )
    for number, sentence in enumerate(sentences, 1):
        speaker = f"{label(sentence.speaker)}: " if sentence.speaker else ""
        said = Text.assemble((speaker, "bold cyan"), quotation(sentence))
        notes = [Text(remark, "yellow") for remark in ENGLISH.remarks(sentence)]
        cited = Text(" · ", "dim").join([Text(ENGLISH.citation(sentence)), *notes])
        table.add_row(str(number), Group(said, cited))
    return table


def _aspects(aspects: Sequence[Aspect]) -> Table:
    table = Table(
        Column("Aspect", overflow="fold", max_width=20),
        Column("Positive", justify="right"),
        Column("Negative", justify="right"),
        Column("In their words", overflow="fold"),
        box=None,
        pad_edge=False,
        caption_justify="left",
    )
    if len(aspects) > ASPECTS_SHOWN:
        table.caption = ENGLISH("more aspects", ASPECTS_SHOWN)
    for aspect in aspects[:ASPECTS_SHOWN]:
        quotations = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
        for sign, quoted in (
            (Text("+", "green"), aspect.praise),
            (Text("-", "red"), aspect.complaint),
        ):
            if quoted:
                cited = (f" ({ENGLISH.citation(quoted)})", "dim")
                quotations.add_row(sign, Text.assemble(one_line(quoted.text), cited))
        counts = Text(f"{aspect.positive:,}", "green"), Text(f"{aspect.negative:,}", "red")
        table.add_row(Text(label(aspect.name)), *counts, quotations)
    return table
