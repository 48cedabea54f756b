"""What an English sentence may not lose when it is cut short. The patterns are model-written."""

import re
from itertools import compress

from compend.text.languages.en import verbs
from compend.text.languages.en.outline import (
    DATE,
    PAUSES,
    RELATIVES,
    SUBORDINATORS,
    Outline,
    is_headline,
)

_CONDITION = (
    r"if|unless|until|provid(?:ed|ing)|assuming|depending|pending|barring|subject to|only|without"
    r"|[as][so] long as|on condition|conditional|contingent|in (?:the event|case|exchange|return)"
    r"|otherwise|should|regardless|approval|permitting|at the (?:earliest|latest)|at (?:most|best)"
)
_EXCEPTION = (
    r"except\w*|excluding|other than|(?:apart|aside) from|save for|minus|instead|rather than|but"
    r"|yet|(?:al)?though|however|whereas|albeit|before|still|later|or so|at least (?:in|on|for)"
)
_DENIAL = (
    r"den(?:y|ies|ied|ying|ials?)|(?:disput|refut|retract|contest|reject|contradict|debunk|disprov"
    r"|overturn|acquit|quash|doubt|discredit|fabricat|unfound|unprov|unconfirm|unverif)\w*|false\w*"
    r"|untrue|wrong\w*|(?:by )?mistake\w*|erroneous\w*|in error|hoax\w*|myth|baseless|fake\w*|lies?"
    r"|question(?:ed|able)|evidence|suspended|reversed|on appeal|disqualified|annulled|revoked"
    r"|overruled|voided|stripped|invented"
)
_HEARSAY = (
    r"rumou?r\w*|alleg(?:ations?|es?)|allegedly(?!\s+\w)|accus(?:ations?|ers?)|claim\w*|reportedly"
    r"|apparently|supposedly|purported\w*|possibly|perhaps|probably|according to|citing|quoting"
    r"|(?:in|by|on) (?:the|an?|one|his|her|its|their|(?:\w+ ){0,2}\w+['’]s?) (?:own )?"
    r"(?:view|opinion|words?|account|telling|version|estimate|reckoning|count|eyes|minds?|story"
    r"|imagination)"
)
_MAKE_BELIEVE = (
    r"as an? (?:joke|prank)|(?:in|on|during|under) (?:[\w'’-]+ ){0,3}?(?:theory|principle|paper"
    r"|mice|rats|animals|monkeys|vitro|dish|lab|laboratory|jest|effigy|stud(?:y|ies)|(?:simulation"
    r"|experiment|trial|test|model|scenario|dream|film|movie|novel|episode|game|drill|exercise|joke"
    r"|prank|sketch|satire|poll|survey|proposal)s?)"
)
_QUALIFIER = rf"\b(?:{_CONDITION}|{_EXCEPTION}|{_DENIAL}|{_HEARSAY}|{_MAKE_BELIEVE})\b"
_DOUBT = rf"(?i)\b(?:{_DENIAL}|rivals?|enem\w+|critics?|opponents?)\b"
_WHEN = r"\b(?:when(?:ever)?|once|where(?:ver)?|while|upon|as soon as)\b"

# Nearly all that follows a right, a duty or what never happened is a term of it.
_RULE = (
    r"\b(?:shall|must|may|can|should|entitled|required|allowed|permitted|liable|agrees? to"
    r"|(?:would|could|might)(?: \w+)? have)\b"
)
_COMMENT = r",? because\b|, (?:which|who)\b"
_SUPPOSED, _SUPPOSITION = r"\b(?:would|could|might)\b", r"\b(?:had|were|with|under|given)\b"

_SOURCE = (
    rf"\b(?:reports?|(?<!\bthe )(?<!\ba )(?:{verbs.REPORTS})|maintain(?:s|ed)?|writes?|wrote|heard?"
    r"|testif\w+|charge[sd]?(?!\s+\w)|add(?:s|ed)|complain(?:s|ed)?|per(?! cent)"
    r"|tweet(?:s|ed)|posted|recall(?:s|ed)|explain(?:s|ed))\b"
)
_ATTRIBUTION = rf"(?:[,;:–—(\"”]|\s-|\bas\b).*{_SOURCE}|{_SOURCE}(?: {DATE})?\W*$"
_NAMED_SOURCE = rf", (?:[A-Z][\w.]+ )+[a-z]+ed {DATE}"  # whatever the verb
# As a headline gives one, and a note does: "Mayor took bribes: rival", "(Orrin Post)".
_BARE_SOURCE = r"(?:[:–—|]|\s--?)\s*(?:[\w'’.]+ ?){1,3}$|\([^()\d]*\)\W*$"

