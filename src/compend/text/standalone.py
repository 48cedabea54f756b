"""Whether a sentence can be read without its neighbours."""

import re

from compend.text.languages import Languages


def is_question(sentence: str) -> bool:
    """Whether it ends in a question mark. One inside quotes or brackets is not its own."""
    return sentence.rstrip("!！.").endswith(("?", "？", "؟"))


def is_reply(sentence: str, languages: Languages) -> bool:
    """Whether the sentence opens with a yes or a no."""
    return any(re.match(each.yes_or_no, sentence) for each in languages)


def leans_back(sentence: str, languages: Languages) -> bool:
    """Whether the sentence needs the one before: "He said", "However", "それ"."""
    return any(each.leans_back(sentence) for each in languages)
