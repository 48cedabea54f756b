"""Classes of characters that the splitters and rules share."""

import re

KANA = "ぁ-ゖァ-ヺーｦ-ﾟ"
HAN = "々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_STOPS = frozenset(".!?…。！？．｡♪☆★।॥؟۔։።")
CLOSERS = "\"'”’»›)]」』）】"
OPENERS = "\"'“‘„«‹([「『（【"

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

MASK = "•"  # stands for each character that is hidden. Alone, it is a bullet
MASKED = re.compile(f"{MASK}{MASK}+")

# Emoji and faces, such as (^_^), which stand for a full stop in casual Japanese.
_FACE = (
    r"[＼\\ヽm]?[(（](?:[笑泣汗涙怒爆]"
    rf"|[^()（）\sぁ-ゖ{HAN}]{{0,6}}?[\^＾´∀ω▽≧_＿;；][^()（）ぁ-ゖ{HAN}]{{0,8}})[)）][／/ノm]?"
)
PICTURES = rf"(?:[☀-➿⭐‼⁉\U0001f300-\U0001faff][\ufe0f\u200d]*|{_FACE}|[\^＾][_＿-]?[\^＾];?)++"
_ENDS_IN_PICTURES = rf"[ぁ-ゖー〜。！？!?{HAN}]{PICTURES}$"  # slow to compile, and seldom used

# A stop anywhere in a text, where `is_terminated` looks only at its end.
STOP = re.compile(r"[.!?][\"'”’)]?(?!\S)|[。．！？।؟]")

CJK = re.compile(f"[{KANA}{HAN}]")
# Full-width signs, letters and digits are written without spaces too.
UNSPACED = re.compile(f"[{KANA}{HAN}\u3000-\u30ff\uff00-\uffef]")

# Embeddings, overrides and isolates, which reorder whatever follows them on a line.
BIDI_CONTROLS = "\u202a-\u202e\u2066-\u2069"
CONTROL_CODES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"  # window titles and links
    r"|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]"
    f"|[{BIDI_CONTROLS}]"
)


def has_cjk(text: str) -> bool:
    return not text.isascii() and CJK.search(text) is not None


def is_unspaced(text: str) -> bool:
    """Like `has_cjk`, but full-width signs, letters and digits count: no space stands by them."""
    return not text.isascii() and UNSPACED.search(text) is not None


def is_terminated(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    if text[-1:] in _STOPS or text.rstrip().rstrip(CLOSERS + " ")[-1:] in _STOPS:
        return True
    ending = text[-24:]
    return has_cjk(ending) and re.search(_ENDS_IN_PICTURES, ending) is not None


def is_question(sentence: str) -> bool:
    """Whether it ends in a question mark. One inside quotes or brackets is not its own."""
    return sentence.rstrip("!！.").endswith(("?", "？", "؟"))


def has_stop(text: str) -> bool:
    """Whether one sentence ends and another follows. "Dr. Ito" and "1. Scope" have none."""
    return re.search(r"[^\W\d]{4}[.!?]\s|。", text) is not None


def columns_of(line: str) -> int:
    return len(line) + len(CJK.findall(line)) if has_cjk(line) else len(line)
