"""What negation, wishes and conditions do to a Japanese opinion word."""

import re
from typing import TYPE_CHECKING

from compend.text.languages.rules import word_set
from compend.text.opinions.parses import before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NEGATORS = word_set("ない 無い ず 無し なし 難い 兼ねる")
# Words that carry a predicate on: 広いとは言えない, 困ることはない, 満足できない.
_CARRIERS = word_set(
    "為る 出来る 有る 居る 成る 言う 思う 思える 感じる 感ずる 感じ こと 事 訳 程 過ぎる さ 御座る "
    "欲しい 頂く 貰う 呉れる 下さる そう よう 過ごす 全く 特に 余り 全然 殆ど 然程"
)
# 安く困らない is two statements, but 美味しく食べられない is one.
_DOING = _CARRIERS | word_set("食べる 眠る 寝る 使う 見える 聞こえる 入る 動く")
_AFTER_TE = word_set("居る 有る 無い ない 欲しい 頂く 貰う 呉れる 下さる")
# Negative in form only: だけでなく, ではないでしょうか, に違いない, かもしれない.
_NOT_NEGATION = re.compile(
    "だけ[でじ]|[のん](?:では|じゃ)ない|ないでしょうか|ないかと|しかな|なければなら"
)
# 言うことなし is praise, and denies nothing. After と, the same words can: 狭いということはない.
_NOTHING_TO_SAY = re.compile("(?<!と)[言い]う(?:こと|事)|[言い]う(?:こと|事)(?!で?は|も)")
_CONDITION = re.compile("(?:れば|たら|なら|ならば)$")
_REQUEST = re.compile(
    "て(?:ほし|欲し|(?:いただ|頂)きた|もらいた|もらえ(?:ると|たら|れば)|(?:いただ|頂)け(?:ると|たら|れば)|ください|下さい)"
)
# Said of what is missing: あれば良かった, だと嬉しい.
_HOPES = word_set("良い 嬉しい 助かる 有り難い 最高 便利 完璧 快適")
_MORE = re.compile("(?:もう少し|もうちょっと|もっと|もう一つ|せめて)$")
# Too much of these is still praise: 美味しすぎる.
_FINE_IN_EXCESS = word_set(
    "美味しい 良い 最高 素敵 快適 可愛い 奇麗 十分 楽しい 素晴らしい 豪華 贅沢 便利 安い"
)


def in_context(expression: "Span", polarity: int) -> int | None:
    """The polarity as the sentence means it, or None if the sentence does not assert it."""
    word = expression[0]
    tail = _tail(expression, polarity)
    ending = "".join(token.text for token in tail)
    is_asked_for = polarity > 0 and (_MORE.search(before(word, 3).text) or _REQUEST.search(ending))
    if is_asked_for or (word.norm_ in _HOPES and _follows_condition(word)):
        return -1
    if _CONDITION.search(expression.text + ending):
        return None
    if tail and tail[0].norm_ == "過ぎる" and word.norm_ not in _FINE_IN_EXCESS:
        polarity = -1
    denials = sum(token.norm_ in _NEGATORS for token in tail) - bool(_NOT_NEGATION.search(ending))
    is_prefixed = before(word).text in ("不", "非", "無")
    return -polarity if (max(0, denials) + is_prefixed) % 2 else polarity


def _tail(expression: "Span", polarity: int) -> list["Token"]:
    """The words after an expression that belong to its predicate."""
    tail: list[Token] = []
    last, text = expression[-1], expression.doc.text
    for token in expression.doc[expression.end :]:
        if _NOTHING_TO_SAY.match(text, token.idx):
            break
        # 綺麗に掃除されていない: to deny the verb is to deny its manner.
        is_manner = last.text == "に" or last.text.endswith("く") or last.tag_ == "副詞"
        is_verb = token.tag_.startswith("動詞") or token.tag_.endswith("サ変可能")
        if polarity > 0 and len(tail) < 2 and is_manner and is_verb and token.pos_ == "VERB":
            if last.text.endswith("く") and token.norm_ not in _DOING:
                break
            tail.append(last := token)
            continue
        is_te = last.tag_ == "助詞-接続助詞"
        if is_te and not (last.text in ("て", "で") and token.norm_ in _AFTER_TE):
            break
        # 静かで何もない: the copula's で ends a clause, unless it is that of ではない.
        is_copula = last.text == "で" and last.tag_ == "助動詞"
        if is_copula and token.norm_ not in ("は", "も", "有る", "無い"):
            break
        is_function = token.tag_.startswith(("助詞", "助動詞"))
        if not (is_function or token.norm_ in _CARRIERS or token.norm_ in _NEGATORS):
            break
        tail.append(last := token)
    return tail


def _follows_condition(word: "Token") -> bool:
    for token in reversed(word.doc[1 : word.i]):
        if token.text == "と":
            return token.nbor(-1).tag_.startswith(("動詞", "助動詞", "形容詞"))
        if token.tag_ != "副詞" and token.text not in ("、", "なお", "尚"):
            return token.text in ("ば", "たら")
    return False
