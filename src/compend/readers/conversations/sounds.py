"""What a transcript holds besides speech: sounds, a recognizer's marks, and subtitle credits.

A bracket stays unless something shows it to be a sound. The word lists are model-written.
"""

import re

from compend.readers.builder import space_between
from compend.text.characters import is_terminated
from compend.text.languages.en.stopwords import ENGLISH

_SOUNDS = """
    music song singing sings applause applauding applauds clapping claps cheering cheers laugh
    laughs laughing laughter chuckles chuckling giggles giggling sigh sighs sighing cough coughs
    coughing sneezes sniffs sniffles gasps groans grunts scoffs sobs sobbing crying screams
    screaming throat breathing inhales exhales silence pause noise noises sound sounds audio static
    crosstalk chatter chattering beep beeps beeping rings ringing buzzing buzzes typing clicking
    slams knocking barks barking chirping footsteps whistling humming foreign
    musik applaus beifall gelächter lachen lacht musique applaudissements rires rire música musica
    aplausos risas risos applausi risate muziek gelach muzyka oklaski śmiech müzik alkış hudba zene
    musikk musiikki muzică nhạc музыка аплодисменты смех музика μουσική موسيقى تصفيق ضحك מוזיקה
    संगीत प्रशंसा เพลง 音楽 拍手 笑 笑い 笑い声 咳 沈黙 無音 bgm 音乐 音樂 掌声 掌聲 笑声 笑聲
    음악 박수 웃음
"""
_MANNERS = """
    upbeat dramatic soft gentle loud tense sad light heavy long background theme intro outro
    instrumental audience crowd all both phone door dog birds clears indistinct and speaking
    language playing plays continues fades stops ends softly loudly nervously
"""
_SOUND_WORDS = frozenset(_SOUNDS.split())
_DESCRIBING_WORDS = _SOUND_WORDS | frozenset(_MANNERS.split())
_JOINING_WORDS = frozenset("a the and in of on to".split())
_NEGATIONS = frozenset("no not never nor none without except excluding".split())
_LONGEST_DESCRIPTION = 6

_BRACKET = re.compile(
    r" ?(?:\[(?P<square>[^\[\]]{1,60})\]|[(（]([^()（）]{1,60})[)）]"
    r"|(?<![\w*])\*([^*\n]{1,40})\*(?![\w*])|[♪♫] ?([^♪♫\n]{1,40})[♪♫])"
)
_OPENS_SOUND = re.compile(r"[\[(（*♪♫♬]")
_NOTES = re.compile("[♪♫♬]+")
_MACHINE_MARK = re.compile(r"(?i)blank_audio|speaker_turn|no[ _](?:audio|speech|sound)|_[a-z]\w*")
# Marks that stand for words that were said, and so must stay.
_WITHHELD = re.compile(r"(?i)pii|redacted|bleep|censored|expletive|_")
_UNHEARD = re.compile(r"(?i)inaudible|unintelligible|indiscernible|unclear")

_SUBTITLES = (
    r"sub(?:titles?|titled|titling|s)|(?:closed )?caption(?:s|ed|ing)|transcri(?:bed|ption|pt)"
    r"|sync(?:ed)?|untertitel(?:ung)?|sous-titr(?:es|age)|subt[ií]tul(?:os|ado)|sottotitoli"
    r"|legendas?|ondertitel(?:s|d|ing)|napisy|titulky|undertekster|undertexter|tekstitys"
    r"|altyaz[ıi]|(?:редактор )?субтитр(?:ы|ов|и)|υπότιτλοι|ترجمة"
)
_BY = """
    by von der des par para por pela di dalla door przez av af vytvořil
    сделал создавал делал добавил подогнал
""".split()
_FILLING = """
    the and provided corrected corrections community im für funk aufgrund réalisés la communauté
    realizados de comunidad creati revisione cura comunità comunidade ingediend gemeenschap
    stworzone społeczność
""".split()
_CREDIT_WORDS = frozenset(_BY + _FILLING)
_CREDIT = re.compile(rf"(?i)\W*(?:{_SUBTITLES})(?P<rest>(?: ?:)? .{{2,90}})")
_ATTRIBUTION = re.compile(rf"(?i)^ ?:| (?:{'|'.join(_BY)}) |ST. ?501|Radio-Canada|M\.K\.|Корректор")
_UNSPACED_CREDIT = re.compile(
    r"(?i)(?=.*(?:字幕|자막)).{0,12}amara\.org.{0,12}|字幕 ?(?:by|[:：]).{1,20}"
)
_LAST_SENTENCE = re.compile(r"(?<=[^\W\d]{2}[.!?] )|(?<=[。！？])")


