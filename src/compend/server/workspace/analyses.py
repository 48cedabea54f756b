"""Summarizing the same documents again within another budget, without analysing them again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from compend.annotate.chapters import chapters_in
from compend.api import Summarizer
from compend.budget import set_budget
from compend.document import Document, Record
from compend.groups import summarize_groups
from compend.kinds import DOCUMENTS
from compend.methods.task import Task
from compend.options import BUDGET_UNITS
from compend.progress import Progress, silent
from compend.server.equipment import Equipment
from compend.server.schemas import Options
from compend.summary import Result


@dataclass(frozen=True, kw_only=True)
class _Resummarizer(Summarizer):
    """Prepares only the records that are not yet among `tasks`, and adds them."""

    tasks: dict[str | None, Task] = field(repr=False, compare=False)

    def prepare(self, record: Record, progress: Progress = silent) -> Task:
        if record.id not in self.tasks:
            self.tasks[record.id] = task = super().prepare(record, progress)
            return task
        task = self.tasks[record.id]
        budget = set_budget(task.analysis, self, self._count_tokens)
        return replace(task, options=self, budget=budget)


class Analyses:
    """Those of the last documents and options. A change to any but the budget starts afresh."""

    def __init__(self, equipment: Equipment) -> None:
        self._equipment = equipment
        self._made_from: object = None
        self._tasks: dict[str | None, Task] = {}

    def results(
        self, documents: Sequence[Document], options: Options, is_grouped: bool
    ) -> list[Result]:
        made_from = documents, options.model_dump(exclude={*BUDGET_UNITS, "ratio"}), is_grouped
        if made_from != self._made_from:
            self._made_from, self._tasks = made_from, {}
        summarizer = _Resummarizer(**self._equipment.options_with(options), tasks=self._tasks)
        if is_grouped:
            return summarize_groups(summarizer, documents)
        return [summarizer.summarize(documents)]

    @property
    def have_sections(self) -> bool:
        """Whether a brief would have headings."""
        analyses = (task.analysis for task in self._tasks.values() if task.kind is DOCUMENTS)
        return any(len({each.heading for each in chapters_in(one)}) > 1 for one in analyses)
