"""Where Japanese and Chinese sentences may end."""

import re

from compend.text.characters import HAN, KANA, PICTURES, RAISED_DIGITS

_STOP = re.compile(
    r"(?=[。｡！？．!?.♪☆★])"
    r"(?:[。｡]|[！？]++(?![とっ]|など|の[^ちど])|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])(?<![0-9０-９Ａ-Ｚ]．)"
    rf"|(?<=[{KANA}{HAN}）」])(?:[!?]++(?![とっ])|\.(?![0-9A-Za-z.]))|(?<=[ぁ-ゖ])[♪☆★](?![0-9０-９])"
    rf"|(?<=[a-z]{{4}})\.(?=[ァ-ヺ{HAN}]))"
    rf"[。！？!?♪☆★]*(?P<closers>[」』）)”]*)(?:{PICTURES}|[{RAISED_DIGITS}]+|(?:\[\d{{1,3}}\])+)?"
)
# After a closing mark, a particle or a comma carries the sentence on: 「…。」と話した。
_CARRIES_ON = re.compile(r"\s*(?:[、，,。．（(―─…]|[とがをはもにでのやっ]|など|等)")
# With none, only what cannot open a word does: まんじゅう？を, but not 。にぎやか or 。が、
_PARTICLE = re.compile(
    rf"を|[にがはのへ](?=[ァ-ヺ{HAN}「0-9A-Za-z])|[には]、|です|でした|だった|という(?![のこわ])"
    r"|に(?:は|つい|つき|し[たて]|な[っりる]|よ[っりる]|も(?!かかわ|関わ|拘))"
)

_PICTURE_HINT = re.compile("[☀-➿⭐‼⁉\U0001f300-\U0001faff^＾´∀ω▽≧_＿;；笑泣汗涙怒爆]")
# After a particle or a noun, a picture is a word or an ornament: 大きな🐟を釣った
_PICTURE_STOP = re.compile(
    r"(?:(?P<polite>です|ます|ました|でした|ません|ください|ましょう)[よねか]*|[ただいるうねよ]|かな)[ー〜]*"
    rf"{PICTURES}(?![0-9０-９、，,。．！？!?」』）)]|[がをっ]|と[言思い]|けど|ので|から、)"
    r"(?(polite)|(?![はにのともでへや]))"
)


def stops(text: str) -> list[int]:
    """The offsets just past each stop, and its closing marks, that ends a sentence."""
    found = [
        stop.end()
        for stop in _STOP.finditer(text)
        if not (_CARRIES_ON if stop["closers"] else _PARTICLE).match(text, stop.end())
    ]
    if not _PICTURE_HINT.search(text):
        return found
    return sorted({*found, *(stop.end() for stop in _PICTURE_STOP.finditer(text))})
