"""Markdown: a list of cited sentences, in which users' text makes no markup and no link."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from compend.errors import BadRecord
from compend.output.aspects import Row, is_serious, rows_of
from compend.output.inert import label, one_line, quotation
from compend.output.layout import parts_of, runs_of, shown_cells
from compend.output.wording import ENGLISH, Wording
from compend.summary import Result, Sentence

# A run of ASCII that a code span can hold, in a table too; else any one character.
_PIECE = re.compile(r"[!-_a-{}~]+|.")
_ADDRESS = re.compile(r"//|@|www\.|\w\.[a-z]{2}", re.IGNORECASE)
_MARKUP = re.compile(r"[\\*_\[\]<>|~&$#{}^]")
_BLOCK_MARK = re.compile(r"^(?=[-+])|(?<=\d)(?=[.)](?: |$))")


def write(results: Sequence[Result]) -> str:
    return "\n".join(f"{block}\n" for result in results for block in _blocks(result))


def _blocks(result: Result) -> Iterator[str]:
    if result.id is not None:
        yield f"## {_literal(label(result.id))}"
    if isinstance(result, BadRecord):
        yield ENGLISH("failed", _literal(result.error))
        return
    if result.query:
        yield f"**{ENGLISH('query')}:** {_literal(result.query)}"
    if result.matched is False:
        yield ENGLISH("unmatched")
    for part in parts_of(result):
        if part.title:
            yield f"{'##' if result.id is None else '###'} {_literal(part.title)}"
        say = Wording.of_note(part.sentences)
        items = (
            _table(run, part.heading) if len(run) > 1 else _item(run[0], part.heading, say)
            for run in runs_of(part.sentences)
        )
        yield "\n".join(items).strip("\n")
    if rows := rows_of(result):
        header = ["| Aspect | Positive | Negative | Praise | Complaint |", "|---|--:|--:|---|---|"]
        yield "\n".join([*header, *map(_row, rows)])
    if caption := ENGLISH.caption(result):
        yield caption


def _item(sentence: Sentence, heading: str | None, say: Wording) -> str:
    speaker = label(sentence.speaker or "")
    marks = _marks(sentence) + (f"**{roles}** · " if (roles := say.roles(sentence)) else "")
    opening = f"- {marks}" + (f"**{_literal(speaker)}**: " if speaker else "")
    if sentence.block != "code":
        return opening + _cited(sentence, heading)
    code = quotation(sentence)
    # Only a run of backticks as long as the fence could close it.
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return "\n  ".join([opening + _notes(sentence, heading), fence, *code.split("\n"), fence])


def _table(rows: Sequence[Sentence], heading: str | None) -> str:
    """Rows are quoted after the names of their columns, so the first is the header."""
    cells = [[*map(_literal, shown_cells(row)), _marks(row) + _notes(row, heading)] for row in rows]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in cells)


def _row(row: Row) -> str:
    aspect = row.aspect
    name = _mark("serious") * row.is_serious + _literal(label(aspect.name))
    praise, complaint = (
        _cited(replace(each, agree=None)) if each else ""  # the row has counts of its own
        for each in (aspect.praise, aspect.complaint)
    )
    return f"| {name} | {aspect.positive} | {aspect.negative} | {praise} | {complaint} |"


def _marks(sentence: Sentence) -> str:
    return _mark("serious") * is_serious(sentence) + _mark("best answer") * sentence.best_answer


def _mark(phrase: str) -> str:
    return f"**{ENGLISH(phrase)}** · "


def _cited(sentence: Sentence, heading: str | None = None) -> str:
    return f"{_literal(quotation(sentence))} {_notes(sentence, heading)}"


def _notes(sentence: Sentence, heading: str | None) -> str:
    notes = [ENGLISH.citation(sentence, heading), *ENGLISH.remarks(sentence)]
    return f"({_literal('; '.join(notes))})"


def _literal(text: str) -> str:
    escaped = _PIECE.sub(lambda piece: _escape(piece[0]), one_line(text))
    # Only the first word could open a list.
    first, space, rest = escaped.partition(" ")
    return escaped if "`" in first else _BLOCK_MARK.sub(r"\\", first) + space + rest


def _escape(piece: str) -> str:
    """GitHub links an address even if it is escaped, though never one in a code span."""
    if _ADDRESS.search(piece):
        address = piece.rstrip(".,;:!?")
        return f"`{address}`{piece[len(address) :]}"
    return "&#96;" if piece == "`" else _MARKUP.sub(r"\\\g<0>", piece)
