"""The whole pipeline: documents, analysis, budget, method, summary."""

import inspect
from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass, field
from typing import ClassVar, Concatenate, ParamSpec

from compend.attributes import also_an_option
from compend.budget import set_budget
from compend.document import Document, Record, Texts, as_cells, as_documents, as_record
from compend.errors import InputError, ModelError, NoTextError, OptionError
from compend.kinds import Kind, kind_of
from compend.masking import masked, masked_errors, masked_record
from compend.methods.brief import brief_of
from compend.methods.registry import check_options, method_for, settings_of
from compend.methods.selection import summary_of
from compend.methods.task import Task
from compend.models import Model, load_model
from compend.options import Encoder, Options, language_code
from compend.progress import Progress, silent
from compend.summary import Sentence, Summary
from compend.text.analysis import Analysis
from compend.text.encoders import load_encoder
from compend.text.lengths import Counter, token_counter

P = ParamSpec("P")


@dataclass(frozen=True, kw_only=True)
class Summarizer(Options):
    """Options, checked and loaded once. It can be shared between threads, and pickled.

    Example:
        >>> summarizer = Summarizer(words=6)
        >>> summarizer.summarize("The ferry sails again on Monday. Repairs to its engine took "
        ...                      "the yard a month.").text
        'The ferry sails again on Monday.'
    """

    _model: Model | None = field(init=False, repr=False, compare=False)
    _count_tokens: Counter | None = field(init=False, repr=False, compare=False)
    _encoder: Encoder | None = field(init=False, repr=False, compare=False)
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
        encoder = None if self.encoder is None else load_encoder(self.encoder)
        object.__setattr__(self, "_encoder", encoder)

    def summarize(
        self, texts: Texts, *, query: str | None = None, progress: Progress = silent
    ) -> Summary:
        """One summary of all the texts.

        Args:
            texts: A str, a Document, or a sequence of them, such as a column of a DataFrame.
            query: A topic or question, in place of the summarizer's own.
            progress: Called as `progress(items, description, total)` to wrap each long loop.

        Example:
            >>> notes = ["The ferry sails again on Monday.", "Tickets now cost four pounds."]
            >>> Summarizer(words=6).summarize(notes, query="tickets").text
            'Tickets now cost four pounds.'
        """
        return self.summarize_record(Record(None, self._documents(texts), query=query), progress)

    def summarize_each(
        self,
        texts: Iterable[Texts | None],
        *,
        query: str | None = None,
        progress: Progress = silent,
    ) -> list[Summary | None]:
        """A summary of each cell of a column, in order, and None for each that holds no words.

        Args:
            texts: A column of a pandas or Polars table, or any iterable. A cell may be a str, a
                Document, a list of them to summarize together, or empty: None, NaN or NA.
            query: A topic or question, in place of the summarizer's own.
            progress: As for `summarize`. It wraps the loop over the cells.

        Example:
            >>> column = ["The ferry sails again on Monday. Repairs took the yard a month.", None]
            >>> [each and each.text for each in Summarizer(words=6).summarize_each(column)]
            ['The ferry sails again on Monday.', None]
        """
        total = len(texts) if isinstance(texts, Sized) else None
        summaries: list[Summary | None] = []
        for cell in progress(as_cells(texts), "Summarizing", total):
            try:
                summaries.append(self.summarize(cell, query=query))
            except NoTextError:
                summaries.append(None)
            except (InputError, ModelError) as error:
                raise type(error)(f"Cell {len(summaries)}: {error}") from error
        return summaries

    def summarize_record(self, record: Record, progress: Progress = silent) -> Summary:
        """The summary of a record, under its id.

        Args:
            record: The documents. Its query and domain, if it has them, replace the summarizer's.
            progress: As for `summarize`.

        Example:
            >>> record = Record("ferry", [Document("The ferry sails again on Monday.")])
            >>> Summarizer().summarize_record(record).id
            'ferry'
        """
        task = self.prepare(record, progress)
        return brief_of(task) if self.by_section else summary_of(task)

    @also_an_option(default=Options.split)  # type: ignore[misc]
    def split(self, texts: Texts) -> list[Sentence]:  # type: ignore[override]
        """Every sentence, heading, list item, listing of code and table row, in order.

        Args:
            texts: As for `summarize`.

        Example:
            >>> [(each.block, each.section) for each in Summarizer().split("# Fares\\n\\n- Adults")]
            [('heading', ()), ('item', ('Fares',))]
        """
        record = self._masked(Record(None, self._documents(texts)))
        analysis = self._analyse(kind_of(self.kind, record.documents), record, listings=True)
        return [analysis.cite(index) for index in range(len(analysis))]

    def prepare(self, record: Record, progress: Progress = silent) -> Task:
        """All that comes before the method. It is for compend's own training and evaluation."""
        record = self._masked(record)
        kind = kind_of(self.kind, record.documents)
        query = (record.query or "").strip() or masked(self.query or "", self.mask).strip() or None
        # Only the gain method can quote code or a row.
        quotes_listings = bool(query) and self.method in (None, "gain")
        analysis = self._analyse(kind, record, listings=quotes_listings)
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
            encoder=self._encoder,
            domain=record.domain or self.domain,
            progress=progress,
        )

    def _documents(self, texts: Texts) -> list[Document]:
        with masked_errors(self.mask):
            return as_documents(texts)

    def _masked(self, record: Record) -> Record:
        """Nothing after this sees what is hidden, so nothing can show it."""
        with masked_errors(self.mask):
            return masked_record(as_record(record), self.mask)

    def _analyse(self, kind: Kind, record: Record, *, listings: bool) -> Analysis:
        lang, by_lines = self.lang or record.lang, vars(self)["split"] == "lines"
        analysis = kind.analysis().of(
            record.documents,
            lang and language_code(lang),
            listings=listings,
            by_lines=by_lines,
            model=self._model,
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
        """A Summary whose sentences are quoted from the texts, each with its citation.

        Whatever the caller can fix is a CompendError. To use the same options many times, make a
        Summarizer.

        Args:
            texts: A str, a Document, or a sequence of them, such as a column of a DataFrame.

        Example:
            >>> summary = summarize("The ferry sails again on Monday. Repairs to its engine took "
            ...                     "the yard a month.", words=6)
            >>> summary.text, summary.sentences[0].start, summary.sentences[0].end
            ('The ferry sails again on Monday.', 0, 32)
        """
        return make(*args, **options).summarize(texts)

    # So that `help` knows them too.
    own, theirs = inspect.signature(summarize), inspect.signature(make).parameters.values()
    summarize.__signature__ = own.replace(parameters=[own.parameters["texts"], *theirs])  # type: ignore[attr-defined]
    summarize.__qualname__ = "summarize"
    for documented in (summarize, make):
        documented.__doc__ = f"{inspect.getdoc(documented)}\n\n{inspect.getdoc(Options)}"
    return summarize


summarize = _with_options_of(Summarizer)
