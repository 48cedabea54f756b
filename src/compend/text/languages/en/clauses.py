"""Where an English sentence may be cut short. The patterns are model-written."""

import re
from collections.abc import Iterator
from itertools import compress

from compend.text.languages.clauses import Clauses
from compend.text.languages.en import verbs
from compend.text.languages.en.stopwords import ENGLISH
from compend.text.languages.rules import word_set

_TOKEN = r"\([^()]*\)|\[[^\[\]]*\]|\w+(?:[-'’.,:/&–]\w+)*|[,;:–—]|--|(?<=\s)-(?=\s)"
_PAUSES = word_set(", ; : – — -- -")
_RELATIVES = word_set("who whom whose which where")
_ADJUNCTS = word_set("after because while when as following amid")  # a cut may come before these
_SUBORDINATORS = _ADJUNCTS | word_set("before since although though if unless until once whereas")
_COMPLEMENTS = word_set("that whether how why what")
# After an aside, these carry on what came before it: "urged Ames, 40, to resign".
_CARRIES_ON = word_set("to that for from into as with against by about")
_REPORTS = (
    r"sa(?:ys?|id)|t(?:ells?|old)|f(?:inds?|ound)|th(?:inks?|ought)|(?:announc|believ|declar"
    r"|estimat|argu|rul|alleg|indicat|conclud|acknowledg|stat)e[sd]?|(?:report|claim|warn|show"
    r"|confirm|suggest|reveal|insist|contend|fear|admitt?|assert|predict|suspect)(?:s|ed)?"
)

_DATE = (
    r"(?:(?:on |late |early )?(?:[A-Z][a-z]+day|yesterday|today)(?: morning| afternoon| evening"
    r"| night)?|(?:last|earlier this) (?:night|week|month|year)|on (?:\d+ [A-Z]\w+|[A-Z]\w+ \d+))"
)
_TIMES_IT = r"\w+ly|soon|long|came|comes|(?:minute|hour|day|week|month|year)s?"
_INTRANSITIVE = word_set("died crashed collapsed resigned exploded sank erupted derailed")
_PHRASES = word_set("in at near outside across during on for with over through via into from to")
# The rest of a clause with such a verb is not optional: "urged the town on Monday to vote".
_NEEDS_MORE = (
    r"\b(?:(?:ask|urg|order|forc|allow|caus|persuad|advis|invit|requir|enabl|expect|(?:re)?nam|call"
    r"|appoint|elect|plac|turn|describ|regard|consider|declar|accus|charg|convict|prevent|blam"
    r"|link|replac|compar|sentenc|vot|push)(?:e|ed|ing)?|put|told|left|made?|make|kept|keep|set"
    r"|gave|led|brought|mistook)\b"
)
# An event is as true without its setting. A change or a measure is not: "Sales fell 3% in Peru".
_HOLDS_IN_SETTING = (
    r"%|\b(?:per ?cent|f[ae]ll(?:en)?|r[io]sen?|gr[eo]wn?|cut|shut|withdr[ea]wn?|(?:increas|decreas"
    r"|dropp?|doubl|rais|lower|reduc|stopp?|end|ceas|halt|suspend|bann?|outlaw|legali[sz]|approv"
    r"|clos|cur|work|improv|recall|cancell?|fail|outperform)(?:e|ed|ing)?"
    r"|(?:be|was|were|been|became) (?!\w+(?:ed|ing|en)\b|on |shot|hit|struck|found|among))\b"
)
# A bare plural names a kind to which a statement is limited: "in mice", "for new members".
_KIND = (
    r"(?:in|for|with|on) (?!(?:an?|the|his|her|its|their) )"
    r"(?:\w+ of|(?:[a-z-]+ )?(?:[a-z]+s|\w*men))\b"
)
# What follows such a word says how far it holds: "did not go because", "the worst since".
_BOUNDED = r"(?i)n['’]t\b|\b(?:no|not|never|only|first|last(?! \w)|most|(?<!at )least|worst|best)\b"
_BOUNDED += r"|\bthe \w{3,}est\b"
# Nearly all that follows a right or a duty is a term of it.
_RULE = r"\b(?:shall|must|may|can|should|entitled|required|allowed|permitted|liable|agrees? to)\b"
_COMMENT = r",? because\b|, (?:which|who)\b"

