"""What wraps a message and says nothing: greetings, fillers, handles, links and signatures.

The patterns are model-written. Handles, links and signatures are found in any language.
"""

import re
from functools import cache
from typing import NamedTuple

_LINK = r"<?(?:https?://|www\.)[!-~]+"
_HANDLE = r"\.?@[A-Za-z0-9_.-]*[A-Za-z0-9_]|<@\w+>"
_PART = r"[(\[]?(?:1/[2-5]|2/[2-5]|3/[3-5]|4/[45]|5/5)[)\]]?"  # of a message sent in parts
_NAME = r"(?-i:(?:(?:Mr|Mrs|Ms|Dr)\.? )?(?!\w{3,6}day\b)[A-Z][a-z]+)"
# A dash may as well lead to an answer, and a star to a correction.
_NOT_SIGNER = r"(?!(?:not?|never|none|yes|negative|positive|false|wrong|\w{3,6}day)\b)"
_SIGNER = rf"{_NOT_SIGNER}(?-i:[A-Z])[a-z]*(?: (?-i:[A-Z])[a-z]*)?"
_PAUSE = r"\s*(?:(?! ?\.\d)[,.!…:;–—]+|-+\s|$)"

# These say nothing wherever they stand.
_NOISE = r"u+h+[- ]?huh|m+[- ]?h+m+|u+[hm]+|e+rm*|a+h+|o+h+|h+m+|mm+|yeah|yep|yup|m?'kay"
# "Uh uh" and "mm mm" are a no, "Yeah right" means the opposite, and Oh and Ah are also names.
_NOT_NOISE = r"(?!(?:uh uh|mm mm)(?:[,.!]|$)|yeah right, \w|(?-i:(?:Ah|Oh|Um) [A-Z][a-z]|Mm is\b))"
_GREETING = r"hi|hiya|hello|hey|greetings|good (?:morning|afternoon|evening)"
_THANKS = (
    r"(?:many )?(?:thanks|thank you|thx|cheers)(?: (?:so|very) much| a lot| again| in advance)?"
    r"(?: for (?:that|this|calling|contacting|choosing|holding|waiting|joining|coming|asking"
    r"|confirming|having (?:me|us)|reaching out|(?:getting|being) (?:back|in touch)"
    r"|letting (?:me|us) know|(?:all )?(?:your|the) (?:quick )?(?:help|time|patience|call|message"
    r"|reply|response|update|info(?:rmation)?|feedback|details))"
    r"(?: to)?(?: us| me|(?: (?-i:[A-Z][\w&'’]*)){1,4})?(?: today)?)?"
)
_APOLOGY = (
    r"(?:(?:i|we)(?:['’]m|['’]re| am| are)? )?(?:(?:so|very|really|truly|terribly) )?"
    r"(?:sorry|apologi[sz]e|(?:my |our )?apologies)(?: (?:about|to hear(?: about)?|for)"
    r" (?:that|this|(?:the|any) (?:inconvenience|trouble|delay|wait|confusion|frustration)"
    r"(?: caused)?))?"
)
_FAREWELL = (
    r"(?:good)?bye(?:[- ]bye| now| for now)?|take care|see you(?: soon| later| then)?"
    r"|talk (?:to you )?(?:soon|later)|(?:kind|best|warm) regards|regards|best wishes|sincerely"
    r"|(?:you )?have an? (?:good|great|nice|lovely|wonderful) (?:day|one|evening|night|weekend)"
)
# These are words like any other, unless a pause follows: "Right, I see" but "Right click".
_ASIDE = (
    r"well|right|now|like|look|listen|anyway|actually|basically|honestly|please|you know|i mean"
    r"|i see|let['’]s see|let me see|sure(?: thing)?|of course|certainly|absolutely|exactly"
    r"|(?:that['’]s |that is |that would be |sounds |very )?"
    r"(?:great|good|perfect|awesome|wonderful|excellent|lovely|brilliant|cool|nice|fine|kind)"
    r"|(?:great|good) question|got it|gotcha|understood|i understand|no (?:problem|worries)"
    r"|not a problem|you['’]re (?:very )?welcome|my pleasure|welcome(?: back)?|you too|wow|lol|haha"
    r"|(?:i['’]d be |i['’]m |we['’]re )?(?:happy|glad|here) to help(?: you)?(?: with th(?:at|is))?"
    r"|(?:i )?hope (?:this|that) helps"
    r"|(?:just |give me )?(?:one|a) (?:moment|second|sec)(?: please)?"
    r"|bear with me(?: a moment)?|hold on|please hold|(?:no,? )?that['’]s (?:all|it|everything)"
    r"|how are you(?: doing)?(?: today)?|nice to (?:meet|see) you|sir|ma['’]am|madam"
)
# A verb opens a clause only in a question: "can you", but not "Tom can do it" or "So do I."
_QUESTION = (
    r"(?:is|are|was|were|do|does|did|has|have|can|could|will|would|should)(?:n?['’]t)?"
    r" (?:i|you|u|we|he|she|they|it|there|this|that|my|your|any\w*|some\w*|every\w*)(?= )"
)
_CLAUSE_START = (
    r"(?:great|perfect|i|we|you|he|she|they|it|that|this|there|the|my|our|your|let|if|when|what|how"
    rf"|why|so|and|but|okay|to|just|{_QUESTION}|{_NOISE})\b"
)
# What shows that a name was a form of address, and not the subject of what follows.
_AFTER_ADDRESS = (
    rf"(?= (?!(?:and|to|just)\b)(?:{_CLAUSE_START}|(?:{_GREETING}|thanks?|please|pls|sorry|yes|no"
    r"|ok|yea|guys|shall|am|im|ive|its|u|ur|a|an|any|where|who|nope|well|nvm)\b))"
)
_ENGLISH_OPENING = (
    rf"{_NOT_NOISE}(?:{_NOISE})(?![\w'’]|-\w)(?<!(?-i:ER|UM|OH|AH|MM|HM))"
    rf"|(?:{_GREETING}|dear)(?: (?:there|again|all|everyone|everybody|team|guys|folks))?"
    rf"(?: (?:{_NAME}|{_HANDLE})(?:{_PAUSE}|{_AFTER_ADDRESS})|{_PAUSE}|(?= {_CLAUSE_START}))"
    rf"|(?:{_GREETING}), {_NAME}{_PAUSE}"
    rf"|(?:{_THANKS}|{_APOLOGY}|{_FAREWELL})(?:,? {_NAME}[.!]*$| {_NAME},|{_PAUSE})"
    # Not as the first of a list, as in "Fine, medium or coarse".
    rf"|(?!now, not\b)(?:{_ASIDE})(?!, (?!{_CLAUSE_START})\w+,? (?:and|or) )(?:{_PAUSE}|\?$)"
    r"|(?:great|perfect|right|cool)(?= (?:so|um|uh|okay)\b)"
    rf"|(?:ok(?:ay)?|alright|all right|so|and|but|well)(?:{_PAUSE}|\?$|(?= {_CLAUSE_START}))"
)
_ENGLISH_CLOSING = (
    rf"(?<=[,.!?]) (?:{_THANKS}|{_FAREWELL}|you know|i mean|so|okay|ok|lol)(?:,? {_NAME})?[.!]*"
    # With no pause before them, "mm" and "Ah" are units, and "yeah" is what somebody said.
    rf"|(?:(?<=[,.!?]) (?:{_NOISE})|(?<!\d) (?:u+[hm]+|erm|m*[- ]?hm+)"
    r"|(?<!said| say)(?<!says)(?<! is) (?:yeah|yep|yup|m?'kay))"
    r"(?<!(?-i:ER|UM|OH|AH|MM|HM))(?<!uh uh)(?<!mm mm)[.,]*"
)
# Whole sentences that open or close a call.
_ENGLISH_RITUAL = (
    r"(?:(?:(?:this is|my name|you['’]re|you['’]ve reached|welcome|thank|before)[^,]{0,60}"
    r"|[^, ]{1,30}(?: [^, ]{1,30})?|[^,]{1,30} (?:speaking|here)), ){0,2}"
    r"(?:(?:how|what) (?:can|may) (?:i|we) (?:help|assist|do for)"
    r"(?: you)?(?: with)?(?: today)?\W*$|(?:is there |will there be )?anything else"
    r"(?: (?:that )?(?:i|we) can\b.{0,30}| today)?\W*$)"
    rf"|(?:my name is|this is|you['’]re (?:through to|speaking (?:to|with))) {_NAME}"
    rf"(?: {_NAME})?(?: speaking| here| from(?: {_NAME}){{1,4}})?\W*$"
    r"|(?:this|your) call (?:may|will|is)(?: be| being)? (?:recorded|monitored)"
    r"|(?:please )?(?:let (?:me|us) know|feel free to \w+(?: out)?) if you (?:have|need) any"
    r"(?:thing| (?:\w+ )?(?:questions?|queries|concerns|help|assistance|issues|trouble))"
    r"|(?:(?:i |we )?hope you )?(?:have (?:an? )?(?:good|great|nice|lovely|wonderful|safe|smooth"
    r"|pleasant|fantastic) |enjoy (?:your |the (?=rest)))"
    r"(?:\w*day|one|morning|afternoon|evening|night|week|flight|trip|journey|stay|time|rest)"
    r"[^,]{0,30}$"
    r"|(?:please )?(?:do not|don['’]t) hesitate to "
    r"(?:contact|reach|get|let|ask|call|dm|message|tweet)"
    r"(?!.* if (?!.*\b(?:any|need)))[^,]{0,70}$"
    r"|can (?:you|everyone|everybody)(?: all)? (?:hear me|see my screen)"
)

