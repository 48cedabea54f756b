"""A publisher speaking of its own earnings, or asking for readers. The patterns are model-written.

A story about commissions or newsletters has the same words, so each pattern needs two signs.
"""

import re

_HERE = r"this (?:\w+ )?(?:post|article|page|story|site|website|blog|guide|review|video|content)"
_OURS = r"(?:our|my|free|daily|weekly|independent) (?:[\w-]+ ){0,2}"
_IF_YOU_ENJOY = r"^(?:[^\"“”]{0,60}[,?] )?(?:please )?(?:consider )?"
_PLUG = "|".join(
    (
        rf"\b(?:{_HERE}|links|we|i)\b[^\"“”]{{0,60}}\b(?:contains?|includes?|uses?|are|be) "
        r"(?:\w+ ){0,2}affiliate links",
        r"^(?=.*\b(?:links?|you (?:buy|click|purchase|make a purchase)|no extra cost)\b)[^\"“”]*"
        r"\b(?:we|i|may|might|can) (?:\w+ ){0,2}(?:earns?|receive|get"
        r"|paid) (?:\w+ ){0,3}commission",
        r"\bearns? from qualifying purchases|\bis a reader-supported",
        r"^\W*(?:affiliate disclosure|disclosure:.*\b(?:paid|commission|affiliate|sponsor))",
        rf"{_IF_YOU_ENJOY}(?:subscribe|sign up|join|get|become|becoming a|support)\b.{{0,70}}\b"
        rf"(?:{_OURS}(?:newsletter|journalism)|(?:in|to) your inbox|(?:paid|paying|free) subscriber"
        r"|on patreon)",
        rf"{_IF_YOU_ENJOY}(?:subscribe|register|log in|sign (?:up|in))\b.{{0,40}}\b"
        r"(?:unlimited access|(?:continue|keep) reading)",
        r"^already a subscriber\?|^this (?:\w+ ){1,2}is (?:only )?for (?:\w+ )?subscribers",
        r"(?:本|当|この)(?:記事|ページ|サイト|ブログ).{0,20}"
        r"(?:アフィリエイト|プロモーション|広告).{0,12}(?:含まれ|含み|含んで|利用して[いお])",
        r"この記事は有料|続きを読むには.{0,10}(?:登録|有料)",
        r"(?:メルマガ|メールマガジン|ニュースレター)[にへの]?(?:無料|ご)?登録(?:はこちら|して)",
    )
)


def is_plug(sentence: str) -> bool:
    """Too slow for every sentence; one that could match has the signal `SELLING`."""
    return re.search(_PLUG, sentence.lower()) is not None
