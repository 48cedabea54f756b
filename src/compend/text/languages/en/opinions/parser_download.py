"""The English parser, which is not on PyPI: fetched from conda-forge once, and then kept."""

import asyncio
import hashlib
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compend.errors import ModelError, import_extra

_CHANNEL = "conda-forge"
_ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_PIPELINE = "en_core_web_sm-3.8.0"
_PATIENCE = 300  # seconds


def english_parser() -> Path:
    """The pipeline's folder in the user's cache. It is there whole or not at all."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "compend"
    folder = cache / _PIPELINE
    if folder.is_dir():
        return folder
    import_extra("rattler", extra="parse", purpose="Parsing English")
    try:
        _fetch(folder)
    except Exception as error:  # rattler has no one class for a failed download
        if not folder.is_dir():  # else another process got there first
            raise ModelError(
                f"The English parser could not be fetched from {_CHANNEL} into {cache} "
                f"({str(error) or 'no answer in time'}). Install spaCy's en_core_web_sm 3.8, name "
                "its folder with --parser, or use --method gain, which needs no parser."
            ) from error
    return folder


def _fetch(folder: Path) -> None:
    from rattler.package_streaming import extract

    folder.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger(__name__).warning(
        "Downloading the English parser (13 MB) from %s into %s, once.", _CHANNEL, folder.parent
    )
    # On a thread of its own, since the caller's may be running an event loop already.
    with ThreadPoolExecutor(1) as thread:
        data = thread.submit(asyncio.run, asyncio.wait_for(_download(), _PATIENCE)).result()
    if hashlib.sha256(data).hexdigest() != _SHA256:
        raise ValueError("its checksum is wrong")
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".download-") as name:
        draft = Path(name)
        (draft / _ARCHIVE).write_bytes(data)
        extract(draft / _ARCHIVE, draft / "package")
        (draft / "package/site-packages/en_core_web_sm" / _PIPELINE).rename(folder)


async def _download() -> bytes:
    from rattler import Channel, Client
    from rattler.package_streaming import download_bytes

    return await download_bytes(Client(), f"{Channel(_CHANNEL).base_url}noarch/{_ARCHIVE}")
