"""The whole pipeline: documents, analysis, budget, method, summary."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Concatenate, ParamSpec

from compend.budget import set_budget
from compend.document import Record, Texts, as_documents, as_record
from compend.errors import ModelError, OptionError
from compend.kinds import Kind, kind_of
from compend.methods.registry import check_options, method_for, settings_of
from compend.methods.selection import summary_of
from compend.methods.task import Task
from compend.models import Model, load_model
from compend.options import Options, language_code
from compend.progress import Progress, silent
from compend.summary import Sentence, Summary
from compend.text.analysis import Analysis
from compend.text.lengths import Counter, token_counter

P = ParamSpec("P")


@dataclass(frozen=True, kw_only=True)
class Summarizer(Options):
    """Options, checked and loaded once. It can be shared between threads, and pickled."""

    _model: Model | None = field(init=False, repr=False, compare=False)
    _count_tokens: Counter | None = field(init=False, repr=False, compare=False)
    _sees_references: ClassVar[bool] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "_model", None if self.model is None else load_model(self.model))
        check_options(self, self._model)
        if self.cap == "references" and not self._sees_references:
            raise OptionError(
                "--cap references reads the reference summaries, so only `compend evaluate` "
                "can use it. Choose one, proportional or sqrt."
            )
        counter = None if self.tokenizer is None else token_counter(self.tokenizer)
        object.__setattr__(self, "_count_tokens", counter)

    def summarize(
        self, texts: Texts, *, query: str | None = None, progress: Progress = silent
    ) -> Summary:
        """One summary of a text, a Document, or a sequence of them."""
        return self.summarize_record(Record(None, as_documents(texts), query=query), progress)

    def summarize_record(self, record: Record, progress: Progress = silent) -> Summary:
        """The summary of a record. Its own query and domain, if it has them, are the ones used."""
        return summary_of(self.prepare(record, progress))

    def split(self, texts: Texts) -> list[Sentence]:
        """Every sentence, heading and list item, as summarizing sees them."""
        record = Record(None, as_documents(texts))
        analysis = self._analyse(kind_of(self.kind, record.documents), record, listings=True)
        return [analysis.cite(index) for index in range(len(analysis))]

    def prepare(self, record: Record, progress: Progress = silent) -> Task:
        """All that comes before the method. Training and evaluation start from here too."""
        record = as_record(record)
        kind, query = kind_of(self.kind, record.documents), record.query or self.query
        analysis = self._analyse(kind, record, listings=bool(query))
        method = method_for(self, self._model, kind, analysis.lang, query)
        return Task(
            record.id,
            kind,
            analysis,
            set_budget(analysis, self, self._count_tokens),
            method,
            options=self,
            model=self._model,
            query=query if "query" in settings_of(method) else None,
            domain=record.domain or self.domain,
            progress=progress,
        )

    def _analyse(self, kind: Kind, record: Record, *, listings: bool) -> Analysis:
        lang = self.lang or record.lang
        analysis = kind.analysis().of(
            record.documents, lang and language_code(lang), listings=listings
        )
        if self._model and self._model.lang not in (None, analysis.lang):
            raise ModelError(
                f"{self._model.name} was trained on {self._model.lang!r}, and this text is in "
                f"{analysis.lang!r}. Use a model for that language, or correct it with --lang."
            )
        return analysis


def _with_options_of(make: Callable[P, Summarizer]) -> Callable[Concatenate[Texts, P], Summary]:
    """Built from the class, so that editors and type checkers know its keyword arguments."""

    def summarize(texts: Texts, /, *args: P.args, **options: P.kwargs) -> Summary:
        """Summarize a text, a Document, or a sequence of them, with the options of Summarizer."""
        return make(*args, **options).summarize(texts)

    summarize.__qualname__ = "summarize"
    return summarize


summarize = _with_options_of(Summarizer)