def without_sounds(text: str, before: str = "", after: str = "") -> str:
    """A caption or a line, with the speech `before` and `after` it to show where sentences end."""
    if not _OPENS_SOUND.search(text):
        return text
    pieces, spoken, start = [], before, 0
    for bracket in _BRACKET.finditer(text):
        pieces.append(piece := text[start : bracket.start()])
        spoken = piece if piece.strip() else spoken
        start = bracket.end()
        following = text[start : start + 20].lstrip() or after
        is_outside = (not spoken or is_terminated(spoken)) and _opens_sentence(following)
        if not _is_sound(bracket, is_outside):
            pieces.append(spoken := bracket[0])
        elif text[start : start + 1].isalnum():
            pieces.append(space_between(piece, text[start]))
    if (speech := _NOTES.sub(" ", "".join(pieces) + text[start:])) == text:
        return text
    return re.sub(" {2,}", " ", speech).strip() if re.search(r"[^\s.,…:-]", speech) else ""


def _opens_sentence(text: str) -> bool:
    return not text or not (text[0].islower() or text[0] in ".,;:?!")


def _is_sound(bracket: re.Match[str], is_outside: bool) -> bool:
    """`is_outside` tells that the bracket stands between sentences, and not in one."""
    content = bracket[bracket.lastindex or 0].strip().lower()
    words = re.findall(r"[^\s,.!]+", content)
    is_alone = _has_own_line(bracket)
    if _MACHINE_MARK.fullmatch(content):
        return True
    if not words or _WITHHELD.match(content):
        return False
    if _UNHEARD.match(content):
        return is_alone and is_outside
    names_sound = not _SOUND_WORDS.isdisjoint(words)
    if names_sound and _DESCRIBING_WORDS.issuperset(words):
        return True
    if not _could_describe(words) or bracket[0][-1] not in "])）":
        return False
    if bracket["square"] and (is_alone or (names_sound and words[-1] in _DESCRIBING_WORDS)):
        return True
    tells_of_action = len(words) > 1 and words[-1].endswith(("s", "ing"))
    return is_outside and (words[-1] in _SOUND_WORDS or tells_of_action)


def _has_own_line(bracket: re.Match[str]) -> bool:
    text, start, end = bracket.string, bracket.start(), bracket.end()
    return text[max(0, start - 1) : start] in "\n" and text[end : end + 1] in "\n"


def _could_describe(words: list[str]) -> bool:
    """Whether words could describe a sound, as "door slams" could and "in mice" could not."""
    return (
        len(words) <= _LONGEST_DESCRIPTION
        and words[0] not in ENGLISH
        and _NEGATIONS.isdisjoint(words)
        and all(word not in ENGLISH or word in _JOINING_WORDS for word in words)
        and not any(re.search(r"[\d:?]", word) for word in words)
    )


def without_credit(text: str, after: str = "") -> str:
    """Recognizers learned from subtitles, and so write their credits where nobody speaks."""
    if _is_credit(text, after):
        return ""
    stops = [stop.start() for stop in _LAST_SENTENCE.finditer(text, max(0, len(text) - 100))]
    return next((text[:at].rstrip() for at in stops if _is_credit(text[at:], after)), text)


def _is_credit(text: str, after: str) -> bool:
    """A word for subtitles and then only who made them, so that no claim is made."""
    if not (credit := _CREDIT.fullmatch(text)):
        return _UNSPACED_CREDIT.fullmatch(text) is not None
    rest = credit["rest"]
    others = [word for word in re.findall(r"\w\S*\w", rest) if word.lower() not in _CREDIT_WORDS]
    if "amara.org" in rest.lower():
        is_attributed = _ATTRIBUTION.search(rest) or not rest.isascii()
        return bool(is_attributed) and len(others) <= (2 if rest.isascii() else 4)
    are_names = all(not word.islower() or "." in word for word in others)
    stands_alone = not text[0].islower() and not text.isupper() and _opens_sentence(after)
    return are_names and stands_alone and _ATTRIBUTION.search(rest) is not None
