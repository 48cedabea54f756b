"""For the languages that have no folder of their own. The lists are model-written."""

import re
from collections.abc import Iterator

from compend.text.languages.rules import Asking, Wanted

NEGATIONS = {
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

# The words for each of these, and then the other words that open a question.
_WANTED = (Wanted.NUMBER, Wanted.TIME, Wanted.PERSON, Wanted.PLACE, Wanted.REASON)
_QUESTION_WORDS = {
    "de": r"wie (?:viel\w*|lange?|hoch|alt|oft); wann; we[rmn]; wo(?:her|hin)?; warum|wieso; "
    r"was|wie|welche\w?",
    "nl": "hoeveel|hoe lang; wanneer; wie; waar; waarom; wat|hoe|welke?",
    "fr": "combien; quand|quelle année; qui; où; pourquoi; comment|quoi|quel(?:le)?s?",
    "es": "cuánt[oa]s?; cuándo|qué año; quién(?:es)?; dónde; por qué; qué|cómo|cuál(?:es)?",
    "pt": "quant[oa]s?; quando; quem; onde; por que; o que|como|qual|quais",
    "it": "quant[oaie]; quando; chi; dove; perché; cosa|come|qual[ei]?",
    "ru": r"сколько; когда|каком году; кто|кем|кого; где|куда; почему|зачем; что|как\w{0,3}",
    "tr": r"kaç|ne kadar; ne zaman|hangi yıl\w*; kim\w{0,3}; nere\w+; neden|niçin; "
    "ne|nedir|nasıl|hangi",
    "ko": r"몇|얼마\w*; 언제\w*; 누[구가]\w*; 어디\w*; 왜; 무엇\w*|어떻게|어떤",
    "vi": "bao nhiêu|bao lâu|mấy; khi nào|năm nào; ai; ở đâu; tại sao|vì sao; gì|nào",
    "ar": "كم; متى; من هو|من هي; أين; لماذا; ماذا|كيف|هل",
}

_UNQUOTE = str.maketrans(dict.fromkeys("\"'`“”„‘’«»‹›()[]", " "))
_CLOSERS = re.compile(r"(?:[\"'“”’«»‹›)\]]| »(?!\w))*")
_INITIAL_OR_TITLE = re.compile(r"(?:^|[ (])(?:[A-ZÀ-ÞА-Я]|MM|Mme|Mlle|Sra?|Srta|Dra?|Prof|Sig)\.$")


def asking(lang: str) -> Asking:
    gives = {Wanted.NUMBER: r"\d", Wanted.TIME: r"[12]\d{3}|\d:\d\d"}
    if lang not in _QUESTION_WORDS:
        return Asking(gives=gives)
    patterns = [rf"\b(?:{words})\b" for words in _QUESTION_WORDS[lang].split("; ")]
    return Asking("|".join(patterns), dict(zip(_WANTED, patterns, strict=False)), gives)


def stops(text: str, lang: str) -> Iterator[int]:
    """sentencex knows each language's abbreviations, but is superlinear in quotation marks."""
    import sentencex

    start = 0
    for piece in sentencex.segment(lang, text.translate(_UNQUOTE)):
        stop = start + len(piece.rstrip())
        start += len(piece)
        closers = _CLOSERS.match(text, stop)
        after = closers.end() if closers else stop
        following = text[after : after + 2].lstrip()
        carries_on = following.startswith(",") or (after > stop and following[:1].islower())
        if not carries_on and not _INITIAL_OR_TITLE.search(text[max(0, stop - 7) : stop]):
            yield after
