"""Which words of an English sentence are finite verbs, guessed without a parser.

The lists are model-written.
"""

import re
from collections.abc import Sequence

from compend.text.frequencies import zipf_table
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.languages.rules import word_set

AUXILIARIES = word_set(
    """am is are was were has have had do does did will would shall should can cannot could may
    might must"""
)
DETERMINERS = word_set("a an the his her its their our your my this these those some any no each")
PREPOSITIONS = word_set(
    """about across against along amid among around as at behind between by despite during for
    from in inside into like near of off on onto outside over per through throughout to toward
    towards under upon via with within without"""
)
# Verbs that take a clause, often with no "that".
REPORTS = (
    r"sa(?:ys?|id)|t(?:ells?|old)|f(?:inds?|ound)|th(?:inks?|ought)|kn(?:ows?|ew)|den(?:y|ies|ied)"
    r"|(?:announc|believ|declar|estimat|argu|rul|alleg|indicat|conclud|acknowledg|stat|hop|not"
    r"|decid|assum|imagin|prov)e[sd]?|(?:report|claim|warn|show|confirm|suggest|reveal|insist"
    r"|contend|fear|admitt?|assert|predict|suspect|doubt|pretend|dream|learn|wish)(?:s|ed)?"
)
INTRANSITIVE = word_set(
    """died crashed collided collapsed exploded sank erupted derailed capsized vanished disappeared
    drowned"""
)
_PARTICIPLES = word_set("born known shown seen given taken written driven drawn thrown done gone")
NUMBER = r"\d\S*|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|dozens|hundreds"
_IRREGULAR_PASTS = word_set(
    """ate beat became began bought broke brought built came caught chose drew drove fell felt fled
    flew fought found gave got grew held hit kept knew laid led left lost made meant met paid put
    quit ran rose said sank sat saw sent set shook shot shut slid sold sought spent spoke stole
    stood struck swept taught threw told took tore went withdrew woke won wore wrote cut"""
)
_NO_PASTS = word_set("bed red need seed feed speed breed indeed hundred sacred naked aged")
_PLURAL_SUBJECTS = word_set("i we you they")
_SINGULAR_SUBJECTS = word_set("it he she which who that")
_DEGREES = word_set("more most less least very")
_BEFORE_PARTICIPLE = word_set("be been being having")
_ADVERBS = word_set(
    "not never also now still already just since all both today yesterday once again later"
)
_USUAL_VERB = 3.0  # the Zipf frequency of its form in -ing or -ed
_MOSTLY_A_VERB = 0.35  # how far that may fall below the frequency of the word itself


def finite_verbs(words: Sequence[str]) -> list[bool]:
    """For each word or mark, whether it opens a verb group that has a tense."""
    found, in_group, before = [], False, ""
    for index, word in enumerate(words):
        after = words[index + 1] if index + 1 < len(words) else ""
        if word in _ADVERBS or (word.endswith("ly") and word.islower()):
            found.append(False)
            continue
        found.append(not in_group and _is_finite(before, word, after))
        # In "was on Monday rammed", the participle is still owed.
        is_dated = in_group and (word == "on" or word.endswith("day"))
        in_group = is_auxiliary(word) or word in _BEFORE_PARTICIPLE or is_dated
        before = "" if found[-1] and not in_group else word  # no verb follows a verb
    return found


def is_auxiliary(word: str) -> bool:
    return word in AUXILIARIES or word.endswith(("n't", "'ll", "'ve", "'re"))


def is_past(word: str) -> bool:
    """Whether it has the form of a past tense, which most participles share."""
    is_regular = word.endswith("ed") and word.isalpha() and word.islower()
    return word in _IRREGULAR_PASTS or (is_regular and word not in _NO_PASTS)


def is_verb_form(word: str) -> bool:
    return is_past(word) or is_gerund(word) or word in _PARTICIPLES


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and word.islower() and len(word) > 4 and "thing" not in word


def is_number(word: str) -> bool:
    return re.fullmatch(NUMBER, word) is not None


def is_adjective(word: str) -> bool:
    """Whether it makes an adverb more often than a plural."""
    adverbs = (word + "ly", word[:-1] + "ily", word.removesuffix("le") + "ly", word + "ally")
    is_plural = word.endswith("s") and not word.endswith(("ss", "ous"))
    as_noun = max(_frequency(word + "s", word + "es", word[:-1] + "ies"), 1.0)
    return word in ("due", "prior", "guilty") or (not is_plural and _frequency(*adverbs) > as_noun)


def may_be_present(word: str) -> bool:
    return word.islower() and _frequency_as_verb(word) >= _USUAL_VERB


def _is_finite(before: str, word: str, after: str) -> bool:
    small = before.lower()
    if not before or small in PREPOSITIONS or before.endswith("'s"):
        return False
    if is_auxiliary(word):
        return small not in ("a", "the")
    if small in DETERMINERS | _DEGREES or not (word.isalpha() and word.islower()):
        return False
    if is_past(word):
        return after != "by"
    if word in ENGLISH:
        return word in ("say", "says")
    if small in _PLURAL_SUBJECTS:
        return True
    # A present tense looks like a noun, so it needs an object after it, or to be seldom a noun.
    is_singular = word.endswith("s") and not word.endswith("ss")
    is_name = small.endswith("s") and not before.islower()  # which may be of either number
    if (is_singular == small.endswith("s") and not is_name) or after == "of":
        return False
    as_verb = _frequency_as_verb(word)
    if as_verb < _USUAL_VERB or (small in ENGLISH and small not in _SINGULAR_SUBJECTS):
        return False
    is_followed = after in DETERMINERS or after == "what" or is_number(after)
    as_noun = _frequency(word, word.removesuffix("s"))
    return is_followed or (after in ("to", "that") and as_verb > as_noun - _MOSTLY_A_VERB)


def _frequency_as_verb(word: str) -> float:
    """That of the forms in -ed and -ing of a word that may be in the present tense."""
    stem = word if word.endswith("ss") else word.removesuffix("s")
    root = stem.removesuffix("e")
    return _frequency(root + "ed", root + "ing", stem + stem[-1:] + "ed")


def _frequency(*spellings: str) -> float:
    table = zipf_table("en")
    return max(table.get(spelling, 0.0) for spelling in spellings)
