"""Telling a speaker's name from other words before a colon. The word lists are model-written."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from compend.text.characters import BIDI_CONTROLS, MASK, has_cjk
from compend.text.languages.en.stopwords import ENGLISH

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
    reminder remember fyi btw deadline cost total budget plan reason correction also plus
    however first second third next finally again otherwise alternatively password code ref
    break lunch coffee talk panel keynote workshop session
    nota notas aviso ojo obs remarque attention hinweis achtung wichtig importante примечание
    件名 宛先 差出人 送信者 日時 日付 時間 場所 会場 出席者 参加者 議題 注 注意 注記 備考 補足
    例 参考 住所 電話 名前 氏名 概要 目的 内容 結果 結論 原因 対策 手順 課題 理由 長所 短所 図 表
"""
# Labels that say whether or when a statement holds. Quoted without one, it would mislead.
_QUALIFIERS = """
    myth misconception rumour rumor claim fiction fact truth reality verdict true false wrong right
    incorrect correct mistake good bad do don't don’t avoid never always before after old new
    expected actual added changed deprecated fixed removed
    monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday
    mito realidad realidade realtà verdad verdade hecho fato falso mythe réalité vrai faux feit
    mythos irrtum fakt wahrheit falsch richtig миф факт правда
    誤解 迷信 噂 デマ 事実 真実 誤 正 誤り 正解 谣言 真相
"""
_NOT_SPEAKERS = frozenset(_FIELDS.split() + _QUALIFIERS.split())
_ROLE = re.compile(
    r"\b(agent|customer|caller|client|operator|visitor|user|assistant|support|doctor|patient|host"
    r"|guest|interviewer|moderator|speaker|spk|human|gpt|bot)(?![a-z])"
    r"|オペレータ|お客|顧客|担当|店員|司会|話者|ユーザ",
    re.IGNORECASE,
)
# What people add to their names: "(she/her)", "[Sales]", "| Acme".
_ASIDE = re.compile(r" ?[(（\[].*[)）\]]| [|/–-] .*")
_PARTICLES = frozenset("de del van von der den da dos di du la le al el bin ibn".split())
_PHONE = re.compile(r"\+?[\d(][\d ().\xa0‑-]{6,}")
_LONGEST_NAME = 5  # words

EMOJI = "\u2600-\u27bf\u2b50\ufe0f\u200d\U0001f000-\U0001faff"
LABEL = (
    rf"(?P<speaker>[@+~(_{EMOJI}]{{0,8}}+(?:(?<=[~{EMOJI}])\s)?(?:[^\W_]|{MASK}(?={MASK}))"
    r"(?:[^:：\t!?;\"“”<>\[\]{}=。、「」【】]|(?<= )\[\w[\w ]{0,20}\]| \"\w+\"){0,79}?)"
)
DIRECTION_MARKS = re.compile(f"[\u061c\u200e\u200f{BIDI_CONTROLS}]")


@lru_cache
def speaker_name(label: str) -> str:
    """Without the marks that programs put before a name, such as WhatsApp's for a stranger."""
    name = " ".join(DIRECTION_MARKS.sub("", label).split())
    return name.lstrip("~@* ").rstrip("* ") or name


def speakers_among(labels: Iterable[str]) -> set[str]:
    """The labels that look like a name or a role, or are short and come up again."""
    counts = Counter(label for label in labels if not is_field(label))
    regulars = [label for label, count in counts.items() if count > 1]
    are_numbered = any(map(str.isdigit, regulars))
    are_lower_case = any(map(str.islower, regulars))
    speakers = set()
    for label, count in counts.items():
        words = _words(label)
        is_likely = (
            count > 1
            or is_role(label)
            or (are_numbered and label.isdigit())
            or (are_lower_case and label.islower() and ENGLISH.isdisjoint(words))
        )
        if is_name(label) or (len(words) <= 3 and is_likely):
            speakers.add(label)
    return speakers


@lru_cache
def is_field(label: str) -> bool:
    return label.lower().rstrip("0123456789０１２３４５６７８９.# ") in _NOT_SPEAKERS


def is_role(label: str) -> bool:
    return _ROLE.search(label) is not None


@lru_cache
def is_name(label: str) -> bool:
    if _PHONE.fullmatch(label):
        return label[0] in "+(" or sum(map(str.isdigit, label)) > 8  # more digits than a date
    words = _words(label)
    if not words or len(words) > _LONGEST_NAME or words[0][0].isdigit():
        return False
    if len(words) == 1 and has_cjk(words[0]):
        # A Japanese clause has no spaces either, but it is longer, or ends in a particle.
        return len(words[0]) <= 12 and words[0][-1] not in "はをがでにすり"
    return len(words) == 1 or all(not word.islower() or word in _PARTICLES for word in words)


def _words(label: str) -> list[str]:
    return re.sub(r"(?<=\d) +(?=\d)", "", _ASIDE.sub("", label)).split()
