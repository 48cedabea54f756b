"""For the languages that have no folder of their own. The lists are model-written."""

import re
from collections.abc import Iterator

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

_UNQUOTE = str.maketrans(dict.fromkeys("\"'`“”„‘’«»‹›()[]", " "))
_CLOSERS = re.compile(r"(?:[\"'“”’«»‹›)\]]| »(?!\w))*")
_INITIAL_OR_TITLE = re.compile(r"(?:^|[ (])(?:[A-ZÀ-ÞА-Я]|MM|Mme|Mlle|Sra?|Srta|Dra?|Prof|Sig)\.$")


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
