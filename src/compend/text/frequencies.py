"""How common each word is in a language, from wordfreq's tables (Speer, 2022)."""

import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import Stemmer

from compend._native import ZipfTable

# On the Zipf scale, log10 of occurrences in a billion words. The tables stop at 3.
RARE = 2.5

_GZIP = 16 + zlib.MAX_WBITS
_WORDFREQ_NAMES = {"no": "nb", "nn": "nb", "tl": "fil", "sr": "sh", "hr": "sh", "bs": "sh"}


@cache
def zipf_table(lang: str) -> ZipfTable:
    """Each common word's frequency; empty for a language that has no table."""
    path = _path(lang)
    if not path.exists():
        return ZipfTable()
    return ZipfTable(zlib.decompress(path.read_bytes(), _GZIP), _stem_sizes(lang))


def stem_sources(lang: str) -> dict[str, str | int]:
    """What the stems of a table's words depend on."""
    return {"stemmer": Stemmer.version(), "words": zlib.crc32(_path(lang).read_bytes())}


def _stem_sizes(lang: str) -> bytes:
    """Stemming is most of a new word's cost, so recipes/stems.py has done it for common ones."""
    from compend.models import shipped_model, shipped_path  # reading a file needs no NumPy

    name = f"stems-{lang}"
    if not shipped_path(name).exists() or shipped_model(name).settings != stem_sources(lang):
        return b""
    return shipped_model(name).arrays["sizes"].tobytes()


def _path(lang: str) -> Path:
    # Importing wordfreq takes far longer than reading its table, so only find it.
    package = find_spec("wordfreq")
    assert package
    assert package.origin
    name = _WORDFREQ_NAMES.get(lang, lang)
    return Path(package.origin).parent / "data" / f"small_{name}.msgpack.gz"
