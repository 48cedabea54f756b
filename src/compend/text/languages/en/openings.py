"""The day and place with which a report often opens, and which it can spare like a dateline."""

import re

from compend.text.languages.en import verbs
from compend.text.languages.en.outline import MONTH, Outline
from compend.text.languages.en.places import REGIONS

_DAY = (
    r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day|last night"
    r"|this (?:morning|afternoon|evening))"
)
_TIME = (
    rf"(?>{_DAY}|{MONTH}|(?i:on|at|early|late|around|about|night|morning|afternoon|evening|local"
    r"|time)\b|\d[\d:.]*|[ap]\.?m\b\.?|\([^()]*\))"
)
_PLACE = (
    r"(?:in|near)(?: (?:[A-Z][\w'’.-]*|the|of|state|city|town|capital|(?:criminal )?court"
    r"|(?:nor|sou)thern|(?:ea|we)stern)(?!\w))+"
)
_PHRASE = rf"(?:{_TIME} ?)*(?P<place>{_PLACE} ?)?(?:{_TIME} ?)*"
_LONGEST = 120  # characters
_REFERS_BACK = r"t?here|then|same|later|earlier|previous|next|ago|but"
_NEAR_VERB = 8  # words


def opening_length(sentence: str, may_lose_place: bool) -> int:
    """The length of what only dates and places a past event. It is 0 if the day is not named."""
    length = _set_off(sentence[:_LONGEST], may_lose_place)
    if not length and (day := re.match(rf"On\s+{_DAY}\s+(?=[A-Z][a-z]|(?:an?|the)\s)", sentence)):
        length = day.end() * (re.match(_TIME, sentence[day.end() :]) is None)
    rest = Outline(sentence[length:])
    verb = rest.main_verb()
    if verb is None or not rest.is_past(verb + 1) or not re.search(_DAY, sentence[:length]):
        return 0
    first = rest.words[0]
    is_subject = first != "and" and first not in verbs.PREPOSITIONS and not verbs.is_past(first)
    leans = any(re.fullmatch(_REFERS_BACK, word) for word in rest.words[: verb + _NEAR_VERB])
    # "On Monday, entry was free" tells of a state, which held only on that day.
    is_event = any(map(verbs.is_verb_form, rest.words[verb : verb + 3]))
    return length if is_subject and is_event and not leans else 0


def _set_off(text: str, may_lose_place: bool) -> int:
    """The length of the times and places, each closed by a comma, that a text opens with."""
    length, is_placed = 0, False
    while part := re.match(r"(?:\([^()]*\)|[^,(])*,\s+", text[length:]):
        words = " ".join(part[0].split())[:-1]
        phrase = re.fullmatch(_PHRASE, words)
        is_region = is_placed and words.lower() in REGIONS | {"united states"}
        if not (phrase or is_region) or (phrase and phrase["place"] and not may_lose_place):
            break
        length += part.end()
        is_placed = is_region or bool(phrase and phrase["place"])
    return length
