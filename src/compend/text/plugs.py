"""A publisher speaking of its own earnings, or asking for readers. The patterns are model-written.

A story about commissions or newsletters has the same words, so each pattern needs two signs.
"""

import re

_HERE = r"this (?:\w+ )?(?:post|article|page|story|site|website|blog|guide|review|video|content)"
_OURS = r"(?:our|my|free|daily|weekly) (?:[\w-]+ ){0,2}"
_PLUG = "|".join(
    (
        rf"\b(?:{_HERE}|links|we|i)\b[^\"“”]{{0,60}}\b(?:contains?|includes?|uses?|are|be) "
        r"(?:\w+ ){0,2}affiliate links",
        r"^(?=.*\b(?:links?|buy|purchases?|click|no extra cost)\b)[^\"“”]*\b(?:we|i|may|might|can) "
        r"(?:\w+ ){0,2}(?:earns?|receive|get|paid) (?:\w+ ){0,3}commission",
        r"\bearns? from qualifying purchases|^\W*affiliate disclosure|\bis a reader-supported",
        r"^(?:[^\"“”]{0,60}[,?] )?(?:please )?(?:consider )?"
        r"(?:subscrib|sign(?:ing)? up|join|get|becom|support)(?:e|ing)?\b.{0,70}\b"
        rf"(?:{_OURS}(?:newsletter|journalism)|(?:in|to) your inbox|(?:paid|paying|free) subscriber"
        r"|on patreon|unlimited access|(?:continue|keep) reading)",
        r"^already a subscriber\?|^this (?:\w+ ){1,2}is (?:only )?for (?:\w+ )?subscribers",
        r"(?:本|当|この)(?:記事|ページ|サイト|ブログ).{0,20}"
        r"(?:アフィリエイト|プロモーション|広告).{0,12}(?:含|利用)",
        r"この記事は有料|(?:メルマガ|メールマガジン|ニュースレター|会員).{0,8}"
        r"登録(?:はこちら|すると続き)",
    )
)


def is_plug(sentence: str) -> bool:
    """Too slow for every sentence; one that could match has the signal `SELLING`."""
    return re.search(_PLUG, sentence.lower()) is not None
