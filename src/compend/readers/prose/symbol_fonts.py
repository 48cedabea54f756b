"""Fonts that draw other things in the places of letters: in Symbol, "m" is µ."""

import re
from functools import lru_cache

from compend.document import UNSHOWN

# From code 0x20 on, sixteen to a row. A tilde stands for a gap, or for a part of a tall bracket.
_SYMBOL_ROWS = (
    " !∀#∃%&∋()*+,−./"
    "0123456789:;<=>?"
    "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"
    "ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "~αβχδεφγηιϕκλµνο"
    "πθρστυϖωξψζ{|}∼~"
    "~~~~~~~~~~~~~~~~"
    "~~~~~~~~~~~~~~~~"
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓"
    "°±″≥×∝∂•÷≠≡≈…~~↵"
    "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"
    "∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑~~~~~~~~~~"
    "~⟩∫~~~~~~~~~~~~~"
)
_SYMBOL = {code: sign for code, sign in enumerate(_SYMBOL_ROWS, 0x20) if sign != "~"}
# What AutoCorrect makes of ":)" and "-->", and the usual bullets, ticks and boxes.
_WINGDINGS = dict(
    zip(
        b" (*JKLlnoquv\x9f\xa7\xa8\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xf0\xf3\xfb\xfc\xfd\xfe",
        " ☎✉☺😐☹●■□❑◆❖•▪☐➢←→↑↓⇐⇒⇨⇔✗✓☒☑",
        strict=True,
    )
)
# In a PDF, a font's name may have a subset's tag before it and a style after it.
_SYMBOL_FONT = re.compile(
    r"(?:[A-Z]{6}\+)?(?:(symbol|StandardSym(?:L|bolsPS))|(wingdings)"
    r"|wingdings ?[23]|webdings|mt ?extra|marlett)(?:MT)?(?:[,-].*)?",
    re.IGNORECASE,
)
# Windows keeps the codes of such fonts here, in Unicode's private use area.
_PRIVATE = 0xF000
# Word's bullets keep their codes when another font stands in, as in LibreOffice.
_BULLETS = {0xF0B7: "•", 0xF0A7: "▪"}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def in_font(text: str, font: str) -> str:
    """What a font shows for these codes, with UNSHOWN for each that has no known meaning."""
    return _PRIVATE_USE.sub(UNSHOWN, text.translate(signs_of(font) or _BULLETS))


@lru_cache(maxsize=256)
def signs_of(font: str) -> dict[int, str]:
    """What a symbol font shows for each code. It is empty for any other font."""
    if not (name := _SYMBOL_FONT.fullmatch(font)):
        return {}
    known = _SYMBOL if name[1] else _WINGDINGS if name[2] else {0x20: " "}
    return {
        start + code: known.get(code, UNSHOWN)
        for start in (0, _PRIVATE)
        for code in range(0x20, 0x100)
    }
