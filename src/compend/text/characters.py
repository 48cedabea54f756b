"""Classes of characters that the splitters and rules share."""

import re

KANA = "ぁ-ゖァ-ヺーｦ-ﾟ"
HAN = "々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_STOPS = frozenset(".!?…。！？．｡♪☆★।॥؟۔։።")
CLOSERS = "\"'”’»›)]」』）】"
OPENERS = "\"'“‘„«‹([「『（【"

CJK = re.compile(f"[{KANA}{HAN}]")
# Full-width punctuation is written without spaces too.
UNSPACED = re.compile(f"[{KANA}{HAN}、-〟！-／：-＠｡-､]")

CONTROL_CODES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"  # window titles and links
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"
)


def has_cjk(text: str) -> bool:
    return not text.isascii() and CJK.search(text) is not None


def is_terminated(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return text.rstrip(CLOSERS + " ")[-1:] in _STOPS
