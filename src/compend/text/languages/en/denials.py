"""How English reports a belief, and denies or corrects one. The patterns are model-written."""

from compend.text.languages.rules import Denial, Move, Scoping


def _any(*listings: str) -> str:
    return f"(?:{'|'.join(' '.join(listings).split())})"


_CLAIMS = """claim belief idea notion theory view assumption story rumou?r report allegation remark
    accusation charge figure number statement account advice estimate finding result conclusion myth
    post study paper ruling verdict conviction decision suggestion hypothesis warning fear date time
    plan order announcement forecast comment assertion toll total count article message"""
_UNTRUE = """false untrue mistaken incorrect inaccurate unfounded baseless groundless nonsense bogus
    misleading fake fabricated exaggerated debunked disproved disproven refuted discredited
    retracted overturned quashed"""
# These count only when said of a claim or a pronoun, since much else is wrong or cancelled.
_UNDONE = """wrong outdated withdrawn reversed corrected revised denied disputed dismissed cancelled
    canceled postponed scrapped rescheduled"""
_ERRORS = "myth lie hoax mistake error typo misconception fabrication exaggeration"
_DENIES = """deny denies denied dispute disputes disputed refutes refuted debunks debunked disproves
    disproved contradict contradicts contradicted retracts retracted"""
_TAKES_BACK = """reject rejects rejected dismissed withdrew withdrawn corrected revised overturned
    reversed quashed"""
_BELIEVES = "believe believes believed think thinks thought assume assumes assumed suppose supposed"
_ALLEGES = """claim claims claimed alleged insist insists insisted blame blames blamed feared
    suspected expected predicted reputed rumoured rumored seem seems seemed convinced maintain
    maintains maintained argue argues argued promised hypothesis hypothesised hypothesized theory
    taught teaches recommended advised described reported"""
_SAYS = "say says said tell tells told warned according knows"
_FINDS = """show shows showed shown found find finds reveal reveals revealed prove proves proved
    admitted conceded discovered"""
_EVIDENCE = """stud(?:y|ies) tests? trials? experiments? research(?:ers)? data evidence analysis
    records investigat[a-z]+ inquiry audit survey measurements scientists"""
_NOT = "not cannot isn't aren't wasn't weren't doesn't don't didn't won't can't couldn't hasn't"

_THE = r"(?:the|th[eiao]\w+|such|his|her|their|its) (?:\w+ )?"
_THE_CLAIM = rf"{_THE}{_any(_CLAIMS)}s?\b"
_IT = r"(?:this|that|it|they|these|those|s?he|we|i|both)"
_ASIDES = (
    r"(?:,? (?:\w+ly|however|though|too|all|also|just|quite|plain|now|later|since|soon|always"
    r"|ha(?:s|ve|d)|in fact),?){0,3}"
)
_IS = rf"{_ASIDES}(?:'s|'re| (?:is|are|was|were|been|prove[sdn]?|turn(?:s|ed) out)){_ASIDES}"
_IS_FOUND = rf"{_IS}(?: (?:found|shown|prove[dn]))?(?: to (?:be|have been))?{_ASIDES}"
_DOES = r"(?:'s|'re| (?:is|are|was|were|does|do|did|will|wo|can|ca|could|has|have|had))"
_FROM_AFAR = _any(
    """long always widely commonly once often traditionally popularly previously originally
    initially formerly first"""
)
_MANY = r"(?:many|most|some|people|everyone|everybody|[a-z]+ people)(?: (?!said|say)[a-z]+){0,3}?"
_LONG_AGO = r"(?:for (?:years|decades|centuries|generations)|at first|until recently),?"
_ENDS = r"(?! ?\w)"
_AS_LABEL = r"(?: ?#?\d+)?(?: ?[:–—-]|\W*$)"

