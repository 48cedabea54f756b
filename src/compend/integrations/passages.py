"""Shortening retrieved passages for a query, with one budget over them all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from compend.api import Summarizer
from compend.budget import Budget
from compend.document import Document, Record
from compend.errors import NoTextError
from compend.masking import masked
from compend.methods.task import Task
from compend.output.inert import ELLIPSIS
from compend.progress import Progress, silent
from compend.summary import Sentence
from compend.text.tidy import join_sentences


class Passage(NamedTuple):
    text: str
    metadata: Mapping[str, Any]


class PassageSummarizer(Summarizer):
    """A summarizer whose result is handed back passage by passage, and is measured that way."""

    def shorten(self, passages: Iterable[Passage], query: str | None) -> dict[int, str]:
        """What is left of each passage that is quoted, under its index, in their order."""
        # A retriever's ids may be missing or repeated, so documents are cited by their indices.
        documents = [Document(text, title=_title(metadata)) for text, metadata in passages]
        try:
            summary = self.summarize(documents, query=query and query.strip())
        except NoTextError:
            return {}
        # Only a budget too small for one character and an ellipsis is ever exceeded.
        return _by_passage(summary.sentences, ELLIPSIS if summary.length <= summary.budget else "")

    def shown(self, metadata: Any) -> Any:
        """A copy with its strings masked. A prompt may hold metadata, and that the whole text."""
        if isinstance(metadata, str):
            return text if (text := masked(metadata, self.mask)) != metadata else metadata
        if type(metadata) is dict:
            return {key: self.shown(value) for key, value in metadata.items()}
        if type(metadata) in (list, tuple):
            return type(metadata)(map(self.shown, metadata))
        return metadata  # a deep copy would fail on values such as an open client

    def prepare(self, record: Record, progress: Progress = silent) -> Task:
        task = super().prepare(record, progress)
        return replace(task, budget=_BudgetOfPassages(**vars(task.budget)))


class _BudgetOfPassages(Budget):
    """Texts can count for more apart than joined: "Fares" may be two tokens and " Fares" one."""

    def measure(self, sentences: Sequence[Sentence]) -> int:
        if self.counts_sentences:
            return len(sentences)
        return sum(map(self.count, _by_passage(sentences, ELLIPSIS).values()))


def _by_passage(sentences: Sequence[Sentence], cut_mark: str) -> dict[int, str]:
    """Plain text has no `truncated`, and a start with no mark would pass for a whole sentence."""
    quoted = defaultdict(list)
    for each in sentences:
        shown = replace(each, text=each.text + cut_mark) if each.truncated else each
        quoted[int(each.document)].append(shown)
    return {index: join_sentences(quoted[index]) for index in sorted(quoted)}


def _title(metadata: Mapping[str, Any]) -> str | None:
    title = metadata.get("title")
    # Half a UTF-16 pair, as a PDF's properties may hold, cannot be handed to a tokenizer.
    return title.encode(errors="ignore").decode() if isinstance(title, str) else None
