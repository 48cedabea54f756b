"""An id that two files share takes its file's name, so that a row leads back to one record."""

import hashlib
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from compend.output.json import json_line

# For each file that shares an id: a byte for each of its records, set if that one takes the name.
Shared = Mapping[str, bytes]

_BEFORE_ID = b'{"id": "'


@dataclass(frozen=True, slots=True)
class FileIds:
    """One file's ids, in a form that is small and holds no text."""

    name: str
    # Two for each record: of its id, and of that id after the file's name, which a third file
    # might have as an id of its own.
    hashes: "array[int]"
    is_index: bytes  # for each record, whether its id is only its place in the file


def file_ids(name: str, ids: Iterable[str | None]) -> FileIds:
    hashes, is_index = array("q"), bytearray()
    for index, id in enumerate(ids):
        hashes.extend((_hash(str(id)), _hash(f"{name}:{id}")))
        is_index.append(id == str(index))
    return FileIds(name, hashes, bytes(is_index))


def shared_ids(files: Sequence[FileIds]) -> Shared:
    import numpy as np

    everything = np.concatenate([np.unique(file.hashes) for file in files])
    everything.sort()
    repeated = everything[1:][everything[1:] == everything[:-1]]
    shared = {}
    for file in files if repeated.size else ():
        own = np.asarray(file.hashes)[::2]
        is_shared = repeated.take(repeated.searchsorted(own), mode="clip") == own
        if is_shared.any():
            # Ids that are only an index all take the name, even those that no other file reaches.
            shared[file.name] = (is_shared | np.frombuffer(file.is_index, bool)).tobytes()
    return shared


def named(line: bytes, file: str | None) -> bytes:
    """A row with `file` put before its id, unless `file` is None or the id starts with it."""
    if file is None:
        return line
    opening = json_line({"id": file}).encode().removesuffix(b'"}\n')
    if line.startswith((opening + b'"', opening + b":")):
        return line
    return opening + b":" + line.removeprefix(_BEFORE_ID)


def _hash(id: str) -> int:
    digest = hashlib.blake2b(id.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
