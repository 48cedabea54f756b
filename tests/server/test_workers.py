"""A stopped worker stands for a slow request, so that no test depends on the machine's speed."""

import asyncio
import os
import select
import signal
import socket
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path

import pytest
from server.running import TEXT, running, stopped, wait_for
from worker_calls import loud_failure

from compend.server.queue import Queue
from compend.server.service import Service

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")

LARGE = TEXT + " " * 300_000


def until_shed(threads, client, count, text=TEXT):
    """Send one request more than there is room for. The others are then all inside."""
    sent = [threads.submit(client.summarize, text) for _ in range(count)]
    (shed,), inside = wait(sent, 30, return_when=FIRST_COMPLETED)
    assert (shed.result().status_code, shed.result().headers["retry-after"]) == (429, "1")
    return inside


def stalled_upload(client, size):
    """A request that has sent `size` bytes of its body, and will never send the last."""
    connection = socket.create_connection(("127.0.0.1", client.base_url.port))
    connection.sendall(
        b"POST /summaries HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        b"Content-Length: %d\r\n\r\n%b" % (size + 1, b" " * size)
    )
    return connection


def statuses(futures):
    return sorted(future.result().status_code for future in futures)


def test_a_full_queue_sheds_and_a_death_costs_one_request(caplog):
    with running(workers=1, queue=2) as client, ThreadPoolExecutor(8) as threads:
        with stopped(client.workers()):
            inside = until_shed(threads, client, 4)
            assert client.get("/health").status_code == 200
        assert statuses(inside) == [200, 200, 200]

        (worker,) = client.workers()
        os.kill(worker.pid, signal.SIGSTOP)
        inside = until_shed(threads, client, 4)
        client.get("/health")
        worker.kill()
        assert statuses(inside) == [200, 200, 500]

        (worker,) = client.workers()
        worker.kill()
        wait_for(lambda: not client.workers())
        assert client.summarize().status_code == 200
    assert "A worker died" in caplog.text
    assert "ferry" not in caplog.text
    wait_for(lambda: not client.workers())


def test_large_requests_leave_a_worker_for_the_rest(monkeypatch):
    release, answer = threading.Event(), Queue._from_worker

    async def slow_if_large(queue, endpoint, body, seat):
        if len(body) > len(LARGE):
            await asyncio.to_thread(release.wait)
        return await answer(queue, endpoint, body, seat)

    monkeypatch.setattr(Queue, "_from_worker", slow_if_large)
    with running(workers=2, queue=4) as client, ThreadPoolExecutor(8) as threads:
        try:
            inside = until_shed(threads, client, 3, LARGE)
            assert client.summarize().status_code == 200
            for seat, status in [("0-large", 429), ("0", 410)]:
                kept = client.post("/page", json={"is_kept": True}, headers={"Compend-Seat": seat})
                assert kept.status_code == status
        finally:
            release.set()
        assert statuses(inside) == [200, 200]


def test_stalled_uploads_hold_memory_within_a_bound_and_no_place_in_the_queue():
    with running(workers=1, queue=2, max_bytes=400_000) as client:
        with ExitStack() as uploads:
            for _ in range(110):
                uploads.enter_context(stalled_upload(client, 1))
            assert client.summarize(LARGE).status_code == 200
            large = [uploads.enter_context(stalled_upload(client, 300_000)) for _ in range(4)]
            (shed,), _, _ = select.select(large, [], [], 30)
            assert shed.recv(12) == b"HTTP/1.1 429"
            assert client.summarize().status_code == 200
        wait_for(lambda: client.summarize(LARGE).status_code == 200)


def test_time_is_limited_to_arrive_to_wait_and_to_run():
    with running(workers=1, timeout=1.0) as client, ThreadPoolExecutor(2) as threads:
        os.kill(client.workers()[0].pid, signal.SIGSTOP)
        sent = [threads.submit(client.summarize) for _ in range(3)]
        with stalled_upload(client, 1) as slow:
            assert slow.recv(12) == b"HTTP/1.1 408"
        # The second in line may be just in time for the new worker.
        assert statuses(sent) in ([422, 503, 503], [200, 422, 503])
        wait_for(lambda: client.summarize().status_code == 200)


def test_a_bug_is_logged_without_the_text_and_the_worker_goes_on(capfd, caplog, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    monkeypatch.setattr(Service, "page", loud_failure)
    with running(workers=1) as client:
        before = client.workers()
        assert client.post("/page", json={"text": TEXT}).status_code == 500
        assert client.summarize().status_code == 200
        assert client.workers() == before
    assert "loud_failure" in caplog.text
    assert "KeyError" in caplog.text
    assert "ferry" not in caplog.text + "".join(capfd.readouterr())


def test_while_no_worker_can_start_requests_are_told_to_try_again(monkeypatch):
    with running(workers=1) as client:
        with monkeypatch.context() as patch:
            patch.setattr("sys.executable", "/absent/python")
            client.workers()[0].kill()
            wait_for(lambda: not client.workers())
            assert client.summarize().status_code == 503
        assert client.summarize().status_code == 200
