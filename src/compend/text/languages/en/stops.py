"""Where English sentences may end. The word lists are model-written."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

from compend._native import StopFinder, WordSet
from compend.text.characters import UNSPACED
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.languages.rules import RunOn, word_set
from compend.text.patterns import Pattern

# The marks of a list within a sentence. "a." is one only if a "b." follows it.
_ROMAN_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii".split()
# It is slow to compile and to search with, so it waits for a sign of a list's first mark.
_RUN_IN = r"(?<![^\s(、-\u9fff])(\d{1,2}|[a-z]|[ivx]{2,4}|[IVX]{1,4})\. "
_FIRST_MARKS = ("1", "a", "i")
_MAYBE_FIRST_MARK = Pattern(r"\. (?<=[1aiI]..)(?<![!-'*-~]...)")
# Each mark, and one that may follow it. After "i" comes "j" or "ii".
_STEPS = [*pairwise(map(str, range(100))), *pairwise(ascii_lowercase), *pairwise(_ROMAN_NUMERALS)]
_LONGEST_ITEM = 400

# Abbreviations whose full stop never ends a sentence.
_LEADING = word_set(
    """mr mrs ms mx messrs mme mlle prof rev fr hon gov govs sen sens rep reps pres gen brig lt
    lieut col maj capt cmdr adm sgt cpl pvt pfc spc supt insp det atty dist asst msgr rt v vs cf
    viz approx ca esp incl e.g i.e eg ie"""
)
# These are abbreviations before a number, and are otherwise plain words.
_NUMBERING = word_set(
    """no nos vol vols fig figs eq eqs p pp pg pt para paras s ss sch cl art sec sect ch chap op ext
    rm tel est ver rs"""
)
# These end a sentence only if a word that opens sentences follows.
_AMBIGUOUS = word_set(
    """dr st mt ft jr sr inc corp co cos ltd bros plc dept univ assn ave blvd rd hwy apt al ed eds
    jan feb apr jun jul aug sep sept oct nov dec tue tues thu thurs fri oz lb lbs sq govt intl"""
)
# The same, but plain words unless they have a capital.
_AMBIGUOUS_NAMES = word_set(
    """Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb
    Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo Mar Mon Wed Sat"""
)
# In a citation of a case, a statute or a journal, these come in runs or before a number.
_CITED = word_set(
    """Acad Admin Aff Am Amend Ann App Art Bankr Biol Br Bull Bus Cal Chem Cir Civ Cl Com Comm Comp
    Cong Const Crim Ct Ctr Decl Def Div Doc Econ Educ Elec Eng Env Envtl Eur Evid Ex Exec Fam Fed
    Fin Harv Hosp Id Indus Ins Inst Int Jud Lab Legis Lett Med Mfg Mot Mun Mut Nat Natl Op Para Pen
    Pet Phys Pl Proc Prop Pub Rec Reg Regs Res Ry Sav Sch Sci Serv Servs Sess So Soc Stan Stat Sup
    Super Supp Sys Tech Tel Tr Transp Treas Util Veh"""
)
_ABBREVIATED = re.compile(r"(?:\b[A-Z][a-z]{0,4}\.|\d[a-z]{0,2}) $")
_CITATION_GOES_ON = re.compile(r"at \d|of |& |(?!(?:Mrs?|Ms|Dr|Prof)\.)[A-Z][a-z'’]{0,5}\.")
# These end a sentence if a capital follows, except in "9 a.m. Monday" and the like.
_TRAILING = word_set("etc a.m p.m min mins hr hrs yr yrs max misc")
_DATES_A_TIME = re.compile(
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b|[A-Z]{1,2}[SDEM]T\b|UTC|Eastern|Pacific|Central"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d",
    re.IGNORECASE,
)
_OPENERS = (ENGLISH - {"will", "may"}) | word_set(
    "next later last meanwhile instead today yesterday no not nobody please"
)
_OPENING_WORDS = frozenset(word.title() for word in _OPENERS if len(word) > 1) | {"See"}

_STOP = re.compile(
    r"(?P<stop>[.!?…][.!?…]*(?: \.(?!\w))*)"
    r"(?P<closers>(?:[\"'”’»)\]☀-➿\ufe0f\U0001f300-\U0001faff]| ?\[\d[\d, –-]{0,20}\]"
    r"|\[[a-z ]{1,20}\])*)"
    r"(?P<space> *)(?=[\"'“‘`(\[]{0,3}(?P<next>[\w'’]{0,30}))"
)
_OUTSIDE_WORD = re.compile(r"[^\w.]")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_ATTRIBUTION = re.compile(r"(?:[A-Z][\w.]* ){1,3}(?:said|asked|cried|shouted|replied|wrote)[.,]")
_CODE_OR_ADDRESS = re.compile(r"[@=_\\`]|\w\.[^\W\d]{1,3}/|://|^www")
_MORE_CODE = re.compile(r"\w*(?:[(_=/@]|\.[a-z]{2,3}\b)")
_RUN_ON_OPENERS = word_set("the this we they my but i it's")
_LOOK_BACK = 40
_ROMAN = {numeral for numeral in _ROMAN_NUMERALS if len(numeral) > 1}  # the rest are letters too
ABBREVIATIONS = _LEADING | _NUMBERING | _AMBIGUOUS | _TRAILING
_FINDER = StopFinder(
    doubtful=WordSet([*ABBREVIATIONS, *_ROMAN, *map(str.lower, _AMBIGUOUS_NAMES | _CITED)]),
    before_word=WordSet([*_LEADING]),
    before_number=WordSet([*ABBREVIATIONS]),
    openers=WordSet([*_OPENERS]),
)

_SUBJECT = r"(?:i|we|you|he|she|they|it|that|this|there)"
RUN_ON = RunOn(
    cues=r"\s(?:(?P<strong>(?=(?:okay|ok|alright|all right|anyway|however|finally|um+|uh+|and then"
    rf"|(?:so|now|then|but|well|next|first) (?:{_SUBJECT}|now|then|today|let|if|what))\b))"
    rf"|(?P<fair>(?=(?:and (?:{_SUBJECT}|now|so)|but|then|i|we|let's|it's|that's|there's"
    r"|(?:this|that|it|there) (?:is|was|are|means)|he|she|they|you can|please)\b))"
    r"|(?P<pause>(?<=[\n,;:])|(?<=[,;:].)))",
    unfinished=r"\b(?:a|an|the|and|or|but|so|then|now|um|uh|okay|of|to|in|on|for|with|that|if|when"
    r"|because|as|is|are|was|what|where|how|which|think|know|see|means|thing|my|your|i|we)\s$",
    shortest=30,
    longest=150,
)


def stops(text: str) -> list[int]:
    """The offsets just past each stop, and its closing marks, that ends a sentence."""
    ends, open_stops = _FINDER.find(text)
    return sorted([*ends, *_judged(text, open_stops)]) if open_stops else ends


def _judged(text: str, open_stops: list[tuple[int, int]]) -> Iterator[int]:
    """The ends that only rules can tell. With each stop comes the last plain end before it."""
    last = resume = 0
    run_in = None
    for at, last_plain in open_stops:
        if at < resume or not (found := _STOP.match(text, at)):
            continue
        if (resume := found.end()) == len(text):
            return
        last = max(last, last_plain)
        token = text[max(last, at - _LOOK_BACK) : at].rpartition(" ")[2]
        word = token if token.isalpha() else _OUTSIDE_WORD.split(token)[-1]
        if found["stop"] == "." and _could_mark_item(token):
            run_in = _run_in_stops(text) if run_in is None else run_in
            if at in run_in or _opens_item(text, last, at - len(token), token):
                continue
        if _ends_spaced(found, word) if found["space"] else _ends_unspaced(found, token, word):
            last = found.end("closers")
            yield last


def _could_mark_item(token: str) -> bool:
    token = token if token.isascii() else UNSPACED.split(token)[-1]
    is_letter = len(token) == 1 and (token.islower() or token in "IV")
    return is_letter or token.lower() in _ROMAN or (token.isdecimal() and len(token) < 3)


def _opens_item(text: str, sentence_start: int, at: int, mark: str) -> bool:
    """Whether a number or letter stands where it can only open an item: "Do this: 1. Wash it"."""
    before = text[max(sentence_start, at - _LOOK_BACK) : at].strip()
    return not before or (mark in _FIRST_MARKS and before.endswith(":"))


def _ends_spaced(found: re.Match[str], word: str) -> bool:
    following: str = found["next"]
    text, after = found.string, found.end()
    if text[after] in ",;:)¶" or text.startswith(("--", "—", "v. "), after):
        return False
    if text[after] == "§" and word[:1].isupper():
        return False
    if found["closers"] or found["stop"] != ".":
        if following[:1].islower():
            # "Why?" she asked; Yahoo! is; but "great! the room" in a review without capitals
            return not found["closers"] and found["stop"][-1] in "!?" and word.islower()
        return not (found["closers"] and _ATTRIBUTION.match(text, after))
    lower = word.lower()
    if lower in _LEADING or (lower in _NUMBERING and following[:1].isdigit()):
        return False
    if word in _CITED and following not in _OPENING_WORDS and _is_cited(found, word):
        return False
    if lower in _TRAILING:
        return following[:1].isupper() and not _DATES_A_TIME.match(text, after)
    is_initial = len(word) == 1 and word.isupper()
    if lower in _AMBIGUOUS or word in _AMBIGUOUS_NAMES or is_initial or _DOTTED.fullmatch(word):
        is_next_initial = len(following) == 1 and text.startswith(".", after + 1)
        opens = following.lower().replace("’", "'") in _OPENERS or text[after] in '"“'
        return following[:1].isupper() and opens and not is_next_initial
    # A short capitalised word before a small letter is an abbreviation that we do not know.
    return not (following[:1].islower() and word.istitle() and len(word) <= 4)


def _is_cited(found: re.Match[str], word: str) -> bool:
    """Whether an abbreviation has another beside it, or a number before it, as in "F. Supp. 2d"."""
    text, start = found.string, found.start() - len(word)
    follows_another = _ABBREVIATED.search(text, max(0, start - 9), start)
    return bool(follows_another or _CITATION_GOES_ON.match(text, found.end()))


def _ends_unspaced(found: re.Match[str], token: str, word: str) -> bool:
    """A missing space: "It boils fast.The lid sticks", but not "ASP.NET" or "example.com"."""
    following: str = found["next"]
    if not following[:1].isalpha() or _CODE_OR_ADDRESS.search(token):
        return False
    if _MORE_CODE.match(found.string, found.end()):
        return False
    if found["stop"] == "." and not found["closers"]:
        is_abbreviated = word.lower() in _LEADING or word.lower() in ("dr", "st", "ph")
        if is_abbreviated or (len(word) == 1 and word.isalpha()) or _DOTTED.fullmatch(word):
            return False
    if following[0].islower():
        return following in _RUN_ON_OPENERS and len(word) > 2 and found["stop"] in ".!?"
    if following.lower() in _OPENERS:
        return True
    is_dotted_name = found["stop"] == "." and word.istitle() and word.lower() not in ENGLISH
    return following[1:].islower() and not is_dotted_name


def _run_in_stops(text: str) -> set[int]:
    """The offsets of the stops in "agreed to a. mend the roof and b. paint the hall"."""
    stops: set[int] = set()
    # For each mark that would carry a list on, where the list's last stop is.
    awaited: dict[str, int] = {}
    for found in re.finditer(_RUN_IN, text) if _MAYBE_FIRST_MARK.is_in(text) else ():
        mark, at = found[1].lower(), found.end(1)
        previous = awaited.pop(mark, None)
        if previous is not None and at - previous <= _LONGEST_ITEM:
            stops |= {previous, at}
        elif mark not in _FIRST_MARKS or not _could_open(text, found):
            continue
        awaited |= {following: at for each, following in _STEPS if each == mark}
    return stops


def _could_open(text: str, found: re.Match[str]) -> bool:
    """In "The score was 1. Then it was 2." the numbers end their sentences."""
    before = text[max(0, found.start() - 3) : found.start()].rstrip()
    is_announced = before[-1:] in ("", ":", ".", "(", "—", "?", "!")
    following = text[found.end() : found.end() + 20].partition(" ")[0]
    opens_sentence = found[1] == "1" or following.lower() in ENGLISH
    return is_announced or following[:1] == following[:1].lower() or not opens_sentence
