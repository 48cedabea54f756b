"""Signatures, apps' footers and small print. The words that tell them are model-written."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest

from compend.readers.prose.mail.envelope import Envelope, name_words, names_any
from compend.readers.prose.mail.lines import Line
from compend.text.characters import has_cjk, is_terminated
from compend.text.footers import LINK, is_app_footer

_POSTSCRIPT = re.compile(r"\(?(?:(?i:p\.? ?){1,3}(?i:s)\b|N\.?B\b|追伸|追記|又及|추신)")
_SIGN_OFF = re.compile(
    r"((best|kind|warm|warmest|many|with) )?(regards|wishes|thanks)( again)?[,.!]?"
    r"|(yours )?(sincerely|faithfully),?|(best|cheers|thank you|all the best|yours),?",
    re.I,
)
_RULE = re.compile(r"[-=_*━─＝+~]{4,}")
_CONTACT = re.compile(
    r"\w@\w|(?!\d{4}-\d\d-\d\d)(?<![\d-])\d[\d ()-]{8}|〒|株式会社|\b(Ltd|Inc|LLC|GmbH)\b"
)
_CONTACT_OR_SITE = re.compile(rf"{_CONTACT.pattern}|www\.|https?://")
_ITEM_OR_VERB = re.compile(
    r"^(?:[-*] |・|\d\d?[.)] )| (?:is|are|was|were|will|has|have|not) "
    r"|(?:。|です|ます|ません|した|さい)$"
)
_SIGNATURE_LINES = 12

_THIS_MAIL = re.compile(
    r"(?:this|the information in this) (?:e-?mail|message|communication|transmission)\b"
    r"|(?:この|本)(?:電子)?メール",
    re.I,
)
_SECRECY = re.compile(r"confidential|privileged|intended (?:only|solely)|機密|秘密", re.I)
_MISDELIVERY = re.compile(
    r"\bif (?:you|it|this)\b[^.]{0,80}(?:in error|by mistake|not (?:the|an|for you))"
    r"|intended (?:only |solely |exclusively )?for the (?:\w+ )?(?:use|addressee|recipient|person)"
    r"|intended recipient|誤って|心当たり",
    re.I,
)
_LEGAL = re.compile(
    r"viruses|liability|registered (?:in|office)|views (?:or opinions )?expressed|before printing"
    r"|prohibited|unauthori[sz]ed",
    re.I,
)


def without_signature(lines: list[Line], envelope: Envelope) -> Iterator[Line]:
    """A postscript is the sender's again, though it stands below the signature."""
    starts = [i for i, line in enumerate(lines) if _POSTSCRIPT.match(line.text.lstrip())]
    for start, end in pairwise([0, *starts, len(lines)]):
        stretch = lines[start:end]
        texts = ["" if is_app_footer(line.text) else line.text.strip() for line in stretch]
        del texts[_mark(stretch, texts) :]
        _blank_small_print(texts, envelope)
        del texts[_signature_start(texts, envelope) :]
        # A blank line stands for whatever was cut.
        for line, text in zip(stretch, [*texts, ""], strict=False):
            yield line._replace(text=text and line.text.rstrip())


def _mark(lines: list[Line], texts: list[str]) -> int:
    """Where "-- " opens a signature. Without its space, it may only divide the message."""
    said = [index for index, text in enumerate(texts) if _is_said(text)]
    written = [index for index, text in enumerate(texts) if text]
    for index, following in zip_longest(written, written[1:]):
        if texts[index] == "--" and (
            lines[index].text == "-- "
            or following is None
            or (_is_name(texts[following]) and (len(said) < 2 or said[-2] < index))
        ):
            return index
    return len(texts)


