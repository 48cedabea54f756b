"""Regenerate the published figures: all of them, or those of the benchmarks named."""

import argparse
import importlib
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # speed is measured on one core
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed command starts from bytecode

from experiments.corpora import Corpora

BENCHMARKS = """
    documents answers svm redundancy rouge_parity solvers
    dialogue notes dialogue_adaptation opinions themes reviews reviews_readings ordering
    speed scale dialogue_speed reviews_speed batch_scale server_load
""".split()

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    arguments = parser.parse_args()
    for name in arguments.names or BENCHMARKS:
        print(f"## {name}\n", flush=True)
        importlib.import_module(f"benchmarks.{name}").run(Corpora(arguments.corpora))