_QUALIFIER = (
    r"\b(?:if|unless|until|provid(?:ed|ing)|assuming|depending|pending|barring|subject to|only"
    r"|as long as|so long as|on condition|conditional|contingent|in (?:the event|case)|otherwise"
    r"|should|except\w*|exclud\w+|other than|apart from|aside from|save for|instead|rather than"
    r"|but|yet|(?:al)?though|however|whereas|den(?:y|ies|ied|ying|ial)|(?:disput|refut|retract"
    r"|contest|reject|contradict|debunk|disprov|overturn|acquit|quash|doubt)\w*|false\w*|untrue"
    r"|wrong\w*|mistaken\w*|hoax|myth|baseless|rumou?r\w*|alleg\w+|accus(?!ing)\w+|claim\w*|reportedly"
    r"|apparently|supposedly|purported\w*|possibly|perhaps|according to|citing|regardless"
    r"|before|still|later|fake\w*|question(?:ed|able)|evidence|approval|at the (?:earliest|latest)"
    r"|in (?:\w+ )?(?:theory|mice|rats|animals|vitro|simulations?)"
    r"|in (?:the|his|her|their|[\w'’]+s) (?:view|opinion|words))\b"
)
_WHEN = r"\b(?:when(?:ever)?|once|where(?:ver)?|while|upon)\b"
_SOURCE = (
    rf"\b(?:{_REPORTS}|maintain(?:s|ed)?|writes?|wrote|testif\w+|charge[sd]?(?!\s+\w)|add(?:s|ed)"
    r"|note[sd]|complain\w*|heard?|per(?! cent))\b"
)
_ATTRIBUTION = rf"(?:[,;:–—(\"”]|\s-|\bas\b).*{_SOURCE}|{_SOURCE}\W*$"
# An office that gives notice of what is to come, or of what befell somebody, alleges nothing.
_OFFICE = (
    r"(?:(?:the|an?|its|local|state|federal|city|health|military|[A-Z][\w.]*) )*"
    r"(?:officials?|authorities|police|directors|company|firm|government|ministry|council|agency"
    r"|organi[sz]ers|doctors|investigators|spokes\w+|Survey|Service|Cent(?:er|re)|Department)"
)
_NOTICE = (
    rf", (?:{_OFFICE}(?: in \w+)? (?:ha(?:s|ve) )?(?:said|says?|announced|confirmed)"
    rf"|according to {_OFFICE})(?: {_DATE})?\W*$"
)
_BEFELL = (
    rf"\b(?:will|(?:is|are) to|{'|'.join(sorted(_INTRANSITIVE))}|(?:was|were|been) "
    r"(?:killed|injured|hurt|rescued|arrested|evacuated|destroyed|damaged|\w+ dead))\b"
    r"|^(?:An?|The) (?:\S+ ){0,2}(?:fire|storm|hurricane|tornado|earthquake|flood|explosion) "
)
_BLAME = r"\b(?:by|for|after (?:he|she|they)|brib|fraud|corrupt|steal|stole|murder|illegal|abus)"


class EnglishClauses(Clauses):
    warning = (
        r"\b(?:warning|caution|danger\w*|important|beware|careful\w*|never|do not|don't|must not"
        r"|should not|avoid|unsafe|insecure|irreversibl\w+|permanently|undone|no undo|deprecated"
        r"|obsolete|no longer|destr(?:oy|uct)\w*|risk\w*|at your own|back (?:it |them )?up)\b"
        r"|^\W*(?:note|n\.?b)\b(?! \d)"
        r"|^(?:this|that|it|doing so) (?:\w+ ){0,2}(?:delet|eras|wip|overwrit|remov)"
    )

    def ends(self, sentence: str) -> Iterator[int]:
        return _Parse(sentence).ends()

    def qualifies(self, start: str, rest: str) -> bool:
        start, rest = " ".join(start.split()), " ".join(rest.split())
        if re.search(_BEFELL, start) and not re.search(_BLAME, start):
            rest = re.sub(_NOTICE, "", rest)
        if re.search(_QUALIFIER, rest.lower()) or re.search(_ATTRIBUTION, rest):
            return True
        if re.search(_RULE, start) and not re.match(_COMMENT, rest):
            return True
        later = _Parse(rest)
        if later.ends_on_its_source():
            return True
        # "will pay after the goods are sent" sets a condition, and "after it lost" tells a fact.
        is_awaited = "after" in later.words and any(later.is_finite) and not later.is_past()
        return bool(is_awaited or re.search(_WHEN, rest)) and not _Parse(start).is_past()

    def first_verb(self, sentence: str) -> int | None:
        parse = _Parse(sentence)
        return parse.starts[parse.is_finite.index(True)] if any(parse.is_finite) else None


