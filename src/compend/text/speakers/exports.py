"""Chats as WhatsApp, LINE, Zoom and DiscordChatExporter save them.

Every message opens in one fixed way. So a name may be anything, a time with no name marks a
notice, and any other line goes on with the message above it.
"""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from compend.text.characters import is_terminated
from compend.text.speakers.messages import (
    HEAD_CHARS,
    OPENING_LINES,
    Line,
    Message,
    Transcript,
    is_talk,
)
from compend.text.speakers.names import DIRECTION_MARKS, EMOJI, is_field
from compend.text.speakers.notices import without_notice
from compend.text.speakers.stamps import DAY, NUMERIC_DAY, PHONE_TIME, STAMP, are_round

_MARK = "\u200e"  # An iPhone puts this before whatever the app itself wrote.
# A notice may quote a group's title, with a colon in it.
_NAME = r"(?P<speaker>(?!<\S+> )(?:[^\"“„«]|[\"“„«][^\"“”»:]{0,30}[\"“”»]){1,80}?)"
_SENDER = rf"(?:{_NAME}\s?(?::(?: |$)|：))?"
_PHONE_DAY = rf"(?P<day>{NUMERIC_DAY}|\d\d?[-/.]\d\d?\.?(?=,)|\d\d?[ -][^\W\d]{{3,9}}\.?[ -]\d+)"
_SERVER_TIME = re.compile(r"\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
_LINE_DAY = re.compile(rf"\D{{0,12}}{DAY}[^\d\"]{{0,14}}")
_LINE_NOTICE = re.compile(r"\[[^\[\]]{1,20}\](?: \(null\))?|☎ \D{1,40}[\d:]*")
_ZOOM_NOTICE = re.compile(
    r'(?s)(?:Reacted to ["“].{1,60}?["”] with \S+|Replying to ["“].{1,60}?["”]:?'
    r'|Removed an? \S+ (?:reaction )?from ["“].{1,60}?["”]'
    r"|(?=.*(?:reagiert|réagi|reaccion|reagiu|reagito|gereageerd|リアクション))"
    rf'[^"“„«「\n]{{0,40}}["“„«「].{{1,25}}["”“»」][^\n]{{0,9}}[{EMOJI}][^\n]{{0,15}}'
    # In every language, a reaction quotes the first twenty characters of its message.
    r'|[^"“„«「\n]{0,40}["“„«「] ?.{19,21}(?:\.\.\.|…) ?["”“»」][^\n]{0,30})(?:\n|$)'
)
_DISCORD_EXTRA = re.compile(r"\{(?:Attachments|Reactions|Embed|Stickers)\}|={20,}")
_DISCORD_EVENT = re.compile(
    r"(?:Joined the server|Pinned a message|Started a call that lasted \d+ minutes)\."
)


class Export(NamedTuple):
    """How a program opens a message, and how to take its notices out of one."""

    opening: re.Pattern[str]
    cleaned: Callable[[Message], Message]


def export_of(sample: list[Line]) -> Export | None:
    """The kind of export that begins with these lines, if any."""
    heads = [DIRECTION_MARKS.sub("", line.said) for line in sample[: 2 * OPENING_LINES]]
    for export in _EXPORTS:
        if any(map(export.opening.match, heads)):
            opening, stamped = _grouped(export, sample)
            if len(opening) <= OPENING_LINES and _is_chat(export, opening, stamped):
                return export
    return None


def export_messages(export: Export, lines: list[Line]) -> Transcript:
    """The messages without their notices. What stands above LINE's is only a title and dates."""
    opening, stamped = _grouped(export, lines)
    messages = [list(map(_tidied, export.cleaned(message))) for message in stamped]
    return [] if export is _LINE else opening, messages


def _tidied(line: Line) -> Line:
    is_notice = line.seconds is not None and not line.label
    said = "" if is_notice else without_notice(DIRECTION_MARKS.sub("", line.said).strip())
    return line.saying(said)


def _is_chat(export: Export, opening: list[Line], stamped: list[Message]) -> bool:
    """Diaries, timetables and servers' logs have times and colons too."""
    named = [message for message in stamped if message[0].label and not is_field(message[0].label)]
    if not named:
        return False
    if export is _ZOOM:
        return True
    if export is _LINE:
        is_dated = bool(opening) and _LINE_DAY.fullmatch(opening[-1].said) is not None
        return is_dated and (opening[0].said.startswith("[LINE]") or is_talk(named))
    if any(_MARK in first.head + first.said for first, *_ in named):
        return True
    if len(named) < 2 or _SERVER_TIME.match(named[0][0].head) or _is_diary(stamped):
        return False
    take_turns = len({message[0].label for message in named}) < len(named)
    if export is _DISCORD:
        return take_turns and all(len(message) > 1 for message in named)
    # A group's history opens with notices, however short it is.
    share = len(named) / (len(stamped) - stamped.index(named[0]))
    is_scheduled = are_round([message[0].seconds or 0 for message in named])
    return share >= 0.3 and (take_turns or is_talk(named) or (share >= 0.6 and not is_scheduled))


def _is_diary(stamped: list[Message]) -> bool:
    """Whether many lines with no name are single sentences that tell of nobody in the chat."""
    names = {message[0].label for message in stamped if message[0].label}
    entries = sum(
        is_terminated(said) and ". " not in said and not any(name in said for name in names)
        for said in (message[0].said for message in stamped if not message[0].label)
    )
    return entries > max(1, len(stamped) / 3)


def _grouped(export: Export, lines: list[Line]) -> Transcript:
    """The lines before the first time, and those of each message or notice."""
    openers = [_opened(export, line) for line in lines]
    forms = {_form(opener) for opener in openers if opener and opener.label}
    groups: list[Message] = [[]]
    for line, opener in zip(lines, openers, strict=True):
        if opener and (opener.label or _is_notice(export, opener, forms, groups[-1])):
            groups.append([opener])
        else:
            groups[-1].append(line)
    return groups[0], groups[1:]


def _is_notice(export: Export, line: Line, forms: set[str], above: Message) -> bool:
    """Whether a time with no name is the program's, and not typed in the message above."""
    if export is not _LINE:
        return _form(line) in forms
    first = above[0].said if above else ""
    is_quoted = first.startswith('"') and first.count('"') % 2 == 1
    return not is_quoted or (len(above) > 1 and above[-1].said.endswith('"'))


def _opened(export: Export, line: Line) -> Line | None:
    """The line as the first of a message or a notice, if it can be. An indented one cannot."""
    head = line.said[:HEAD_CHARS]
    if line.head or not (match := export.opening.match(DIRECTION_MARKS.sub("", head))):
        return None
    size = match.end()
    for mark in DIRECTION_MARKS.finditer(head):
        size += mark.start() < size
    return line.opened(size, match.groupdict(""))


def _form(line: Line) -> str:
    """The punctuation of a line's date, and what follows it."""
    date = re.match(r"\D*\d+(\D+)\d+(\D+)\d+(.?)", DIRECTION_MARKS.sub("", line.head[:40]))
    return "".join(date.groups()) if date else ""


def _from_android(message: Message) -> Message:
    """The name of an attached file comes again below its notice."""
    first, *rest = message
    return [first, *(line for line in rest if not first.said.startswith(f"{line.said} ("))]


def _from_iphone(message: Message) -> Message:
    has_attachment = message[0].head.startswith(_MARK)
    return [line._replace(said=_before_mark(line.said, has_attachment)) for line in message]


def _before_mark(said: str, has_attachment: bool) -> str:
    """A notice may follow a caption or a document's name. Other marks came with pasted text."""
    written, mark, rest = said.partition(_MARK)
    if not mark or rest.startswith("@"):
        return said
    is_known = rest.startswith("<") or (rest and not without_notice(rest.rpartition(_MARK)[2]))
    if written and not has_attachment and not is_known:
        return said
    return "" if re.search(r"\.\w{2,4} •\s*$|^\S+\.\w{2,4}\s*$", written) else written


def _from_line(message: Message) -> Message:
    """A day's date stands after a blank line, and a message of several lines is quoted."""
    end = len(message)
    while end > 1 and _is_date_line(*message[end - 2 : end]):
        end -= 1
    message = message[:end]
    first, last = message[0], message[-1]
    if len(message) == 1:
        return [first._replace(said="")] if _LINE_NOTICE.fullmatch(first.said) else message
    if not (first.said.startswith('"') and last.said.endswith('"')):
        return message
    texts = "\n".join(line.said for line in message)[1:-1].replace('""', '"').split("\n")
    return [line._replace(said=text) for line, text in zip(message, texts, strict=True)]


def _is_date_line(before: Line, line: Line) -> bool:
    return line.number > before.number + 1 and _LINE_DAY.fullmatch(line.said) is not None


def _from_zoom(message: Message) -> Message:
    """A reaction or the mark of a reply quotes another's words, which may hold line breaks."""
    said = [line for line in message if line.said]
    if not (notice := _ZOOM_NOTICE.match("\n".join(line.said for line in said[:10]))):
        return message
    return [message[0]._replace(said=""), *said[notice[0].rstrip().count("\n") + 1 :]]


def _from_discord(message: Message) -> Message:
    written = takewhile(lambda line: not _DISCORD_EXTRA.fullmatch(line.said), message)
    return [line for line in written if not _DISCORD_EVENT.fullmatch(line.said)]


_TO = "[Tt]o|an?|para|à|aan|に"
_ZOOM = Export(
    re.compile(
        rf"{STAMP}(?:\s+(?:From|(?:Von|De|Da|Van|開始)(?=[^:]* (?:{_TO}) ))\s+|\t(?=[^\t]+:(\t|$)))"
        rf"(?P<speaker>[^:]{{1,80}}?)(?:\s+(?:{_TO})\s(?:(?! (?:{_TO}) )[^:]){{1,80}})?\s?:\s*"
    ),
    _from_zoom,
)
_LINE = Export(re.compile(rf"{STAMP}\t(?:(?P<speaker>[^\t]*)\t)?"), _from_line)
_DISCORD = Export(
    re.compile(rf"\[{_PHONE_DAY}{PHONE_TIME}\] (?P<speaker>[^:]{{1,40}}?)(?: \(pinned\))?$"),
    _from_discord,
)
_EXPORTS = (
    _ZOOM,
    _LINE,
    Export(
        re.compile(rf"{_PHONE_DAY}{PHONE_TIME}(?:\s[-–]|(?<=\d):|(?<=\s[AP]M):)\s{_SENDER}"),
        _from_android,
    ),
    # In Vietnamese the time comes first.
    Export(re.compile(rf"{PHONE_TIME}{_PHONE_DAY} - {_SENDER}"), _from_android),
    Export(re.compile(rf"\[{_PHONE_DAY}{PHONE_TIME}\] {_SENDER}"), _from_iphone),
    # Copied from WhatsApp in a browser.
    Export(re.compile(rf"\[{PHONE_TIME}{_PHONE_DAY}\] {_SENDER}"), _from_iphone),
    _DISCORD,
)
