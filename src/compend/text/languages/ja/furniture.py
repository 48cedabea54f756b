"""Captions, notices, plugs and datelines in Japanese. The patterns are model-written."""

import re

from compend.text import forms
from compend.text.languages.rules import Dateline
from compend.text.patterns import Pattern, screened
from compend.text.terms import words_of

_NOTICE_OPENING = Pattern(
    r"^(?:[(\[（【]?(?:写真|画像|図|出典|関連記事|撮影|文|編集|提供)-?[0-9０-９]*[＝=：:・／】]"
    r"|（(?:共同|時事|ロイター|了)）$"
    r"|(?:詳しく|詳細|続き|お問い?合わせ|購読|登録)は(?:こちら|コチラ)|この記事を(?:シェア|印刷)"
    r"|広告$)"
)
_NOTICE_ENDING = Pattern(
    r"無断(?:転載|複製|複写).{0,16}$|[をも]参照(?:のこと)?。$"
    r"|[（＝][^（）]{0,24}(?:撮影|提供|資料写真)）?。?$",
    tail=70,
)

PLUG = (
    r"(?:本|当|この)(?:記事|ページ|サイト|ブログ).{0,20}"
    r"(?:アフィリエイト|プロモーション|広告).{0,12}(?:含まれ|含み|含んで|利用して[いお])"
    r"|この記事は有料|続きを読むには.{0,10}(?:登録|有料)"
    r"|(?:メルマガ|メールマガジン|ニュースレター)[にへの]?(?:無料|ご)?登録(?:はこちら|して)"
)

# 【青葉＝森田一】    【ロンドン共同】    （青葉 ３日 共同）
_DATELINE = re.compile(
    r"[【［（](?P<inside>[^】］）\n]{1,24})[】］）][\s\-－―：]*(?=[^\sぁ-ん、。]|[こそあ][のれ]"
    r"|[おご])"
)
_AGENCY = re.compile(
    r"(?:ロイター|ＣＮＮ|CNN|ＡＦＰ|AFP|ＡＰ|新華社|ブルームバーグ|聯合(?:ニュース)?|共同通信"
    r"|時事通信)\s*$"
)
# Each of these is also an everyday word. 発 is not among them: 【成田発】 may name a flight.
_AGENCY_AFTER_PLACE = re.compile(r"(?:共同|時事)\s*$")


@screened(_NOTICE_OPENING, _NOTICE_ENDING)
def is_notice(sentence: str) -> bool:
    is_opened = sentence[-1] > "\u3000" and _NOTICE_OPENING.is_in(sentence)
    return is_opened or _NOTICE_ENDING.is_in(sentence)


def dateline(opening: str) -> Dateline | None:
    if (shape := _DATELINE.match(opening)) and _is_credit(shape["inside"]):
        return Dateline(shape.end(), shape["inside"], is_credit=True)
    return None


def _is_credit(inside: str) -> bool:
    if _AGENCY.search(inside):
        return True
    place, _, reporter = inside.partition("＝")
    if agency := _AGENCY_AFTER_PLACE.search(inside):
        return _names_in(inside[: agency.start()]) > 0 or bool(re.search(r"\d日", inside))
    # One name alone may be anybody's: 【担当＝田中】
    names = _names_in(reporter)
    return names > 0 and names + _names_in(place) + reporter.endswith("記者") > 1


def _names_in(text: str) -> int:
    return sum(bool(word.kind & forms.NAME) for word in words_of(text, "ja"))
