"""A real server on a free loopback port, in this process, so that a test can see its workers."""

import os
import signal
import socket
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import uvicorn
from batch.jobs import is_gone

from compend.server.app import create_app
from compend.server.settings import Settings

TEXT = (
    "The Alder ferry sails again from Monday. It was laid up in May with a cracked hull. "
    "Fares on the ferry will rise by a tenth to pay for the repair. Dogs still ride free."
)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def live_workers():
    return {child for child in psutil.Process().children() if is_live_worker(child)}


def is_live_worker(child):
    """A killed process loses its command line a little before its last thread has ended."""
    command = []
    with suppress(psutil.NoSuchProcess):
        command = child.cmdline()
    return not is_gone(child.pid) and (not command or "compend.workers" in command)


@contextmanager
def stopped(workers):
    for worker in workers:
        os.kill(worker.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()


class Client(httpx.Client):
    others = frozenset()

    def summarize(self, text=TEXT, headers=None, **options):
        return self.post("/summaries", json={"text": text, "options": options}, headers=headers)

    def workers(self):
        return list(live_workers() - self.others)


@contextmanager
def running(**settings):
    """Whatever `host` the settings name, the socket is on loopback."""
    others = live_workers()
    config = uvicorn.Config(create_app(Settings(**settings)), log_config=None, ws="none")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_for(lambda: server.started or not thread.is_alive())
            with Client(base_url=address, timeout=60, trust_env=False) as client:
                client.others = others
                yield client
        finally:
            server.should_exit = True
            thread.join()
