"""What a mail's own headers say: its subject and date, who is party to it, and what it answers."""

import email.header
import email.utils
import re
from contextlib import suppress
from email.errors import HeaderParseError
from typing import Any, NamedTuple

from compend.decoding import UndetectedError, decode
from compend.readers.builder import single_spaced
from compend.readers.dates import stated_date

# Parsing a header takes memory in proportion to the square of its length.
LONGEST_HEADER = 2000
ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+", re.ASCII)

_WORD = r"=\?[^?\s]+\?[bqBQ]\?[^?]*\?="
_ENCODED_WORDS = re.compile(rf"({_WORD}(?:\s*{_WORD})*)")
_TAGS = r"(?:\[[^\]]*\] ?)*"
_PREFIXES = re.compile(rf"{_TAGS}(?:[^\W\d]{{1,7}}(?:\[\d+\])? ?[:：] ?{_TAGS})*")
_REPLY = re.compile(rf"{_TAGS}(?:re|aw|sv|antw|odp|res?|r|返信|回复|答复)(?:\[\d+\])? ?[:：]", re.I)
_FORWARD = re.compile(rf"{_TAGS}(?:fwd?|wg|tr|rv|enc|vb|doorst|転送|转发|轉寄|전달) ?[:：]", re.I)


class Person(NamedTuple):
    name: frozenset[str]
    address: str


def names_any(text: str, people: list[Person]) -> bool:
    """Whether a text has the address of one of them, or their name in any order."""
    addresses, words = ADDRESS.findall(text.lower()), name_words(text)
    return any(address in addresses or (name and name <= words) for name, address in people)


class Envelope(NamedTuple):
    subject: str
    date: str | None
    senders: list[Person]
    recipients: list[Person]
    is_threaded: bool
    is_reply: bool
    has_prefix: bool  # the subject opens as a reply's or a forward's does, in whatever language

    def names_a_party(self, text: str) -> bool:
        return names_any(text, self.senders + self.recipients)

    def has_topic(self, subject: str) -> bool:
        return _topic(subject) == _topic(self.subject) != ""

    def precedes(self, text: str) -> bool:
        """Whether a text holds a later day than the mail's own, as no earlier mail's header can."""
        return self.date is not None and (stated_date(text) or "")[:10] > self.date[:10]


def envelope_of(message: Any, encoding: str | None) -> Envelope:
    raw = {name.lower(): value[:LONGEST_HEADER] for name, value in message.raw_items()}

    def people(*names: str) -> list[Person]:
        listed = email.utils.getaddresses([raw[name] for name in names if raw.get(name)])
        return [
            Person(name_words(_decoded(name, encoding)), address.lower())
            for name, address in listed
        ]

    subject = _decoded(raw.get("subject", ""), encoding)
    return Envelope(
        subject,
        date=stated_date(raw.get("date", "")),
        senders=people("from"),
        recipients=people("to", "cc"),
        is_threaded="in-reply-to" in raw,
        is_reply=bool(_REPLY.match(subject)),
        has_prefix=bool(re.match(rf"{_TAGS}[^\W\d]{{1,7}} ?[:：]", subject)),
    )


def is_forward(subject: str) -> bool:
    return _FORWARD.match(subject) is not None


def name_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", ADDRESS.sub(" ", text).casefold()))


def _topic(subject: str) -> str:
    return _PREFIXES.sub("", subject, count=1).strip().casefold()


def _decoded(header: str, encoding: str | None) -> str:
    """Nothing, if it cannot be decoded: a mail can be read without its subject."""
    pieces = []
    with suppress(UndetectedError, UnicodeError, HeaderParseError):
        for index, piece in enumerate(_ENCODED_WORDS.split(header)):
            raw = piece.encode(errors="surrogateescape")
            if index % 2 == 0:
                pieces.append(decode(raw, encoding))
                continue
            for data, label in email.header.decode_header(raw.decode("latin-1")):
                # A star sets off the language (RFC 2231).
                pieces.append(decode(data, (label or "").partition("*")[0]))
        return single_spaced("".join(pieces))
    return ""
