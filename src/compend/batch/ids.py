"""An id that two files share takes its file's name, so that a row leads back to one record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from compend.output.json import json_line

# For each file that shares an id: a byte for each of its records, set if that one takes the name.
Shared = Mapping[str, bytes]


@dataclass(frozen=True, slots=True)
class FileIds:
    """One file's ids, in a form that is small and holds no text."""

    name: str
    # Two of 8 bytes for each record: of its id, and of that id after the file's name, which a
    # third file might have as an id of its own.
    hashes: bytearray
    is_index: bytearray  # for each record, whether its id is only its place in the file


def file_ids(name: str, ids: Iterable[str | None]) -> FileIds:
    hashes, is_index = bytearray(), bytearray()
    for index, id in enumerate(ids):
        for form in (str(id), f"{name}:{id}"):
            hashes += blake2b(form.encode(errors="surrogatepass"), digest_size=8).digest()
        is_index.append(id == str(index))
    return FileIds(name, hashes, is_index)


def shared_ids(files: Sequence[FileIds]) -> Shared:
    import numpy as np

    everything = np.concatenate([np.unique(np.frombuffer(f.hashes, np.int64)) for f in files])
    everything.sort()
    shared = {}
    for file in files:
        own = np.frombuffer(file.hashes, np.int64)[::2]
        is_shared = everything.searchsorted(own, "right") - everything.searchsorted(own) > 1
        if is_shared.any():
            # Ids that are only an index all take the name, even those that no other file reaches.
            shared[file.name] = (is_shared | np.frombuffer(file.is_index, bool)).tobytes()
    return shared


def named(file: str | None, line: bytes) -> bytes:
    """A row with `file` put before its id, unless `file` is None or the id starts with it."""
    if file is None:
        return line
    opening = json_line({"id": file}).encode().removesuffix(b'"}\n')
    if line.startswith((opening + b'"', opening + b":")):
        return line
    return opening + b":" + line.removeprefix(b'{"id": "')
