"""E-mail: what the sender wrote, without quoted replies or a signature."""

import base64
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import Any

from compend.decoding import BYTE_ORDER_MARKS, decode
from compend.document import UNSHOWN, Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import TextBuilder
from compend.readers.items import notify
from compend.readers.prose.mail.envelope import LONGEST_HEADER, Envelope, envelope_of
from compend.readers.prose.mail.lines import Line, flowed_lines, html_lines, plain_lines
from compend.readers.prose.mail.replies import own_lines
from compend.readers.prose.mail.reply_headers import is_attribution
from compend.readers.source import Source, damage_reported, damaged, invalid_text, with_newlines
from compend.text.characters import is_terminated

_POLICY = email.policy.default.clone(
    header_factory=lambda name, value: email.policy.default.header_factory(
        name, value[:LONGEST_HEADER]
    )
)
_MESSAGES = ("message/rfc822", "message/global")
_TEXTS = ("text/plain", "text/html", "text/markdown")
# Exchange makes attachments of the text that follows a picture or a file.
_SPLIT_BODY = re.compile(r"ATT\d{5}\.(txt|html?)")
# The plain twin of such HTML has 105 for 10⁵, and struck words as if they stood.
_LOST_IN_PLAIN = re.compile(
    r"<(?:su[pb]|s|strike|del)[\s>]|line-through|vertical-align: ?su", re.IGNORECASE
)


# The lines of a part, and the headers of the mail that it is from.
_Body = tuple[list[Line], Envelope]


def read_mail(source: Source) -> Iterator[Document]:
    # An editor may have saved the mail again, as Unicode with a byte order mark.
    is_resaved = source.head.startswith(BYTE_ORDER_MARKS)
    data = (source.text.encode() if is_resaved else source.data).lstrip()
    limits.TEXT_BYTES.check(len(data))
    limits.LINES.check(data.count(b"\n"))
    encoding = None if is_resaved else source.options.encoding
    parts = _Parts(encoding, is_resaved)
    with damage_reported("e-mail"):
        message = email.message_from_bytes(data, policy=_POLICY)
        envelope = envelope_of(message, encoding)
        bodies = list(parts.bodies(message, envelope))
    if message.get_content_maintype() == "multipart" and not message.is_multipart():
        raise damaged("e-mail", "the boundary between its parts is missing")
    if not bodies:
        raise InputError("has no readable message, only attachments or encrypted parts.")
    for name in filter(None, dict.fromkeys(parts.attached)):
        notify(source.name, f"the attachment {name!r} is left out. Save it as a file to read it.")
    builder = TextBuilder("line")
    for line in _joined(bodies):
        builder.add(line.text + "\n", line.number)
    yield Document(
        builder.text().rstrip(),
        id=source.name,
        title=envelope.subject or None,
        date=envelope.date,
        places=builder.places(),
    )


def _joined(bodies: list[_Body]) -> list[Line]:
    """The sender's lines in all the parts, numbered on from one to the next."""
    joined: list[Line] = []
    earlier = 0
    for lines, envelope in bodies:
        written = dropwhile(lambda line: not line.text, own_lines(lines, envelope))
        own = [line._replace(number=earlier + line.number) for line in written]
        limits.LINES.check(earlier := earlier + (lines[-1].number if lines else 0))
        if not own:
            continue
        while joined and not joined[-1].text:
            joined.pop()
        if joined:
            # The picture that ended the last part may have stood inside a sentence.
            goes_on = own[0].text.lstrip()[:1].islower() and not is_terminated(joined[-1].text)
            joined.append(joined[-1]._replace(text=UNSHOWN * goes_on))
        joined += own
    return joined


class _Parts:
    def __init__(self, encoding: str | None, is_resaved: bool) -> None:
        self._encoding = encoding
        self._is_resaved = is_resaved
        self.attached: list[str] = []

    def bodies(self, part: Any, envelope: Envelope) -> Iterator[_Body]:
        """The message, which pictures, files and forwarded mails may break into several parts."""
        kind = part.get_content_type()
        if kind in _MESSAGES and part.is_multipart():
            inner = _enclosed(part)
            yield from self.bodies(inner, envelope_of(inner, self._encoding))
        elif kind == "multipart/alternative" and part.is_multipart():
            yield from self._fullest(part.get_payload(), envelope)
        elif kind.startswith("multipart/") and part.is_multipart():
            for inner in part.get_payload():
                yield from self.bodies(inner, envelope)
        elif kind in _TEXTS and (
            not part.is_attachment() or _SPLIT_BODY.fullmatch(part.get_filename(""))
        ):
            yield self._lines(part, envelope), envelope
        # Pictures and signatures hold no text, so they are left out without a message.
        elif kind.startswith(("application/", "text/")) and not kind.endswith("-signature"):
            self.attached.append(part.get_filename(kind if part.is_attachment() else ""))

    def _fullest(self, versions: list[Any], envelope: Envelope) -> list[_Body]:
        """The plain version, unless it is a stub or has lost the sense of the other."""
        chosen: list[_Body] = []
        for version in sorted(versions, key=lambda part: part.get_content_type() != "text/plain"):
            if not _length(chosen):
                chosen = list(self.bodies(version, envelope)) or chosen
                continue
            with suppress(InputError):
                other = list(self.bodies(version, envelope))
                pages = (p for p in version.walk() if p.get_content_type() == "text/html")
                is_richer = any(_LOST_IN_PLAIN.search(self._text(page)) for page in pages)
                if _length(other) > (0.5 if is_richer else 2) * _length(chosen):
                    chosen = other
        return chosen

    def _lines(self, part: Any, envelope: Envelope) -> list[Line]:
        text = self._text(part)
        if part.get_content_subtype() == "html":
            return html_lines(text, lambda above: is_attribution(above, True, envelope))
        if str(part.get_param("format")).lower() == "flowed":
            return flowed_lines(text, str(part.get_param("delsp")).lower() == "yes")
        return plain_lines(text)

    def _text(self, part: Any) -> str:
        label = part.get_content_charset()
        if self._is_resaved and not part.get_payload().isascii():
            label = "utf-8"
        # Programs write "us-ascii" when they have not looked, since it is the default.
        label = self._encoding or (None if label == "us-ascii" else label)
        try:
            return with_newlines(decode(part.get_payload(decode=True), label))
        except UnicodeError as error:
            raise invalid_text(error) from error


def _enclosed(part: Any) -> Any:
    inner = part.get_payload(0)
    # The standard forbids this, so the parser has taken the whole message for a body.
    if str(part["content-transfer-encoding"]).lower() == "base64" and not inner.keys():
        return email.message_from_bytes(base64.b64decode(inner.get_payload()), policy=_POLICY)
    return inner


def _length(bodies: list[_Body]) -> int:
    return sum(len(line.text.strip()) for lines, _ in bodies for line in lines)
