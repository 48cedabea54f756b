"""How texts report a belief, and deny or correct one. The patterns are model-written.

Each takes a sentence in small letters, with straight apostrophes. It is tried only on those that
hold one of its words: any English form, or Sudachi's normalised one.
"""

from enum import Enum, auto
from typing import NamedTuple


class Move(Enum):
    CORRECTS = auto()  # "This is wrong", "Sorry, I meant Tuesday"
    TURNS = auto()  # "In fact", which overturns in writing and is only a habit in talk
    DOUBTS = auto()  # reports a belief that its writer holds at a distance, and is about to judge
    REPORTS = auto()  # one that may as well be right
    CONTRASTS = auto()


class Rule(NamedTuple):
    move: Move
    words: str
    pattern: str


def _any(listing: str) -> str:
    return f"(?:{'|'.join(listing.split())})"


_CLAIMS = """claim belief idea notion theory view assumption story rumou?r report allegation
    accusation charge figure number statement account advice estimate finding result conclusion myth
    post study paper ruling verdict conviction decision suggestion hypothesis warning fear date time
    plan order announcement forecast"""
_UNTRUE = """wrong false untrue mistaken incorrect inaccurate unfounded baseless groundless nonsense
    misleading bogus fake fabricated exaggerated outdated debunked disproved disproven refuted
    discredited retracted withdrawn overturned reversed quashed corrected denied disputed cancelled
    canceled postponed scrapped"""
_ERRORS = "myth lie hoax mistake error typo misconception fabrication exaggeration"
_DENIES = """deny denies denied dispute disputes disputed refutes refuted debunks debunked disproves
    disproved contradict contradicts contradicted retracts retracted"""
_TAKES_BACK = "rejects rejected dismissed withdrew corrected revised overturned reversed quashed"
_BELIEVES = "believe believes believed think thinks thought assume assumes assumed suppose supposed"
_ASSERTS = """claim claims claimed alleged insist insists insisted blame blames blamed feared
    suspected expected predicted reputed rumoured rumored seem seems seemed"""

_THE_CLAIM = rf"(?:the|th[eiao]\w+|such|his|her|their|its) (?:\w+ )?{_any(_CLAIMS)}s?\b"
_ASIDES = (
    r"(?:,? (?:\w+ly|however|though|too|all|also|just|quite|plain|now|later|since|soon|always"
    r"|ha(?:s|ve|d)|in fact),?){0,3}"
)
_IT_IS = (
    rf"\b(?:this|that|it|they|these|those|s?he|we|i|both|{_THE_CLAIM}){_ASIDES}"
    rf"(?:'s|'re| (?:is|are|was|were|been|prove[sdn]?|turn(?:s|ed) out)){_ASIDES}"
)
_MANY = r"(?:many|most|some|people|everyone|everybody|[a-z]+ people)(?: (?!said|say)[a-z]+){0,3}?"
_LONG_AGO = r"(?:for (?:years|decades|centuries|generations)|at first|until recently),?"
_ENDS = r"(?! ?\w)"

