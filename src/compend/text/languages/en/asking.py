"""How English asks for things, and how it gives them. The patterns are model-written."""

from compend.text.languages.rules import Asking, Wanted

_WORDED = (
    "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|twenty|thirty|forty"
    "|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|billion|dozen|half|twice"
)
_UNIT = "(?:second|minute|hour|day|night|week|month|year|decade)s?"
_CALENDAR = (
    "january|february|march|april|june|july|august|september|october|november|december|in may"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|century|noon|midnight|o'clock"
)

ASKING = Asking(
    asks=r"\b(?:wh(?:at|ich|o|om|ose|en|ere|y)|how)\b"
    r"|^(?:is|are|was|were|do|does|did|can|could|may|must|should|will|would|has|have|am)\b",
    wants={
        Wanted.OUTCOME: r"\bwhat (?:(?:will |would )?happens? (?:\w+ ){0,3})?(?:if|when)\b",
        Wanted.MONEY: r"\b(?:costs?|prices?|fees?)\b|\bhow much\b.*\b(?:pa[iy]|charge|spen|earn)",
        Wanted.SPAN: rf"\bhow (?:long|often|soon|quickly|many {_UNIT})\b",
        Wanted.NUMBER: r"\bhow (?:many|much|old|far|big|large|tall|high|deep|wide|fast|heavy)\b"
        r"|\bwh(?:at|ich) (?:is the )?(?:percent|number|age|share|size|population)",
        Wanted.TIME: r"(?:^|[,.?] |by |until )when\b|\bwh(?:at|ich) (?:year|date|day|time|month)",
        Wanted.PERSON: r"(?:^|[,.?] |by |to )who",
        Wanted.PLACE: r"(?:^|[,.?] )where\b|\bwh(?:at|ich) (?:country|city|state|town|place)",
        Wanted.REASON: r"\bwhy\b",
    },
    gives={
        Wanted.MONEY: r"[$£€¥]|\b(?:pounds|pence|dollars|cents|euros|yen|free)\b",
        Wanted.SPAN: rf"\b(?:{_UNIT}|min|ms|daily|weekly|monthly|yearly|annually)\b",
        Wanted.NUMBER: rf"\d|\b(?:{_WORDED})\b",
        Wanted.TIME: rf"\b(?:[12]\d\d\d|\d\d?[:.]\d\d\b|\d\d? ?[ap]\.?m\b|(?:{_CALENDAR})\b)",
        Wanted.REASON: r"\b(?:because|since|so that|in order|due to|owing to|reason|caused)\b"
        r"|, for ",
        Wanted.OUTCOME: r"\b(?:if|when|whenever|unless|once|otherwise|in the event|in case)\b"
        r"|^(?:should|where)\b|^(?:an?|any) (?:\w+ ){1,2}(?:that|who|which)\b",
    },
    for_summary=r"\b(?:summari[sz]e|(?:a|short|brief) summary|^summary|overview|gist|tl;?dr"
    r"|(?:main|key) (?:point|idea|takeaway|topic|theme)s?)\b",
    idle=r"\b(?:please|briefly|\w+n't|(?:tell|give|show) me|^describe|^explain|^discuss"
    r"|happen(?:s|ed)?|ke(?:eps?|pt)(?: on)?(?= \w+ing\b)"
    r"|th(?:is|ese|e) (?:whole )?(?:document|text|article|paper|passage|story|conversation)s?"
    r"|this (?:report|file|page|meeting|call))\b",
)
