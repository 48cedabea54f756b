"""The numbers of notes after a full stop: "at night.²" or, in plain text, "at night.2,3"."""

import re

from compend.text.characters import RAISED_DIGITS
from compend.text.languages.en.stops import ABBREVIATIONS

_RAISED = rf"[{RAISED_DIGITS}]+(?:[,⁻–-] ?[{RAISED_DIGITS}]+)*+[⁾]?"
_LOWERED = r"\d{1,3}(?:(?:, ?|[–-])\d{1,3})*+"
_NOTE = re.compile(
    rf"[.?!。][\"”)」]?(?P<note>{_RAISED}(?! ?[a-z])|(?<=。)\d{{1,3}}\)"
    rf"|(?:{_LOWERED}|\({_LOWERED}\))(?=\s+[\"“(]?[A-Z]|[^\S\n]*$))",
    re.MULTILINE,
)
_HINT = re.compile(r"\.(?<!\d\.)[\")(]{0,2}\d")  # many times quicker to look for
_WORD = re.compile(r"[^\s(]{0,40}$")


def without_notes(text: str) -> str:
    """The text with spaces for its notes, which then neither join sentences nor end one."""
    if text.isascii() and not _HINT.search(text):
        return text
    notes = [(note, word) for note in _NOTE.finditer(text) if _takes_note(word := _before(note))]
    # "Ubuntu.22" and "in 2019.4" have notes only in a text that plainly has others.
    if not notes or not any(_plainly_takes_note(word, note["note"]) for note, word in notes):
        return text
    pieces: list[str] = []
    start = 0
    for note, _ in notes:
        pieces += text[start : note.start("note")], " " * len(note["note"])
        start = note.end()
    return "".join(pieces) + text[start:]


def _before(note: re.Match[str]) -> str:
    word = _WORD.search(note.string, max(0, note.start() - 40), note.start())
    return word[0] if word else ""


def _takes_note(word: str) -> bool:
    """Unlike "Fig.3", "4.5" and "libkelp.so.3"."""
    if re.fullmatch(r"(?:19|20)\d\d|[A-Za-z]+-\d+", word):
        return True
    is_dotted = re.search(r"[A-Za-z][./_]\w", word) is not None
    return len(word) > 1 and not (word[-1].isdigit() or is_dotted or word.lower() in ABBREVIATIONS)


def _plainly_takes_note(word: str, note: str) -> bool:
    is_name_or_number = word[0].isupper() or word[-1].isdigit()
    return not is_name_or_number or note[0] in RAISED_DIGITS
