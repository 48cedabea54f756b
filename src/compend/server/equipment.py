"""The server's own model, tokenizer and encoder, and which of them a request gets."""

from typing import Any

from compend.errors import OptionError
from compend.kinds import kind_of
from compend.methods.registry import options_for, settings_of, trained_method
from compend.models import load_model
from compend.options import SOLVER_SETTINGS
from compend.server.schemas import Options
from compend.server.settings import Settings
from compend.text.encoders import load_encoder
from compend.text.lengths import token_counter


class Equipment:
    def __init__(self, settings: Settings) -> None:
        self._time_limit = settings.time_limit
        self._count_tokens = token_counter(settings.tokenizer) if settings.tokenizer else None
        self._encoder = load_encoder(settings.encoder) if settings.encoder else None
        self._model = load_model(settings.model) if settings.model else None
        own = {"model": self._model, "lexicon": settings.lexicon, "parser": settings.parser}
        self._own_options = {name: value for name, value in own.items() if value}

    def options_with(self, asked: Options) -> dict[str, Any]:
        """A Summarizer's arguments: those that a request asked for, and the server's."""
        options = asked.model_dump(exclude_none=True)
        if asked.tokens is not None:
            if not self._count_tokens:
                raise OptionError('This server has no --tokenizer to count "tokens". Use "words".')
            options["tokenizer"] = self._count_tokens
        if asked.time_limit or asked.solver == SOLVER_SETTINGS["time_limit"]:
            longest = self._time_limit
            if options.setdefault("time_limit", longest) > longest:
                raise OptionError(f'"time_limit" may be at most {longest:g} s on this server.')
        # The server's model picks the method, unless the request does.
        trained = self._model and trained_method(self._model)
        named = asked.method or trained
        if not named or "encoder" in settings_of(named):
            options["encoder"] = self._encoder
        method = named or kind_of(asked.kind).methods[0]
        return options | options_for(method, self._own_options)
