import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from server.running import TEXT

from compend import CompendError
from compend.server.settings import KEY_VARIABLE, Settings


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "0", "192.0.2.1", "localhost.test"])
def test_any_address_but_loopback_needs_a_key(host):
    with pytest.raises(CompendError, match=KEY_VARIABLE):
        Settings(host=host)
    assert "sesame" not in repr(Settings(host=host, api_key="sesame"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--host", "192.0.2.1"], "needs an API key"),
        (["--workers", "0"], "--workers must be above 0"),
        (["--model", "missing.model"], "missing.model"),
        (["--lexicon", "missing.tsv"], "missing.tsv"),
        ([], "Give another --port"),
    ],
)
def test_a_server_that_cannot_start_says_why(monkeypatch, arguments, message):
    monkeypatch.setenv(KEY_VARIABLE, "")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        # In this process, uvicorn would close the log handlers of other tests' libraries.
        command = [sys.executable, "-m", "compend", "serve", "--port", port, *arguments]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 2
    assert message in ended.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_the_command_serves_keeps_nothing_and_stops_quietly(tmp_path):
    process = subprocess.Popen(
        [sys.executable, "-m", "compend", "serve", "--port", "0", "--workers", "1"],
        cwd=tmp_path,
        env=os.environ | {KEY_VARIABLE: "sesame", "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
            assert client.post("/summaries", json={"text": TEXT}).status_code == 401
            client.headers["Authorization"] = "Bearer sesame"
            assert client.post("/summaries", json={"text": TEXT}).status_code == 200
            assert client.post("/summaries", json={"text": TEXT, "date": TEXT}).status_code == 422
            assert client.post("/page", json={"text": TEXT + " " * 2_000_000}).status_code == 200
            assert client.get("/ferry?text=ferry").status_code == 404
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[0] == ""
    finally:
        process.kill()
    assert not list(tmp_path.iterdir())