RULES = (
    Rule(
        Move.CORRECTS,
        f"{_UNTRUE} {_ERRORS}",
        rf"{_IT_IS}(?: (?:found|shown|prove[dn]))?(?: to (?:be|have been))?{_ASIDES} "
        rf"(?:{_any(_UNTRUE)}|an? (?:\w+ )?{_any(_ERRORS)})\b(?! to\b| for\b| if\b)"
        rf"|^\W*(?:false|wrong)(?: ?[:–—-]|\W*$)",
    ),
    Rule(
        Move.CORRECTS,
        "true case so right correct accurate",
        # Looking for the negation first spares most sentences the rest.
        r"^(?=.*?(?: not |n't |never|no longer|far from|^\W*no|neither|none)).*?(?:^\W*(?:not"
        rf"|far from) (?:so|true){_ENDS}"
        rf"|{_IT_IS}(?: not|n't| never| no longer| far from) (?:\w+ ){{0,2}}?"
        rf"(?:true|the case|(?:so|right|correct|accurate){_ENDS})"
        r"|\b(?:none|neither) of (?:this|that|it|these) (?:is|was|are|were) true)",
    ),
    Rule(
        Move.CORRECTS,
        f"{_DENIES} {_TAKES_BACK}",
        rf"\b{_any(_DENIES)} (?:(?:this|that|it|them)(?! (?!on |in |and |but )\w)"
        r"|(?:any|all|doing|having|being|ever)\b)"
        rf"|\b{_any(f'{_DENIES} {_TAKES_BACK}')} {_THE_CLAIM}",
    ),
    Rule(
        Move.CORRECTS,
        "evidence proof truth basis otherwise opposite reverse",
        r"\bno (?:\w+ )?(?:evidence|proof|truth|basis) (?:\w+ ){1,3}"
        r"(?:this|it\b|that(?! \w)|th\w+ (?:claim|idea|belief))|\bfurther from the truth"
        r"|\b(?:show|found|find|prove|suggest|say|said)(?:s|e?d)? "
        r"(?:otherwise|(?:\w+ )?the (?:opposite|reverse))"
        r"|\bthe (?:opposite|reverse) (?:is|was) (?:true|the case)",
    ),
    Rule(
        Move.CORRECTS,
        "correction erratum clarification fact reality truth verdict meant scratch read contrary",
        r"^\W*(?:(?:correction|erratum|clarification|fact|reality|truth|verdict)(?: ?[:–—-]|\W*$)"
        r"|(?:(?:oops|sorry|no|wait|actually)\W+)*(?:i meant|scratch that"
        r"|that should (?:have )?read)\b"
        r"|(?:on|quite) the contrary|(?:but )?(?:in reality|in truth|the truth is)\b)",
    ),
    Rule(
        Move.TURNS,
        "not cannot isn't aren't wasn't weren't doesn't don't didn't won't can't couldn't hasn't",
        rf"^\W*(?:not (?:quite|exactly|really)|(?:but |except )?(?:it|they|s?he|that|this)"
        r"(?:'s|'re| (?:is|are|was|were|does|do|did|will|wo|can|ca|could|has|have|had))"
        rf"(?: ?not|n't)){_ENDS}",
    ),
    Rule(
        Move.TURNS,
        "fact actually turns turned 実際",
        r"^\W*(?:(?:but|yet|however),? )?(?:in fact|actually|as it turn"
        r"|it (?:\w+ )?turn(?:s|ed) out)"
        r"|^(?:しかし|だが|ところが|でも)?、?実際(?:には|は)",
    ),
    Rule(
        Move.DOUBTS,
        _BELIEVES,
        r"(?:(?<!than )(?<!now )\b(?:long|always|widely|commonly|once|often|traditionally|popularly"
        rf"|previously|originally|initially|formerly|used to|might)(?: been| be)?|^{_MANY}"
        rf"|^{_LONG_AGO}(?: [\w']+){{1,4}}?) {_any(_BELIEVES)}\b(?! in\b| of\b| about\b)"
        r"|(?<!\bis )(?<!are )(?<!than )\b(?:believed|assumed) (?!to\b|in\b)"
        r"|\bit was (?:\w+ )?thought\b",
    ),
    Rule(
        Move.DOUBTS,
        """belief wisdom notion assumption legend folklore rumour rumours rumor rumors heard initial
        initially reports myth claim misconception fiction""",
        r"(?<!contrary to )\b(?:common|popular|widespread|old|long-held|conventional|received"
        r"|folk) "
        r"(?:belief|wisdom|notion|assumption)|\b(?:legend|rumou?r|folklore) has it"
        r"|\brumou?rs? (?:\w+ ){0,3}that\b|\byou(?:'ve| (?:\w+ )?have) (?:probably )?heard that"
        r"|\b(?:initial|early|first) reports (?:said|suggested|claimed|put)"
        r"|\binitially (?:said|reported|claimed)"
        r"|^\W*(?:myth|claim|rumou?r|misconception|fiction)(?: ?#?\d+)? ?[:–—-]",
    ),
    Rule(
        Move.REPORTS,
        f"{_BELIEVES} {_ASSERTS}",
        rf"(?<!\bi )(?<!\bwe )\b{_any(f'{_BELIEVES} {_ASSERTS}')}\b",
    ),
    Rule(
        Move.CONTRASTS,
        "but yet however instead しかし だ ところ でも けれど 実",
        r"^\W*(?:but|yet|however|instead)\b|^[^.]{0,40}, however\b"
        r"|^(?:しかし|だが|ところが|でも|けれど|実は)",
    ),
    Rule(
        Move.CORRECTS,
        """誤り 間違い 間違う 誤解 デマ 嘘 迷信 誤報 虚偽 事実 本当 正しい 否定 否認 撤回 訂正
        真相 そんな そう""",
        r"(?:これ|それ|[こそ](?:の|うした)[^、。]{1,8})[はが]、?[^、。]{0,12}?(?:誤り|間違[いっ]"
        r"|誤解|デマ|嘘"
        r"|迷信|誤報|虚偽|事実無根|(?:事実|本当|正しく)(?:で|では|は)?(?:な[いか]|ありま)"
        r"|(?:否定|撤回|訂正)され)"
        r"|(?:これ|それ|[こそ]の[^、。]{1,8}|疑惑|容疑|報道|噂|関与)を[^、。]{0,6}(?:否定|否認|撤回"
        r"|訂正)"
        r"|^[【（(]?(?:訂正|事実[】：:]|真相)|正しくは(?!な|ありま)|の(?:誤り|間違い)[でだ]"
        r"|(?:そんなことは|そうでは)(?:ない。|なかった|ありま)",
    ),
    Rule(
        Move.DOUBTS,
        "信ずる 信じる 思う 考える 言う 噂 俗説 通説 誤解 迷信",
        r"と(?:長年|長く|広く|一般に)?(?:思|考え|言|い)[らわ]れて(?:き[たま]|い(?:た|ました))"
        r"|と(?:長年|長く|広く)?信じ(?:られ)?て|と思われがち|という(?:噂|うわさ|俗説|通説)"
        r"|^[【（(]?(?:誤解|噂|俗説|迷信)[0-9０-９]?[】）)：:]",
    ),
    Rule(
        Move.REPORTS, "れる られる 思う 主張", r"と(?:され|言われ|いわれ|思われ|思っ|考えられ|主張)"
    ),
)