DENIALS = (
    Denial(
        Move.CORRECTS,
        f"{_UNTRUE} {_UNDONE} {_ERRORS}",
        rf"\b(?:{_IT}|{_THE}\w+){_IS_FOUND} (?:{_any(_UNTRUE)}|an? (?:\w+ )?{_any(_ERRORS)})\b"
        r"(?! to\b| for\b| if\b)",
        rf"\b(?:{_IT}|{_THE_CLAIM}){_IS_FOUND} {_any(_UNDONE)}\b(?! to [a-z]| for\b| if\b)",
        rf"^\W*(?:false|wrong){_AS_LABEL}",
    ),
    Denial(
        Move.CORRECTS,
        "true case so right correct accurate",
        # Looking for the negation first spares most sentences the rest.
        rf"^(?=.*?(?: not |n't |never|no longer|far from)).*?\b(?:{_IT}|{_THE_CLAIM}){_IS}"
        r"(?: not|n't| never| no longer| far from) (?:\w+ ){0,2}?"
        rf"(?:true|the case|(?:so|right|correct|accurate){_ENDS})",
        rf"^\W*(?:(?:not|far from) (?:so|true){_ENDS}|(?:but )?n(?:one|either) of \w+ \w+ true)",
    ),
    Denial(
        Move.CORRECTS,
        f"{_DENIES} {_TAKES_BACK} disagree disagrees disagreed",
        rf"\b{_any(_DENIES)} (?:this|that|it|them|him|her)(?! (?!on |in |and |but )\w)",
        rf"\b{_any(_DENIES)} (?:any|all|doing|having|being|ever)\b",
        rf"\b{_any(_DENIES, _TAKES_BACK)} {_THE_CLAIM}|\bdisagree[sd]?{_ENDS}",
    ),
    Denial(
        Move.CORRECTS,
        "evidence proof truth basis otherwise opposite reverse nothing thing",
        r"\bno (?:\w+ )?(?:evidence|proof|truth|basis) (?:\w+ ){1,3}"
        rf"(?:(?:this|it|that){_ENDS}|{_THE_CLAIM})",
        rf"\b{_any(_FINDS, _SAYS, 'suggests?')} (?:otherwise|(?:\w+ )?the (?:opposite|reverse))",
        r"\bthe (?:opposite|reverse) (?:is|was) (?:true|the case)",
        r"further from the truth|nothing of the (?:kind|sort)|no such thing",
    ),
    Denial(
        Move.CORRECTS,
        """correction erratum clarification update edit fact reality truth verdict meant scratch
        should contrary correct actual true real""",
        rf"^\W*(?:(?:correction|erratum|clarification|update|edit|fact|reality|truth){_AS_LABEL}"
        r"|(?:(?:oops|sorry|no|wait|actually)\W+)*(?:i meant|scratch that"
        r"|th(?:at|is) should (?:read|be(?= \W?\d)))\b"
        r"|(?:on|quite) the contrary|(?:but )?(?:in reality|in truth|the truth is)\b"
        r"|(?:but )?the (?:correct|actual|true|real) \w+ (?:is|was|are|were)\b)",
    ),
    Denial(
        Move.TURNS,
        _NOT,
        rf"^(?:\W*not (?:quite|exactly|really)|.{{0,60}}?\b{_IT}{_DOES}(?: ?not|n't))(?:\W*$|[:;])",
    ),
    Denial(
        Move.TURNS,
        "fact actually turns turned no thought least",
        r"^(?:no, |or so |(?:that|this|such),? at least,? (?:is|was))",
        r"^\W*(?:(?:but|yet|however),? )?(?:in fact|actually|(?:as )?it (?:\w+ )?turn(?:s|ed) out)",
    ),
    Denial(
        Move.DOUBTS,
        _BELIEVES,
        rf"(?:\b(?<!than )(?<!now )(?:{_FROM_AFAR}|used to|might)(?: been| be)?|^{_MANY}"
        rf"|^{_LONG_AGO}(?: [\w']+){{1,4}}?) {_any(_BELIEVES)}\b(?! in\b| of\b| about\b)",
        r"\b(?<!\bis )(?<!are )(?<!than )(?:believed (?!to\b|in\b)|assumed (?:that|the|it))",
        r"\bit was (?:\w+ )?thought\b|\b(?:tempting|easy|natural) to (?:think|assume|believe)",
    ),
    Denial(
        Move.DOUBTS,
        "often commonly popularly once long initially originally first initial early used widely",
        r"\b(?:often|commonly|popularly|once|long)(?: been)? (?:said|held|claimed|taught) that",
        r"\bused to (?:say|teach|recommend|advise)|\bwas widely (?:reported|claimed|said)",
        r"\b(?:initially|originally|(?:at|was|were) first) (?:said|reported|claimed|blamed)",
        r"\b(?:initial|early|first) reports (?:said|suggested|claimed|put|blamed)",
    ),
    Denial(
        Move.DOUBTS,
        """belief wisdom notion assumption legend folklore rumour rumours rumor rumors heard myth
        claim misconception fiction goes supposedly""",
        r"\b(?<!contrary to )(?:common|popular|widespread|old|long-held|conventional|received) "
        r"(?:belief|wisdom|notion|assumption)",
        r"\b(?:legend|rumou?r|folklore) has it|\brumou?rs? (?:\w+ ){0,3}that\b|\bsupposedly",
        r"\b(?:saying|story|theory|thinking|argument|legend) goes",
        r"\byou(?:'ve| (?:\w+ )?have) (?:probably )?heard that",
        rf"^\W*(?:myth|claim|rumou?r|misconception|fiction){_AS_LABEL}",
    ),
    Denial(
        Move.CONTRASTS,
        "but yet however instead",
        r"^(?:\W*(?:but|yet|however|instead)\b|[^.]{0,40}, however\b)",
    ),
    Denial(
        Move.ATTRIBUTES,
        f"{_BELIEVES} {_ALLEGES} {_SAYS}",
        rf"\b(?<!\bi )(?<!\bwe ){_any(_BELIEVES, _ALLEGES, _SAYS)}\b",
    ),
    Denial(
        Move.FINDS,
        f"{_FINDS} now later since",
        rf"^\W*+(?:[\w-]+,? ){{0,3}}?(?:{_any(_EVIDENCE)}(?: [\w-]+){{0,4}}? {_any(_FINDS)}"
        rf"|(?:now|later) {_any(_FINDS, _BELIEVES, _SAYS, 'known?')}|ha(?:s|ve) since)\b",
    ),
)

SCOPING = Scoping(
    voiding=r"(?:common |popular )?(?:myths?|misconceptions?|mistakes(?: to avoid)?)(?: ?#?\d+)?"
    r"|(?:please )?(?:don'?ts?|do not|never|avoid)|(?:what|things) (?:not to do|to avoid)|false"
    r"|(?:[\w ]{1,20}\()?(?:rejected|cancell?ed|withdrawn|postponed|obsolete|superseded)"
    r"(?: \w+|\))?|not (?:allowed|permitted|covered|included|supported|recommended)"
    r"|wrong|prohibited(?: \w+)?|exclusions|exclusion criteria|out of scope|non-goals",
    forbids=r"\b(?:not(?! only| limited)|never|no one|nobody|none|cannot|avoid|prohibited|forbidden"
    r"|banned|except|unless|exclud\w+|false|myths)\b|n't",
    leads_in=r"\bfollowing\b",
)
