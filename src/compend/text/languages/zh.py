"""Chinese, whose terms are its characters. The lists are model-written."""

from compend.text.forms import FIGURE, NEGATION
from compend.text.languages import Language
from compend.text.languages.rules import Asking, Wanted
from compend.text.patterns import Pattern, only

_SIGNAL_WORDS = {
    NEGATION: "不 没 沒 未 无 無 非 别",
    FIGURE: "一 二 三 四 五 六 七 八 九 十 百 千 万",
}
_LEANING = Pattern("^(?:但是|然而|不过|因此|所以|此外|另外|而且|同时|她|它|这|那)")
_NUMBER = r"[\d一二两兩三四五六七八九十百千万萬亿億]"
_ASKING = Asking(
    asks="[为為]?什[么麼]|[为為如]何|怎[么麼样樣]+|哪[里裡儿兒个個些]?|多[少久]|是否|[谁誰几幾吗嗎呢]",
    wants={
        Wanted.MONEY: "多少[钱錢]",
        Wanted.SPAN: "多久|多[长長][时時]",
        Wanted.TIME: "[么麼何][时時]|哪一?[年天]|[几幾][点點月]",
        Wanted.NUMBER: "多[少大高长長远遠]|[几幾]",
        Wanted.PERSON: "[谁誰]",
        Wanted.PLACE: "哪[里裡儿兒]",
        Wanted.REASON: "[为為][什何]|原因",
    },
    gives={
        Wanted.MONEY: f"{_NUMBER}[元块塊]",
        Wanted.SPAN: f"{_NUMBER}[个個]?(?:[年月天周週]|小[时時]|分[钟鐘])",
        Wanted.TIME: f"{_NUMBER}(?:[年月日点點]|世[纪紀])",
        Wanted.NUMBER: _NUMBER,
        Wanted.REASON: "因|由[于於]|[为為]了",
    },
    for_summary="[总總][结結]|概[括述]|摘要|要[点點]|主要[内內]容",
    idle="[请請][问問]?|[这這]篇|文章|本文",
)


class Chinese(Language):
    """The rules for Japanese split its sentences, and find those that lean through 他."""

    is_unspaced = True
    signal_words = _SIGNAL_WORDS
    leans_back = only(_LEANING)
    asking = _ASKING

    @staticmethod
    def count_words(text: str) -> int:
        return sum(map(len, text.split()))
