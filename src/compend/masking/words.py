"""The words that say what a number is, in English and Japanese. They are model-written.

The patterns take folded text in small letters. Python's `\\b` does not part a Latin word from the
kana beside it, so `_word` does.
"""


def _word(pattern: str) -> str:
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


_NUMBER = r"(?:numbers?|num|nos?|nr|ids?|codes?|ref|reference)"


def _bare(nouns: str) -> str:
    """Nouns that name a number only just before it, and not in "the card on my account is"."""
    owned = (f"{a} {b} " for a in ("for", "on", "to") for b in "the my your this that".split())
    not_owned = "".join(f"(?<!{each})" for each in owned)
    return rf"(?=(?:{nouns})){not_owned}(?:{nouns})(?=(?: is| was|[-_ :#=\"']){{0,6}}+(?:\Z|\d))"


_NOT_FOR_PAYING = (
    "sim gift loyalty library membership rewards id identity insurance boarding sd memory graphics "
    "ポイント 会員 ギフト ナンバー sim"
)
_PLAIN_CARD = "".join(
    f"(?<!{word}{' ' * word.isascii()})" for word in dict.fromkeys(_NOT_FOR_PAYING.split())
)
CARD = (
    _PLAIN_CARD
    + r"(?:"
    + _word(
        rf"(?:credit|debit|master)?card(?:s|[_-]?{_NUMBER})?|visa|amex|american express|maestro|jcb"
        r"|diners|unionpay|long number|(?:16|sixteen)[ -]digits?|cc[_-]?(?:num|number)?|pan"
    )
    + r"|カード|ｶｰﾄﾞ|クレジット|クレカ|16桁)"
)
ACCOUNT = (
    _word(
        rf"(?:account|acct|acc|a/c|routing|transit)[ _-]?{_NUMBER}|sort[ -]?code|iban|bsb|aba"
        rf"|bank account|{_bare('account|acct|a/c|routing')}"
    )
    + r"|口座(?:番号)?|普通(?:預金)?|当座(?:預金)?"
)
PHONE = (
    _word(
        rf"(?:(?:tele|cell)?phone|mobile|cell|tel|fax|landline|whatsapp|contact)"
        rf"(?:[ _-]?{_NUMBER})?"
        r"|(?:call|ring|text|reach|dial)(?: (?:me|us|you|him|her|them))?(?: back)?(?: on| at)?"
    )
    + r"|電話(?:番号)?|携帯(?:番号)?|連絡先"
)
OTHER = (
    _word(
        r"(?:order|tracking|invoice|booking|confirmation|reservation|ticket|case|claim|policy"
        r"|transaction|receipt|serial|parcel|shipment|consignment|waybill|customer|member"
        r"|membership|loyalty|voucher|licen[cs]e|passport|meter|product|item|part|model|user"
        rf"|session|trace|request|application)[ _-]?(?:{_NUMBER}|(?=#))"
        rf"|{_bare('order|tracking|invoice|booking|confirmation|ticket|transaction|serial|parcel')}"
        rf"|{_bare('shipment|ord|inv|txn|id|jan')}"
        rf"|(?:imei|iccid|isbn(?:-1[03])?|ean|upc|gtin|sku|doi|awb)(?:[ _-]?{_NUMBER})?"
        r"|reference(?: number)?|ref|timestamp|barcode|s/n"
    )
    + r"|(?:注文|追跡|伝票|予約|受付|会員|顧客|客様|契約|製造|請求書?|取引|管理|整理|問い?合わ?せ"
    r"|送り状|確認|シリアル|オーダー|商品|jan)(?:番号|コード|ナンバー|id)"
)

# What may stand between a name and its number, or between the parts of one that is read out.
FILLERS = frozenset(
    """a actually again ah ahead alright and any are as be by can carry certainly continue correct
    course details do er erm exactly fine first for four from front full give go goes good got
    gotcha great have here here's hm hmm huh i i'll is it it's its just last lovely me mean mhm mm
    mmhm mmm moment my new next no now number numbers of oh ok okay on one out perfect please read
    reads ready repeat rest right s sec second see set should so sorry sure thank thanks that that's
    the then there this uh um was what what's when whenever with would yeah yep yes you you're your
    yup
    はい ええ うん えー えっと ええと あの です ですね ですか ます どうぞ 続けて 続き 次 最後 番号
    お願いします お願いいたします お願い ください 教えて いただけますか ありがとうございます
    かしこまりました 承知しました そして それから は が を の で と に も ね""".split()
)
# A speaker's label or a time, at the start of a line of a transcript.
LABEL = (
    r"(?m:^)(?:[\[(]?[\d:./, -]{4,24}(?:[ap]m)?[\])]? ?(?:- )?)?"
    r"(?:[^\n:.,?。]{1,24}:|【.{1,20}?】)?"
)

CODE = (
    _word(
        r"(?:card[ _-]?)?(?:cv[vc]2?|cv2)|security[ _-]?(?:code|number|digits)"
        r"|card[ _-]?(?:verification(?: value| code| number)?|code)"
        r"|(?:digits?|numbers?|code|last (?:3|three)) (?:\w+ )?(?:on|from|in|by|off) the "
        r"(?:back|reverse|signature (?:strip|panel|box))"
        r"(?! of (?:\w+ ){0,3}?(?!card)(?:router|box|device|phone|unit|modem|book|ticket))"
    )
    + r"|セキュリティー? ?(?:コード|番号)|(?:カード裏面?|裏面?)[^。\n]{0,12}?[34三四](?:桁|ケタ)"
    r"|カードの?裏面?の(?:番号|数字)"
)
# These name the code only near a card.
MAYBE_CODE = (
    _word(r"(?<!zip )(?<!post )(?<!postal )(?<!error )(?<!area )(?<!sort )code")
    + "|"
    + _word("cid|csc|cvn|on the back|signature (?:strip|panel)")
    + "|"
    + _word(r"last (?:3|three)(?=,? please|\?)")
    + "|"
    + _word(r"(?:3|three)[ -](?:digits?|numbers)|(?<!last )(?:4|four)[ -]digit code")
    + "|"
    + _word(r"digits on the front")
    + r"|[3三](?:桁|ケタ)|確認コード|署名欄|サイン欄"
)
# After a code, these show that the next number may take its place.
CORRECTION = (
    _word(
        r"sorry|oops|actually|meant?|wrong|incorrect|invalid|mistake|misread|typo|correction|try"
        r"|make that|should (?:be|have been)|declined|rejected|failed|(?:didn't|not) (?:work|match)"
    )
    + "|すみません|すいません|ごめん|失礼|間違|違い|訂正|正しくは|ではなく|じゃなく|エラー"
)
AGAIN = _word("again|check|repeat|sure|right|correct") + "|もう一度|再度|確認"
OTHER_LOCK = _word("door|gate|alarm|lock|building|wi-?fi|router|voicemail|safe") + "|ドア|玄関|金庫"
EXPIRY = _word(r"exp|expiry|expires?|expiring|expiration|valid|thru|until|date") + "|有効期限|期限"
ENDING = _word(r"end(?:s|ed|ing)?(?: in| with)?|last (?:4|four)(?: digits)?") + "|末尾|下[4四]桁"
# After a number, these make it an amount or a date.
UNIT = (
    r" ?(?:[%€円年月日時個件名人回点泊]|"
    + _word(
        r"pounds?|dollars?|euros?|yen|quid|bucks|cents?|pence|usd|gbp|eur|percent|points|miles"
        r"|times|days?|hours?|minutes?|weeks?|months?|years?|people|customers|users|items|errors?"
    )
    + ")"
)
