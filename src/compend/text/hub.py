"""A model's files from Hugging Face: downloaded once, with a message, and then read offline."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from compend.errors import CompendError, import_extra
from compend.files import write_atomically


def downloaded(name: str, files: Sequence[str], what: str) -> Path:
    """The folder that holds these files of a model. `what` names them in the message."""
    if folder := _cached(name, files):
        return folder
    logging.getLogger(__name__).warning("Downloading the %s of %s, once.", what, name)
    paths = [_hub().hf_hub_download(name, file) for file in files]
    return _folder_of(paths[0], files[0])


def chosen_files(name: str, choose: Callable[[list[str]], list[str]], what: str) -> list[str]:
    """Those of a model's files that `choose` picks from the list of them all.

    The hub's cache cannot tell a file that the model lacks from one that was never fetched, so the
    choice is noted beside it.
    """
    with suppress(OSError):
        noted = _note(name, what).read_text(encoding="utf-8").splitlines()
        if noted and _cached(name, noted):
            return noted
    try:
        files = choose(_hub().list_repo_files(name))
    except Exception:  # those of the hub and of its HTTP client have no common base
        # With no network, a cache that was filled in some other way must do.
        if folder := _cached(name, ["tokenizer.json"]):
            with suppress(CompendError):
                return choose(files_under(folder))
        raise
    with suppress(OSError, CompendError), write_atomically(_note(name, what)) as stream:
        stream.write("\n".join(files).encode())
    return files


def files_under(folder: Path) -> list[str]:
    """A model's files, named as the hub lists them. None that matters lies deeper than these."""
    paths = (*folder.glob("*"), *folder.glob("*/*"))
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


def _cached(name: str, files: Sequence[str]) -> Path | None:
    paths = [_hub().try_to_load_from_cache(name, file) for file in files]
    return _folder_of(paths[0], files[0]) if all(isinstance(p, str) for p in paths) else None


def _folder_of(path: str, file: str) -> Path:
    return Path(path).parents[file.count("/")]


def _note(name: str, what: str) -> Path:
    return _hub().cached_assets_path("compend", name, what) / "files.txt"


def _hub() -> Any:
    return import_extra("huggingface_hub", extra="tokens", purpose="A Hugging Face model")
