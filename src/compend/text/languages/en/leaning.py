"""English sentences that need a neighbour. The patterns are model-written."""

import re

from compend.text.patterns import Pattern, only, screened

_PERSON = r"(?:he|she|they|his|her|their|him|them)"
_SAYS = (
    r"(?:said|says|added|adds|asked|asks|wrote|writes|told|tells|explain(?:ed|s)|recall(?:ed|s)"
    r"|replied|noted|notes|continued|warned|argued|argues|declared)"
)
# "It" that points at nothing: "It is unclear whether", "It took years to".
_EMPTY_IT = (
    r"it(?:'s|’s| (?:is|was|(?:will|would|may|might|could|can) (?:not )?be|has been))"
    r"(?: \w+){0,2} (?:\w+ly )?(?:(?:un)?clear|(?:im)?possible|(?:un)?likely|important|necessary"
    r"|essential|easy|hard|difficult|best|time|\w+ed|said|known|thought|true|safe)"
    r" (?:that|to|whether|how|what|why|if|when|for)\b"
    r"|it (?:takes|took|seems|appears|turns out|rain)"
)
# "This" that points at the present or at the text itself: "This week", "This paper".
_HERE_AND_NOW = (
    r"(?:this|these) (?:year|month|week|weekend|morning|afternoon|evening|spring|summer|autumn|fall"
    r"|winter|days|paper|article|study|report|document|guide|manual|chapter|book|work|page|section"
    r"|tutorial|project|thesis|agreement|policy|hotel|place|restaurant|product)\b"
)
_OPENING = Pattern(
    rf"^[\"“(]?(?!{_EMPTY_IT}|{_HERE_AND_NOW})(?:(?:{_PERSON}|it|its|this|that|these|those|such"
    r"|but|and|or|nor|yet|however|nevertheless|nonetheless|moreover|furthermore|therefore|thus"
    r"|hence|consequently|accordingly|otherwise|likewise|similarly|conversely|also|then|afterwards?"
    r"|thereafter|additionally|meanwhile|others|another"
    r"|the (?:latter|former(?=[ ,]+(?:is|was|has)))"
    r"|so(?! far| many| much| long)|instead(?! of)|in addition(?! to)|as a result(?! of)"
    r"|(?:in|by) contrast(?! (?:to|with))|for (?:example|instance)|on the other hand|even so"
    r"|in response(?! to)|in (?:return|exchange)(?! for)|in turn|in the meantime"
    r"|the (?:next|following|previous) (?:day|morning|night|week|month|year|spring|summer|autumn)"
    r"|to (?:that|this) (?:end|aim)|(?:with (?:all )?)?that (?:being )?said|in this example"
    r"|in other words|since then|by then|at (?:the same|that) time|which|neither(?! .{1,50} nor)"
    r"|both(?! .{1,50} and)|in (?:that|this|either) case|if (?:so|not)"
    r"|(?:after|before|despite|because of|for|to do) (?:this|that)(?=,| reason))\b(?!-)"
    r"|(?:still|besides|indeed|in fact|finally|later|again|second(?:ly)?|third(?:ly)?"
    r"|plus|rather),)",
    small=True,
    head=80,
)
# A pronoun that comes before anyone whom it could stand for: "In 1990, he moved".
_PRONOUN_AFTER_PHRASE = re.compile(
    r"^(?:In|On|At|After|Before|During|By|For|From|When|While|If|As|With|Now|Today|Last|Earlier"
    r"|Later|Although|Though|Because|Since|Once|Asked)(?: [^\s,]+){0,6}?,? (?:he|she)\b"
)
_STRANDED = rf"(?:(?<=[,\"”'] )(?:he|she|they) {_SAYS}|him)\b"
_STRANDED_PRONOUN = re.compile(f" {_STRANDED}")
_INNER_CAPITAL = re.compile(
    r" (?!I\b|\w+day|Jan|Feb|March|April|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[A-Z]"
)
_PRONOUN = Pattern(" (?:he |she |they |him)")
_LOOSE_PRONOUN = Pattern(rf"{_PRONOUN_AFTER_PHRASE.pattern}|\b{_STRANDED}")
_ALL_QUOTED = Pattern(r'^["“][\s\S]*+(?<=["”])')
_NAMED_SPEAKER = Pattern(rf"[\"”] (?:{_SAYS} |(?:[A-Z][\w.'’-]* ){{1,5}}{_SAYS})")
MERE_LINK = (
    r"(?:(?i:but|and|so|yet|then|however|also|moreover|furthermore|meanwhile|additionally"
    r"|in addition|finally|later|indeed),? )+"
)
NAMES_AGAIN = r"The [a-z]+ (?:is|are|was|were|has|have|had|can|may|must|will|also|[a-z]+(?:ed|s))\b"

leads_in = only(Pattern(r"(?:[:：,;]|as follows\.|the following\.)$(?![\s\S])", tail=14))


@screened(_OPENING, _LOOSE_PRONOUN, _ALL_QUOTED)
def leans_back(sentence: str) -> bool:
    if sentence[0] > "\u3000":
        return False
    if _OPENING.is_in(sentence) and sentence[:3] != "IT ":
        # A quotation may open as it likes, provided that we are told whose it is.
        return sentence[0] not in '"“' or not _NAMED_SPEAKER.is_in(sentence)
    if not _PRONOUN.is_in(sentence):
        return _ALL_QUOTED.is_in(sentence) and not _NAMED_SPEAKER.is_in(sentence)
    pronoun = _PRONOUN_AFTER_PHRASE.match(sentence) or _STRANDED_PRONOUN.search(sentence)
    if not pronoun:
        return False
    return sentence[0] in '"“' or not _INNER_CAPITAL.search(sentence, 0, pronoun.end())
