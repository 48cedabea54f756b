"""From a request's bytes to a reply's. All of it runs in a worker, the parsing of JSON too."""

import json
import logging
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import BufferingHandler
from typing import Any, Self

from pydantic import ValidationError

from compend.api import Summarizer
from compend.document import Document, characters_in
from compend.errors import CompendError, InputError, OptionError
from compend.groups import pooled, summarize_groups
from compend.kinds import kind_of
from compend.masking import masked, masked_errors
from compend.methods.registry import options_for, settings_of, trained_method
from compend.models import load_model
from compend.options import SOLVER_SETTINGS
from compend.output import html
from compend.output.json import json_line
from compend.readers import limits, read_bytes, record_from_json
from compend.readers.options import ReadOptions
from compend.server.refusal import Refusal
from compend.server.schemas import Form, Options, check_keys
from compend.server.settings import Settings
from compend.summary import Result, Summary
from compend.text.encoders import load_encoder
from compend.text.lengths import token_counter

_UNPACKED_PER_BYTE = 5  # a Word or Excel file is mostly markup, and unpacks to more than its text
_PASTED = "pasted text"
_WARM_UP = "The ferry sails again from Monday. Its fares will rise by a tenth. Dogs ride free."


class Service:
    """The server's own model, tokenizer and encoder, loaded once and sent to each worker."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._count_tokens = token_counter(settings.tokenizer) if settings.tokenizer else None
        self._encoder = load_encoder(settings.encoder) if settings.encoder else None
        self._model = load_model(settings.model) if settings.model else None
        own = {"model": self._model, "lexicon": settings.lexicon, "parser": settings.parser}
        self._own_options = {name: value for name, value in own.items() if value}

    def prepared(self) -> Self:
        """Make a new worker ready, so that its first request is as quick as the rest."""
        limits.lower_byte_limits(_UNPACKED_PER_BYTE * self._settings.max_bytes)
        with suppress(CompendError):  # the server's model may be for another language
            self._summarizer(Options(words=8)).summarize(_WARM_UP)
        # From here on, a library's warning or panic might quote a user.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        return self

    def answer(self, endpoint: "Endpoint", body: bytes) -> bytes:
        try:
            return json_line(endpoint(self, body)).encode()
        except ValidationError as error:
            raise Refusal(422, masked(_explained(error))) from None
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
        """For the page: its results as HTML, what was left out, and the budget for its slider."""
        form = Form.model_validate_json(body)
        summarizer = self._summarizer(form.options)
        # A worker answers one request at a time, so all that its readers log is about this one.
        warnings = BufferingHandler(sys.maxsize)
        logging.getLogger("compend.readers").handlers = [warnings]
        with masked_errors(summarizer.mask):
            documents = self._documents(form)
        results: list[Result] = (
            summarize_groups(summarizer, documents)
            if form.group_by
            else [summarizer.summarize(documents)]
        )
        first = next(result for result in results if isinstance(result, Summary))
        return {
            "html": html.write(results, documents, summarizer.mask, whole=False),
            "warnings": [masked(each.getMessage(), summarizer.mask) for each in warnings.buffer],
            "unit": first.unit,
            "budget": first.budget,
        }

    def _documents(self, form: Form) -> list[Document]:
        reading = ReadOptions(
            column=form.column,
            group_by=form.group_by,
            pages=form.pages,
            split=form.options.split or "sentences",
        )
        uploads = [(upload.name, upload.data) for upload in form.files]
        if form.text.strip():
            uploads.append((_PASTED, form.text.encode("utf-8-sig")))
        limit = limits.Limit(self._settings.max_bytes, "characters of text in a request")
        files: dict[str, list[Document]] = {}
        size = 0
        for name, data in uploads:
            if name in files:
                raise InputError(f"Two files are named {name}. Rename one.")
            files[name] = documents = read_bytes(name, data, reading)
            size += characters_in(documents)
            if size > limit.most:
                raise limits.LimitError(f"{name}: {limit.error()}")
        return pooled(files)

    def _summarizer(self, asked: Options) -> Summarizer:
        options = asked.model_dump(exclude_none=True)
        if asked.tokens is not None:
            if not self._count_tokens:
                raise OptionError('This server has no --tokenizer to count "tokens". Use "words".')
            options["tokenizer"] = self._count_tokens
        if asked.time_limit or asked.solver == SOLVER_SETTINGS["time_limit"]:
            longest = self._settings.time_limit
            if options.setdefault("time_limit", longest) > longest:
                raise OptionError(f'"time_limit" may be at most {longest:g} s on this server.')
        # The server's model picks the method, unless the request does.
        trained = self._model and trained_method(self._model)
        named = asked.method or trained
        if not named or "encoder" in settings_of(named):
            options["encoder"] = self._encoder
        method = named or kind_of(asked.kind).methods[0]
        return Summarizer(**options, **options_for(method, self._own_options))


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
