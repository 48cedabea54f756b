"""Where an English sentence may be cut short, and how it warns or points at a listing.

An ellipsis shows that more follows, so a start needs only a subject, a verb and its object.
The patterns are model-written.
"""

import re
from collections.abc import Iterator
from itertools import compress

from compend.text.languages.clauses import Clauses
from compend.text.languages.en import verbs
from compend.text.languages.en.outline import (
    DATE,
    PAUSES,
    RELATIVES,
    SUBORDINATORS,
    Outline,
    is_headline,
)
from compend.text.languages.en.qualifiers import qualifies
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.languages.rules import word_set

_ADJUNCTS = word_set("after because while whilst when as following amid")
_PHRASES = verbs.PREPOSITIONS - word_set("of off as per like without") | word_set(
    "due beneath including"
)
_LINKS = _PHRASES | _ADJUNCTS | word_set("albeit whereby whereas like")
_NAME = r"[A-Z\d][\w'’.-]*(?:\s[A-Z\d][\w'’.-]*)*"
_TIMES_IT = r"\w+ly|soon|long|just|came|comes|named|(?:minute|hour|day|week|month|year)s?"
# The object of such a verb is not the end of it: "urged the town to vote", "found him guilty".
_NEEDS_MORE = (
    r"\b(?:(?:ask|urg|encourag|order|forc|allow|caus|persuad|advis|invit|requir|enabl|expect|(?:re)?nam|call"
    r"|appoint|elect|plac|turn|describ|regard|consider|declar|accus|charg|convict|prevent|blam"
    r"|barr?|link|replac|compar|sentenc|vot|push|resign|bann?|suspend|stripp?|clear|rul|treat|help"
    r"|expell?|remov|dismiss|sav)(?:e|e?s|ed|ing)?|puts?|told|left|made|makes?|kept|keeps?|sets?"
    r"|gave|give[ns]?|led|brought|mistook|found|finds?|beat|took|take[ns]?|held|withdr[ea]wn?)\b"
)
_CARRIES_ON = word_set("to from into as with against for at")
_PARTICLES = word_set("off down up out back away over dead alive")
_NEGATED = r"n['’]t\b|\b(?i:no|not(?! guilty)|never|none|nobody|nothing|few|only)\b"
# What follows such a word says how far it holds: "did not go because", "the worst since".
_BOUNDED = (
    rf"{_NEGATED}|\b(?i:first|last(?! \w)|most|worst|best|(?<!at )least|so|too|enough|all|every\w*"
    r"|if|unless|until|whether|without|any\w*|those|the (?:\S+['’]s )?\w{3,}est)\b"
)
# An event is as true without its setting. A change or a measure is not: "Sales fell 3% in Peru".
_HOLDS_IN_SETTING = (
    r"%|\b(?:per ?cent|f[ae]ll(?:en|s)?|r[io]se[ns]?|gr[eo]w[ns]?|cuts?|shuts?|(?:increas|decreas"
    r"|dropp?|doubl|halv|rais|lower|reduc|stopp?|end|ceas|halt|suspend|bann?|outlaw|legali[sz]"
    r"|abolish|approv|clos|cur|work|improv|recall|cancell?|fail|outperform|oppos|support)"
    r"(?:e|e?s|ed|ing)?"
    r"|(?:is|are|be|was|were|been|became) (?:\w+ly )?(?:safe|free|\w*legal|\w+(?:ive|ble|ful)))\b"
)
_SETTING = (
    r"\b(?:in|for|among|on|at|outside|within|across|under|near|during|over|aged|with|that|who"
    r"|which|^of)\b"
)
# A bare plural names a kind to which a statement is limited: "in ferrets", "for new members".
# So does a short while.
_KIND = (
    r"\bfor (?:\S+ ){1,2}(?:minute|hour|day|night|week|month|period)s?\b"
    r"|\b(?:in|for|among|on|to) (?:(?:those|some|certain)\b|(?:\d+|one|two|three|half|part) of\b"
    rf"|(?!(?:an?|the|his|her|its|their|this|{verbs.NUMBER}) )(?:[a-z-]+ )?"
    r"(?:[a-z]+[^s\W]s|\w*men|people|children)\b)"
)
# A phrase that has begun with the first of a pair is not over before the second.
_PAIRS = (
    (r"\bfrom\b", r"^(?:\S+ ){0,3}to\b"),
    (r"\b(?:between|both)\b", r"\band\b"),
    (r"\b(?:more|less|fewer|(?:high|low|great|bett|larg|small|fast)er)\b", r"\bthan\b"),
    (r"\bas (?:much|many)\b", r"\bas\b"),
    (r"\b(?:miles?|kilomet\w+|met(?:er|re)s|km)$", r"^from\b"),
    (rf"\b(?:{verbs.NUMBER})\b", rf"\band (?:{verbs.NUMBER})\b"),  # half of a count is a wrong one
    (r"\b(?:was|were|been) (?:shot|attacked|hit|struck|beaten|crushed)\b", r"\bby\b"),
    (r"(?:illion|\d[mb]n?)$", r"^(?:in|of) (?!the )[a-z]"),  # "lost $4 billion in value"
    (r"\b(?:either|whether)\b", r"\bor\b"),
)
_VALUES = r"(?:figure|amount|value|number|price|rate|result)s"
_LISTING = rf"(?:(?:table|code|example|snippet|command|script|listing|program)s?|{_VALUES})\b"
_CAPTION = r"^table [a-z]?[\d.]*\d ?(?:[:.–—-]|$)"


