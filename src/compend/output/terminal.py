"""A summary on a terminal. Users' text is only ever a `Text`, in which rich reads no markup."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from compend.errors import BadRecord
from compend.output.aspects import Row, is_serious, rows_of
from compend.output.inert import label, one_line, quotation
from compend.output.layout import Part, parts_of, runs_of, shown_cells
from compend.output.wording import ENGLISH, Wording
from compend.summary import Result, Sentence

_WIDEST = 100  # columns; longer lines are hard to read
_WIDEST_TABLE = 74  # which, with its numbers, fits the usual 80
_SERIOUS = Text(f"! {ENGLISH('serious')}", "bold red")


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
    if result.query:
        yield Text.assemble((f"{ENGLISH('query')}: ", "dim"), (one_line(result.query), "bold"))
    if result.matched is False:
        yield Text(ENGLISH("unmatched"), "yellow")
        return
    for part in parts_of(result):
        sentences = _sentences(part, len(result.sentences))
        yield Group(Text(part.title, "bold"), sentences) if part.title else sentences
    if rows := rows_of(result):
        yield _aspects(rows, ENGLISH.caption(result))
    yield Text(ENGLISH.account(result), "dim")


def _sentences(part: Part, count: int) -> Table:
    """`count` is that of the whole summary, so that all its parts are indented alike."""
    numbers = Column(justify="right", style="dim", min_width=len(str(count)))
    table = Table.grid(numbers, Column(overflow="fold"), padding=(0, 2))
    say = Wording.of_note(part.sentences)
    texts = chain(*map(_aligned, runs_of(part.sentences)))
    for number, (sentence, text) in enumerate(zip(part.sentences, texts, strict=True), part.first):
        speaker = f"{label(sentence.speaker)}: " if sentence.speaker else ""
        said = Text.assemble(
            (say.lead_in(sentence), "bold magenta"),
            (speaker, "bold cyan"),
            (text, "bold" if sentence.best_answer else ""),
        )
        notes = [Text(remark, "yellow") for remark in ENGLISH.remarks(sentence)]
        mark = [Text(f"^ {ENGLISH('best answer')}", "bold green")] if sentence.best_answer else []
        mark += [_SERIOUS] * is_serious(sentence)
        citation = Text(ENGLISH.citation(sentence, part.heading), "dim")
        cited = Text(" · ", "dim").join([*mark, citation, *notes])
        table.add_row(str(number), Group(said, cited))
    return table


def _aligned(run: Sequence[Sentence]) -> list[str]:
    """The cells of a table stand in columns, unless its lines would then have to be wrapped."""
    if len(run) > 1:
        rows = list(map(shown_cells, run))
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        lines = [" | ".join(map(set_cell_size, row, widths)) for row in rows]
        if cell_len(lines[0]) <= _WIDEST_TABLE:
            return lines
    return list(map(quotation, run))


def _aspects(rows: Sequence[Row], caption: str | None) -> Table:
    table = Table(
        Column("Aspect", overflow="fold", max_width=20),
        Column("Positive", justify="right"),
        Column("Negative", justify="right"),
        Column("In their words", overflow="fold"),
        box=None,
        pad_edge=False,
        caption=caption,
        caption_justify="left",
    )
    for aspect, serious in rows:
        quotations = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
        for sign, quoted in (
            (Text("+", "green"), aspect.praise),
            (Text("-", "red"), aspect.complaint),
        ):
            if quoted:
                cited = (f" ({ENGLISH.citation(quoted)})", "dim")
                quotations.add_row(sign, Text.assemble(one_line(quoted.text), cited))
        counts = Text(f"{aspect.positive:,}", "green"), Text(f"{aspect.negative:,}", "red")
        name = Text("\n").join([Text(label(aspect.name)), *[_SERIOUS] * serious])
        table.add_row(name, *counts, quotations)
    return table
