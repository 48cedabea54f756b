"""What a Japanese opinion word describes.

Particles mark an aspect more surely than the parser's labels do, so the tree only chooses among
the phrases that particles mark.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING

from compend.text.opinions.lexicon import Lexicon

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECT_MARKS = ("が", "は", "も", "とも", "共")
_LISTING = ("や", "と", "も", "・", "、", "及び")
_CONTRASTS = ("が", "けれど", "けど", "ものの", "ながら")
# Words whose cause is marked by に or を: 料理に満足, 温泉を堪能.
_FEELINGS = frozenset(
    "満足 大満足 感動 感激 感心 感謝 堪能 満喫 楽しむ 楽しめる 癒す 癒やす 困る がっかり 失望 閉口 "
    "不満 喜ぶ 大喜び 好感 苦労 納得".split()
)
# Verdicts on a whole stay or purchase, which do not reach back for an earlier clause's subject.
_VERDICTS = _FEELINGS | frozenset(
    "残念 助かる 有り難い 有り難う 嬉しい 楽しい 幸せ ゆっくり のんびり ゆったり リラックス "
    "又 是非 利用 泊まる 次回 リピート 御勧め 我慢 リフレッシュ".split()
)
# Sides of a thing, which take their topic from it: 朝食の量, バッテリーの持ち.
_ATTRIBUTES = frozenset(
    "量 味 味付け 種類 品数 質 数 持ち 減り 広さ 大きさ 温度 対応 態度 ボリューム メニュー サイズ "
    "使い勝手 居心地 寝心地 効き 出 バリエーション".split()
)
_DEGREES = frozenset("大変 凄い 非常 本当 全体的 少々 若干 多少 特に 一番".split())
_DISTANCES = ("近い", "遠い")
_PLACE_MARKS = ("に", "から", "まで")
# These follow a noun and add nothing to it: スタッフさん, 部屋自体.
_SUFFIXES = ("さん", "様", "達", "等", "方", "自体", "的", "共", "とも")
_NOT_ASPECT_TAGS = ("数詞", "副詞可能", "助数詞")


def is_noun(token: "Token") -> bool:
    return token.tag_.startswith(("名詞", "接尾辞-名詞的"))


def aspects_of(expression: "Span", lexicon: Lexicon, taken: Collection[int]) -> list["Span"]:
    """`taken` numbers the tokens that are opinion words."""
    return _Search(expression, lexicon, taken).aspects()


def names_of(aspect: "Span", lexicon: Lexicon) -> list[str]:
    """The aspect's topic, and then the other names that a lexicon may know it by."""
    parts = "".join("|" if each.text == "の" else each.norm_.lower() for each in aspect).split("|")
    names = [part.removeprefix("御") or part for part in parts]
    last = aspect[-1].norm_.lower()
    words = [token.norm_.lower() for token in aspect if token.text != "の"]
    known = [names[0], *(reversed(words) if len(names) == 1 else ())]
    topic = next((lexicon.topics[name] for name in known if name in lexicon.topics), names[0])
    return [topic, lexicon.topics.get(last, last), last, names[-1]]