_JAPANESE_FORMULA = (
    r"(?:本日は|いつも|この度は|どうも|誠に|大変|本当に|こちらこそ|それでは|どうぞ|今後とも)*、?"
    r"(?:(?:(?:お電話|ご連絡|ご利用|お問い?合わ?せ|ご確認|ご協力|ご回答|お時間)を?"
    r"(?:いただき(?:まして)?)?、?)?(?:誠に)?(?:ありがとう|有難う)(?:ございま(?:す|した))?"
    r"|(?:ご(?:不便|迷惑|心配)を?おかけ(?:いた)?し(?:まし)?て?、?|お待たせして)?(?:誠に|大変)?"
    r"申し訳(?:ございません|ありません)(?:でした)?"
    r"|(?:よろしく|宜しく)(?:お願い(?:いた|致)?します)?|お願い(?:いた|致)?します"
    r"|お世話にな(?:っております|ります)|お疲れ(?:様|さま)で(?:す|した)|おはよう(?:ございます)?"
    r"|こんにちは|こんばんは|もしもし|さようなら|失礼(?:いた|致)?しま(?:す|した)"
    r"|す[みい]ません|恐れ入ります|かしこまりました|(?:承知|了解|お待たせ)(?:いた|致)?しました"
    r"|了解です|[わ分]かりました|少々お待ち(?:ください|下さい)(?:ませ)?|助かりま(?:す|した)"
    r"|どういたしまして|(?:そう|さよう|左様)(?:なん)?で(?:す|ございます)[かね]|なるほど(?:ですね)?)"
)
_JAPANESE_OPENING = (
    r"(?!ええと?[一-龯])"  # in the west of Japan, "good"
    r"(?:え[ーえ〜]+っ?と?|えっと|あの[ーう〜]+|その[ー〜]+|うー+ん|んー+|あー+)(?![ぁ-ん])[、，…。\s]*"
    rf"|(?:{_JAPANESE_FORMULA}|はい|ええ|うん|あっ?|ああ|え[ーえ]*っ?と?|あの[ーう]*|ま[あぁ]?|なんか"
    r"|で|では|じゃあ?|それでは|そうしましたら|さて)(?:[、，。．！!…\s]+|$)"
)
_JAPANESE_RITUAL = (
    r"(?:ほか|他|その他)に?も?、?(?:何か)?、?ご(?:不明|質問|用件|要望).{0,20}か\W*$"
    r"|(?:本日は)?(?:どのような|どういった)ご用件|(?:本日は)?いかが(?:なさい|され)ましたか"
    r"|[^、はがを]{0,24}と申します\W*$|[^、はがを]{0,20}(?:センター|窓口|担当)の?、?[^、はがを]{1,6}"
    r"(?:でございます|です|が承ります)\W*$|この(?:通話|お電話)は.{0,30}録音"
)

