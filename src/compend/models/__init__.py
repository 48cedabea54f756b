"""The model file, a zip of `model.json` and NumPy arrays with no pickle, and those that ship."""

import io
import json
import os
import re
import zipfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compend.errors import ModelError
from compend.files import write_atomically

FORMAT = "compend-model"
VERSION = 1
LARGEST = 512 * 2**20  # bytes, unpacked

_HEADER = "model.json"
_OPENING_BYTES = 1024
_FIRST_MEMBER = re.compile(rb"PK\x03\x04.{26}model\.json", re.DOTALL)
_RETRAIN = "Restore it from a copy, or make it again with `compend train`."


@dataclass(frozen=True, eq=False)
class Model:
    """Weights for `method`. The two tables hold whatever that method needs."""

    method: str
    lang: str | None = None  # None if it suits any language
    settings: dict[str, Any] = field(default_factory=dict)  # anything that JSON can hold
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    name: str = "the model"  # for messages

    def array(self, key: str, *shape: int | None) -> NDArray[Any]:
        """An array that must be there, with this shape; None stands for any size."""
        found = self.arrays.get(key)
        if found is None or found.ndim != len(shape):
            raise self.damaged(key)
        if any(size not in (None, actual) for size, actual in zip(shape, found.shape, strict=True)):
            raise self.damaged(key)
        return found

    def strings(self, key: str) -> list[str]:
        """A list of strings that must be among the settings."""
        found = self.settings.get(key)
        if not isinstance(found, list) or not all(isinstance(item, str) for item in found):
            raise self.damaged(key)
        return found

    def damaged(self, key: str) -> ModelError:
        return ModelError(f"{self.name} is damaged: its {key!r} is missing or wrong. {_RETRAIN}")


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    header = {"format": FORMAT, "version": VERSION, "method": model.method, "lang": model.lang}
    packed = io.BytesIO()  # since zipfile goes back over its bytes, which a stream may not allow
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        # `open` gives a member a fixed date, so the same model is always the same bytes.
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(header | {"settings": model.settings}).encode())
        for key, array in sorted(model.arrays.items()):
            with archive.open(f"{key}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    with write_atomically(path) as stream:
        stream.write(packed.getvalue())


def is_model(path: Path) -> bool:
    """Whether a file was saved as a model, though it be of a later version or damaged since."""
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_HEADER) as header:
            return f'"{FORMAT}"'.encode() in header.read(_OPENING_BYTES)
    except Exception:  # as in `load_model`
        with path.open("rb") as stream:
            return _FIRST_MEMBER.match(stream.read(_OPENING_BYTES)) is not None


def load_model(path: str | os.PathLike[str] | Model) -> Model:
    if isinstance(path, Model):
        return path
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        message = f"{path}: the model cannot be opened ({error.strerror}). Check the path."
        raise ModelError(message) from error
    with stream:
        try:
            if stream.read(2) != b"PK":
                raise _foreign(path)
            with zipfile.ZipFile(stream) as archive:
                return _unpack(archive, os.fspath(path))
        except ModelError:
            raise
        except Exception as error:  # zipfile and NumPy raise a dozen kinds for damaged bytes
            raise ModelError(f"{path} is damaged ({error}). {_RETRAIN}") from error


@cache
def shipped_model(name: str) -> Model:
    return load_model(shipped_path(name))


def shipped_path(name: str) -> Path:
    return Path(__file__).parent / "weights" / f"{name}.model"


def _unpack(archive: zipfile.ZipFile, path: str) -> Model:
    if _HEADER not in archive.namelist():
        raise _foreign(path)
    if sum(member.file_size for member in archive.infolist()) > LARGEST:
        raise ModelError(f"{path} unpacks to over {LARGEST >> 20} MB, the limit for a model.")
    header = json.loads(archive.read(_HEADER))
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise _foreign(path)
    if header["version"] > VERSION:
        raise ModelError(
            f"{path} is in format version {header['version']}, and this compend reads up to "
            f"version {VERSION}. Upgrade compend."
        )
    method, lang, settings = header["method"], header["lang"], header["settings"]
    if not (
        isinstance(method, str) and isinstance(lang, str | None) and isinstance(settings, dict)
    ):
        raise ValueError("its header has a field of the wrong type")
    arrays = {}
    for name in archive.namelist():
        if name != _HEADER:
            array = np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
            if array.dtype.kind not in "fiub" or not np.isfinite(array).all():
                raise ValueError("it holds something that is not a finite number")
            arrays[name.removesuffix(".npy")] = array
    return Model(method, lang, settings, arrays, path)


def _foreign(path: object) -> ModelError:
    return ModelError(f"{path} is not a compend model. Give a file that `compend train` wrote.")
