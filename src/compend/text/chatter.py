"""What wraps a message and says nothing: greetings, fillers, handles, links and signatures.

Greetings and fillers are each language's own. The rest are found in any language, though only
English words can show that one belongs to its sentence. The patterns are model-written.
"""

import re
from functools import cache

from compend.text.characters import MASKED
from compend.text.languages import language
from compend.text.languages.en import talk as english
from compend.text.languages.rules import HANDLE

_LINK = r"<?(?:https?://|www\.)[!-~]+"
_PART = r"[(\[]?(?:1/[2-5]|2/[2-5]|3/[3-5]|4/[45]|5/5)[)\]]?"  # of a message sent in parts
_SIGNER = rf"{english.NOT_SIGNER}(?-i:[A-Z])[a-z]*(?: (?-i:[A-Z])[a-z]*)?"

# A handle is the subject in "@dana sent it", and a form of address in "@shop will you?"
_NOT_SUBJECT = (
    rf"(?![\w'’@]|\.\w)(?=(?: (?:{HANDLE})){{0,20}}(?!\w|[.-]\w| @)"
    rf"(?:{english.AFTER_ADDRESS}|(?= {_LINK})|(?! (?-i:[a-zß-ÿа-яα-ω])| [がはをにのも])))"
)
_ANY_OPENING = (
    rf"(?:{HANDLE}|(?>{_LINK})){_NOT_SUBJECT}(?: -(?= ))?|\.{{2,}}|…"
    rf"|{_PART}(?= (?-i:[A-Z^@]|http)|$)"
    rf"|[\^*~/–—-] ?{_SIGNER}\.?(?=$| http| \d/\d)|\^\w+"
)
_AFTER_STOP = r"(?<=[.!?☀-➿\U0001f300-\U0001faff])"
# The lookaheads spare most places the slow lookbehinds that follow them.
_ANY_CLOSING = (
    rf"(?=.{{0,6}}(?:http|www))(?:(?<![\w:]) {_LINK}|(?<=[^ -~]){_LINK}"
    rf"|(?P<link>(?: (?:{english.PREPOSITION})|{english.NOT_OBJECT}{english.NOT_OPENED}(?<!:)"
    rf"|{english.NOT_OBJECT}:) {_LINK}))"
    rf"|(?! [a-z])(?:(?<!\d)(?<!\b\w) ?\^ ?{_SIGNER}\.?|(?<![\w:]) (?:{HANDLE})"
    rf"|{english.NOT_OBJECT} (?:(?P<part>{_PART})|[*~/-]{english.NOT_SIGNER}(?-i:[A-Z])[a-z]+)"
    rf"|{_AFTER_STOP} ?(?:[*~/–—-] ?{_SIGNER}| {_PART}))"
)
_LONGEST_CLOSING = 200
_MOST_TRIMS = 60
_BETWEEN = " \t\r\n\xa0　,、:;"


def message(text: str, start: int, end: int, lang: str) -> tuple[int, int]:
    """The part of a sentence that says something. It is empty if no part does."""
    opening, closing, ritual = _patterns(lang)
    is_post = text.startswith("@")  # elsewhere, "1/2" is a fraction or a date
    for _ in range(_MOST_TRIMS):
        if not (found := opening.match(text, start, end)):
            break
        start = found.end()
    for _ in range(_MOST_TRIMS):
        while end > start and text[end - 1] in _BETWEEN:
            end -= 1
        # A closing begins near the end. To try every place in every sentence would be slow.
        last_word = max(text.rfind(" ", start, end), end - _LONGEST_CLOSING)
        if not (found := closing.search(text, max(start, min(last_word - 5, end - 28)), end)):
            break
        if found["part"] and (
            not is_post or re.search(english.AWAITS_NUMBER, text[start : found.start()])
        ):
            break
        # Without its link, "Do not click on" one would forbid all clicking.
        if found["link"] and re.search(english.NEGATION, text[start:end]):
            break
        end = found.start()
    has_words = any(map(str.isalnum, text[start:end])) or MASKED.search(text, start, end)
    if ritual.match(text, start, end) or not has_words:
        return start, start
    return start, end


@cache
def _patterns(lang: str) -> tuple[re.Pattern[str], ...]:
    opening, closing, ritual, *_ = language(lang).talk
    return (
        re.compile(rf"(?:{_ANY_OPENING}|{opening})[{_BETWEEN}!]*(?:\.(?!\w)\s*)*", re.IGNORECASE),
        re.compile(rf"(?=[ :^*~/–—h-])(?:{_ANY_CLOSING}|{closing})$", re.IGNORECASE),
        re.compile(ritual, re.IGNORECASE),
    )
