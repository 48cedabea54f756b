"""What a word signals, as bits. Rules then read only the few sentences that could concern them.

The lists are model-written. Japanese words are in Sudachi's normalised forms.
"""

from collections import defaultdict
from functools import cache

from compend.text.denials import RULES, Move
from compend.text.frequencies import zipf_table

# cpp/text/kinds.hpp has the first two too.
NEGATION = 1
FIGURE = 2  # a number or a date, in words
VOIDING = 4  # may head what is not so: "Myths", "Rejected"
SELLING = 8  # may be in a publisher's plug
FIRST_RULE = 16  # and a bit for each of `denials.RULES` in turn

_NEGATIONS = {
    "en": """not no never none nor neither nobody nothing nowhere without cannot non dont doesnt
        didnt isnt arent wasnt werent cant wont illegal invalid ineffective ineligible incorrect
        incomplete inaccurate inadequate insufficient impossible disallowed disagree""",
    "ja": "ない 無い ず 不 非 未 無 不可 不要 無効 無し",
    "zh": "不 没 沒 未 无 無 非 别",
    "ko": "안 못 않다 않습니다 않는다 않았다 없다 없습니다 아니다 아닙니다",
    "de": "nicht kein keine keinen keiner nie niemals nichts ohne",
    "nl": "niet geen nooit zonder",
    "fr": "ne pas non jamais aucun aucune sans rien",
    "es": "no nunca jamás ningún ninguna sin ni",
    "pt": "não nunca nenhum nenhuma sem nem",
    "it": "non mai nessun nessuna senza",
    "sv": "inte ej ingen aldrig utan",
    "da": "ikke ingen aldrig uden",
    "no": "ikke ingen aldri uten",
    "fi": "ei eivät en emme ilman",
    "pl": "nie nigdy bez",
    "ru": "не нет ни нельзя никогда без",
    "uk": "не ні немає ніколи без",
    "tr": "değil yok",
    "id": "tidak bukan belum tanpa",
}
_FIGURES = {
    "en": """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty
        thirty forty fifty sixty seventy eighty ninety hundred thousand million billion dozen half
        first second third fourth fifth today tonight tomorrow yesterday morning afternoon evening
        monday tuesday wednesday thursday friday saturday sunday january february march april june
        july august september october november december""",
    "ja": """今日 本日 明日 昨日 今週 来週 先週 今月 来月 先月 今年 来年 昨年 午前 午後 月曜 火曜
        水曜 木曜 金曜 土曜 日曜 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日 日曜日""",
    "zh": "一 二 三 四 五 六 七 八 九 十 百 千 万",
}
_VOIDING = """myth myths misconception misconceptions mistakes don'ts donts avoid false wrong
    rejected cancelled canceled withdrawn postponed obsolete superseded prohibited exclusions scope
    禁止 誤解 間違い 誤り デマ 中止 延期 却下 撤回 対象 NG"""
_SELLING = """affiliate commission commissions qualifying disclosure newsletter newsletters
    journalism inbox subscribe subscriber subscribers subscribing patreon unlimited reading reader
    アフィリエイト プロモーション 広告 有料 登録"""


def signals_of(word: str, lang: str) -> int:
    """The bits of a word in small letters."""
    signals = _table(lang).get(word, 0)
    if lang == "en" and (word.endswith("n't") or _is_opposite(word)):
        return signals | NEGATION
    return signals


@cache
def signals_for(move: Move) -> int:
    """The bits of the rules that find a move."""
    return sum(FIRST_RULE << number for number, rule in enumerate(RULES) if rule.move is move)


def _is_opposite(word: str) -> bool:
    """As "unsafe" is, and "union" is not."""
    return word[:2] == "un" and len(word) > 5 and word[2:] in zipf_table("en")


@cache
def _table(lang: str) -> dict[str, int]:
    listings = {NEGATION: _NEGATIONS.get(lang, ""), FIGURE: _FIGURES.get(lang, "")}
    if lang in ("en", "ja"):
        listings |= {VOIDING: _VOIDING, SELLING: _SELLING}
        listings |= {FIRST_RULE << number: rule.words for number, rule in enumerate(RULES)}
    table: dict[str, int] = defaultdict(int)
    for bit, listing in listings.items():
        for word in listing.lower().split():
            table[word] |= bit
    return dict(table)
