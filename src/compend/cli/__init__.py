"""The command: parse, call, print. Each subcommand imports what it needs only when it runs."""

import gc
import os
import sys
import traceback
from typing import Annotated

import typer

from compend.cli import batch, evaluate, sentences, serve, summarize, train
from compend.cli.terminal import emit, say
from compend.errors import CompendError

_CLOSED_PIPE = 141  # as a shell reports a command that SIGPIPE ended

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    summarize.summarize,
    sentences.sentences,
    batch.batch,
    train.train,
    evaluate.evaluate,
    serve.serve,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        emit(f"compend {version('compend')}\n")
        raise typer.Exit


@app.callback()
def _compend(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Summarize documents, reviews and conversations by quoting them."""


def main() -> None:
    # Our arrays are too small to gain from BLAS threads, and starting them delays every run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An analysis makes very many small objects and few cycles, so seldom look for those.
    gc.set_threshold(100_000)
    try:
        app(prog_name="compend")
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
