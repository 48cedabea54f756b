"""Invented texts for tests."""

import random
from pathlib import Path

from compend import Document, Record

EXAMPLES = Path(__file__).parents[1] / "examples"

_WHO = "baker,ferry crew,choir,harbour master,school,mayor,florist,night porter,rowing club".split(
    ","
)
_DID = "painted,repaired,counted,sold,borrowed,measured,cleaned,insured,photographed".split(",")
_WHAT = "lanterns,benches,canoes,ledgers,beehives,ladders,banners,kettles,awnings,anchors".split(
    ","
)
_HOW = "before dawn,for the fair,after the storm,near the mill,without help,in great haste".split(
    ","
)
_SYLLABLES = "ka lo mi ru sen ta vor wi zel bra dun fo gil hap jor".split()


def name(chance):
    return "".join(chance.choices(_SYLLABLES, k=3))


def sentence(chance):
    who, did, what, how = map(chance.choice, (_WHO, _DID, _WHAT, _HOW))
    return f"The {who} of {name(chance).title()} {did} {name(chance)} {what} {how}."


def article(sentences, seed=0):
    chance = random.Random(seed)
    return " ".join(sentence(chance) for _ in range(sentences))


def records_that_prize_endings(count):
    """Each reference is its article's last sentence, which no shipped model would pick."""
    chance = random.Random(1)
    for index in range(count):
        body = [sentence(chance) for _ in range(9)]
        yield Record(str(index), [Document(" ".join(body), id="a")], references=[body[-1]])


def example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")
