"""A worker process. It is sent pickles on standard input, and answers each on standard output.

The first holds the options, and is answered with None. A list of items is answered with their rows,
and one Unread with its record. An answer that is a CompendError stops the whole job.
"""

import os
import pickle
import signal
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any, BinaryIO

from compend.batch.rows import Row, error_row, summary_row
from compend.document import Record
from compend.errors import CompendError, InputError, MissingExtraError, ModelError, OptionError
from compend.options import language_code

if TYPE_CHECKING:
    from compend.api import Summarizer


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a library that prints cannot garble an answer
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[_taken_from_standard_input(), requests], daemon=True).start()

    def answer(value: object) -> None:
        try:
            pickle.dump(value, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)

    from compend.api import Summarizer

    try:
        summarizer = Summarizer(**vars(pickle.loads(requests.get())))
        answer(None)
        while True:
            request = pickle.loads(requests.get())
            if isinstance(request, list):
                answer([_row(item, summarizer) for item in request])
            else:
                with suppress(Exception):  # which will come again when its row is asked for
                    request = request.read()
                answer(request)
    except CompendError as error:
        answer(error)
        os._exit(0)


def _taken_from_standard_input() -> BinaryIO:
    """The parent's pipe, with the null device left in its place.

    NumPy's and SciPy's libraries look at standard input as they load. On Windows, that waits for
    any read of it in another thread, which here would be waiting for this one's answer.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


def _listen(pipe: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and so this ends the worker, even in a solver."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(pipe))
    os._exit(0)


def _row(item: Any, summarizer: "Summarizer") -> Row:
    """Raises what is no fault of the record's, so that it is tried again when that is mended."""
    job = None
    try:
        if hasattr(item, "read"):  # an Unread; a small job has none, and need not import readers
            item = item.read()
        if not isinstance(item, Record):
            return error_row(item.id, item.error)
        _check_language(item, summarizer)
        job = summarizer.prepare(item)
        return summary_row(job.run().to_dict())
    except InputError as error:
        return error_row(item.id, str(error))
    except (OptionError, ModelError) as error:
        # Before the method runs, a model can only be unsuited; after, it has failed to load.
        if job and isinstance(error, ModelError):
            raise
        return error_row(item.id, str(error), unsuited=True)
    except MissingExtraError:
        raise
    except (ImportError, OSError) as error:
        raise CompendError(f"Summarizing failed ({error}). Mend that, and run again.") from error
    except Exception as error:
        return error_row(item.id, f"{type(error).__name__}: {error}")


def _check_language(record: Record, summarizer: "Summarizer") -> None:
    """A record's own bad code is a fault of the input, though it is checked as an option is."""
    if record.lang and not summarizer.lang:
        try:
            language_code(record.lang)
        except OptionError as error:
            raise InputError(str(error)) from None


if __name__ == "__main__":
    main()
