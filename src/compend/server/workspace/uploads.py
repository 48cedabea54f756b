"""One file from the page, or its pasted text. It is read again only if a choice bears on it."""

import io
import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from logging.handlers import BufferingHandler
from typing import NamedTuple

from compend.document import Document
from compend.errors import CompendError
from compend.readers import LimitError, read_bytes
from compend.readers.formats import PAGED, format_of
from compend.readers.options import ReadOptions
from compend.readers.source import open_source
from compend.readers.tables.columns import tables_sampled
from compend.readers.tables.guesses import Guess, are_cells, guess_at
from compend.server.workspace.messages import for_the_page

_PASTED = "pasted text"
_PROSE = ("text", "markdown", "rst")  # what cells are taken for, if no name is a usual one


class Reading(NamedTuple):
    """What a file holds, and what was left out of it, which may be all."""

    documents: Sequence[Document] = ()
    warnings: Sequence[str] = ()
    refusal: str | None = None


class Upload:
    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self.name, self.data = name, data
        self.table: Guess | None = None
        self._format = options.format
        self._last: tuple[ReadOptions, Reading] | None = None
        self.is_paged = _format_of(name, data, options) in PAGED
        self.is_refused = False
        if not self.is_paged:
            with tables_sampled() as samples:
                self.is_refused = bool(self.read(options).refusal)
            self.table = guess_at(samples) if samples else None

    def read(self, asked: ReadOptions) -> Reading:
        """With those of the options that apply to a file of this sort."""
        options = ReadOptions(
            format=self._format,
            split=asked.split,
            pages=asked.pages if self.is_paged else None,
            column=self._column(asked.column),
            group_by=asked.group_by if self.table else None,
            speaker_column=self.table.speaker if self.table else None,
        )
        if not self._last or self._last[0] != options:
            self._last = options, _read(self.name, self.data, options)
        return self._last[1]

    def _column(self, asked: str | None) -> str | None:
        if not self.table:
            return None
        column = asked or self.table.text
        return None if column == self.table.text and self.table.is_text_obvious else column


def pasted(text: str, options: ReadOptions) -> Upload:
    data = text.encode("utf-8-sig")
    is_table = are_cells(text) and _format_of(_PASTED, data, options) in _PROSE
    return Upload(_PASTED, data, replace(options, format="tsv") if is_table else options)


def _format_of(name: str, data: bytes, options: ReadOptions) -> str | None:
    """None for a file that will be refused when it is read."""
    with suppress(CompendError), open_source(name, options, io.BytesIO(data)) as source:
        return format_of(source)
    return None


def _read(name: str, data: bytes, options: ReadOptions) -> Reading:
    # A worker answers one request at a time, so all that its readers log is about this file.
    log, warnings = logging.getLogger("compend.readers"), BufferingHandler(sys.maxsize)
    log.addHandler(warnings)
    try:
        documents = read_bytes(name, data, options)
    except LimitError:
        raise
    except CompendError as error:
        return Reading(refusal=for_the_page(error, is_of_file=True))
    finally:
        log.removeHandler(warnings)
    return Reading(documents, [each.getMessage() for each in warnings.buffer])
