"""What a mail program writes above an earlier mail, known by its shape in any language."""

import re
from functools import lru_cache
from typing import NamedTuple

from compend.readers.builder import single_spaced
from compend.readers.prose.mail.envelope import ADDRESS, Envelope, names_any
from compend.readers.prose.mail.lines import Line
from compend.text.characters import BIDI_CONTROLS, is_terminated

_FIELD = re.compile(r"\*?([^\W\d][^\d:：*<>@,!?]{0,24}?)\*? ?[:：](?!//)\*? ?(.*)")
_CLOCK = re.compile(r"(?<![\d.])\d\d?(?::| ?h ?)\d\d(?!\d)|(?<![\d.])\d\d?\.\d\d(?![\d.])")
_DAY = re.compile(
    r"(?<!\d)(?:\d\d?\D{1,20}\d{4}|\d{4}\D{1,9}\d\d?|\d\d?[-/.]\w{1,3}[-/.]\d\d)(?!\d)"
)
_BRACKETED_ADDRESS = re.compile(rf"[<\[(] ?(?:mailto:)?(?a:{ADDRESS.pattern}) ?[<>\])]")
_RULED = re.compile(r"[-_=─]{2}.{0,80}[-_=─]{2}")
_INVISIBLE = re.compile(f"[\u200b\u200e\u200f{BIDI_CONTROLS}\ufeff]")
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
    return single_spaced(_INVISIBLE.sub("", line.text[:400]))


def is_ruled(text: str) -> bool:
    """A rule, perhaps with words in it, such as "-----Original Message-----"."""
    return _RULED.fullmatch(text) is not None


# Each line of a run of fields is looked at again from each line above it.
@lru_cache(2 * _MOST_HEADER_LINES)
def field_in(line: Line) -> tuple[str, str] | None:
    """The label and the value of a line such as "From: Ann"."""
    field = _FIELD.fullmatch(shown(line))
    return (field[1].strip().casefold(), field[2]) if field and field[1].count(" ") < 3 else None


def header_at(lines: list[Line], start: int, envelope: Envelope) -> Header | None:
    """A run of "Label: value" lines, unless it may be the sender's, as an event's details are."""
    if not (first := field_in(lines[start])):
        return None
    label, value = first
    names_writer = label in _SENDER_LABELS or "@" in value or _is_party(value, envelope)
    above = [line for line in lines[max(0, start - 4) : start] if line.text.strip()][-2:]
    if len(above) == 2 and all(map(field_in, above)) and not names_writer:
        return None  # It only goes on with the labelled lines above.
    end, labels, values = _fields(lines, start)
    if len(labels) < 3:
        return None
    if label in _SENDER_LABELS and not set(labels).isdisjoint(_MAIL_LABELS):
        return Header(end, values)
    if not (dates := list(filter(_is_dated, values))):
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
    named = " ".join(people)
    has_both_sides = names_any(named, envelope.senders) and names_any(named, envelope.recipients)
    # A web form also gives a name, an address, a date and the subject, but of one person.
    if not (is_answer or is_set_off or has_mailbox or has_both_sides):
        return None
    date = dates[0]
    is_time = date != values[0] and bool(_CLOCK.search(date) and _DAY.search(date))
    is_sent_time = is_time and (envelope.is_threaded or envelope.has_prefix)
    # A date after the mail's own suggests an invitation, so more evidence is asked.
    needed = 3 if envelope.precedes(date) else 2
    is_header = of_a_mail and of_a_mail + is_set_off + is_sent_time >= needed
    return Header(end, values) if is_header else None


def attribution_length(own: list[Line], quotes_follow: bool, envelope: Envelope) -> int:
    """How many of the last lines are one such as "On 3 May, Ann <ann@example.com> wrote:"."""
    text, length = "", 0
    for count, line in enumerate(reversed(own[-3:]), 1):
        piece = shown(line)
        if count > 1 and not _is_wrapped(piece):
            break
        text = f"{piece} {text}".strip()
        if is_attribution(text, quotes_follow, envelope):
            if _is_dated(text) and ADDRESS.search(text):
                return count
            length = count if not length or _CLOCK.search(piece) else length
    return length


