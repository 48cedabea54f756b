"""Chinese, whose terms are its characters. The lists are model-written."""

from compend.text.forms import FIGURE, NEGATION
from compend.text.languages import Language

_SIGNAL_WORDS = {
    NEGATION: "不 没 沒 未 无 無 非 别",
    FIGURE: "一 二 三 四 五 六 七 八 九 十 百 千 万",
}
_LEANING = tuple("但是 然而 不过 因此 所以 此外 另外 而且 同时 她 它 这 那".split())


class Chinese(Language):
    """The rules for Japanese split its sentences, and find those that lean through 他."""

    is_unspaced = True
    signal_words = _SIGNAL_WORDS

    @staticmethod
    def count_words(text: str) -> int:
        return sum(map(len, text.split()))

    def leans_back(self, sentence: str) -> bool:
        return sentence.startswith(_LEANING)
