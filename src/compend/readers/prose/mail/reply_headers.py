"""What a mail program writes above an earlier mail, known by its shape in any language."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from compend.readers.prose.mail.envelope import ADDRESS, Envelope
from compend.readers.prose.mail.lines import Line
from compend.text.characters import is_terminated

_FIELD = re.compile(r"\*?([^\W\d][^\d:：*<>@,!?]{0,24}?)\*? ?[:：](?!//)\*? ?(.*)")
_CLOCK = re.compile(r"(?<![\d.])\d\d?(?::| ?h ?)\d\d(?!\d)|(?<![\d.])\d\d?\.\d\d(?![\d.])")
_DAY = re.compile(
    r"(?<!\d)(?:\d\d?\D{1,20}\d{4}|\d{4}\D{1,9}\d\d?|\d\d?[-/.]\w{1,3}[-/.]\d\d)(?!\d)"
)
_BRACKETED_ADDRESS = re.compile(rf"[<\[(] ?(?:mailto:)?(?a:{ADDRESS.pattern}) ?[<>\])]")
_RULED = re.compile(r"[-_=─]{2}.{0,80}[-_=─]{2}")
_DIRECTION_MARKS = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# These tell a header that has no address, or no date, from other labelled lines.
_SENDER_LABELS = ("from", "von", "de", "差出人", "送信者")
_MAIL_LABELS = ("sent", "subject", "gesendet", "betreff", "envoyé", "送信日時", "件名")
_WROTE = re.compile(r"\b(?:wrote|writes|schrieb|a écrit|escribió)\b|書きました|のメール")
_MOST_HEADER_LINES = 40
_WRAPPED_CHARS = 55


class Header(NamedTuple):
    """Its lines run up to `end`. `values` are those of its fields."""

    end: int
    values: list[str]


def shown(line: Line) -> str:
    return " ".join(_DIRECTION_MARKS.sub("", line.text[:400]).split())


def is_ruled(text: str) -> bool:
    """A rule, perhaps with words in it, such as "-----Original Message-----"."""
    return _RULED.fullmatch(text) is not None


def is_field(text: str) -> bool:
    return _field(text) is not None


def header_at(lines: Sequence[Line], start: int, envelope: Envelope) -> Header | None:
    """A run of "Label: value" lines, unless it may be the sender's, as an event's details are."""
    if _is_within_run(lines, start, envelope):
        return None
    end, fields = _fields(lines, start)
    if len(fields) < 3:
        return None
    labels, values = [label for label, _ in fields], [value for _, value in fields]
    if labels[0] in _SENDER_LABELS and not set(labels).isdisjoint(_MAIL_LABELS):
        return Header(end, values)
    if not (dates := [value for value in values if _is_dated(value)]):
        return None
    people = [
        value
        for value in values
        if _BRACKETED_ADDRESS.search(value) or (value not in dates and _is_party(value, envelope))
    ]
    of_a_mail = (
        (values[0] in people)
        + (len(people) > 1 or sum(ADDRESS.search(value) is not None for value in values) > 1)
        + any(map(envelope.has_topic, values[1:]))
    )
    is_set_off = any(is_ruled(shown(line)) for line in lines[max(0, start - 2) : start])
    is_answer = envelope.is_reply or envelope.is_threaded
    has_mailbox = any(map(_BRACKETED_ADDRESS.search, values))
    # A web form also gives a name, an address, a date and the subject, but of one person.
    if not (is_answer or is_set_off or has_mailbox or envelope.names_both_sides(" ".join(people))):
        return None
    is_sent_time = (
        envelope.follows_another
        and dates[0] != values[0]
        and bool(_CLOCK.search(dates[0]) and _DAY.search(dates[0]))
    )
    # What is still to come is the sender's news, unless all else is against it.
    needed = 3 if envelope.precedes(dates[0]) else 2
    is_header = of_a_mail > 0 and of_a_mail + is_set_off + is_sent_time >= needed
    return Header(end, values) if is_header else None


def attribution_length(own: Sequence[Line], quotes_follow: bool, envelope: Envelope) -> int:
    """How many of the last lines are one such as "On 3 May, Ann <ann@example.com> wrote:"."""
    text, length = "", 0
    for count, line in enumerate(reversed(own[-3:]), 1):
        piece = shown(line)
        if count > 1 and not _is_wrapped(piece):
            break
        text = f"{piece} {text}".strip()
        is_whole = _is_dated(text) and ADDRESS.search(text) is not None
        if is_attribution(text, quotes_follow, envelope):
            if is_whole:
                return count
            length = count if not length or _CLOCK.search(piece) else length
    return length


def is_attribution(text: str, quotes_follow: bool, envelope: Envelope) -> bool:
    """Whether a line says who wrote the mail below it.

    With no quoted lines after it, a mistake would lose all that follows, so more evidence is asked.
    """
    has_address, has_clock = ADDRESS.search(text) is not None, _CLOCK.search(text) is not None
    is_dated, has_verb = _is_dated(text), _WROTE.search(text) is not None
    if not text.endswith((":", "：")):
        is_framed = (is_ruled(text) and has_verb) or text.endswith(">>>")
        return is_dated and (is_framed or (quotes_follow and text.endswith(">") and has_address))
    is_party = envelope.names_a_party(text)
    is_bracketed = _BRACKETED_ADDRESS.search(text) is not None
    if quotes_follow:
        return (is_dated and is_bracketed) or _only_names(text, is_dated, is_party or has_address)
    if not is_dated or not (has_verb or (has_address and _opens_with_facts(text))):
        return False
    return has_clock + has_verb + is_party + is_bracketed >= (3 if envelope.precedes(text) else 2)


def _opens_with_facts(text: str) -> bool:
    """Whether a line opens with a date or a name, unlike "Please send these by 3 May to:"."""
    opening = re.split(r"[\d<\[(]", text)[0]
    return sum(word.islower() for word in opening.split()) < 3


def _only_names(text: str, is_dated: bool, has_person: bool) -> bool:
    """Whether a line above a quotation says who wrote it, and perhaps when, but nothing more."""
    if re.search(r"\w{4}[.!?] [A-Z]\w* |。", text):
        return False
    has_verb = _WROTE.search(text) is not None
    small_words = sum(word.islower() and "@" not in word for word in text.split())
    if not is_dated:
        return (has_verb or has_person) and small_words < 3
    has_name = re.search(r"\d\W+(?![AP]M\b)(?:[a-zé]+ )?[A-Z]\D*$", text) is not None
    return (has_verb or has_person or has_name) and small_words < 8


def _is_within_run(lines: Sequence[Line], index: int, envelope: Envelope) -> bool:
    """Whether a line only goes on with the labelled ones above, and names no writer."""
    above = [line for line in lines[max(0, index - 4) : index] if line.text.strip()][-2:]
    if len(above) < 2 or not all(is_field(shown(line)) for line in above):
        return False
    label, value = _field(shown(lines[index])) or ("", "")
    return not (label in _SENDER_LABELS or "@" in value or _is_party(value, envelope))


def _fields(lines: Sequence[Line], start: int) -> tuple[int, list[tuple[str, str]]]:
    """Where a run of labelled lines ends, and its labels and values."""
    fields: list[tuple[str, str]] = []
    end = start
    # HTML may give each field a paragraph.
    is_spaced = not any(line.text.strip() for line in lines[start + 1 : start + 2])
    for index, line in enumerate(lines[start : start + _MOST_HEADER_LINES], start):
        if not (text := shown(line)) and is_spaced:
            continue
        if not text or line.depth != lines[start].depth:
            break
        if field := _field(text):
            if len(fields) > 2 and is_spaced and is_terminated(text):
                break
            fields.append(field)
        elif fields and index == end and _continues(lines, index):
            fields[-1] = fields[-1][0], f"{fields[-1][1]} {text}".strip()
        else:
            break
        end = index + 1
    return end, fields


# Each line of a run of fields is looked at again from each line above it.
@lru_cache(2 * _MOST_HEADER_LINES)
def _field(text: str) -> tuple[str, str] | None:
    field = _FIELD.fullmatch(text)
    return (field[1].strip().casefold(), field[2]) if field and field[1].count(" ") < 3 else None


def _continues(lines: Sequence[Line], index: int) -> bool:
    """Whether a line is the rest of a long field, such as a list of recipients."""
    before, text = shown(lines[index - 1]), shown(lines[index])
    is_full = len(before) > _WRAPPED_CHARS and not is_terminated(text)
    return before.endswith((",", ";", "<")) or text.endswith(">") or is_full


def _is_wrapped(piece: str) -> bool:
    """Whether a line may be the start of the attribution that ends below it."""
    is_long = len(piece) > _WRAPPED_CHARS or (_is_dated(piece) and _CLOCK.search(piece))
    is_cut = piece.endswith("<") or (piece.endswith(">") and ADDRESS.search(piece))
    return bool(is_cut or (is_long and not re.search(r"\w{4}[.!?]$|。$", piece)))


@lru_cache(2 * _MOST_HEADER_LINES)
def _is_dated(text: str) -> bool:
    return _DAY.search(ADDRESS.sub("", text)) is not None or bool(re.search(r"\d:\d\d", text))


def _is_party(value: str, envelope: Envelope) -> bool:
    return not is_terminated(value) and envelope.names_a_party(value[:300])