def is_attribution(text: str, quotes_follow: bool, envelope: Envelope) -> bool:
    """Whether a line says who wrote the mail below it.

    With no quoted lines after it, a mistake would lose all that follows, so more evidence is asked.
    """
    has_address, has_clock, has_verb, is_bracketed = (
        bool(sign.search(text)) for sign in (ADDRESS, _CLOCK, _WROTE, _BRACKETED_ADDRESS)
    )
    is_dated = _is_dated(text)
    if not text.endswith((":", "：")):
        is_framed = (is_ruled(text) and has_verb) or text.endswith(">>>")
        return is_dated and (is_framed or (quotes_follow and text.endswith(">") and has_address))
    is_party = envelope.names_a_party(text)
    if quotes_follow:
        return (is_dated and is_bracketed) or _only_names(text, has_verb or is_party or has_address)
    if not is_dated or not (has_verb or (has_address and _opens_with_facts(text))):
        return False
    return has_clock + has_verb + is_party + is_bracketed >= (3 if envelope.precedes(text) else 2)


def _opens_with_facts(text: str) -> bool:
    """Whether a line opens with a date or a name, unlike "Please send these by 3 May to:"."""
    opening = re.split(r"[\d<\[(]", text)[0]
    return sum(word.islower() for word in opening.split()) < 3


def _only_names(text: str, has_writer: bool) -> bool:
    """Whether a line above a quotation says who wrote it, and perhaps when, but nothing more."""
    if re.search(r"\w{4}[.!?] [A-Z]\w* |。", text):
        return False
    small_words = sum(word.islower() and "@" not in word for word in text.split())
    if not _is_dated(text):
        return has_writer and small_words < 3
    has_name = re.search(r"\d\W+(?![AP]M\b)(?:[a-zé]+ )?[A-Z]\D*$", text) is not None
    return (has_writer or has_name) and small_words < 8


def _fields(lines: list[Line], start: int) -> tuple[int, list[str], list[str]]:
    """Where a run of labelled lines ends, and its labels and values."""
    labels: list[str] = []
    values = []
    end = start
    # HTML may give each field a paragraph.
    is_spaced = not any(line.text.strip() for line in lines[start + 1 : start + 2])
    for index, line in enumerate(lines[start : start + _MOST_HEADER_LINES], start):
        if not (text := shown(line)) and is_spaced:
            continue
        if not text or line.depth != lines[start].depth:
            break
        if field := field_in(line):
            if len(labels) > 2 and is_spaced and is_terminated(text):
                break
            labels.append(field[0])
            values.append(field[1])
        elif index == end and _continues(shown(lines[index - 1]), text):
            values[-1] = f"{values[-1]} {text}".strip()
        else:
            break
        end = index + 1
    return end, labels, values


def _continues(before: str, text: str) -> bool:
    """Whether a line is the rest of a long field, such as a list of recipients."""
    is_full = len(before) > _WRAPPED_CHARS and not is_terminated(text)
    return before.endswith((",", ";", "<")) or text.endswith(">") or is_full


def _is_wrapped(piece: str) -> bool:
    """Whether a line may be the start of the attribution that ends below it."""
    is_long = len(piece) > _WRAPPED_CHARS or (_is_dated(piece) and _CLOCK.search(piece))
    is_cut = piece.endswith("<") or (piece.endswith(">") and ADDRESS.search(piece))
    return bool(is_cut or (is_long and not re.search(r"\w{4}[.!?]$|。$", piece)))


@lru_cache(2 * _MOST_HEADER_LINES)
def _is_dated(text: str) -> bool:
    return bool(_DAY.search(ADDRESS.sub("", text)) or re.search(r"\d:\d\d", text))


def _is_party(value: str, envelope: Envelope) -> bool:
    return not is_terminated(value) and envelope.names_a_party(value[:300])
