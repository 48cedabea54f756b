"""How badly a reviewer's sentence would read in a summary. The patterns are model-written."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from compend.solvers.problem import Floats
from compend.text.analysis import Analysis, Grade
from compend.text.characters import is_terminated
from compend.text.standalone import leans_back

# A sentence whose flaws add up to this is quoted only if there is nothing better.
SERIOUS = 1.0

# In a review, "this hotel" and "This is a fine kettle" point at what is reviewed.
_POINTS_AT_PRODUCT = re.compile(
    r"(?i:(?:this|these) (?:(?:is|are) (?:\w+ly )?(?:an?|the|one of|great|good|my)\b"
    r"|(?!(?:is|are|was|were|has|have|had|can|will|would|may|might|does|did|do|also|one|time"
    r"|made|makes|means|meant|way|\w+ly)\b)\w))"
    r"|この(?:ホテル|宿|お宿|旅館|商品|製品|お?店)|こちらの"
)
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
_FLAWS = {
    "en": (
        (SERIOUS, re.compile(rf"(?i)\b(?:my|our) (?:\w+ )?{_KIN}\b")),
        (SERIOUS, re.compile(r"(?i)\b(?:he|she|him|his|her)\b")),
        (  # A story: "We arrived late", "Bought a medium".
            SERIOUS,
            re.compile(
                rf"(?i)\b(?:i|we)(?:'ve|’ve| have| had| was| were)? "
                rf"(?:(?:just|also|\w+ly) )?{_DID}\b"
                rf"|^(?:just )?{_DID} (?:a|an|the|this|these|it|to|in|for|here|at|some)\b"
                r"|\b(?:i|we) (?:was|were) (?:on|in|at|there|here)\b"
                r"|\b(?:today|yesterday|last (?:night|week|month|year)|\w+s ago)\b"
            ),
        ),
        (  # It answers something that is not there.
            SERIOUS,
            re.compile(
                r"(?i)^(?:yes|no|ok|okay|well|anyway|again|plus|still|oh|second(?:ly)?|lastly"
                r"|finally|first(?:ly| off| of all)?|that said|other than that|besides|pros?|cons?"
                r"|to (?:begin|start) with|to \w+ (?:that|it)|best of all|on top of that"
                r"|as (?:i|others?|mentioned|for))\b[ ,:]|\b(?:other|previous) review"
            ),
        ),
        (
            SERIOUS,
            re.compile(r"\?|[a-z][.!]+[A-Za-z]{2}|\.\.|…|^[^A-Za-z\d\"“']|[A-Z]{4,} [A-Z]{2,}"),
        ),
        (
            0.3,
            re.compile(
                r"(?i)\b(?:also|though|however|either|as well|another|for instance|this time|"
                r"too(?=\W*$))\b"
            ),
        ),
        (0.5, re.compile(r"(?i)\b(?:about|with|at|for|of|like|did|do) (?:it|that|them)\W*$")),
        (0.15, re.compile(r"(?i)\b(?:i|we|me|us|my|our)\b")),
        (0.15, re.compile(r"^[a-z]|!!|[()]| ,")),
        (  # No sign of a subject and a verb: "Great location, friendly staff."
            0.6,
            re.compile(
                r"(?i)^(?!(?:the|this|these|our|my|all|every\w*)\b|.*(?:\b(?:is|are|was|were|has|have"
                r"|had|do|does|did|can|could|will|would|i|we|you|it|they)\b|n['’]t\b))"
            ),
        ),
    ),
    "ja": (
        (
            SERIOUS,
            re.compile(
                "主人|旦那|[妻夫母父娘孫](?:[がはもとのに]|親)|息子|両親|友人|友達|彼氏|誕生日|記念日|結婚"
                "|利用(?:しました|させて(?:頂|いただ)きました)|購入しました|買いました"
            ),
        ),
        (
            SERIOUS,
            re.compile(
                r"[?？…]|・・|\.\.|^[)）」』、とがでを]|^(?:あと|後は|それ|そして|ただ|特に|強いて|欲を)"
            ),
        ),
        (0.3, re.compile("今回|前回|[私僕]|我が家|ありがとう|お世話に|[(（♪☆★]")),
        (0.15, re.compile("^[^、。はが]{1,8}も")),  # "too", with nothing before it
        (0.4, re.compile("[一-龥ァ-ヶー][。！!]*$")),  # it ends on a noun
    ),
}
_SHORTEST, _LONGEST = 5, 35  # words; half as many again in Japanese

_kept: WeakKeyDictionary[Analysis, Floats] = WeakKeyDictionary()


def flaws_of(analysis: Analysis) -> Floats:
    """For each sentence, 0 if it reads well alone, and more the worse it reads."""
    if analysis not in _kept:
        sizes = analysis.terms.sizes / (1.5 if analysis.lang == "ja" else 1)
        _kept[analysis] = (
            np.array([_wording(text, analysis.lang) for text in analysis.texts])
            + SERIOUS * (Grade.WHOLE - analysis.grade) * 2
            + 0.3 * (sizes < _SHORTEST)
            + np.clip(sizes / _LONGEST - 1, 0, 0.5) * 2 * SERIOUS
        )
    return _kept[analysis]


def _wording(text: str, lang: str) -> float:
    dangles = leans_back(text) and not _POINTS_AT_PRODUCT.match(text)
    flaws = sum(weight for weight, pattern in _FLAWS[lang] if pattern.search(text))
    return flaws + SERIOUS * dangles + 0.3 * (not is_terminated(text))
