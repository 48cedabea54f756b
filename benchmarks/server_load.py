"""`compend serve` under 50 clients that never pause, alone and beside huge requests.

Each of the two rounds lasts a minute, or as many seconds as LOAD_SECONDS says. The clients run on
the same machine, and take their share of its cores.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle, islice

import numpy as np

from benchmarks.report import print_table
from compend.document import Record
from compend.server.settings import KEY_VARIABLE
from experiments.corpora import Corpora

CLIENTS = 50
HUGE_WORDS = 1_000_000
HEALTH_PAUSE_SECONDS = 0.1

# A reply's status, and the seconds that it took.
Reply = tuple[int, float]


def run(corpora: Corpora) -> None:
    seconds = float(os.environ.get("LOAD_SECONDS", 60))
    records = list(corpora.records("duc2004.test"))
    clusters = [_body([document.text for document in record.documents]) for record in records]
    with _server() as port:
        rounds = {
            f"{CLIENTS} clients": _round(port, seconds, clusters),
            f"{CLIENTS} clients, and one huge": _round(port, seconds, clusters, _huge(records)),
        }
    print(
        f"{seconds:g} s a round, on {os.cpu_count()} cores, with the server's default settings.\n"
    )
    print_table(
        ["load", "request", "replies by status", "a second", "median ms", "99th ms", "most ms"],
        [
            [load, request, *_figures(replies, elapsed)]
            for load, (by_request, elapsed) in rounds.items()
            for request, replies in by_request.items()
        ],
    )


def _body(texts: Sequence[str]) -> bytes:
    documents = [{"text": text} for text in texts]
    return json.dumps({"documents": documents, "options": {"words": 100}}).encode()


def _huge(records: Sequence[Record]) -> bytes:
    texts = [document.text for record in records for document in record.documents]
    words_in_each = np.mean([len(text.split()) for text in texts])
    return _body(list(islice(cycle(texts), round(HUGE_WORDS / words_in_each))))


@contextmanager
def _server() -> Iterator[int]:
    command = [sys.executable, "-m", "compend", "serve", "--port", "0"]
    environment = os.environ | {KEY_VARIABLE: ""}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                _ask(connection, None)  # which returns once the workers are ready
            yield port
        finally:
            server.terminate()
            sys.stderr.write(server.stderr.read())


def _round(
    port: int, seconds: float, clusters: Sequence[bytes], huge: bytes | None = None
) -> tuple[dict[str, list[Reply]], float]:
    started = time.perf_counter()

    def client(bodies: Sequence[bytes | None], pause: float = 0.0) -> list[Reply]:
        replies = []
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            for body in cycle(bodies):
                replies.append(_ask(connection, body))
                time.sleep(pause)
                if time.perf_counter() - started > seconds:
                    break
        return replies

    with ThreadPoolExecutor(CLIENTS + 2) as threads:
        clients = {
            "a news cluster": [
                threads.submit(client, [*clusters[first:], *clusters[:first]])
                for first in range(CLIENTS)
            ],
            "health check": [threads.submit(client, [None], HEALTH_PAUSE_SECONDS)],
        }
        if huge:
            clients[f"{HUGE_WORDS:,} words"] = [threads.submit(client, [huge])]
    replies = {
        request: [reply for future in futures for reply in future.result()]
        for request, futures in clients.items()
    }
    return replies, time.perf_counter() - started


def _ask(connection: HTTPConnection, body: bytes | None) -> Reply:
    """A summary of a body, or with none, the health check."""
    started = time.perf_counter()
    if body:
        connection.request("POST", "/summaries", body, {"Content-Type": "application/json"})
    else:
        connection.request("GET", "/health")
    response = connection.getresponse()
    response.read()
    return response.status, time.perf_counter() - started


def _figures(replies: Sequence[Reply], elapsed: float) -> list[str]:
    statuses = Counter(status for status, _ in replies)
    milliseconds = 1000 * np.percentile([seconds for _, seconds in replies], [50, 99, 100])
    return [
        ", ".join(f"{status}: {count:,}" for status, count in sorted(statuses.items())),
        f"{len(replies) / elapsed:.1f}",
        *(f"{each:,.0f}" for each in milliseconds),
    ]
