"""`compend serve`."""

import os
from typing import Annotated

import typer

from compend.cli.options import SUMMARIZING, Given, only, shared
from compend.cli.terminal import say
from compend.errors import import_extra
from compend.options import FILE_OPTIONS
from compend.server.settings import KEY_VARIABLE, Settings

# Two at least, so that one request never holds them all. Each may load a parser of its own.
_WORKERS = min(max(2, os.cpu_count() or 1), 8)


@shared(files=only(SUMMARIZING, *FILE_OPTIONS))
def serve(
    files: Given,
    host: Annotated[
        str, typer.Option(help=f"Any address but loopback needs a key in ${KEY_VARIABLE}.")
    ] = Settings.host,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name to answer to, such as a proxy's."),
    ] = None,
    workers: Annotated[int, typer.Option(help="Processes that summarize.")] = _WORKERS,
    queue: Annotated[int, typer.Option(help="Requests that may wait.")] = Settings.queue,
    max_bytes: Annotated[int, typer.Option(help="The largest request.")] = Settings.max_bytes,
    timeout: Annotated[
        float, typer.Option(help="Seconds for a request to arrive, to wait, and to run, each.")
    ] = Settings.timeout,
    time_limit: Annotated[
        float, typer.Option(help="Seconds that a request may give the exact solver.")
    ] = Settings.time_limit,
) -> None:
    """Summarize over HTTP, with a page to try it on. No text is kept or logged."""
    settings = Settings(
        host=host,
        allow_host=tuple(allow_host or ()),
        api_key=os.environ.get(KEY_VARIABLE) or None,
        workers=workers,
        queue=queue,
        max_bytes=max_bytes,
        timeout=timeout,
        time_limit=time_limit,
        **files,
    )
    listening = import_extra("compend.server.listening", extra="serve", purpose="compend serve")
    listening.serve(
        settings, port, lambda url: say(f"Serving on {url}, with docs at /docs. Ctrl-C stops it.")
    )