def _blank_small_print(texts: list[str], envelope: Envelope) -> None:
    """Empty the lines of legal notices. The sender too may call a mail confidential."""
    runs = groupby(range(len(texts)), lambda i: bool(texts[i]) and not _RULE.fullmatch(texts[i]))
    follows_small_print = is_led_into = False
    for indices in [list(indices) for is_text, indices in runs if is_text]:
        opening = next((i for i in indices if _THIS_MAIL.search(texts[i][:400])), None)
        # With no blank line above it, it may share a paragraph with what the sender wrote.
        start = opening if opening and _THIS_MAIL.match(texts[opening]) else indices[0]
        end = indices[-1] + 1
        paragraph = " ".join(texts[start:end])[:3000]
        if opening is not None and _SECRECY.search(paragraph) and not is_led_into:
            above = texts[max(0, start - 2 * _SIGNATURE_LINES) : start]
            is_under_signature = sum(map(bool, above[_signature_start(above, envelope) :])) > 1
            is_small_print = is_under_signature or _MISDELIVERY.search(paragraph) is not None
        else:
            is_small_print = follows_small_print and _LEGAL.search(paragraph) is not None
        is_led_into = paragraph.endswith((":", "：")) and " " in paragraph
        if follows_small_print := is_small_print:
            texts[start:end] = [""] * (end - start)


def _signature_start(texts: list[str], envelope: Envelope) -> int:
    """Where only a sign-off, a name and contact details are left."""
    written = [index for index, text in enumerate(texts) if text]
    start = len(texts)
    has_contact = False
    for place in reversed(range(len(written))[-_SIGNATURE_LINES:]):
        index = written[place]
        text, below = texts[index], [texts[later] for later in written[place + 1 :]]
        if _is_sign_off(text, below, envelope):
            return index if place or below else start
        has_contact |= bool(_CONTACT_OR_SITE.search(text))
        stands_apart = place > 0 and not texts[index - 1]
        is_loose = stands_apart and not (has_contact or _is_name(text) or _RULE.fullmatch(text))
        if _is_said(text) or is_loose:
            break
        may_open = stands_apart and not texts[written[place - 1]].endswith((":", "："))
        if (_RULE.fullmatch(text) and not below) or (
            may_open and _opens_signature(text, below, envelope)
        ):
            start = index
    return start


def _is_sign_off(text: str, below: list[str], envelope: Envelope) -> bool:
    """In any language, a sign-off is a few words and a comma above the sender's name."""
    if _SIGN_OFF.fullmatch(text[:50]):
        return not below or _is_name(below[0]) or bool(_RULE.fullmatch(below[0]))
    is_phrase = re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2},", text[:50])
    return bool(is_phrase and below and _is_sender(below[0], envelope))


def _opens_signature(text: str, below: list[str], envelope: Envelope) -> bool:
    """A name with a phone number may be anyone's, and the very thing that was asked for."""
    block = "\n".join([text, *below])
    if _RULE.fullmatch(text):
        is_list_footer = re.search(" mailing list(?:$| -- )", below[0])
        return bool(is_list_footer or (_is_name(below[0]) and _CONTACT.search(block)))
    is_sender = _is_sender(text, envelope)
    if not (below and _CONTACT_OR_SITE.search(block)):
        return is_sender and not below
    is_theirs = not envelope.senders or names_any(block, envelope.senders)
    return is_sender or (is_theirs and _is_name(text))


def _is_sender(text: str, envelope: Envelope) -> bool:
    words = name_words(re.split("[|,]", text)[0])
    return _is_name(text) and any(
        words and name and (words <= name or name <= words) for name, _ in envelope.senders
    )


def _is_name(text: str) -> bool:
    """Whether a line names a person or a firm. A job's title may follow a bar or a comma."""
    name = re.split(r" [|/–—-] |, ", text[:100])[0].strip("-~*_/ ")
    if not name or re.search(r"[\d:：?!。、]", name):
        return False
    words = name.split()
    are_capitals = not any(word.islower() and len(word) > 3 for word in words)
    is_short = len(name) <= 25 if has_cjk(name) else len(words) <= 5
    return is_short and (len(words) == 1 or (are_capitals and not words[-1].islower()))


def _is_said(line: str) -> bool:
    """Whether a line reads as part of a message, and not of a signature."""
    line = re.sub(LINK, "", line[:1000])
    if _RULE.fullmatch(line):
        return False
    small_words = len(re.findall(r" [a-z]+\b(?![@.]\w)", line))
    is_sentence = is_terminated(line) and (small_words > 1 or not _CONTACT_OR_SITE.search(line))
    is_name = line.istitle() and (line.count(" ") in (1, 2, 3) or len(line) < 3)
    is_long = small_words > 3 or (len(line) > 80 and "|" not in line)
    return is_long or (is_sentence and not is_name) or bool(_ITEM_OR_VERB.search(line))
