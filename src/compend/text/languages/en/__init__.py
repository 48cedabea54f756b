"""English. Its rules for leaning and furniture are also tried on texts in any other language."""

from compend.text.characters import has_cjk
from compend.text.forms import FIGURE, FIRST_DENIAL, NEGATION
from compend.text.languages import Language, language
from compend.text.languages.en import datelines, denials, furniture, leaning, stops, talk, words
from compend.text.languages.en.asking import ASKING
from compend.text.languages.en.clauses import CLAUSES
from compend.text.languages.en.divisions import DIVISIONS, WITHDRAWAL
from compend.text.languages.en.stopwords import ENGLISH


class English(Language):
    run_on = stops.RUN_ON
    stops = staticmethod(stops.stops)

    capitals_mark_names = True
    verb_endings = ("ed", "ing")
    negating_prefixes = ("un",)  # "unsafe" is a negation, and "union" is not
    negating_endings = ("n't",)
    clauses = CLAUSES
    hyphenated = words.HYPHENATED
    particles = ("up", "out", "off", "in", "on", "to", "of", "old")
    stop_words = ENGLISH
    signal_words = words.SIGNAL_WORDS

    yes_or_no = r"(?i)(?:yes|yeah|yep|yup|no|nope|sure)\b"
    demonstratives = ("This", "These")
    mere_link = leaning.MERE_LINK
    names_again = leaning.NAMES_AGAIN
    leans_back = leaning.leans_back
    leads_in = leaning.leads_in

    plug = furniture.PLUG
    is_notice = furniture.is_notice
    dateline = staticmethod(datelines.dateline)

    divisions = DIVISIONS
    withdrawal = WITHDRAWAL
    merit_weights = "merit-en"

    word_vectors = "vectors-en"
    asking = ASKING

    scoping = denials.SCOPING
    denials = denials.DENIALS
    first_denial_bit = FIRST_DENIAL

    talk = talk.TALK
    reviews = "compend.text.languages.en.opinions:REVIEWS"

    def signals_of(self, word: str) -> int:
        if has_cjk(word):  # a Japanese sentence may deny a claim in an English text
            return language("ja").signals_of(word) & ~(NEGATION | FIGURE)
        return super().signals_of(word)
