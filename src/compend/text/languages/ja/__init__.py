"""Japanese. Its rules are also tried on any other text that holds kana or kanji."""

from compend._native import WordLists
from compend.attributes import cached_property
from compend.text.languages import Language, language
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.languages.ja import denials, furniture, leaning, stops, talk, words
from compend.text.languages.ja.asking import ASKING
from compend.text.languages.ja.clauses import CLAUSES
from compend.text.languages.ja.divisions import DIVISIONS, WITHDRAWAL


class Japanese(Language):
    is_unspaced = True
    run_on = stops.RUN_ON
    stops = staticmethod(stops.stops)

    has_tagger = True
    stop_words = words.STOP_WORDS | ENGLISH
    signal_words = words.SIGNAL_WORDS
    tagged = staticmethod(words.tagged)
    describe = staticmethod(words.describe)
    count_words = staticmethod(words.count_words)
    word_ends = staticmethod(words.word_ends)
    clauses = CLAUSES

    yes_or_no = r"(?:はい|ええ|うん|いい?え)\b"
    demonstratives = ("この",)
    subject_marks = ("は", "が", "も")
    mere_link = leaning.MERE_LINK
    leans_back = leaning.leans_back
    leads_in = leaning.leads_in

    plug = furniture.PLUG
    is_notice = furniture.is_notice
    dateline = staticmethod(furniture.dateline)

    divisions = DIVISIONS
    withdrawal = WITHDRAWAL
    merit_weights = "merit-ja"

    asking = ASKING

    scoping = denials.SCOPING
    denials = denials.DENIALS
    negation_follows = True

    talk = talk.TALK
    reviews = "compend.text.languages.ja.opinions:REVIEWS"

    @cached_property
    def word_lists(self) -> WordLists:
        return language("en").word_lists  # for the sentences that `tagged` leaves as they are

    def signals_of(self, word: str) -> int:
        return self._signals.get(word, 0)  # its own, which `word_lists` are not
