"""Whether the memory of `compend batch` stays flat over a million chats. It needs 2 GB of disk."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.batch_scale import batch, consume, watch, write_chats
from benchmarks.report import print_table
from experiments.corpora import Corpora

_CHATS = 1_000_000
_SHARES = (0.1, 0.25, 0.5, 1)


def run(corpora: Corpora) -> None:
    with TemporaryDirectory() as name:
        chats, _ = write_chats(corpora, _CHATS, Path(name))
        output = Path(name) / "summaries.jsonl"
        watched = watch(batch(chats, output, "--workers", 2))
        consume([output], _CHATS)  # which checks that every row is there
    peaks = {f"peak MB by {share:.0%} of the run": watched.peak(share) for share in _SHARES}
    figures = {"CPU seconds": watched.cpu} | peaks
    print_table([f"{_CHATS:,} chats", *figures], [["two workers", *map(round, figures.values())]])
