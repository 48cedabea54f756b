"""What a Japanese opinion word describes.

Particles mark an aspect more surely than the parser's labels do, so the tree only chooses among
the phrases that particles mark.
"""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import TYPE_CHECKING

from compend.text.languages.rules import word_set
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.parses import after, before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECT_MARKS = word_set("が は も とも 共")
_LISTING = word_set("や と も ・ 、 及び")
_CONTRASTS = word_set("が けれど けど ものの ながら")
# Words whose cause is marked by に or を: 料理に満足, 温泉を堪能.
_FEELINGS = word_set(
    "満足 大満足 感動 感激 感心 感謝 堪能 満喫 楽しむ 楽しめる 癒す 癒やす 困る がっかり 失望 閉口 "
    "不満 喜ぶ 大喜び 好感 苦労 納得"
)
# Verdicts on a whole stay or purchase, which do not reach back for an earlier clause's subject.
_VERDICTS = _FEELINGS | word_set(
    "残念 助かる 有り難い 有り難う 嬉しい 楽しい 幸せ ゆっくり のんびり ゆったり リラックス "
    "又 是非 利用 泊まる 次回 リピート 御勧め 我慢 リフレッシュ"
)
# Sides of a thing, which take their topic from it: 朝食の量, バッテリーの持ち.
_ATTRIBUTES = word_set(
    "量 味 味付け 種類 品数 質 数 持ち 減り 広さ 大きさ 温度 対応 態度 ボリューム メニュー サイズ "
    "使い勝手 居心地 寝心地 効き 出 バリエーション"
)
_DEGREES = word_set("大変 凄い 非常 本当 全体的 少々 若干 多少 特に 一番")
_PLACE_MARKS = word_set("に から まで")
# These follow a noun and add nothing to it: スタッフさん, 部屋自体.
_SUFFIXES = word_set("さん 様 達 等 方 自体 的 共 とも")
_NOT_ASPECT_TAGS = ("数詞", "副詞可能", "助数詞")


def is_noun(token: "Token") -> bool:
    return token.tag_.startswith(("名詞", "接尾辞-名詞的"))


def names_of(aspect: "Span", lexicon: Lexicon) -> list[str]:
    """The aspect's topic, and then the other names that a lexicon may know it by."""
    parts = "".join("|" if each.text == "の" else each.norm_.lower() for each in aspect).split("|")
    names = [part.removeprefix("御") or part for part in parts]
    words = [token.norm_.lower() for token in aspect]
    known = [names[0], *(reversed(words) if len(names) == 1 else ())]
    topic = next((lexicon.topics[name] for name in known if name in lexicon.topics), names[0])
    return [topic, lexicon.topic_of(words[-1]), words[-1], names[-1]]


