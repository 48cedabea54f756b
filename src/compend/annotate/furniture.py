"""What surrounds an article and is no part of it: bylines, captions, notices and plugs."""

import re

from compend.text.languages import languages_in


def is_boilerplate(sentence: str, lang: str = "en") -> bool:
    return any(each.is_notice(sentence) for each in languages_in([sentence], lang))


def is_plug(sentence: str, lang: str = "en") -> bool:
    """Too slow for every sentence; one that could match has the signal `SELLING`."""
    return any(re.search(each.plug, sentence.lower()) for each in languages_in([sentence], lang))
