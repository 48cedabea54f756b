"""The English parser, which is not on PyPI: fetched from conda-forge once, and then kept."""

import asyncio
import hashlib
import io
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from compend.errors import DownloadError, import_extra

_CHANNEL = "conda-forge"
_ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_PIPELINE = "en_core_web_sm-3.8.0"
_PATIENCE = 20.0  # seconds of silence. Twice this is still within a server's usual --timeout
_PARTING = 0.25  # seconds


def english_parser() -> Path:
    """The pipeline's folder in the user's cache. It is there whole or not at all."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "compend"
    folder = cache / _PIPELINE
    if os.path.isdir(folder):  # noqa: PTH112 (Path's method raises for a forbidden folder)
        return folder
    import_extra("rattler", extra="parse", purpose="Parsing English")
    _check_cache(cache)
    logging.getLogger(__name__).warning(
        "Downloading the English parser (13 MB) from %s into %s, once.", _CHANNEL, cache
    )
    try:
        _unpack(_fetched(), folder)
    except Exception as error:  # rattler has no one class for a failed download
        if not folder.is_dir():  # else another process got there first
            raise _failure(
                f"could not be fetched from {_CHANNEL} ({error})", "Try again"
            ) from error
    return folder


def _check_cache(cache: Path) -> None:
    try:
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError as error:
        cause = f"cannot be kept in {cache} ({error.strerror})"
        raise _failure(cause, "Set XDG_CACHE_HOME to a folder that can be written") from error


def _failure(cause: str, remedy: str) -> DownloadError:
    return DownloadError(
        f"The English parser {cause}. {remedy}, install spaCy's en_core_web_sm 3.8, name its "
        "folder with --parser, or use --method gain, which needs no parser."
    )


def _fetched() -> bytes:
    # On a thread of its own, since the caller's may be running an event loop already.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        download = loop.create_task(_download())
        try:
            return thread.submit(loop.run_until_complete, download).result()
        finally:
            loop.call_soon_threadsafe(download.cancel)  # or Ctrl-C would wait for it


async def _download() -> bytes:
    """A slow line may take as long as it needs, if it does not fall silent."""
    from rattler import Channel, Client
    from rattler.package_streaming import download_to_writer

    url, received = f"{Channel(_CHANNEL).base_url}noarch/{_ARCHIVE}", io.BytesIO()
    transfer = asyncio.create_task(download_to_writer(Client(), url, received))
    try:
        while not transfer.done():
            size = received.tell()
            await asyncio.wait([transfer], timeout=_PATIENCE)
            if not transfer.done() and received.tell() == size:
                raise TimeoutError(f"nothing came for {_PATIENCE:g} s")
        await transfer
    finally:
        transfer.cancel()
        await asyncio.wait([transfer])
        # rattler's thread is still in Python when it gives its result, and cannot be joined. If the
        # process ended at once, as it does after a failure, that thread would abort it.
        await asyncio.sleep(_PARTING)
    return received.getvalue()


def _unpack(archive: bytes, folder: Path) -> None:
    from rattler.package_streaming import extract

    if hashlib.sha256(archive).hexdigest() != _SHA256:
        raise ValueError("its checksum is wrong")
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".download-") as name:
        draft = Path(name)
        (draft / _ARCHIVE).write_bytes(archive)
        extract(draft / _ARCHIVE, draft / "package")
        (draft / "package/site-packages/en_core_web_sm" / _PIPELINE).rename(folder)