class Aspects:
    """The aspects of one sentence's expressions."""

    def __init__(self, lexicon: Lexicon, opinion_words: set[int]) -> None:
        """`opinion_words` are the indices of the tokens that give opinions."""
        self._lexicon, self._opinion_words = lexicon, opinion_words

    def of(self, expression: "Span") -> list["Span"]:
        for find in (_adjacent, self._modified, self._dependent, self._earlier):
            if phrase := self._phrase(find(expression)):
                return self._with_listed(phrase)
        # カビ in カビがありました is both the fault and the thing at fault.
        last = expression[-1]
        is_thing = _is_common_noun(last) and last.norm_ not in self._lexicon.not_aspects
        return [expression] if is_thing and after(last).text in ("が", "も") else []

    def _modified(self, expression: "Span") -> "Token | None":
        """The noun just after: 広い部屋, 親切なスタッフ, 広くて綺麗な部屋."""
        for token in expression.doc[expression.end :]:
            is_ending = token.tag_.startswith("助動詞") or token.text in ("の", "て")
            if token.i in self._opinion_words or is_ending:
                if token.norm_ in ("です", "ます"):  # the clause ends
                    break
            elif token.norm_ not in ("為る", "居る", "有る", "出来る") and token.tag_ != "接頭辞":
                last = token.nbor(-2 if token.nbor(-1).tag_ == "接頭辞" else -1)
                if last.text in ("て", "で", "に", "し") or last.text.endswith("く"):
                    break
                compound = list(takewhile(is_noun, token.doc[token.i :]))
                return compound[-1] if compound else None
        return None

    def _dependent(self, expression: "Span") -> "Token | None":
        word, marks = expression.root, _SUBJECT_MARKS
        if word.norm_ in _FEELINGS:
            marks |= {"に", "を"}
        if word.norm_ in ("近い", "程近い", "遠い", "便利"):
            marks |= {"から", "まで"}
        children = list(word.lefts)
        if word.dep_ in ("advcl", "advmod", "aux", "compound") and abs(word.head.i - word.i) < 4:
            children += word.head.lefts
        for child in reversed(children):
            if child.i < expression.start and _mark(child) in marks and self._phrase(child):
                return child
        return None

    def _earlier(self, expression: "Span") -> "Token | None":
        """The subject of an earlier clause: 部屋は古いですが、清潔でした."""
        marks = _SUBJECT_MARKS | {"な"}  # 和室なので安心
        if _is_common_noun(expression.root):
            marks |= {"に", "の"}  # 浴室にカビ
        for token in reversed(expression.doc[: expression.start]):
            if token.norm_ in _CONTRASTS and token.tag_ == "助詞-接続助詞":
                if expression[0].norm_ in _VERDICTS:
                    break
                marks = word_set("は")
            elif _mark(token) in marks and self._phrase(token):
                return token
        return None

    def _phrase(self, head: "Token | None") -> "Span | None":
        """The compound that ends in a noun, if it can be an aspect. スタッフの方 is スタッフ."""
        while head and head.norm_ in _SUFFIXES and any(map(is_noun, before(head))):
            head = head.nbor(-1)
        if not head or not is_noun(head) or head.i in self._opinion_words:
            return None
        first = head
        while first.i and self._joins_next(first.nbor(-1)):
            first = first.nbor(-1)
        phrase = head.doc[first.i : head.i + 1]
        owner = _joined_to(first, ("の",))
        key = "".join(token.norm_ for token in phrase).removeprefix("御")
        is_time_or_count = first == head and any(tag in head.tag_ for tag in _NOT_ASPECT_TAGS)
        if (
            key in self._lexicon.not_aspects
            or head.text == "さ"
            or (is_time_or_count and key not in self._lexicon.topics)
            or first.tag_.endswith("数詞")
        ):
            return self._phrase(owner)
        if key in _ATTRIBUTES and (owning := self._phrase(owner)):
            return head.doc[owning.start : phrase.end]
        return phrase

    def _joins_next(self, token: "Token") -> bool:
        is_free_noun = is_noun(token) and token.i not in self._opinion_words
        return token.tag_ == "接頭辞" or (is_free_noun and "副詞可能" not in token.tag_)

    def _with_listed(self, phrase: "Span") -> list["Span"]:
        """夕食も朝食も, 部屋や風呂."""
        other = self._phrase(_joined_to(phrase[0], _LISTING))
        if other and other.end >= phrase.start - 2:
            return [phrase, *self._with_listed(other)]
        return [phrase]


def _adjacent(expression: "Span") -> "Token | None":
    """The subject just before: 部屋がとても広い, 眺めの良い部屋, コスパ最高."""
    word = expression[0]
    earlier = expression.doc[: word.i]
    while len(earlier) > 1 and _is_adverb(earlier[-1]):
        earlier = earlier[:-1]
    if earlier[-2:].text in ("共に", "ともに"):
        earlier = earlier[:-2]
    if earlier[-2:].text in ("は、", "も、", "とも、", "共、"):
        earlier = earlier[:-1]
    if not earlier:
        return None
    token = earlier[-1]
    if is_noun(token):
        return token
    if token.text in ("も", "は") and before(token).text in _PLACE_MARKS:
        token = token.nbor(-1)  # 駅にも近い
    is_mark = (
        token.text in _SUBJECT_MARKS
        or (token.text in _PLACE_MARKS and word.norm_ in ("近い", "遠い"))
        # 部屋を広くして
        or (token.text == "を" and after(expression[-1], 2).text.startswith(("し", "にし")))
        or (token.text == "の" and word.tag_.startswith("形容詞"))
    )
    return token.nbor(-1) if is_mark and token.i else None


def _joined_to(token: "Token", particles: Collection[str]) -> "Token | None":
    """The word before a token, if one of some particles stands between them."""
    return token.nbor(-2) if token.i > 1 and token.nbor(-1).text in particles else None


def _mark(noun: "Token") -> str:
    """The particle after a noun. In 朝食などは and 朝食については that is は."""
    if not is_noun(noun):
        return ""
    if about := re.match("について[はも]|に関しては", after(noun, 5).text):
        return about[0][-1]
    return after(noun, 2)[-1].text if after(noun).text in ("など", "等") else after(noun).text


def _is_common_noun(token: "Token") -> bool:
    return is_noun(token) and token.tag_.endswith("一般")


def _is_adverb(token: "Token") -> bool:
    follows_degree = token.text == "に" and any(map(_is_adverb, before(token)))
    return token.tag_ in ("副詞", "接頭辞") or token.norm_ in _DEGREES or follows_degree