# A handle is the subject in "@dana sent it", and a form of address in "@shop will you?"
_NOT_SUBJECT = (
    rf"(?![\w'’@]|\.\w)(?=(?: (?:{_HANDLE})){{0,20}}(?!\w|[.-]\w| @)"
    rf"(?:{_AFTER_ADDRESS}|(?= {_LINK})|(?! (?-i:[a-zß-ÿа-яα-ω])| [がはをにのも])))"
)
_ANY_OPENING = (
    rf"(?:{_HANDLE}|(?>{_LINK})){_NOT_SUBJECT}(?: -(?= ))?|\.{{2,}}|…"
    rf"|{_PART}(?= (?-i:[A-Z^@]|http)|$)"
    rf"|[\^*~/–—-] ?{_SIGNER}\.?(?=$| http| \d/\d)|\^\w+"
)
_NOT_OBJECT = r"(?<! to| by| on| at| in| cc| of| is)(?<! for| ask| and| use| run)(?<! with| from)"
_NOT_OPENED = r"(?<!see|try)(?<!open)(?<!visit|check|click)"
_AFTER_STOP = r"(?<=[.!?☀-➿\U0001f300-\U0001faff])"
_ANY_CLOSING = (
    rf"(?<![\w:]) {_LINK}|(?<=[^ -~]){_LINK}"
    rf"|(?P<link>(?: (?:at|via|on)|{_NOT_OBJECT}{_NOT_OPENED}(?<!:)|{_NOT_OBJECT}:) {_LINK})"
    rf"|(?<!\d)(?<!\b\w) ?\^ ?{_SIGNER}\.?|(?<![\w:]) (?:{_HANDLE})"
    rf"|{_NOT_OBJECT} (?:(?P<part>{_PART})|[*~/-]{_NOT_SIGNER}(?-i:[A-Z])[a-z]+)"
    rf"|{_AFTER_STOP} ?(?:[*~/–—-] ?{_SIGNER}| {_PART})"
)
_AWAITS_NUMBER = re.compile(r"(?i)\b(?:a|about|are|only|was|is now|(?:rate|give) \w+)$")
_NEGATION = re.compile(r"(?i)\b(?:not|never|avoid|cannot)\b|n['’]t\b")
_LONGEST_CLOSING = 200
_MOST_TRIMS = 60
_BETWEEN = " \t\r\n\xa0　,、:;!"


