"""The numbers of notes after a full stop: "at night.²" or, in plain text, "at night.2,3"."""

import re

from compend.text.characters import RAISED_DIGITS
from compend.text.languages.en.stops import ABBREVIATIONS
from compend.text.patterns import Pattern

_RAISED = rf"[{RAISED_DIGITS}]+(?:[,⁻–-] ?[{RAISED_DIGITS}]+)*+[⁾]?"
_LOWERED = r"\d{1,3}(?:(?:, ?|[–-])\d{1,3})*+"
_NOTE = re.compile(
    rf"(?P<stop>[.?!。][\"”)」]?)(?P<note>{_RAISED}(?! ?[a-z])|(?<=。)\d{{1,3}}\)"
    rf"|(?:{_LOWERED}|\({_LOWERED}\))(?=\s+[\"“(]?[A-Z]|[^\S\n]*$))",
    re.MULTILINE,
)
_HINT = Pattern(r"\.(?<!\d\.)[\")(]{0,2}\d")  # many times quicker to look for


def without_notes(text: str) -> str:
    """The text with spaces for its notes, which then neither join sentences nor end one."""
    if text.isascii() and not _HINT.is_in(text):
        return text
    # "Ubuntu.22" and "in 2019.4" have notes only in a text that plainly has others.
    return _NOTE.sub(_blanked, text) if any(map(_is_plainly_note, _NOTE.finditer(text))) else text


def _blanked(note: re.Match[str]) -> str:
    return note["stop"].ljust(len(note[0])) if _takes_note(_word_before(note)) else note[0]


def _is_plainly_note(note: re.Match[str]) -> bool:
    if not _takes_note(word := _word_before(note)):
        return False
    is_name_or_number = word[0].isupper() or word[-1].isdigit()
    return not is_name_or_number or note["note"][0] in RAISED_DIGITS


def _word_before(note: re.Match[str]) -> str:
    return re.split(r"[\s(]", note.string[max(0, note.start() - 40) : note.start()])[-1]


def _takes_note(word: str) -> bool:
    """Unlike "Fig.3", "4.5" and "libkelp.so.3"."""
    if re.fullmatch(r"(?:19|20)\d\d|[A-Za-z]+-\d+", word):
        return True
    is_dotted = re.search(r"[A-Za-z][./_]\w", word)
    return len(word) > 1 and not (word[-1].isdigit() or is_dotted or word.lower() in ABBREVIATIONS)
