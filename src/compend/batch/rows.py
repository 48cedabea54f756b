"""The row of the output that each record gives. Workers make them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from compend.document import Record
from compend.errors import BadRecord, CompendError, InputError, ModelError, OptionError
from compend.masking import masked
from compend.options import Mask, Options, language_code
from compend.output.json import json_line

# The parent does not load the methods, nor a small job's worker the readers.
if TYPE_CHECKING:
    from compend.api import Summarizer
    from compend.batch.job import Item


class Row(NamedTuple):
    line: bytes
    failed: bool = False
    # The message, if what failed is the options and not the text: they may fail every record.
    unsuited: str | None = None
    piped_crc: int = 0  # as in its record's JobEntry


def error_row(id: str | None, error: str, mask: Mask = "cards") -> Row:
    row = {"id": id and masked(id, mask), "error": masked(error, mask)}
    return Row(json_line(row).encode(), failed=True)


def summarizer_with(options: Options) -> "Summarizer":
    from compend.api import Summarizer

    return Summarizer(**vars(options))


def rows_of(summarizer: "Summarizer", items: list["Item"]) -> list[Row]:
    return [_row(summarizer, parsed(summarizer, item)) for item in items]


def parsed(_: "Summarizer", item: "Item") -> Record | BadRecord:
    """The item, read if it was left unread. The pool passes the summarizer to every call."""
    try:
        return item if isinstance(item, Record | BadRecord) else item.read()
    except Exception as error:
        return BadRecord(str(item.id), _blamed_on_record(error))


def _row(summarizer: "Summarizer", record: Record | BadRecord) -> Row:
    if isinstance(record, BadRecord):
        return error_row(record.id, record.error, summarizer.mask)
    try:
        return Row(json_line(_summary(summarizer, record)).encode())
    except (OptionError, ModelError) as error:
        return error_row(record.id, str(error), summarizer.mask)._replace(unsuited=str(error))
    except Exception as error:
        return error_row(record.id, _blamed_on_record(error), summarizer.mask)


def _summary(summarizer: "Summarizer", record: Record) -> dict[str, Any]:
    if record.lang and not summarizer.lang:
        try:
            language_code(record.lang)
        except OptionError as error:  # a record's own bad code is no fault of the options
            raise InputError(str(error)) from None
    try:
        return summarizer.summarize_record(record).to_dict()
    except ModelError as error:
        # This raises again if the model does not suit the record. If not, one failed to load.
        summarizer.prepare(record)
        raise CompendError(str(error)) from error


def _blamed_on_record(error: Exception) -> str:
    """The message for a row. What is no fault of the record stops the job, to be tried again."""
    if isinstance(error, InputError | OptionError):
        return str(error)
    if isinstance(error, CompendError):
        raise error
    if isinstance(error, ImportError | OSError):
        raise CompendError(f"Summarizing failed ({error}). Mend that, and run again.") from error
    return f"{type(error).__name__}: {error}"
