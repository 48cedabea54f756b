"""CPU time to summarize one chat, beside LexRank, and to train on all of TWEETSUMM."""

from collections.abc import Callable
from time import process_time

from benchmarks import peers
from benchmarks.report import print_table
from compend.api import Summarizer
from compend.document import Record
from compend.training.structured import train
from experiments.corpora import Corpora

_PASSES = 5


def run(corpora: Corpora) -> None:
    chats = corpora.records("tweetsumm.test")
    ours = _milliseconds(Summarizer(words=40).summarize_record, chats)
    theirs = _milliseconds(lambda chat: peers.lexrank(chat, "words", 40), chats)
    training = corpora.records("tweetsumm.train")
    start = process_time()
    train(training, {})
    rows = [
        ["one chat, `structured`", f"{ours:.2f} ms"],
        ["one chat, sumy LexRank", f"{theirs:.2f} ms ({theirs / ours:.1f} times as long)"],
        [
            f"`train` on {len(training)} chats, with its comparison",
            f"{process_time() - start:.1f} s",
        ],
    ]
    print_table(["job", "CPU time"], rows)


def _milliseconds(summarize: Callable[[Record], object], chats: list[Record]) -> float:
    """The mean for a chat, in the quickest pass over them all."""
    times = []
    for _ in range(_PASSES):
        start = process_time()
        for chat in chats:
            summarize(chat)
        times.append(process_time() - start)
    return 1000 * min(times) / len(chats)
