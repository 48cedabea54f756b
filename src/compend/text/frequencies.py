"""How common each word is in a language, from wordfreq's tables (Speer, 2022)."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack

# On the Zipf scale, log10 of occurrences in a billion words. The tables stop at 3.
RARE = 2.5

_WORDFREQ_NAMES = {"no": "nb", "nn": "nb", "tl": "fil", "sr": "sh", "hr": "sh", "bs": "sh"}


@cache
def zipf_table(lang: str) -> dict[str, float]:
    """Each common word's frequency; empty for a language that has no table."""
    # Importing wordfreq takes ten times as long as reading its table, so only find it.
    package = find_spec("wordfreq")
    assert package
    assert package.origin
    name = _WORDFREQ_NAMES.get(lang, lang)
    path = Path(package.origin).parent / "data" / f"small_{name}.msgpack.gz"
    if not path.exists():
        return {}
    _header, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    table: dict[str, float] = {}
    for centibels, words in enumerate(bands):
        table.update(dict.fromkeys(words, 9 - centibels / 100))
    return table
