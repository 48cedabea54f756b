"""`compend train`."""

import importlib
import inspect
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from compend.cli.inputs import Corpora, records_in, spare_inputs
from compend.cli.options import BUDGET, METHOD, READING, TEXT, Given, only, shared
from compend.cli.terminal import STANDARD_OUTPUT, emit, progress, table
from compend.errors import OptionError
from compend.files import is_stream

if TYPE_CHECKING:
    from compend.training.held_out import Trained

# Each names a module of compend.training.
Trainable = Literal["gain", "svm", "structured", "coherence", "frequencies"]


@shared(options=BUDGET | TEXT | only(METHOD, "domain", "parser"), reading=READING)
def train(
    corpora: Corpora,
    options: Given,
    reading: Given,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The model file to write.")
    ],
    method: Annotated[
        Trainable,
        typer.Option(help="What to fit. coherence and frequencies need no reference summaries."),
    ] = "gain",
    learner: Annotated[
        Literal["perceptron", "pa", "pa2"] | None,
        typer.Option(help="How structured and coherence update their weights. Default: pa2."),
    ] = None,
) -> None:
    """Fit a model to your own records, and score it beside the shipped one on some held out."""
    from compend.models import save_model

    spare_inputs(output, corpora, options)
    _check_output(output)
    trainer = importlib.import_module(f"compend.training.{method}")
    if learner and "learner" not in inspect.signature(trainer.train).parameters:
        raise OptionError(f"Training {method} has no use for --learner. Leave it out.")
    settings = {"learner": learner} if learner else {}
    trained = trainer.train(list(records_in(corpora, reading)), options, progress, **settings)
    save_model(trained.model, output)
    emit(_report(trained, output))


def _check_output(output: Path) -> None:
    from compend.models import is_model

    # On standard output the report would follow the model, which only /dev/null can bear.
    is_open = is_stream(output) and output.exists() and output != Path(os.devnull)
    if output == STANDARD_OUTPUT or (is_open and os.path.samestat(output.stat(), os.fstat(1))):
        raise OptionError("A model cannot be written to standard output. Give -o a file's name.")
    if output.is_file() and output.stat().st_size and not is_model(output):
        raise OptionError(
            f"{output} exists, and is not a model. If it is a corpus, give -o a name of its own; "
            "to replace it, remove it first."
        )


def _report(trained: "Trained", output: Path) -> str:
    lines = []
    if trained.scores:
        measures = next(iter(trained.scores.values()))
        rows = [
            [name, *(f"{score:.2f}" for score in scores.values())]
            for name, scores in trained.scores.items()
        ]
        lines = [*table([[f"{trained.held_out} held out", *measures], *rows]), ""]
    return "\n".join([*lines, *trained.notes, f"Wrote {output}. Use it with --model.", ""])