class EnglishClauses(Clauses):
    warning = (
        r"\b(?:warning|caution|danger\w*|important|beware|careful\w*|never|do not|don't|must not"
        r"|should not|avoid|unsafe|insecure|irreversibl\w+|permanently|undone|no undo|deprecated"
        r"|obsolete|no longer|destr(?:oy|uct)\w*|risk\w*|at your own|back (?:it |them )?up)\b"
        r"|\b(?:vulnerab\w+|counter-?examples?|anti-?patterns?|incorrect|wrong|buggy|flawed"
        r"|discouraged|not recommended|bad (?:example|practice|idea|way)|(?:not|n't) work)\b"
        r"|^\W*(?:note|n\.?b)\b(?! \d)"
        r"|^(?:this|that|it|doing so) (?:\w+ ){0,2}(?:delet|eras|wip|overwrit|remov)"
    )
    points_at_listing = (
        rf"\b(?:following|next) (?:\w+ )?{_LISTING}|\b(?:{_LISTING}|shown|listed|given) below\b"
        rf"|^(?:these|here|below) (?:is|are|were)\b|\bas follows\b|\bthis table\b|{_CAPTION}"
    )
    points_back_at_table = (
        rf"\b(?:{_LISTING}|shown|listed|given|the) above\b|\b(?:this|preceding) table\b"
        rf"|^(?:these|those)\b|^\W*(?:all )?{_VALUES} (?:are|were|in|exclude|include)\b|{_CAPTION}"
    )

    def ends(self, sentence: str) -> Iterator[int]:
        """Where every clause that has been opened has had its verb, and something new begins."""
        outline = Outline(sentence)
        if (main := outline.main_verb()) is None:
            return
        owed, verb, is_first = int(outline.opens_clause(main)), main, True
        for index in range(main + 1, len(outline.words) - 1):
            if not owed and (cut := _Cut(outline, main, verb, index)).is_sound():
                # "of" binds closely, so it serves only where nothing before it does.
                if is_first or cut.word != "of":
                    yield cut.end
                is_first = False
            verb = index if outline.is_finite[index] else verb
            owed = max(0, owed - outline.is_finite[index]) + outline.opens_clause(index)

    def qualifies(self, start: str, rest: str) -> bool:
        return qualifies(start, rest)

    def first_verb(self, sentence: str) -> int | None:
        outline = Outline(sentence.lower() if is_headline(sentence) else sentence)
        # A headline leaves out "is", and the articles that would show its verb.
        may_assert = [False, *map(_may_assert, outline.words[1:])]
        marks = outline.is_finite if any(outline.is_finite[:-1]) else may_assert
        return next(compress(outline.starts, marks), None)


def _may_assert(word: str) -> bool:
    is_verb = verbs.is_past(word) or (word.endswith("s") and verbs.may_be_present(word))
    return is_verb or word in _PARTICLES or (word.islower() and verbs.is_adjective(word))