class _Parse:
    """A sentence's words and pauses, without what is in brackets."""

    def __init__(self, sentence: str) -> None:
        tokens = [each for each in re.finditer(_TOKEN, sentence) if each[0][0] not in "(["]
        self.sentence, self.starts = sentence, [token.start() for token in tokens]
        self.words = [token[0].replace("’", "'") for token in tokens]
        self.is_finite = verbs.finite_verbs(self.words)
        self.main = self._main_verb()

    def is_past(self, end: int | None = None) -> bool:
        """Whether the first words tell of what has happened, not of a plan or a habit."""
        tensed = list(compress(self.words[:end], self.is_finite))
        is_past = [verbs.is_past(w) or w in ("was", "were", "has", "have", "had") for w in tensed]
        return bool(tensed) and all(is_past)

    def ends_on_its_source(self) -> bool:
        """Whether it closes with a subject and a verb of any kind, as in ", a memo implies"."""
        pauses = [index for index, word in enumerate(self.words) if word in _PAUSES]
        last = self.words[pauses[-1] + 1 :] if pauses else []
        is_joined = not (_RELATIVES | _SUBORDINATORS | {"and", "with"}).isdisjoint(last)
        if len(last) < 2 or is_joined or verbs.is_gerund(last[0]) or last[0] in verbs.PREPOSITIONS:
            return False
        return verbs.is_past(last[-1]) or verbs.may_be_present(last[-1])

    def ends(self) -> Iterator[int]:
        """Where every clause that has been opened has had its verb, and something new begins."""
        if self.main is None:
            return
        owed = int(self._opens_clause(self.main))
        for index in range(self.main + 1, len(self.words)):
            end = len(self.sentence[: self.starts[index]].rstrip())
            if not owed and self._is_boundary(index, end) and not self._is_resumed(index):
                yield end
            owed = max(0, owed - self.is_finite[index]) + self._opens_clause(index)

    def _main_verb(self) -> int | None:
        """The first that is in no opening phrase, aside or relative clause."""
        words, subject_parts, owed, is_skipped = self.words, 0, 0, False
        for index, word in enumerate(words):
            if index == 0 or words[index - 1] in _PAUSES:
                small = word.lower()
                is_phrase = small in verbs.PREPOSITIONS or small in _SUBORDINATORS
                is_phrase |= verbs.is_past(small) or small == "according"
                is_skipped = small in _RELATIVES or verbs.is_gerund(small)
                is_skipped |= is_phrase and subject_parts < 2
                subject_parts += bool(subject_parts) or not is_skipped
                owed = 0
            if is_skipped:
                continue
            if self.is_finite[index] and not owed:
                return index
            opens = word in _RELATIVES or word in _COMPLEMENTS or word in _SUBORDINATORS
            owed += opens - self.is_finite[index]
        return None

    def _opens_clause(self, index: int) -> bool:
        word = self.words[index]
        if word in _RELATIVES or word in _COMPLEMENTS:
            return not (index and re.fullmatch(_REPORTS, self._verb_before(index)))
        if re.fullmatch(_REPORTS, word) and (self.is_finite[index] or verbs.is_past(word)):
            return any(self.is_finite[index + 1 :]) or "that" in self.words[index : index + 5]
        may_open = word in _SUBORDINATORS or word == "and"
        return word in (";", ":") or (may_open and self._has_verb(index + 1))

    def _verb_before(self, index: int) -> str:
        """The verb whose clause a "that" opens, as in "said on Monday that"."""
        near = range(index - 1, max(-1, index - 5), -1) if self.words[index] == "that" else ()
        return next((self.words[at] for at in near if verbs.is_past(self.words[at])), "")

    def _has_verb(self, start: int) -> bool:
        """Whether a finite verb comes before the next pause or relative clause."""
        for index in range(start, len(self.words)):
            if self.is_finite[index]:
                return True
            if self.words[index] in _PAUSES or self.words[index] in _RELATIVES | _COMPLEMENTS:
                break
        return False

    def _is_boundary(self, index: int, end: int) -> bool:
        before, word, after = [*self.words[index - 1 : index + 2], ""][:3]
        if before in _PAUSES or before in ENGLISH or before in verbs.PREPOSITIONS or not after:
            return False
        if word in _PAUSES:
            # Not between adjectives, nor before what a colon announces.
            is_name = re.match(r"\W+(?:[A-Z\d][\w'’.-]*\s*)+(?:[,;.]|$)", self.sentence[end:])
            is_new = after in ENGLISH or after in _SUBORDINATORS or is_name is not None
            is_new |= self._has_verb(index + 1)
            return word != ":" and (is_new or verbs.is_gerund(after) or verbs.is_past(after))
        start, rest = (
            " ".join(each.split()) for each in (self.sentence[:end], self.sentence[end:])
        )
        if re.search(_BOUNDED, start):
            return False
        if word == "and":
            is_shared = verbs.is_past(before) or "between" in self.words or "both" in self.words
            return self.is_finite[index + 1] and not is_shared
        if word == "as":
            is_compared = self.words.count("as") > 1 or verbs.is_past(before)
            return self._has_verb(index + 1) and not is_compared
        if word in _ADJUNCTS:  # but not "two days after", "came after" or "named it after"
            is_timed = re.fullmatch(_TIMES_IT, before) is not None
            return not (is_timed or "named" in start)
        return self._is_optional(index, start, rest)

    def _is_optional(self, index: int, start: str, rest: str) -> bool:
        """Whether a phrase only adds to an event that has been told."""
        before, word = self.words[index - 1 : index + 1]
        told = " ".join(self.words[self.main : index])
        # In an aside, the pause before it is the better end: "in Orrin, a town in the north".
        aside = re.split("[,—]", told)[1:][-1:]
        is_in_aside = aside and not any(map(verbs.is_gerund, aside[0].split()[:1]))
        if is_in_aside or (before.endswith("ly") and before.islower()):
            return False
        is_passive = verbs.is_past(before) and self.words[index - 2] in ("was", "were", "been")
        is_whole = before in _INTRANSITIVE or (is_passive and re.search(_BEFELL, start) is not None)
        if not is_whole and (verbs.is_past(before) or verbs.is_gerund(before)):
            return False
        if re.search(_NEEDS_MORE, told) and not re.fullmatch(rf"{_DATE}\W*", rest):
            return False
        if re.match(rf"{_DATE}(?! (?:an?|the|of|that)\b|['’])", rest):
            is_in_date = before in ("last", "late", "early", "earlier") or before.endswith("day")
            return not is_in_date and self.is_past(index)
        # Only a noun or a name can end what has been told, and so some word must have opened one.
        opens_noun = [each in verbs.DETERMINERS or not each.islower() for each in told.split()]
        has_noun = any(opens_noun[-4:]) or before.endswith("s") or is_whole
        is_range = word == "to" and ("from" in told or before[0].isdigit())
        is_phrase = word in _PHRASES or (word == "by" and is_whole)
        is_phrase |= verbs.is_gerund(word) and self._opens_name_or_noun(index + 1)
        if not is_phrase or not has_noun or is_range or re.match(_KIND, rest):
            return False
        # Whatever follows a promise may limit it, so that loses only a named place or month.
        is_promise = told.startswith("will ") and re.match(r"(?:in|at|near) [A-Z]", rest)
        is_event = self.is_past(index) or bool(is_promise or re.match(r"(?:is|are) \w+ing ", told))
        return is_event and not re.search(_HOLDS_IN_SETTING, told)

    def _opens_name_or_noun(self, index: int) -> bool:
        return self.words[index] in verbs.DETERMINERS or self.words[index][0].isupper()

    def _is_resumed(self, cut: int) -> bool:
        """Whether the rest finishes a clause of the start, whose "verb" was only a participle."""
        words, owed = self.words, 0
        last_verb = max(index for index in range(cut) if self.is_finite[index])
        following = words[last_verb + 1]
        has_object = following in verbs.DETERMINERS or following[0].isdigit()
        is_doubtful = not (verbs.is_auxiliary(words[last_verb]) or has_object)
        # What is not past may yet be limited: "is free, for a month".
        told = " ".join(words[self.main : cut])
        is_open = re.search(_NEEDS_MORE, told) or not self.is_past(cut)
        for index in range(cut, len(words)):
            word, follows_pause = words[index], words[index - 1] in _PAUSES
            if follows_pause and (
                word in ("of", "or", "than") or (is_open and word in _CARRIES_ON)
            ):
                return True
            if word in _RELATIVES | _COMPLEMENTS | _SUBORDINATORS or word in ("and", ";"):
                owed += self._has_verb(index + 1)
            elif self.is_finite[index] and owed:
                owed -= 1
            elif self.is_finite[index]:
                is_joined = _PAUSES.isdisjoint(words[cut:index])
                if not is_joined and any(re.fullmatch(_REPORTS, w) for w in words[index:][:2]):
                    break  # ", officials have said"
                if is_doubtful or (verbs.is_auxiliary(word) and (is_joined or follows_pause)):
                    return True
        return False


CLAUSES = EnglishClauses()