class _Patterns(NamedTuple):
    opening: re.Pattern[str]
    closing: re.Pattern[str]
    ritual: re.Pattern[str]


def message(text: str, start: int, end: int, lang: str) -> tuple[int, int]:
    """The part of a sentence that says something. It is empty if no part does."""
    opening, closing, ritual = _patterns(lang)
    is_post = text.startswith("@")  # elsewhere, "1/2" is a fraction or a date
    for _ in range(_MOST_TRIMS):
        if not (found := opening.match(text, start, end)):
            break
        start = found.end()
    for _ in range(_MOST_TRIMS):
        while end > start and text[end - 1] in _BETWEEN[:-1]:
            end -= 1
        if not (found := closing.search(text, _last_words(text, start, end), end)):
            break
        if found["part"] and (not is_post or _AWAITS_NUMBER.search(text, start, found.start())):
            break
        # "Do not click on" a link is no advice against all clicking.
        if found["link"] and _NEGATION.search(text, start, end):
            break
        end = found.start()
    if ritual.match(text, start, end) or not any(map(str.isalnum, text[start:end])):
        return start, start
    return start, end


def _last_words(text: str, start: int, end: int) -> int:
    """Where a closing could begin. To try every place in every sentence would be slow."""
    last_word = max(text.rfind(" ", start, end), end - _LONGEST_CLOSING)
    return max(start, min(last_word - 5, end - 28))


@cache
def _patterns(lang: str) -> _Patterns:
    never = "(?!)"
    opening, closing, ritual = {
        "en": (_ENGLISH_OPENING, _ENGLISH_CLOSING, _ENGLISH_RITUAL),
        "ja": (_JAPANESE_OPENING, never, _JAPANESE_RITUAL),
    }.get(lang, (never, never, never))
    return _Patterns(
        re.compile(rf"(?:{_ANY_OPENING}|{opening})[{_BETWEEN}]*(?:\.(?!\w)\s*)*", re.IGNORECASE),
        re.compile(rf"(?=[ :^*~/–—h-])(?:{_ANY_CLOSING}|{closing})$", re.IGNORECASE),
        re.compile(ritual, re.IGNORECASE),
    )