class _Cut:
    """A cut before the word at `index`, in a clause whose finite verb is at `verb`."""

    def __init__(self, outline: Outline, main: int, verb: int, index: int) -> None:
        self.outline, self.words, self.verb, self.index = outline, outline.words, verb, index
        self.before, self.word, self.after = self.words[index - 1 : index + 2]
        self.end = len(outline.sentence[: outline.starts[index]].rstrip())
        self.start = " ".join(self.words[:index])
        self.told = " ".join(outline.sentence[outline.starts[main] : self.end].split())
        self.rest = " ".join(self.words[index:])

    def is_sound(self) -> bool:
        before = self.before
        if before in PAUSES or before in ENGLISH or before in _LINKS:
            return False
        if not (self._is_at_pause() or self._is_before_clause() or self._is_before_phrase()):
            return False
        if self.word not in PAUSES and re.search(_BOUNDED, self.start):
            return False
        return self._has_object() and not self._is_unfinished() and not self._is_limited()

    def _is_at_pause(self) -> bool:
        """Not between adjectives or the items of a list, nor before what a colon announces."""
        after, tail = self.after, self.outline.sentence[self.end :]
        if self.word not in PAUSES or self.word == ":" or after in ("of", "or", "than"):
            return False
        if self.before.isdigit() and after.isdigit():  # "July 19, 1979"
            return False
        if re.match(rf"(?:,\s+{_NAME}){{0,6}},?\s+and\s", tail):
            return after == "and" and self.outline.has_verb(self.index + 1)
        is_name = re.match(rf"\W+{_NAME}(?:[,;.]|$)", tail) is not None
        if self.words[self.index - 2] in verbs.DETERMINERS and verbs.is_adjective(self.before):
            return False
        if self.before.istitle() and self.words[self.index + 2 : self.index + 3] == ["of"]:
            return True  # "Ida Marsh, keeper of"
        is_verb = verbs.is_gerund(after) or verbs.is_past(after) or after == "aged"
        is_grammar = after in ENGLISH or after in _PHRASES
        return is_name or is_verb or is_grammar or self.outline.has_verb(self.index + 1)

    def _is_before_clause(self) -> bool:
        has_verb = self.outline.has_verb(self.index + 1)
        if self.word == "and":
            is_new = self.outline.is_finite[self.index + 1] or self.after in ("it", "he", "she")
            return is_new and has_verb and not verbs.is_past(self.before)
        if self.word == "as":
            is_compared = self.words.count("as") > 1 or verbs.is_past(self.before)
            return (has_verb and not is_compared) or self.rest.startswith("as a result")
        # But not "two days after", "came after" or "named it after".
        is_timed = re.fullmatch(_TIMES_IT, self.before) or "named" in self.told
        return self.word in _ADJUNCTS and not is_timed

    def _is_before_phrase(self) -> bool:
        """One that may be left off the noun, the date or the verb that comes before it."""
        before, word = self.before, self.word
        if re.search(r"[,—] (?:an?|the) [^,—]*$", self.told):
            return False  # the pause is the better end: "in Orrin, a town in the north"
        if re.match(rf"{DATE}(?! (?:an?|the|of|that)\b|')", self.rest):
            return before not in ("last", "late", "early", "earlier") and not before.endswith("day")
        if self._ends_on_noun() and not (before.endswith("day") and verbs.is_gerund(word)):
            return self._opens_phrase()
        return verbs.is_past(before) and (self._is_before_place() or word in ("due", "during"))

    def _opens_phrase(self) -> bool:
        before, word, after = self.before, self.word, self.after
        if word == "that":  # but not "a sign that it will"
            is_verb = self.outline.is_finite[self.index + 1] or verbs.may_be_present(after)
            return is_verb or after in ("for", "in", "on")
        if word == "of":  # "a criminal inquiry of", but not "a state of" or "the Bank of"
            is_described = self.words[self.index - 2] not in verbs.DETERMINERS
            is_described &= self.index - 2 != self.verb
            is_described |= self.words[self.index - 3] == "as"
            return is_described and before.islower() and (after == "the" or after[0].isupper())
        if word in RELATIVES:
            return True
        # A name needs no participle to pick it out, so it is the subject: "talk of Ames leaving".
        if self.outline.is_finite[self.index] or (before.istitle() and verbs.is_gerund(word)):
            return False
        if verbs.is_verb_form(word):  # which may be the noun itself: "a mass shooting in"
            is_after_noun = before.endswith("s") or not verbs.is_gerund(word)
            opens_noun = (
                after in verbs.DETERMINERS
                or after.startswith(("any", "every"))
                or after[0].isupper()
            )
            return is_after_noun if after in _PHRASES else verbs.is_gerund(word) and opens_noun
        is_ratio = verbs.is_number(before) and verbs.is_number(after)  # "one in five"
        return word in _PHRASES and not is_ratio

    def _ends_on_noun(self) -> bool:
        """A bare singular is taken for part of an idiom: "in response to", "played host to"."""
        earlier, before = self.words[self.index - 2], self.before
        if not before.islower() or before.endswith("day"):
            return True
        if verbs.is_verb_form(before):
            return earlier in verbs.DETERMINERS and verbs.is_gerund(before)
        is_verb = self.index - 1 == self.verb or (earlier == "and" and verbs.may_be_present(before))
        if is_verb or before.endswith("ly") or before == "well":
            return False
        if earlier in verbs.PREPOSITIONS and earlier != "to" and self._is_before_place():
            return True
        is_bare = earlier in verbs.PREPOSITIONS or self.index - 2 == self.verb
        is_bare |= verbs.is_past(earlier) and self.words[self.index - 3] not in verbs.DETERMINERS
        if is_bare:
            return before.endswith("s") and earlier != "to" and not verbs.is_adjective(before)
        return not verbs.is_adjective(before) or self.word == "at"

    def _is_before_place(self) -> bool:
        is_named = self.after[0].isupper() or self.after in ("a", "an", "the")
        return self.word in ("in", "at", "near", "into") and is_named

    def _has_object(self) -> bool:
        """Or a last verb that needs none, being passive or intransitive."""
        *earlier, last = re.sub(rf"(?: ,)? {DATE}", "", self.start).split()
        if not (verbs.is_verb_form(last) or last == self.words[self.verb]):
            return last not in PAUSES and not verbs.is_auxiliary(last)
        if last in verbs.INTRANSITIVE or (earlier and earlier[-1] in verbs.DETERMINERS):
            return True
        is_passive = not {"was", "were", "been", "be", "is", "are"}.isdisjoint(earlier[-2:])
        is_hearsay = re.fullmatch(verbs.REPORTS, last) and "to" in self.words[self.index :]
        is_complete = is_passive or (self.word in _ADJUNCTS and verbs.is_verb_form(last))
        return is_complete and not (is_hearsay or re.fullmatch(_NEEDS_MORE, last))

    def _is_unfinished(self) -> bool:
        """Whether the rest holds what a verb, a range or a comparison in the start waits for."""
        rest = self._rest_before(SUBORDINATORS - {"as"} | {";"})
        for opening, closing in _PAIRS:
            since = re.split(opening, self.told)[1:][-1:]
            if since and not re.search(closing, since[0].strip()) and re.search(closing, rest):
                return True
        if rest.rpartition(" ")[2] in _PARTICLES:  # "threw the case against him out"
            return True
        since = re.split(_NEEDS_MORE, self.told)[1:][-1:]
        if not since or not _CARRIES_ON.isdisjoint(re.split(r",| \d", since[0])[0].split()):
            return False
        if re.search(r'["”]', since[0]):  # 'called it "bold"'
            return False
        words = re.split(r", (?:\w+ing|with|and) [^,]*$", rest)[0].split()
        last = words[-1] if words else ""
        is_predicate = verbs.is_past(last) or verbs.is_adjective(last)
        takes_of = re.search("accus|convict|clear|stripp|guilty", self.told)
        return is_predicate or not (_CARRIES_ON | ({"of"} if takes_of else set())).isdisjoint(words)

    def _is_limited(self) -> bool:
        """Whether the rest of the clause says where, or for whom, the start is true."""
        if self.word in PAUSES and self.after not in ("for", "in", "among", "on", "to"):
            return False
        rest = self._rest_before(SUBORDINATORS | PAUSES)
        rest = re.sub(DATE, "", rest).strip(" ,")
        if re.search(_HOLDS_IN_SETTING, self.told):
            is_picked_out = verbs.is_past(self.word) or verbs.is_gerund(self.word)
            is_picked_out |= (
                re.match(r"after (?:the )?(?:\d|\w+(?:st|nd|rd|th) )", self.rest) is not None
            )
            return is_picked_out or re.search(rf"{_SETTING}|{_KIND}", rest) is not None
        if self.outline.is_past(self.index):
            return re.match(_KIND, rest) is not None and self.word != "to"
        return re.search(rf"{_KIND}|\bwho\b|\bfor the first\b", rest) is not None

    def _rest_before(self, stops: frozenset[str]) -> str:
        words = self.words[self.index :]
        if self.word in stops and self.word not in PAUSES:
            return ""
        end = next((at for at, word in enumerate(words) if at and word in stops), None)
        return " ".join(words[:end])


CLAUSES = EnglishClauses()
