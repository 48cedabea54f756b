"""Whether a sentence can be read without its neighbours."""

import re

from compend.text.languages import languages_in


def is_question(sentence: str) -> bool:
    return sentence[-1] in "?？"


def is_reply(sentence: str, lang: str = "en") -> bool:
    """Whether the sentence opens with a yes or a no."""
    languages = languages_in([sentence], lang)
    return any(re.match(rf"(?i)(?:{each.yes_or_no})\b", sentence) for each in languages)


def leads_in(sentence: str, lang: str = "en") -> bool:
    """Whether the sentence only announces what comes next."""
    return any(each.leads_in(sentence) for each in languages_in([sentence], lang))


def leans_back(sentence: str, lang: str = "en") -> bool:
    """Whether the sentence needs the one before: "He said", "However", "それ"."""
    return any(each.leans_back(sentence) for each in languages_in([sentence], lang))
