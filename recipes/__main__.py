"""Refit the shipped weights: all of them, or those named."""

import argparse
import importlib
from pathlib import Path

from compend.models import save_model, shipped_path
from experiments.corpora import Corpora

RECIPES = """
    stems vectors relevance merit gain points reviews svm notes structured coherence
""".split()

parser = argparse.ArgumentParser("python -m recipes", description=__doc__)
parser.add_argument("corpora", type=Path, help="the folder of corpora")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(RECIPES))
arguments = parser.parse_args()
for recipe in arguments.names or RECIPES:
    models = importlib.import_module(f"recipes.{recipe}").fit(Corpora(arguments.corpora))
    for name, model in models.items():
        save_model(model, shipped_path(name))
        print(f"Wrote {name}: {shipped_path(name).stat().st_size:,} bytes", flush=True)
