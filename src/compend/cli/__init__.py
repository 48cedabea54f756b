"""The command: parse, call, print. Each subcommand imports what it needs only when it runs."""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from compend.cli.terminal import emit, say
from compend.errors import CompendError

_CLOSED_PIPE = 141  # as a shell reports a command that SIGPIPE ended
# Each is a function in the module of the same name.
_COMMANDS = ("summarize", "sentences", "batch", "train", "evaluate", "serve")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        emit(f"compend {version('compend')}\n")
        raise typer.Exit


def _compend(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Summarize documents, reviews and conversations by quoting them."""


def _app(arguments: Sequence[str]) -> typer.Typer:
    """Typer builds every option of every command, so it is given only the one that is named."""
    app = typer.Typer(
        callback=_compend,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        app.command()(getattr(import_module(f"compend.cli.{name}"), name))
    return app


def main() -> None:
    # Our arrays are too small to gain from BLAS threads, and starting them delays every run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An analysis makes very many small objects and few cycles, so seldom look for those.
    gc.set_threshold(100_000)
    # Nor look for them at the end, when the system is about to take back all the memory.
    atexit.register(gc.freeze)
    try:
        _app(sys.argv[1:])(prog_name="compend")
    except CompendError as error:
        say(f"compend: {error}")
        sys.exit(2)
    # Status 1 is a result, such as "no answer". Left alone, both of these would end with it too.
    except SystemExit as ended:
        if isinstance(ended.__context__, BrokenPipeError):
            sys.exit(_CLOSED_PIPE)
        raise
    except Exception:
        traceback.print_exc()
        sys.exit(2)