# An office that gives notice of a plan, or of a mishap, alleges nothing.
_OFFICE = (
    r"(?:(?:the|an?|its|his|her|local|state|federal|city|health|fire|military|[A-Z][\w.]*) )*"
    r"(?:officials?|authorities|police|directors|company|firm|government|ministry|council|agency"
    r"|organi[sz]ers|doctors|physicians|forecasters|firefighters|rescuers|investigators|spokes\w+"
    r"|Survey|Service|Cent(?:er|re)|Department|Navy|Guard)"
)
_NOTICE = (
    rf", (?:{_OFFICE}(?: in \w+)? (?:ha(?:s|ve) )?(?:said|says?|announced|confirmed|reported)"
    rf"|according to {_OFFICE}|(?:his|her) (?:family|son|daughter|wife|husband|agent|publicist)"
    r"(?: [A-Z]\w+)* (?:said|announced|confirmed)"
    r"|according to a statement (?:released |issued )?(?:by|from) the(?: [A-Z]\w+)+)"
    rf"(?: {DATE})?\W*$"
)
_PLAN_OR_MISHAP = (
    r"\b(?:will|(?:is|are) to) (?:shut|close|(?:re)?open|cut|buy|sell|remain|resume|begin|start"
    r"|retire|step down|build|hire|move|hold|meet|visit)\b"
    rf"|\b(?:{'|'.join(sorted(verbs.INTRANSITIVE))}|searched for|(?:was|were|been) "
    r"(?:killed|injured|hurt|rescued|arrested|evacuated|destroyed|damaged|\w+ dead))\b"
    r"|^(?:\S+ ){0,3}(?i:(?:wild)?fire|blaze|(?:thunder)?storm|hurricane|typhoon|tornado(?:e)?"
    r"|(?:earth)?quake|flood|landslide|avalanche|drought|rain|wind|explosion)s? "
)
_BLAME = (
    r"\b(?:by\b|because|after (?:he|she|they)|brib|fraud|corrupt|steal|stole|murder|illegal|abus"
    r"|tortur|poison|neglig|arson|deliberate|militant|rebel|terroris|troops|soldier|civilian|enemy"
    r"|fighters|(?:air)?strike|shell|attack)"
)


def qualifies(start: str, rest: str) -> bool:
    start, rest = " ".join(start.split()), " ".join(rest.split())
    if (notice := re.search(_NOTICE, rest)) and not re.search(_DOUBT, notice[0]):
        told = rest[: notice.start()]
        if re.search(_PLAN_OR_MISHAP, start) and not re.search(_BLAME, f"{start} {told}"):
            rest = told
    small = rest.lower()
    if re.search(_QUALIFIER, small) or re.search(_BARE_SOURCE, rest):
        return True
    if re.search(_ATTRIBUTION, small if is_headline(start + rest) else rest):
        return True
    if re.search(_RULE, start) and not re.match(_COMMENT, rest):
        return True
    if re.search(_SUPPOSED, start) and re.search(_SUPPOSITION, rest):
        return True
    later = Outline(rest)
    if _ends_on_its_source(later.words) or re.search(_NAMED_SOURCE, rest):
        return True
    if Outline(start).is_past():
        return False
    # "will pay after the goods are sent" sets a condition, and "after it lost" tells a fact.
    is_fact = any(map(verbs.is_past, compress(later.words, later.is_finite)))
    is_fact |= " will " in start and re.search(r"\bafter \w+ing\b", rest) is not None
    return re.search(_WHEN, rest) is not None or ("after" in later.words and not is_fact)


def _ends_on_its_source(words: list[str]) -> bool:
    """Whether they close with a subject and a verb of any kind, as in ", a memo implies"."""
    pauses = [index for index, word in enumerate(words) if word in PAUSES]
    last = words[pauses[-1] + 1 :] if pauses else []
    is_joined = not (RELATIVES | SUBORDINATORS | {"and", "with"}).isdisjoint(last)
    if len(last) < 2 or is_joined or verbs.is_gerund(last[0]) or last[0] in verbs.PREPOSITIONS:
        return False
    is_inverted = last[0].endswith("s") and last[1] in verbs.DETERMINERS  # ", goes the story"
    verb = re.sub(rf" {DATE}$", "", " ".join(last)).rpartition(" ")[2]
    is_verb = verbs.is_past(verb) or verbs.may_be_present(verb)
    return is_inverted or (is_verb and last[-2] not in verbs.PREPOSITIONS)
