"""From a request's bytes to a reply's. All of it runs in a worker, the parsing of JSON too."""

import json
import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from pydantic import ValidationError

from compend.api import Summarizer
from compend.errors import CompendError, DownloadError, InputError
from compend.masking import masked, masked_errors
from compend.output.json import json_line
from compend.readers import limits, record_from_json
from compend.server.equipment import Equipment
from compend.server.refusal import Refusal
from compend.server.schemas import Form, Options, check_keys
from compend.server.settings import Settings
from compend.server.workspace.messages import NO_PARSER
from compend.server.workspace.replies import Replies

_UNPACKED_PER_BYTE = 5  # a Word or Excel file is mostly markup, and unpacks to more than its text
_WARM_UP = "The ferry sails again from Monday. Its fares will rise by a tenth. Dogs ride free."


class Service:
    """Made once, and sent to each worker."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._equipment = settings, Equipment(settings)

    def prepared(self) -> Self:
        """Make a new worker ready, so that its first request is as quick as the rest."""
        limits.lower_byte_limits(_UNPACKED_PER_BYTE * self._settings.max_bytes)
        self._replies = Replies(self._equipment, self._settings.max_bytes)
        with suppress(CompendError):  # the server's model may be for another language
            self._summarizer(Options(words=8)).summarize(_WARM_UP)
        # From here on, a library's warning or panic might quote a user.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        return self

    def answer(self, endpoint: "Endpoint", body: bytes) -> bytes:
        try:
            return json_line(endpoint(self, body)).encode()
        except Refusal:
            raise
        except ValidationError as error:
            raise Refusal(422, masked(_explained(error))) from None
        except DownloadError as error:
            message = "The server could not fetch the English parser, for reviews. Try again."
            raise Refusal(503, message, str(error)) from None
        except CompendError as error:
            status = 413 if isinstance(error, limits.LimitError) else 422
            raise Refusal(status, masked(str(error))) from None
        except Exception as error:
            # The exception's own message is left out, as it may quote a user.
            trace = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
            message = "compend failed on this request. The server's log says where."
            raise Refusal(500, message, f"A request failed:\n{trace}") from None

    def summary(self, body: bytes) -> dict[str, Any]:
        """For POST /summaries."""
        value = _decoded(body)
        options = Options.model_validate({} if value.get("options") is None else value["options"])
        with masked_errors(options.mask):
            record = record_from_json(value, "0")
            check_keys(value)
            return self._summarizer(options).summarize_record(record).to_dict()

    def page(self, body: bytes) -> dict[str, Any]:
        """For POST /page."""
        try:
            return self._replies.to(Form.model_validate_json(body))
        except DownloadError as error:
            # Not 503, which the page takes for a busy server, and would download again unasked.
            raise Refusal(502, NO_PARSER, str(error)) from None

    def _summarizer(self, asked: Options) -> Summarizer:
        return Summarizer(**self._equipment.options_with(asked))


Endpoint = Callable[[Service, bytes], dict[str, Any]]


def _decoded(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body is not valid JSON ({error}).") from None
    if not isinstance(value, dict):
        raise InputError('The body must be one record, such as {"text": "..."}.')
    return value


def _explained(error: ValidationError) -> str:
    first = error.errors()[0]
    name = ".".join(map(str, first["loc"])) or "options"
    if first["type"] == "extra_forbidden":
        return f'A request cannot set "{name}". Its options are: {", ".join(Options.model_fields)}.'
    return f'"{name}": {first["msg"]}.'
