"""What a font's name and description say about how it looks."""

import re
from functools import lru_cache
from typing import NamedTuple

# A file holds only the glyphs that it uses, under a name with six letters before it.
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|-Medi(?!um)|\.BI?$|BX|-Bd|-?W[6-9]\b")
_ITALIC = re.compile(r"(?i:ital|oblique|slant)|It$|\.B?I$|(?:TI|SL)\d")
_FIXED = re.compile(
    r"(?i:courier|mono(?!type)|consol|menlo|monaco|typewriter)|MonL|Code|^(?:CM|SF|ec|t1?x)\w{0,2}(?:TT|tt)"
)
# The flags of a font's descriptor.
_FIXED_PITCH, _SYMBOLIC, _SLANTED, _FORCE_BOLD = 1, 1 << 2, 1 << 6, 1 << 18


class Font(NamedTuple):
    name: str = ""
    is_bold: bool = False
    is_italic: bool = False
    is_fixed: bool = False
    is_thickened: bool = False  # by an outline, as few Japanese fonts have a bold


@lru_cache(maxsize=256)
def font_of(name: str, flags: int, is_thickened: bool) -> Font:
    name = _SUBSET.sub("", name)
    return Font(
        name,
        is_thickened or bool(flags & _FORCE_BOLD or _BOLD.search(name)),
        bool(flags & _SLANTED or _ITALIC.search(name)),
        # Japanese fonts are of fixed pitch too, and call themselves symbolic.
        flags & (_FIXED_PITCH | _SYMBOLIC) == _FIXED_PITCH or bool(_FIXED.search(name)),
        is_thickened,
    )
