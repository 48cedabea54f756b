"""What makes an English review's sentence read badly alone. The patterns are model-written."""

from compend.text.languages.rules import SERIOUS

_KIN = (
    r"(?:husband|hubby|wife|partner|fianc\w+|(?:boy|girl)?friends?|(?:grand ?)?(?:sons?|daughters?"
    r"|kids|child|children|mother|father|parents)|mom|mum|dad|sister|brother|niece|nephew|aunt"
    r"|uncle|cousin|family|boss|colleagues?|birthday|anniversary|honeymoon|wedding|\d+[- ]y\w*)"
)
# Past deeds, but not past feelings.
_DID = (
    r"(?!loved|liked|enjoyed|appreciated|hated|(?:dis)?pleased|impressed|disappointed|satisfied"
    r"|need\b)(?:\w+ed|had(?! no)|went|came|bought|got|spent|took|told|paid|chose|ate|saw|gave"
    r"|given|wore|made|left|sat|sent|kept|put|read|slept|been)"
)
FLAWS = (
    (SERIOUS, rf"(?i)\b(?:my|our) (?:\w+ )?{_KIN}\b"),
    (SERIOUS, r"(?i)\b(?:he|she|him|his|her)\b"),
    (  # A story: "We arrived late", "Bought a medium".
        SERIOUS,
        rf"(?i)\b(?:i|we)(?:'ve|’ve| have| had| was| were)? "
        rf"(?:(?:just|also|\w+ly) )?{_DID}\b"
        rf"|^(?:just )?{_DID} (?:a|an|the|this|these|it|to|in|for|here|at|some)\b"
        r"|\b(?:i|we) (?:was|were) (?:on|in|at|there|here)\b"
        r"|\b(?:today|yesterday|last (?:night|week|month|year)|\w+s ago)\b",
    ),
    (  # It answers something that is not there.
        SERIOUS,
        r"(?i)^(?:yes|no|ok|okay|well|anyway|again|plus|still|oh|second(?:ly)?|lastly"
        r"|finally|first(?:ly| off| of all)?|that said|other than that|besides|pros?|cons?"
        r"|to (?:begin|start) with|to \w+ (?:that|it)|best of all|on top of that"
        r"|as (?:i|others?|mentioned|for))\b[ ,:]|\b(?:other|previous) review",
    ),
    (
        SERIOUS,
        r"\?|[a-z][.!]+[A-Za-z]{2}|\.\.|…|^[^A-Za-z\d\"“']|[A-Z]{4,} [A-Z]{2,}",
    ),
    (
        0.3,
        r"(?i)\b(?:also|though|however|either|as well|another|for instance|this time|"
        r"too(?=\W*$))\b",
    ),
    (0.5, r"(?i)\b(?:about|with|at|for|of|like|did|do) (?:it|that|them)\W*$"),
    (0.15, r"(?i)\b(?:i|we|me|us|my|our)\b"),
    (0.15, r"^[a-z]|!!|[()]| ,"),
    (  # No sign of a subject and a verb: "Great location, friendly staff."
        0.6,
        r"(?i)^(?!(?:the|this|these|our|my|all|every\w*)\b|.*(?:\b(?:is|are|was|were|has|have"
        r"|had|do|does|did|can|could|will|would|i|we|you|it|they)\b|n['’]t\b))",
    ),
)
# In a review, "this hotel" and "This is a fine kettle" point at what is reviewed.
POINTS_AT_PRODUCT = (
    r"(?i:(?:this|these) (?:(?:is|are) (?:\w+ly )?(?:an?|the|one of|great|good|my)\b"
    r"|(?!(?:is|are|was|were|has|have|had|can|will|would|may|might|does|did|do|also|one|time"
    r"|made|makes|means|meant|way|\w+ly)\b)\w))"
)
