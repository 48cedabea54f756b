"""How common each word is in a language, from wordfreq's tables (Speer, 2022)."""

import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from compend._native import ZipfTable

# On the Zipf scale, log10 of occurrences in a billion words. The tables stop at 3.
RARE = 2.5

_GZIP = 16 + zlib.MAX_WBITS
_WORDFREQ_NAMES = {"no": "nb", "nn": "nb", "tl": "fil", "sr": "sh", "hr": "sh", "bs": "sh"}


@cache
def zipf_table(lang: str) -> ZipfTable:
    """Each common word's frequency; empty for a language that has no table."""
    # Importing wordfreq takes far longer than reading its table, so only find it.
    package = find_spec("wordfreq")
    assert package
    assert package.origin
    name = _WORDFREQ_NAMES.get(lang, lang)
    path = Path(package.origin).parent / "data" / f"small_{name}.msgpack.gz"
    return ZipfTable(zlib.decompress(path.read_bytes(), _GZIP)) if path.exists() else ZipfTable()
