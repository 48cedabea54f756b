"""E-mail: what the sender wrote, without quoted replies or a signature."""

import email.policy
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from typing import Any

from compend.decoding import decode
from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import ITEM, TextBuilder, single_spaced
from compend.readers.dates import stated_date
from compend.readers.items import notify
from compend.readers.office import damage_reported
from compend.readers.prose.html import drop, parse_html
from compend.readers.prose.replies import own_lines
from compend.readers.source import Source, with_newlines

_UNSEEN_HTML = (
    "//head | //style | //script | //*[contains(translate(@style, ' ', ''), 'display:none')]"
    " | //*[contains(@class, 'signature') or @id='Signature']"
)
_QUOTED_HTML = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')"
    " or preceding-sibling::*[1][contains(., 'wrote:')]] | //*[@class='yahoo_quoted']"
)
# Parsing a header takes memory in proportion to the square of its length.
_POLICY = email.policy.default.clone(
    header_factory=lambda name, value: email.policy.default.header_factory(name, value[:2000])
)
_FORWARD_SUBJECT = re.compile(r"(fwd?|転送) ?[:：]", re.IGNORECASE)


def read_mail(source: Source) -> Iterator[Document]:
    # An editor may have saved the mail again, as Unicode with a byte order mark.
    is_resaved = source.head.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
    data = (source.text.encode() if is_resaved else source.data).lstrip()
    limits.TEXT_BYTES.check(len(data))
    limits.LINES.check(data.count(b"\n"))
    with damage_reported("e-mail"):
        message: Any = email.message_from_bytes(data, policy=_POLICY)
        parts = list(_bodies(message))
        title, sent = single_spaced(message["subject"] or ""), message["date"]
        attached = [part.get_filename() for part in message.walk() if _is_attached(part)]
    if not parts:
        raise InputError("has no readable message, only attachments or encrypted parts.")
    for name in attached:
        notify(source.name, f"the attachment {name!r} is left out. Save it as a file to read it.")
    is_forward = _FORWARD_SUBJECT.match(title) is not None
    text = "\n".join(_text(part, source.options.encoding, is_forward) for part in parts)
    builder = TextBuilder("line")
    for number, line in own_lines(text, is_forward):
        builder.add(line + "\n", number)
    yield Document(
        builder.text().rstrip(),
        id=source.name,
        title=title or None,
        date=stated_date(sent and sent.datetime),
        places=builder.places(),
    )


def _bodies(part: Any) -> Iterator[Any]:
    """The message, which a picture or a forwarded mail may break into several parts."""
    if part.get_content_type() in ("multipart/mixed", "message/rfc822") and part.is_multipart():
        for inner in part.get_payload():
            yield from _bodies(inner)
    elif (body := part.get_body(("plain", "html"))) is not None:
        # Some programs send an empty plain part beside the real one.
        yield body if body.get_payload().strip() else part.get_body(("html", "plain"))


def _is_attached(part: Any) -> bool:
    return part.is_attachment() and part.get_content_maintype() in ("application", "text")


def _text(part: Any, encoding: str | None, is_forward: bool) -> str:
    data, declared = part.get_payload(decode=True), part.get_content_charset()
    text = with_newlines(decode(data, encoding or (None if declared == "us-ascii" else declared)))
    limits.LINES.check(text.count("\n"))
    if part.get_content_subtype() == "html":
        return _from_html(text, is_forward)
    if str(part.get_param("format")).lower() == "flowed":
        # A space at the end of a line shows that the line was only wrapped (RFC 3676).
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!^--) \n(?=[^>\n])", space, text, flags=re.MULTILINE)
    return text


def _from_html(text: str, is_forward: bool) -> str:
    if (page := parse_html(single_spaced(text))) is None:
        return ""
    drop(page, _UNSEEN_HTML)
    for quotation in () if is_forward else page.xpath(_QUOTED_HTML):
        quotation.clear(keep_tail=True)
        quotation.text = ">"
    for element in page.iter("br", "div", "p", "li", "tr", "h1", "h2", "h3", "blockquote", "hr"):
        if element.tag != "br":
            element.text = "\n" + ITEM * (element.tag == "li") + (element.text or "")
        element.tail = "\n" + (element.tail or "")
    for cell in page.iter("td", "th"):
        cell.tail = " "
    return re.sub(
        r"\n{3,}", "\n\n", "\n".join(map(single_spaced, page.text_content().strip().split("\n")))
    )
