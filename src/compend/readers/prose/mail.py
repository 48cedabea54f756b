"""E-mail: what the sender wrote, without quoted replies or a signature."""

import re
from collections.abc import Iterator
from typing import Any

from compend.document import Document
from compend.errors import InputError
from compend.readers import limits
from compend.readers.builder import ITEM, TextBuilder, ends_sentence, tidy
from compend.readers.dates import stated_date
from compend.readers.office import damage_reported
from compend.readers.prose.html import parse_html
from compend.readers.source import Source, decode

# Mail programs declare these, and then use characters that only the wider sets have.
_WIDER = {"us-ascii": None, "iso-8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030"}
_QUOTED_HTML = (
    "//head | //style | //script | //blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
    " | //*[contains(@class, 'signature') or @id='Signature' or @class='yahoo_quoted']"
)
_HEADER = re.compile(
    r"\*?(from|sent|date|to|cc|subject|差出人|送信日時|日時|宛先|件名) ?[:：]", re.I
)
_FORWARD = re.compile(
    r"-* ?(begin )?(forwarded message|転送されたメッセージ|転送メッセージ):? ?-*", re.I
)
_ORIGINAL = re.compile(r"-{2,} ?(original message|元のメッセージ) ?-{2,}", re.I)
_ATTRIBUTION = re.compile(
    r"(On|Am|Le|El) .*\d.*(wrote|schrieb.*|a écrit|escribió) ?:"
    r"|\d{4}[年/].*(>|書きました|メール)[:：]"
)
_DEVICE = re.compile(r"(Sent from|Get Outlook for) [\w ]{1,30}\.?|\w{1,20}から送信")
_SIGN_OFF = re.compile(
    r"((best|kind|warm|many|with) )?(regards|wishes|thanks)[,.!]?|(yours )?(sincerely|faithfully),?"
    r"|(best|cheers|thank you|all the best|yours),|[-=_*━─＝*+~]{4,}",
    re.I,
)
_SIGNATURE_LINES = 10


def read_mail(source: Source) -> Iterator[Document]:
    import email.policy

    limits.TEXT_BYTES.check(len(source.data))
    with damage_reported("e-mail"):
        data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
        message: Any = email.message_from_bytes(data, policy=email.policy.default)
        part = message.get_body(("plain", "html"))
        title, sent = tidy(message["subject"] or ""), message["date"]
    if part is None:
        raise InputError("has no readable message, only attachments or encrypted parts.")
    text = _decoded(part, source.options.encoding)
    limits.LINES.check(text.count("\n"))
    if part.get_content_subtype() == "html":
        text = _from_html(text)
    builder = TextBuilder("line")
    for number, line in _without_signature(_own_lines(text)):
        builder.add(line + "\n", number)
    yield Document(
        builder.text().rstrip(),
        id=source.name,
        title=title or None,
        date=stated_date(sent and sent.datetime),
        places=builder.places(),
    )


def _decoded(part: Any, encoding: str | None) -> str:
    declared = part.get_content_charset()
    try:
        return decode(part.get_payload(decode=True), encoding or _WIDER.get(declared, declared))
    except LookupError:
        raise InputError(f"is in the unknown encoding {declared!r}. Pass --encoding.") from None


def _from_html(text: str) -> str:
    if (page := parse_html(tidy(text))) is None:
        return ""
    for element in page.xpath(_QUOTED_HTML):
        if element.getparent() is not None:
            element.drop_tree()
    for element in page.iter("br", "div", "p", "li", "tr", "h1", "h2", "h3", "blockquote", "hr"):
        if element.tag != "br":
            element.text = "\n" + ITEM * (element.tag == "li") + (element.text or "")
        element.tail = "\n" + (element.tail or "")
    return "\n".join(map(tidy, page.text_content().strip().split("\n")))


def _own_lines(text: str) -> list[tuple[int, str]]:
    """Numbered lines, up to the earlier mail that a reply trails. A forwarded mail is kept."""
    lines = [line.rstrip() for line in text.split("\n")]
    own: list[tuple[int, str]] = []
    in_forwarded_header = False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        short = line.strip()[:300]
        if _FORWARD.fullmatch(short) or (
            in_forwarded_header and (_HEADER.match(short) or not line)
        ):
            in_forwarded_header = True
            continue
        in_forwarded_header = False
        is_header = _HEADER.match(short) and _HEADER.match(following)
        if line == "--" or _ORIGINAL.fullmatch(short) or is_header:
            if any(words for _, words in own):
                break
            in_forwarded_header = True
        elif _ATTRIBUTION.fullmatch(short) or (
            own and _ATTRIBUTION.fullmatch(f"{own[-1][1][:300]} {short}")
        ):
            if not _ATTRIBUTION.fullmatch(short):
                own.pop()
            # Answers may follow between quoted lines, but only if the quoted ones are marked.
            if not any(later.startswith(">") for later in lines[number : number + 3]):
                break
        else:
            is_own = not short.startswith(">") and not _DEVICE.fullmatch(short)
            own.append((number, line if is_own else ""))
    return own


def _without_signature(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Cut at a sign-off or a rule that is followed only by a name and contact details."""
    written = [index for index, (_, line) in enumerate(lines) if line]
    end = len(lines)
    for index in reversed(written[1:][-_SIGNATURE_LINES:]):
        line = lines[index][1].strip()
        if _SIGN_OFF.fullmatch(line[:200]):
            end = index
        elif len(line) > 80 or line.endswith("。") or (ends_sentence(line) and line.count(" ") > 3):
            break
    return lines[:end]
