"""Where Japanese and Chinese sentences may end."""

import re

from compend.text.characters import HAN, KANA, PICTURES
from compend.text.languages.en import stops as english
from compend.text.languages.rules import RunOn

_STOP = re.compile(
    r"(?=[。｡！？．!?.♪☆★])"
    r"(?:[。｡]|[！？]++(?![とっ]|など|の[^ちど])"
    r"|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])(?<![0-9０-９Ａ-Ｚ]．)"
    rf"|(?<=[{KANA}{HAN}）」])(?:[!?]++(?![とっ])|\.(?![0-9A-Za-z.]))"
    r"|(?<=[ぁ-ゖ])[♪☆★](?![0-9０-９])"
    rf"|(?<=[a-z]{{4}})\.(?=[ァ-ヺ{HAN}]))"
    rf"[。！？!?♪☆★]*(?P<closers>[」』）)”]*)(?:{PICTURES}|(?:\[\d{{1,3}}\])+)?"
)
# After a closing mark, a particle or a comma carries the sentence on: 「…。」と話した。
_CARRIES_ON = re.compile(r"\s*(?:[、，,。．（(―─…]|[とがをはもにでのやっ]|など|等)")
# With no closing mark, a sentence carries on only into what could not open another:
# 娘。を, but not 。にぎやか or 。ですが
_OBJECT = (
    rf"を|に(?:[ァ-ヺ{HAN}「0-9A-Za-z、]|は|つい|つき|あ[るりっ]|い[るろた]|な[っりる]|よ[っりる])"
)
_AFTER_FULL_STOP = re.compile(_OBJECT)
_AFTER_OTHER_MARK = re.compile(
    rf"{_OBJECT}|にし[たま]|[がはのへ][ァ-ヺ{HAN}「0-9A-Za-z]|は、|でした|です(?![がかけの])"
    r"|だった(?!ら)"
)

# A bracket on a noun is in mid-sentence: 複製（録音を含む。）する
_GLOSS = re.compile(rf"[ァ-ヺー{HAN}A-Za-z0-9０-９][（(](?:[^（）()]|[（(][^（）()]*+[）)])*+$")
_LONGEST_GLOSS = 200

_PICTURE_HINT = re.compile("[☀-➿⭐‼⁉\U0001f300-\U0001faff^＾´∀ω▽≧_＿;；笑泣汗涙怒爆]")
# Faces, hearts and the like, as against pictures of things.
_FEELING = "[(（＼\\\\ヽm^＾☺♡♥❤❗❣✨‼⁉👍👎👏💓-💦🎉🎵🎶\U0001f600-\U0001f64f🤐-🤯🥰-🥺]"
# Except after a polite ending, a thing's picture may only adorn its noun: 買った🍓大福
_PICTURE_STOP = re.compile(
    r"(?:(?P<polite>です|ます|ました|でした|ません|ください|ましょう)[よねか]*[ー〜]*"
    rf"|(?:[ただいるうねよ{HAN}]|かな)(?<!また|ただ|まだ|もう)[ー〜]*(?={_FEELING}))"
    rf"{PICTURES}(?![0-9０-９、，,。．！？!?」』）)]|[がをっ]|と[言思い]|けど|ので|から、)"
    r"(?(polite)|(?![はにのなしへや]|と(?!ても)|も(?!う)|で(?!も)))"
)
_LATIN_STOP = re.compile(r"[.!?](?<=[A-Za-z0-9)\"”].)[\"”)]? ")

RUN_ON = RunOn(
    cues=r"(?P<strong>(?:です|ます|ました|でした|ません(?:でした)?|ましょう|ください|でしょう)(?:よね|かね|[ねよか])?+"
    r"(?![がしとっかけのらんよね、]))|(?P<fair>\s+)|(?P<pause>[、，]|けど|ので)",
    unfinished=english.RUN_ON.unfinished,
    shortest=8,
    longest=70,
)


def stops(text: str) -> list[int]:
    found = {stop.end() for stop in _STOP.finditer(text) if not _carries_on(stop)}
    if _PICTURE_HINT.search(text):
        found.update(stop.end() for stop in _PICTURE_STOP.finditer(text))
    if _LATIN_STOP.search(text):
        found.update(english.stops(text))
    return sorted(found)


def _carries_on(stop: re.Match[str]) -> bool:
    text, at, closers = stop.string, stop.start(), stop["closers"]
    if closers.endswith(("）", ")")) and _GLOSS.search(text, max(0, at - _LONGEST_GLOSS), at):
        return True
    unclosed = _AFTER_FULL_STOP if stop[0][0] in "。｡．." else _AFTER_OTHER_MARK
    return (_CARRIES_ON if closers else unclosed).match(text, stop.end()) is not None
