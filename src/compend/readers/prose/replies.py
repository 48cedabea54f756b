"""Which lines of a mail its sender wrote: not the quoted ones, the signature or the small print."""

import re

from compend.readers.builder import ends_sentence

Numbered = list[tuple[int, str]]

_SENDER = re.compile(r"\*?(from|von|de|差出人|送信者) ?[:：]", re.I)
_HEADER = re.compile(
    r"\*?(from|sent|date|to|cc|reply-to|subject|von|gesendet|an|betreff|envoyé"
    r"|差出人|送信者|送信日時|日時|日付|宛先|件名) ?[:：]",
    re.I,
)
_FORWARD = re.compile(r"-* ?(begin )?(forwarded message|転送(された)?メッセージ):? ?-*", re.I)
_ORIGINAL = re.compile(r"-{2,} ?(original message|元のメッセージ) ?-{2,}", re.I)
_ATTRIBUTION = re.compile(
    r"(-+ )?(On|Am|Le|El) .*\d.*(wrote|schrieb.*|a écrit|escribió) ?(:|-+)"
    r"|\d{4}[年/].*(>|書きました|メール)[:：]"
)
# With no date, these are an attribution only if quoted lines follow.
_BARE_ATTRIBUTION = re.compile(r".*(wrote|writes|書きました) ?[:：]")
_DEVICE = re.compile(r"(Sent from|Get Outlook for) [\w ]{1,30}\.?(<\S+>)?|\w{1,20}から送信")
_SIGN_OFF = re.compile(
    r"((best|kind|warm|warmest|many|with) )?(regards|wishes|thanks)( again)?[,.!]?"
    r"|(yours )?(sincerely|faithfully),?|(best|cheers|thank you|all the best|yours),?",
    re.I,
)
_RULE = re.compile(r"[-=_*━─＝+~]{4,}")
_CONTACT = re.compile(r"\w@\w|www\.|https?://|\d[\d ()-]{8}|〒|株式会社|\b(Ltd|Inc|LLC|GmbH)\b")
_SMALL_PRINT = re.compile(
    r"(this|the information in this) (e-?mail|message|communication)\b.{0,150}"
    r"\b(confidential|privileged|intended (only|solely))|^(confidentiality notice|disclaimer)\b"
    r"|^(この|本)メール.{0,60}(機密|秘密|誤って)",
    re.I,
)
_SIGNATURE_LINES = 12


def own_lines(text: str, is_forward: bool) -> Numbered:
    """Numbered lines. A mail that is forwarded is kept, since it is what the sender has to say."""
    lines = [line.rstrip() for line in text.replace("\xa0", " ").split("\n")]
    if is_forward:
        lines = [re.sub(r"^> ?", "", line) for line in lines]
    return [line for mail in _mails(lines, is_forward) for line in _without_signature(mail)]


def _mails(lines: list[str], is_forward: bool) -> list[Numbered]:
    """The sender's lines and those of each forwarded mail, up to the one that a reply trails."""
    mails: list[Numbered] = [[]]
    in_header = False
    for index, line in enumerate(lines):
        own, short = mails[-1], line.strip()[:300]
        ahead = [later.strip()[:300] for later in lines[index + 1 : index + 4]]
        if in_header and (_HEADER.match(short) or not line):
            continue
        in_header = False
        is_earlier = _ORIGINAL.fullmatch(short) or (
            _SENDER.match(short) and sum(bool(_HEADER.match(later)) for later in ahead) > 1
        )
        quotes_follow = any(later.startswith(">") for later in ahead)
        if _FORWARD.fullmatch(short) or (is_earlier and is_forward and len(mails) == 1):
            in_header = True
            mails.append([])
        elif is_earlier:
            break
        elif wrapped := _attribution_lines(own[-1][1][:300] if own else "", short, quotes_follow):
            del own[len(own) + 1 - wrapped :]
            # Answers may follow between quoted lines, but only if the quoted ones are marked.
            if not quotes_follow:
                break
        else:
            is_own = not short.startswith(">") and not _DEVICE.fullmatch(short)
            own.append((index + 1, line if is_own else ""))
    return mails


def _attribution_lines(before: str, line: str, quotes_follow: bool) -> int:
    """Over how many lines "On Monday, Ann wrote:" runs, if it ends with this one."""
    if _ATTRIBUTION.fullmatch(line):
        return 1
    if line and _ATTRIBUTION.fullmatch(f"{before} {line}"):
        return 2
    return int(quotes_follow and _BARE_ATTRIBUTION.fullmatch(line) is not None)


def _without_signature(lines: Numbered) -> Numbered:
    """Cut where only a sign-off, a name and contact details are left."""
    texts = [line.strip() for _, line in lines]
    end = _message_end(texts)
    written = [index for index in range(end) if texts[index]]
    has_contact = False
    for count, index in enumerate(reversed(written[1:][-_SIGNATURE_LINES:])):
        text = texts[index]
        if _SIGN_OFF.fullmatch(text[:50]):
            return [*lines[:index], (lines[index][0], "")]
        if _is_said(text):
            break
        has_contact = has_contact or _CONTACT.search(text) is not None
        # A block that a colon leads into is part of the message.
        stands_apart = not texts[index - 1] and count > 0 and not re.search("[:：]", text)
        is_led_into = any(
            before.endswith((":", "：")) for before in texts[max(0, index - 2) : index + 1]
        )
        is_rule = _RULE.fullmatch(text) is not None
        if (is_rule and count == 0) or (
            has_contact and (is_rule or stands_apart) and not is_led_into
        ):
            end = index
    return lines[:end]


def _message_end(texts: list[str]) -> int:
    """Where the signature's own mark or the small print begins."""
    has_begun = False
    for index, text in enumerate(texts):
        opens = index > 0 and (not texts[index - 1] or _RULE.fullmatch(texts[index - 1]))
        paragraph = (
            " ".join(line[:300] for line in texts[index : index + 3]) if opens and text else ""
        )
        if has_begun and (text == "--" or _SMALL_PRINT.match(paragraph)):
            return index
        has_begun = has_begun or ends_sentence(text) or text.count(" ") > 3
    return len(texts)


def _is_said(line: str) -> bool:
    is_item = line.startswith(("- ", "* ", "・")) or re.match(r"\d\d?[.)] ", line) is not None
    is_sentence = line.endswith("。") or (ends_sentence(line) and not _CONTACT.search(line[:100]))
    is_name = line.istitle() and line.count(" ") < 4
    return (
        is_item
        or len(line) > 80
        or (is_sentence and not is_name)
        or len(re.findall(r" [a-z]+\b", line)) > 3
    )
