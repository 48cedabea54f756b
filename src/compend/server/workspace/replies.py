"""From the page's form to what it shows or saves. The page itself marks nothing up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from compend.document import Document
from compend.errors import BadRecord, CompendError, DownloadError
from compend.kinds import DOCUMENTS, KINDS, kind_of
from compend.masking import masked
from compend.options import KindName, Mask
from compend.output import Format, csv, html, render, text
from compend.readers import LimitError
from compend.server.equipment import Equipment
from compend.server.refusal import Refusal
from compend.server.schemas import Form, Options
from compend.server.workspace.analyses import Analyses
from compend.server.workspace.inputs import Choices, Inputs
from compend.server.workspace.messages import for_the_page
from compend.server.workspace.shelf import Shelf
from compend.summary import Result, Summary

Reply = dict[str, Any]


class _Work(NamedTuple):
    version: int
    inputs: Inputs
    analyses: Analyses


class Replies:
    def __init__(self, equipment: Equipment, max_bytes: int) -> None:
        self._equipment, self._max_bytes = equipment, max_bytes
        # Room for the largest request: its bytes, and the characters read from them.
        self._shelf: Shelf[_Work] = Shelf(2 * max_bytes)

    def to(self, form: Form) -> Reply:
        """A form with no input only clears what was kept for its page."""
        if not (form.is_kept or form.files or form.text.strip()):
            self._shelf.take(form.secret or "")
            return {}
        work = self._work_for(form)
        reply = _reply(form, work)
        if form.secret:
            self._shelf.put(form.secret, work, work.inputs.size)
        return reply

    def _work_for(self, form: Form) -> _Work:
        kept = self._shelf.take(form.secret or "")
        if kept and kept.version == form.version and form.is_kept:
            return kept
        if form.is_kept:
            raise Refusal(410, "The text is no longer kept. Send it again.")
        return _Work(form.version, Inputs(form, self._max_bytes), Analyses(self._equipment))


def _reply(form: Form, work: _Work) -> Reply:
    """An error comes with the controls, since one of them may mend it."""
    inputs, mask = work.inputs, form.options.mask or "cards"
    choices = inputs.choices(form)
    reply = _controls(choices, mask) | {"has_pages": inputs.have_pages}
    try:
        documents, warnings, refusals = inputs.read(form, choices)
        if not documents:
            return reply | {"error": masked("\n".join(refusals), mask)}
        left_out = [f"Left out: {refusal}" for refusal in refusals]
        reply["warnings"] = [masked(each, mask) for each in (*left_out, *warnings)]
        reply["kind"] = kind = "reviews" if inputs.are_reviews else _kind_of(documents)
        options = _applied(form.options, kind)
        results = work.analyses.results(documents, options, bool(choices.group_by))
    except (LimitError, DownloadError):
        raise
    except CompendError as error:
        return reply | {"error": masked(for_the_page(error), mask)}
    if form.save_as:
        return {"file": _saved(results, form.save_as, documents, mask)}
    reply["has_sections"] = bool(options.by_section) or work.analyses.have_sections
    return reply | _shown(results, documents, mask)


def _controls(choices: Choices, mask: Mask) -> Reply:
    return {
        "columns": [masked(name, mask) for name in choices.columns],
        "column": masked(choices.column or "", mask),
        "can_group": choices.can_group,
        "group_by": masked(choices.group_by or "", mask),
    }


def _kind_of(documents: Sequence[Document]) -> KindName:
    found = kind_of(None, documents)
    return next(name for name, kind in KINDS.items() if kind is found)


def _applied(asked: Options, likely: KindName) -> Options:
    """Any kind but reviews is left to be found for each group, as the command leaves it."""
    kind = asked.kind or (likely if likely == "reviews" else None)
    by_section = bool(asked.by_section) and kind_of(asked.kind or likely) is DOCUMENTS
    return asked.model_copy(update={"kind": kind, "by_section": by_section})


def _saved(
    results: Sequence[Result], format: Format, documents: Sequence[Document], mask: Mask
) -> str:
    written = render(results, format, documents, mask=mask)
    return csv.as_file(written) if format == "csv" else written


def _shown(results: Sequence[Result], documents: Sequence[Document], mask: Mask) -> Reply:
    results = [
        replace(each, error=for_the_page(each.error)) if isinstance(each, BadRecord) else each
        for each in results
    ]
    return {
        "html": html.write(results, documents, mask, whole=False),
        "cited": text.with_citations(results),
        "budget": _budget_of([each for each in results if isinstance(each, Summary)]),
    }


def _budget_of(summaries: Sequence[Summary]) -> Reply:
    """One that is true of every summary. By default each has its own, perhaps in its own unit."""
    units = {each.unit for each in summaries}
    unit = units.pop() if len(units) == 1 else "chars"
    amount = max(each.budget if each.unit == unit else len(each.text) for each in summaries)
    return {"unit": unit, "amount": amount}
