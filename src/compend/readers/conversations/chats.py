"""Chats in JSON: a language model's messages, and what Telegram, Slack and Discord export."""

import html
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from compend.document import Document, Places, Turn
from compend.readers.conversations.fields import Fields, first_objects, objects
from compend.readers.source import check_unicode, with_newlines

# Instructions to a model, its reasoning, and what its tools returned are no part of the talk.
_UNSPOKEN_ROLES = ("system", "developer", "tool", "function")
_UNSPOKEN_TYPE = re.compile(r"reasoning|thinking|tool|function|_call")
_SLACK_SPEECH = (None, "bot_message", "thread_broadcast", "file_share", "me_message")
_SLACK_LINK = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_DISCORD_SPEECH = (None, "Default", "Reply", 0, 19)


class _Message(NamedTuple):
    text: str
    speaker: object = None
    # For programs that may list the newest first.
    sent: str = ""


def are_messages(value: object) -> bool:
    """Whether a value lists messages with a role and content, perhaps among other items."""
    items = first_objects(value)
    has_message = any("role" in item and ("content" in item or "parts" in item) for item in items)
    return has_message and not items[0].keys().isdisjoint(("role", "content", "type"))


def chat_turns(messages: list[Any]) -> list[Turn]:
    return _turns(messages, _from_model_chat)


def exported_chats(value: object, name: str) -> list[Document]:
    """The chats in a program's export. There are none if the value is something else."""
    if isinstance(value, dict) and (chats := _account_chats(value)):
        return [
            Document(
                id=f"{name}:{_field(chat, 'id') or number}",
                title=_field(chat, "name") or None,
                turns=turns,
            )
            for number, chat in enumerate(chats, 1)
            if (turns := _turns(objects(chat.get("messages")), _from_telegram))
        ]
    messages: Any = value.get("messages") if isinstance(value, dict) else value
    for parse, is_from in _PROGRAMS:
        if any(map(is_from, first_objects(messages))):
            return [Document(id=name, turns=_turns(messages, parse))]
    return []


def _account_chats(account: Fields) -> list[Fields]:
    """Telegram can export every chat of an account in one file."""
    parts = objects([account.get("chats"), account.get("left_chats")])
    return [chat for part in parts for chat in objects(part.get("list")) if "messages" in chat]


def _turns(items: list[Any], parse: Callable[[Fields], _Message]) -> list[Turn]:
    rows = [(parse(item), row) for row, item in enumerate(items, 1) if isinstance(item, dict)]
    said = [(message, row) for message, row in rows if message.text.strip()]
    if all(message.sent for message, _ in said):
        said.sort(key=lambda each: each[0].sent)
    return [
        Turn(with_newlines(text), _text(speaker) or None, Places("row", (0,), (row,)))
        for (text, speaker, _), row in said
    ]


def _text(value: object) -> str:
    """A field that should hold a string, and may hold nothing."""
    return check_unicode(str(value), "a turn") if type(value) in (str, int, float) else ""


def _field(fields: object, *names: str) -> str:
    """The text of the first of these fields that holds any."""
    values = map(fields.get, names) if isinstance(fields, dict) else ()
    return next(filter(None, map(_text, values)), "")


def _from_model_chat(message: Fields) -> _Message:
    if _field(message, "role").lower() in _UNSPOKEN_ROLES:
        return _Message("")
    return _Message(_content(message), _field(message, "name", "role"))


def _content(part: object) -> str:
    """The words of a message, which may lie in a list of parts, or one object further in."""
    if isinstance(part, list):
        return "\n\n".join(filter(None, map(_content, part)))
    if not isinstance(part, dict):
        return _text(part)
    if _UNSPOKEN_TYPE.search(_field(part, "type")):
        return ""
    fields = ("content", "text", "parts", "value", "refusal", "transcript")
    return next(filter(None, (_content(part.get(field)) for field in fields)), "")


def _from_telegram(message: Fields) -> _Message:
    if message.get("type") == "service":
        return _Message("")
    text = message.get("text")
    pieces = text if isinstance(text, list) else [text]
    # The words of a forwarded message are its first author's. A closed account has no name.
    sender = _field(message, "from", "from_id")
    return _Message("".join(map(_telegram_piece, pieces)), message.get("forwarded_from", sender))


def _telegram_piece(piece: object) -> str:
    if not isinstance(piece, dict):
        return _text(piece)
    return "" if piece.get("type") == "strikethrough" else _field(piece, "text")


def _from_slack(message: Fields) -> _Message:
    if message.get("subtype") not in _SLACK_SPEECH:
        return _Message("")
    text = _SLACK_LINK.sub(_slack_link, _field(message, "text"))
    real_name = _field(message.get("user_profile"), "real_name")
    speaker = real_name or _field(message, "username", "user", "bot_id")
    return _Message(html.unescape(text), speaker, _field(message, "ts"))


def _slack_link(link: re.Match[str]) -> str:
    """Slack writes a mention, a channel or a link as <target|what is shown>."""
    target, shown = link.groups()
    mark = {"@": "@", "!": "@", "#": "#"}.get(target[0], "")
    return mark + (shown or target).lstrip("@!#")


def _from_discord(message: Fields) -> _Message:
    if message.get("type") not in _DISCORD_SPEECH:
        return _Message("")
    speaker = _field(message.get("author"), "nickname", "global_name", "name", "username")
    return _Message(_field(message, "content"), speaker, _field(message, "timestamp"))


def _is_telegram(item: Fields) -> bool:
    has_sender = not item.keys().isdisjoint(("from", "from_id", "actor"))
    is_typed = item.get("type") in ("message", "service")
    return has_sender and "text" in item and (is_typed or isinstance(item["text"], list))


def _is_slack(item: Fields) -> bool:
    return item.get("type") == "message" and item.keys() >= {"ts", "text"}


def _is_discord(item: Fields) -> bool:
    return item.keys() >= {"author", "content", "timestamp", "type", "attachments"}


_PROGRAMS = [(_from_telegram, _is_telegram), (_from_slack, _is_slack), (_from_discord, _is_discord)]
