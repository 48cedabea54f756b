"""`compend serve`."""

import os
from typing import Annotated

import typer

from compend.cli.options import SUMMARIZING, Given, group, only, shared
from compend.cli.terminal import say
from compend.errors import import_extra
from compend.options import FILE_OPTIONS
from compend.server.settings import KEY_VARIABLE, Settings

_LIMITS = group(
    "Limits",
    Settings,
    workers="Processes that summarize. Default: one a core, from 2 to 8.",
    queue=f"Requests that may wait. Default: {Settings.queue}.",
    max_bytes=f"The largest request. Default: {Settings.max_bytes}.",
    timeout=f"Seconds to arrive, to wait, and to run, each. Default: {Settings.timeout}.",
    time_limit=f"Most seconds for the exact solver. Default: {Settings.time_limit}.",
)


@shared(given=_LIMITS | only(SUMMARIZING, *FILE_OPTIONS))
def serve(
    given: Given,
    host: Annotated[
        str, typer.Option(help=f"Any address but loopback needs a key in ${KEY_VARIABLE}.")
    ] = Settings.host,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name to answer to, such as a proxy's."),
    ] = None,
) -> None:
    """Summarize over HTTP, with a page to try it on. No text is logged or written to disk."""
    from compend.workers import usable_cores

    # Two at least, so that one request never holds them all. Each may load a parser of its own.
    given.setdefault("workers", min(max(2, usable_cores()), 8))
    key = os.environ.get(KEY_VARIABLE) or None
    settings = Settings(host=host, allow_host=tuple(allow_host or ()), api_key=key, **given)
    listening = import_extra("compend.server.listening", extra="serve", purpose="compend serve")
    listening.serve(
        settings, port, lambda url: say(f"Serving on {url}, with docs at /docs. Ctrl-C stops it.")
    )
