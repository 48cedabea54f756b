"""The whole pipeline: documents, analysis, budget, method, summary."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Concatenate, ParamSpec

from compend.annotate.prose import Prose
from compend.budget import Budget, set_budget
from compend.document import Record, Texts, as_documents, as_record
from compend.errors import ModelError, OptionError
from compend.methods.registry import METHODS, check_options, method_for
from compend.methods.selection import select
from compend.methods.task import Task
from compend.models import Model, load_model
from compend.options import Kind, Options, language_code
from compend.progress import Progress, silent
from compend.summary import Sentence, Summary
from compend.text.analysis import Analysis
from compend.text.lengths import Counter, token_counter
from compend.text.tidy import join_sentences

P = ParamSpec("P")


@dataclass(frozen=True)
class Job:
    """A record, analysed and budgeted, and the name of the method that will summarize it."""

    id: str | None
    method: str
    task: Task
    budget: Budget

    def run(self) -> Summary:
        method, budget = METHODS[self.method], self.budget
        sentences, report = select(method, self.task, budget)
        texts = [sentence.text for sentence in sentences]
        length = budget.measure(texts)
        summary = Summary(
            id=self.id,
            text=join_sentences(texts),
            length=length,
            # The default budget stretches to hold one whole sentence.
            budget=max(budget.limit, length) if budget.is_default else budget.limit,
            unit=budget.unit,
            method=self.method,
            sentences=tuple(sentences),
            solver=report,
        )
        return method.annotate(self.task, summary) if method.annotate else summary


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
        return self.prepare(record, progress).run()

    def split(self, texts: Texts) -> list[Sentence]:
        """Every sentence, heading and list item, as summarizing sees them."""
        analysis = self._analyse(Record(None, as_documents(texts)), listings=True)
        return [analysis.cite(index) for index in range(len(analysis))]

    def prepare(self, record: Record, progress: Progress = silent) -> Job:
        """All that comes before the method. Training and evaluation start from here too."""
        record = as_record(record)
        analysis = self._analyse(record, listings=bool(record.query or self.query))
        budget = set_budget(analysis, self, self._count_tokens)
        query = record.query or self.query
        method = method_for(self, self._model, self._kind_of(record), analysis.lang, query)
        task = Task(
            analysis,
            budget.costs,
            budget.capacity,
            options=self,
            counts_sentences=budget.unit == "sentences",
            model=self._model,
            query=query if "query" in METHODS[method].settings else None,
            domain=record.domain or self.domain,
            progress=progress,
        )
        return Job(record.id, method, task, budget)

    def _analyse(self, record: Record, listings: bool) -> Analysis:
        lang = self.lang or record.lang
        form: type[Analysis] = Prose
        if self._kind_of(record) == "dialogue":
            from compend.annotate.conversation import Conversation

            form = Conversation
        analysis = form.of(record.documents, lang and language_code(lang), listings=listings)
        if self._model and self._model.lang not in (None, analysis.lang):
            raise ModelError(
                f"{self._model.name} was trained on {self._model.lang!r}, and this text is in "
                f"{analysis.lang!r}. Use a model for that language, or correct it with --lang."
            )
        return analysis

    def _kind_of(self, record: Record) -> Kind:
        has_turns = any(document.turns for document in record.documents)
        return self.kind or ("dialogue" if has_turns else "documents")


def _with_options_of(make: Callable[P, Summarizer]) -> Callable[Concatenate[Texts, P], Summary]:
    """Built from the class, so that editors and type checkers know its keyword arguments."""

    def summarize(texts: Texts, /, *args: P.args, **options: P.kwargs) -> Summary:
        """Summarize a text, a Document, or a sequence of them, with the options of Summarizer."""
        return make(*args, **options).summarize(texts)

    summarize.__qualname__ = "summarize"
    return summarize


summarize = _with_options_of(Summarizer)
