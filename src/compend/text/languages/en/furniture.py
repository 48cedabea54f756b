"""Bylines, captions, notices and plugs in English. The patterns are model-written.

Bare links, addresses and "©" are here too, since these rules are tried on every text.
"""

import re

from compend.text.footers import is_app_footer
from compend.text.patterns import Pattern, screened, whole

_NAME = r"[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]*){1,3}"
_BYLINE = Pattern(
    rf"^[(\[*]*(?:By|BY|Written by|Story by|Posted by|Words by):? {_NAME}(?: (?:and|AND) {_NAME})?"
    r"(?:$|\.$|\s*[|/•·–—-]|, [A-Z][^.]{0,50}\.?$| on [A-Z0-9])"
    r"(?![^.,–—]{0,40}(?:--|—) ?[a-z])"
    # A name must follow: "Writing by hand is slow" is a sentence.
    r"|^[(\[*]*(?i:(?:additional )?reporting|editing|writing|(?:photo(?:graph)?|image|picture"
    r"|illustration)s?) (?i:by) [A-Z@]"
)
_LABEL = (
    r"(?:file )?(?:photo(?:graph)?s?|image|picture|caption|credit|illustration|graphic|video"
    r"|sources?|related(?: \w+)?|read (?:more|also|next)|see also|tags|filed under|editor'?s note"
    r"|e-?mail|tel|phone|fax|contact|keywords|copyright|disclaimer)(?: credit)? ?[:|]"
)
_NOTICE_OPENING = Pattern(
    rf"^[(\[*]*(?:{_LABEL}"
    r"|(?:photo(?:graph)?|image|picture|illustration)s? (?:courtesy|via)\b"
    r"|(?:figure|fig\.|table|chart) \d+ ?[:.–—-]"
    r"|(?:last )?(?:updated|published|posted|modified)(?: on| at|:)? (?:\w+,? ){0,2}\d"
    r"(?:[\W\d]|\b(?:[a-z]{1,3}\b|(?:jan|feb|mar|apr|ju[nl]|aug|sep|oct|nov|dec|hour|min|day"
    r"|week)\w*+)){0,30}$"
    r"|(?:advertisement|sponsored(?: content)?|read more|continue reading(?: below)?|back to top"
    r"|skip to (?:main )?content|story continues below(?: \w+)*|page \d+(?: of \d+)?)\W*$"
    r"|click here|tap here|follow (?:us|me|him|her|@\w+) on\b"
    r"|share (?:on (?!the |an? )\w+|this(?: (?:article|story|post|page)|\W*$))\b"
    r"|(?:please )?(?:subscribe|sign up) (?:to|for) (?:our|my)\b|subscribe (?:now|today)\b"
    r"|we use cookies|this (?:web)?site uses cookies|by (?:continuing|using this (?:web)?site)\b"
    r"|for (?:more|further) (?:information|details|news|stories),? (?:please )?"
    r"(?:visit|call|contact|go to|see)|(?:more|further) information is available (?:at|from|on)"
    r"|th(?:is|e) (?:article|story|post) (?:(?:was )?(?:originally|first) (?:appeared|published)"
    r"|has been (?:updated|corrected))|this e-?mail (?:and any|is confidential|may contain)"
    r"|editor'?s note ?[–—_-]"
    r"|copyright ?(?:©|\(c\))? ?\d{4}|c\) ?\d{4}|©|https?://\S+$|www\.\S+$|[\w.+-]++@[\w.-]+\)?$)",
    small=True,
)
_NOTICE_ENDING = Pattern(
    r"(?i:all rights reserved|contributed (?:reporting|to this (?:report|story|article))"
    r"|published, broadcast, rewritten,? or redistributed|to unsubscribe\b.*|unsubscribe here"
    r"|getty images|/ ?(?:ap|afp|reuters|epa))\W*$"
    r"|\((?:AP |File )?(?:Photo|Image|Picture)\b[^()]*\)\W*$"
)
_ENDING_LENGTH = 70
_LAST_WORDS = tuple(
    """reserved report reporting story article redistributed here link images ap afp reuters epa
    ) ）""".split()
)
_LIKE_ENDING = Pattern(
    f"(?:{'|'.join(map(re.escape, _LAST_WORDS))}|[. ]{{3}})[. ]*$", small=True, tail=15
)
_CREDIT = Pattern(whole(r"\([A-Z][^()]*\d\)"))  # (Ostwick Post, 3 May 2031)
_ADDRESS = re.compile(r"\w@\w+\.")

_HERE = r"this (?:\w+ )?(?:post|article|page|story|site|website|blog|guide|review|video|content)"
_OURS = r"(?:our|my|free|daily|weekly|independent) (?:[\w-]+ ){0,2}"
_IF_YOU_ENJOY = r"(?:[^\"“”]{0,60}[,?] )?(?:please )?(?:consider )?"
# A story about commissions or newsletters has the same words, so each pattern needs two signs.
# All are tried from the sentence's start alone, which is several times quicker.
PLUG = (
    rf"^(?:(?=.*affiliate links).*\b(?:{_HERE}|links|we|i)\b[^\"“”]{{0,60}}"
    r"\b(?:contains?|includes?|uses?|are|be) (?:\w+ ){0,2}affiliate links"
    r"|(?=.*commission)"
    r"(?=.*\b(?:links?|you (?:buy|click|purchase|make a purchase)|no extra cost)\b)"
    r"[^\"“”]*\b(?:we|i|may|might|can) (?:\w+ ){0,2}(?:earns?|receive|get|paid) (?:\w+ ){0,3}"
    r"commission"
    r"|.*\b(?:earns? from qualifying purchases|is a reader-supported)"
    r"|\W*(?:affiliate disclosure|disclosure:.*\b(?:paid|commission|affiliate|sponsor))"
    rf"|{_IF_YOU_ENJOY}(?:subscribe|sign up|join|get|become|becoming a|support)\b.{{0,70}}\b"
    rf"(?:{_OURS}(?:newsletter|journalism)|(?:in|to) your inbox|(?:paid|paying|free) subscriber"
    r"|on patreon)"
    rf"|{_IF_YOU_ENJOY}(?:subscribe|register|log in|sign (?:up|in))\b.{{0,40}}\b"
    r"(?:unlimited access|(?:continue|keep) reading)"
    r"|already a subscriber\?|this (?:\w+ ){1,2}is (?:only )?for (?:\w+ )?subscribers)"
)
_LIKE_FOOTER = Pattern(r"^(?:[(\[*]?sent|get) ", small=True, head=6)
_UNSTOPPED = Pattern(r"[\w)]", tail=1)  # as a credit or a list of addresses is


@screened(_NOTICE_OPENING, _LIKE_FOOTER, _BYLINE, _LIKE_ENDING, _UNSTOPPED)
def is_notice(sentence: str) -> bool:
    if _NOTICE_OPENING.is_in(sentence) or _CREDIT.is_in(sentence):
        return True
    if _LIKE_FOOTER.is_in(sentence) and is_app_footer(sentence.strip("()")):
        return True
    small = sentence.lower()
    if "by" in small[:26] and _BYLINE.is_in(sentence):
        return True
    if "@" in small and small[-1].isalnum() and len(_ADDRESS.findall(small)) > 1:
        return True  # a list of authors
    if not small.rstrip(". ").endswith(_LAST_WORDS):
        return False
    return _NOTICE_ENDING.is_in(sentence[-_ENDING_LENGTH:].rstrip(". "))
