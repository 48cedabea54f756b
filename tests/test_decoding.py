"""Plain UTF-8 is read without chardet, and must come out as it would with it."""

import codecs
import random

from compend import decoding
from compend.errors import InputError

TEXTS = [b"The ferry sails. ", b"\n", b"\r\n", b"\t", b"\\~", "café “港”".encode(), b"x" * 257]
ODDITIES = [
    *(codecs.BOM_UTF8, codecs.BOM_UTF16_LE, b"\0", b"\x01", b"\x0c", b"\x7f", b"\xe9", b"\xe6\xb8"),
    *(b"\x1b$B9A\x1b(B", b"~{<:Ky2;S{#,~}", b"+/v8", b"+ZeVnLIqe-", b"MZ", b"ID3", b"BM", b"OTTO"),
    *(b"%PDF-1.4", b"GIF89a", b"ARROW1", b"RIFFxxxxWAVE", b"FORMxxxxAIFF", b"xxxxftyp", b"ustar "),
    *(b'<meta CHARSET="shift_jis_2004">', b'@charset "koi8-r";', b"# coding: shift_jis_2004\n"),
    b'<?xml version="1.0" encoding = "shift_jis_2004"?>',
]


def outcome(data):
    try:
        return decoding.decode(data)
    except (InputError, UnicodeError) as error:
        return type(error), str(error)


def test_the_shortcut_agrees_with_chardet(monkeypatch):
    chance = random.Random(0)
    samples = [b"", *(before + odd + TEXTS[4] for before in (b"", TEXTS[-1]) for odd in ODDITIES)]
    samples += [b"".join(chance.choices(TEXTS * 9 + ODDITIES, k=4)) for _ in range(300)]
    assert sum(map(decoding._is_plainly_utf8, samples)) > 100
    found = list(map(outcome, samples))
    monkeypatch.setattr(decoding, "_is_plainly_utf8", lambda _: False)
    assert found == list(map(outcome, samples))
