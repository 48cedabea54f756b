"""Telling a speaker's label from other words before a colon."""

import re
from collections import Counter
from collections.abc import Iterable

# Words that head a field or an aside, and so are never who is speaking.
_FIELDS = """
    from to cc bcc subject date sent reply-to re fw fwd time title topic location venue attendees
    participants present absent agenda duration author by source status name address phone tel
    email e-mail url link http https note notes nb ps p.s warning warn caution important tip hint
    example examples error info debug trace notice fatal todo update edit summary abstract
    description background problem issue cause solution fix result results conclusion action
    decision step chapter section part figure fig table item day week option rule case task goal
    pros cons input output usage syntax parameters returns default type version files license
    copyright comment review rating price ingredients method definition
    件名 宛先 差出人 送信者 日時 日付 時間 場所 会場 出席者 参加者 議題 注 注意 注記 備考 補足
    例 参考 住所 電話 名前 氏名 概要 目的 内容 結果 結論 原因 対策 手順 課題 理由 長所 短所 図 表
"""
_NOT_SPEAKERS = frozenset(_FIELDS.split())
_ROLE = re.compile(
    r"\b(agent|customer|caller|client|operator|visitor|user|assistant|support|doctor|patient|host"
    r"|guest|interviewer|moderator|speaker|spk|human|gpt|bot)(?![a-z])"
    r"|オペレータ|お客|顧客|担当|店員|司会|話者|ユーザ",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" ?[(（].*[)）]")
_PARTICLES = ("de", "van", "von", "der", "da", "di", "la", "al", "bin")

LABEL = r"(?P<speaker>[@+]?[^\W_][^:：\t!?;\"“”<>\[\]{}=。、「」【】]{0,79}?)"


def speakers_among(labels: Iterable[str]) -> set[str]:
    """Those that look like a name or a role, or are short and come up again."""
    speakers = set()
    counts = Counter(labels)
    are_numbered = any(label.isdigit() and count > 1 for label, count in counts.items())
    for label, count in counts.items():
        words = re.sub(r"(?<=\d) +(?=\d)", "", _ASIDE.sub("", label)).split()
        if is_field(label) or len(words) > 5:
            continue
        is_likely = count > 1 or is_role(label) or (are_numbered and label.isdigit())
        if _is_name(words) or (len(words) <= 3 and is_likely):
            speakers.add(label)
    return speakers


def is_field(label: str) -> bool:
    return label.lower().rstrip("0123456789０１２３４５６７８９.# ") in _NOT_SPEAKERS


def is_role(label: str) -> bool:
    return _ROLE.search(label) is not None


def _is_name(words: list[str]) -> bool:
    if not words or words[0][0].isdigit():
        return False
    if len(words) == 1:
        # A Japanese clause has no spaces either, but it is longer, or ends in a particle.
        return words[0].isascii() or (len(words[0]) <= 12 and words[0][-1] not in "はをがでにすり")
    return all(not word.islower() or word in _PARTICLES for word in words)