class _Search:
    def __init__(self, expression: "Span", lexicon: Lexicon, taken: Collection[int]) -> None:
        self._expression, self._doc = expression, expression.doc
        self._lexicon, self._taken = lexicon, taken

    def aspects(self) -> list["Span"]:
        for find in (self._adjacent, self._modified, self._dependent, self._earlier):
            if (head := find()) and (phrase := self._phrase(head)):
                return self._with_listed(phrase)
        # カビ in カビがありました is both the fault and the thing at fault.
        following = self._doc[self._expression.end : self._expression.end + 1].text
        is_thing = self._expression[-1].tag_.endswith("一般") and is_noun(self._expression[-1])
        is_thing &= self._expression[-1].norm_ not in self._lexicon.not_aspects
        return [self._expression] if is_thing and following in ("が", "も") else []

    def _adjacent(self) -> "Token | None":
        """The subject just before: 部屋がとても広い, 眺めの良い部屋, コスパ最高."""
        index = self._expression.start - 1
        while index > 0 and self._is_adverb(self._doc[index]):
            index -= 1
        if index >= 1 and self._doc[index - 1 : index + 1].text in ("共に", "ともに"):
            index -= 2
        if index > 0 and self._doc[index].text == "、":
            index -= 1 if self._doc[index - 1].text in _SUBJECT_MARKS[1:] else 0
        if index < 0:
            return None
        token = self._doc[index]
        if is_noun(token):
            return token
        if token.text in ("も", "は") and index > 1 and token.nbor(-1).text in _PLACE_MARKS:
            token = token.nbor(-1)  # 駅にも近い
        word, after = self._expression[0], self._doc[self._expression.end :][:2].text
        is_mark = (
            token.text in _SUBJECT_MARKS
            or (token.text in _PLACE_MARKS and word.norm_ in _DISTANCES)
            or (token.text == "を" and after.lstrip("に").startswith("し"))  # 部屋を広くして
            or (token.text == "の" and word.tag_.startswith("形容詞"))
        )
        if is_mark and index and is_noun(token.nbor(-1)):
            return token.nbor(-1)
        return None

    def _modified(self) -> "Token | None":
        """The noun just after: 広い部屋, 親切なスタッフ, 広くて綺麗な部屋."""
        doc, index = self._doc, self._expression.end
        while index < len(doc):
            token = doc[index]
            is_ending = token.tag_.startswith("助動詞") or token.text in ("の", "て")
            if token.i in self._taken or is_ending:
                if token.norm_ in ("です", "ます"):  # the clause ends
                    return None
            elif token.norm_ not in ("為る", "居る", "有る", "出来る") and token.tag_ != "接頭辞":
                break
            index += 1
        if index == len(doc) or not is_noun(doc[index]):
            return None
        last = doc[index - 1 - (doc[index - 1].tag_ == "接頭辞")]
        if last.text in ("て", "で", "に", "し") or last.text.endswith("く"):
            return None
        while index + 1 < len(doc) and is_noun(doc[index + 1]):
            index += 1
        return doc[index]

    def _dependent(self) -> "Token | None":
        word = self._expression.root
        marks = (*_SUBJECT_MARKS, *(("に", "を") if word.norm_ in _FEELINGS else ()))
        if word.norm_ in ("近い", "程近い", "遠い", "便利"):
            marks = (*marks, "から", "まで")
        holders = [word]
        is_subordinate = word.dep_ in ("advcl", "advmod", "aux", "compound")
        if is_subordinate and 0 < abs(word.head.i - word.i) < 4:
            holders.append(word.head)
        nouns = [
            child
            for holder in holders
            for child in holder.lefts
            if child.i < self._expression.start and self._mark(child) in marks
        ]
        return next((noun for noun in reversed(nouns) if self._phrase(noun)), None)

    def _earlier(self) -> "Token | None":
        """The subject of an earlier clause: 部屋は古いですが、清潔でした."""
        is_verdict = self._expression[0].norm_ in _VERDICTS
        marks: tuple[str, ...] = (*_SUBJECT_MARKS, "な")  # 和室なので安心
        if self._expression.root.tag_.endswith("一般") and is_noun(self._expression.root):
            marks = (*marks, "に", "の")  # 浴室にカビ
        for token in reversed(self._doc[: self._expression.start]):
            if token.norm_ in _CONTRASTS and token.tag_ == "助詞-接続助詞":
                if is_verdict:
                    break
                marks = ("は",)
            elif self._mark(token) in marks and self._phrase(token):
                return token
        return None

    def _mark(self, token: "Token") -> str:
        """The particle after a noun. In 朝食には and 朝食については that is は."""
        if not is_noun(token):
            return ""
        after = self._doc[token.i + 1 : token.i + 6].text
        for mark in ("については", "に関しては", "についても"):
            if after.startswith(mark):
                return mark[-1]
        following = self._doc[token.i + 1 : token.i + 3]
        return following[-1].text if following[:1].text in ("など", "等") else following[:1].text

    def _phrase(self, head: "Token") -> "Span | None":
        """The compound that ends in a noun, if it can be an aspect. スタッフの方 is スタッフ."""
        doc = self._doc
        while head.i and head.norm_ in _SUFFIXES and is_noun(head.nbor(-1)):
            head = head.nbor(-1)
        if not is_noun(head) or head.i in self._taken:
            return None
        start = self._compound_start(head.i)
        has_owner = start > 1 and doc[start - 1].text == "の" and is_noun(doc[start - 2])
        key = "".join(token.norm_ for token in doc[start : head.i + 1]).removeprefix("御")
        is_listed = key in self._lexicon.topics or head.norm_ in self._lexicon.topics
        is_time_or_count = any(tag in head.tag_ for tag in _NOT_ASPECT_TAGS)
        if (
            key in self._lexicon.not_aspects
            or head.text == "さ"
            or (is_time_or_count and not is_listed and start == head.i)
            or doc[start].tag_.endswith("数詞")
        ):
            return self._phrase(doc[start - 2]) if has_owner else None
        if key in _ATTRIBUTES and has_owner and (owner := self._phrase(doc[start - 2])):
            start = owner.start
        return doc[start : head.i + 1]

    def _compound_start(self, index: int) -> int:
        while index:
            before = self._doc[index - 1]
            joins = is_noun(before) and "副詞可能" not in before.tag_
            if not (joins and before.i not in self._taken) and before.tag_ != "接頭辞":
                break
            index -= 1
        return index

    def _with_listed(self, phrase: "Span") -> list["Span"]:
        """夕食も朝食も, 部屋や風呂."""
        listed = [phrase]
        while (start := listed[-1].start) > 1 and self._doc[start - 1].text in _LISTING:
            other = self._phrase(self._doc[start - 2])
            if not other or other.end < start - 2:
                break
            listed.append(other)
        return listed

    def _is_adverb(self, token: "Token") -> bool:
        follows_degree = token.text == "に" and token.i > 0 and self._is_adverb(token.nbor(-1))
        return token.tag_ in ("副詞", "接頭辞") or token.norm_ in _DEGREES or follows_degree
