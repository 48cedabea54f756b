"""A stand-in for conda-forge on loopback, which serves a tiny, untrained English parser."""

import io
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow
import spacy

PIPELINE = "en_core_web_sm-3.8.0"
NAME = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0"


def package(folder):
    """The bytes of a .conda file that is laid out as the real one is."""
    pipeline = spacy.blank("en")
    narrow = {"hidden_width": 2, "tok2vec": {"width": 8, "depth": 1, "embed_size": 8}}
    pipeline.add_pipe("parser", config={"model": narrow}).add_label("nsubj")
    pipeline.initialize()
    pipeline.to_disk(folder)
    tar, archive = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as files:
        files.add(folder, f"site-packages/en_core_web_sm/{PIPELINE}")
    with zipfile.ZipFile(archive, "w") as parts:
        parts.writestr("metadata.json", '{"conda_pkg_format_version": 2}')
        parts.writestr(f"pkg-{NAME}.tar.zst", pyarrow.compress(tar.getvalue(), "zstd", True))
    return archive.getvalue()


class Channel(ThreadingHTTPServer):
    """`fault` is a status, or one of the names in `do_GET`."""

    def __init__(self, package):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/forge"
        self.package, self.fault, self.asked = package, None, []
        self.together = threading.Barrier(1)  # as many requests as are answered at once
        self.closing = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        channel = self.server
        channel.asked.append(self.path)
        channel.together.wait(60)
        fault = channel.fault if self.path == f"/forge/noarch/{NAME}.conda" else 404
        if isinstance(fault, int):
            self.send_error(fault)
        elif fault not in ("hang up", "silence"):
            body = b"<h1>Sign in to use this network</h1>" if fault == "portal" else channel.package
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        if fault in ("silence", "stall"):
            channel.closing.wait()

    def log_message(self, *_):
        pass


@contextmanager
def serving(package):
    with Channel(package) as channel:
        threading.Thread(target=channel.serve_forever, args=(0.01,)).start()
        try:
            yield channel
        finally:
            channel.closing.set()
            channel.shutdown()
