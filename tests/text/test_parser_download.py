"""The real download, from a channel on loopback: in this process, a command's and a worker's."""

import asyncio
import errno
import hashlib
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from server.running import running, wait_for
from text import channel as channels

from compend.errors import ModelError
from compend.text.languages.en.opinions import parser_download
from compend.text.languages.en.opinions.parser_download import english_parser

REVIEWS = "The lid is terrible.\n\nThe handle is great.\n\nThe lid is awful.\n"
SUMMARIZE = "-m", "compend", "summarize", "--kind", "reviews", "--words", "9"
FETCH = "-c", f"import {parser_download.__name__} as it; print(it.english_parser())"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return channels.package(tmp_path_factory.mktemp("pipeline"))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "compend"


@pytest.fixture(autouse=True)
def channel(package, cache, monkeypatch):
    with channels.serving(package) as channel:
        settings = {"_CHANNEL": channel.url, "_SHA256": hashlib.sha256(package).hexdigest()}
        for name, value in settings.items():
            monkeypatch.setattr(parser_download, name, value)
            monkeypatch.setenv(f"PARSER_TEST{name}", value)
        site = str(Path(__file__).with_name("site"))
        monkeypatch.setenv("PYTHONPATH", site, os.pathsep)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "127.0.0.1")
        yield channel


def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *arguments], text=True, **pipes)


def finished(process, given=None):
    out, messages = process.communicate(given)
    return process.returncode, out, messages.splitlines()


def holds_only_the_parser(cache):
    kept = [path.name for path in cache.iterdir()]
    return kept == [channels.PIPELINE] and (cache / channels.PIPELINE / "parser/model").is_file()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (404, "404 Not Found"),
        (500, "500 Internal Server Error"),
        ("hang up", "sending request"),
        ("cut", "response body"),
        ("portal", "checksum is wrong"),
        ("silence", "nothing came for"),
        ("stall", "nothing came for"),
    ],
)
def test_a_failure_is_explained_and_spoils_no_later_try(channel, cache, monkeypatch, fault, cause):
    channel.fault = fault
    with monkeypatch.context() as hurried:
        if "nothing came" in cause:
            hurried.setattr(parser_download, "_PATIENCE", 0.1)
        with pytest.raises(ModelError, match=f"{cause}.*Try again.*--parser"):
            english_parser()
    assert list(cache.iterdir()) == []
    channel.fault = None
    assert english_parser() == cache / channels.PIPELINE
    assert holds_only_the_parser(cache)


def test_a_disk_that_fills_keeps_no_part_of_the_parser(cache, monkeypatch):
    from rattler.package_streaming import extract

    def running_out(*arguments):
        extract(*arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("rattler.package_streaming.extract", running_out)
    with pytest.raises(ModelError, match="No space left"):
        english_parser()
    assert list(cache.iterdir()) == []


@pytest.mark.parametrize("name", ["a file", "too long" * 40], ids=["a file", "too long"])
def test_a_cache_that_cannot_be_made_is_said_before_a_download(channel, cache, monkeypatch, name):
    cache.with_name("a file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache.with_name(name)))
    with pytest.raises(ModelError, match=f"cannot be kept in .*{name}.*XDG_CACHE_HOME"):
        english_parser()
    assert not channel.asked


def test_so_is_one_that_cannot_be_written(channel, cache, monkeypatch):
    """Permissions would not stop root, so the refusal comes from `os.open`."""
    cache.mkdir()
    really_open = os.open

    def read_only(path, *arguments, **keywords):
        if Path(path).is_relative_to(cache):
            raise OSError(errno.EROFS, "Read-only file system")
        return really_open(path, *arguments, **keywords)

    with monkeypatch.context() as mounted:
        mounted.setattr(os, "open", read_only)
        with pytest.raises(ModelError, match=r"Read-only file system.*XDG_CACHE_HOME"):
            english_parser()
    assert not channel.asked


def test_it_works_inside_an_event_loop(cache):
    async def fetch():
        english_parser()

    asyncio.run(fetch())
    assert holds_only_the_parser(cache)


def test_two_processes_at_once_share_one_copy(channel, cache):
    channel.together = threading.Barrier(2)
    for process in [started(*FETCH), started(*FETCH)]:
        assert finished(process)[:2] == (0, f"{cache / channels.PIPELINE}\n")
    assert len(channel.asked) == 2
    assert holds_only_the_parser(cache)


def test_the_command_explains_a_failure_and_then_downloads_once(channel, cache):
    notice = f"Downloading the English parser (13 MB) from {channel.url} into {cache}, once."
    channel.fault = 500
    status, out, (first, error) = finished(started(*SUMMARIZE), REVIEWS)
    assert (status, out, first) == (2, "", notice)
    assert error.startswith("compend: The English parser could not be fetched")

    channel.fault = None
    status, summary, messages = finished(started(*SUMMARIZE), REVIEWS)
    assert (status, messages) == (0, [notice])
    assert "The lid is" in summary
    assert finished(started(*SUMMARIZE), REVIEWS) == (0, summary, [])
    assert len(channel.asked) == 2


def test_ctrl_c_does_not_wait_for_a_download(channel, cache):
    channel.fault = "stall"
    # With no end to its patience, only the signal can stop it.
    process = started("-c", FETCH[1].replace("print", "it._PATIENCE = None; print"))
    try:
        wait_for(lambda: channel.asked)
        process.send_signal(signal.SIGINT)
        wait_for(lambda: process.poll() is not None)
    finally:
        process.kill()
    assert finished(process)[2][-1] == "KeyboardInterrupt"
    assert list(cache.iterdir()) == []


def test_a_server_outlives_a_failure_and_then_downloads_once(channel, cache, caplog):
    with running(workers=1) as client:
        channel.fault = "cut"
        refusal = client.summarize(REVIEWS, kind="reviews")
        assert refusal.status_code == 503
        assert str(cache) not in refusal.text
        assert "response body" in caplog.text
        assert "English parser" in refusal.json()["error"]
        assert client.summarize().status_code == 200
        workers = client.workers()

        channel.fault = None
        for _ in range(2):
            assert "The lid is" in client.summarize(REVIEWS, kind="reviews").json()["text"]
        assert client.workers() == workers
    assert len(channel.asked) == 2
    assert holds_only_the_parser(cache)
