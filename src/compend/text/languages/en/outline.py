"""The words, finite verbs and clauses of an English sentence, guessed without a parser."""

import re
from itertools import compress

from compend.text.languages.en import verbs
from compend.text.languages.rules import word_set

PAUSES = word_set(", ; : – — -- -")
RELATIVES = word_set("who whom whose which where")
COMPLEMENTS = word_set("that whether how why what")
SUBORDINATORS = word_set(
    """after because while whilst when as before since although though if unless until once
    whereas"""
)
MONTH = (
    r"(?:(?:Jan|Febr)uary|March|April|May|June|July|August|October|(?:Sept|Nov|Dec)ember"
    r"|(?:Jan|Feb|Aug|Sept|Oct|Nov|Dec)\b\.?)"
)
DATE = (
    r"(?:(?:on |late |early )?(?:[A-Z][a-z]+day|yesterday|today)(?: morning| afternoon| evening"
    r"| night)?|(?:last|earlier this|this) (?:night|week|month|year|[A-Z][a-z]+day)"
    rf"|on (?:\d+ {MONTH}|{MONTH} \d+)|in (?:{MONTH}|(?:19|20)\d\d))\b"
)
_TOKEN = r"\([^()]*\)|\[[^\[\]]*\]|\w+(?:[-'’.,:/&–]\w+)*|[,;:–—]|--|(?<=\s)-(?=\s)"
_OPENERS = RELATIVES | COMPLEMENTS | SUBORDINATORS


def is_headline(text: str) -> bool:
    """Whether every long word has a capital, so that none shows a name."""
    return re.search(r"(?<!\S)[a-z]{5}", text) is None and len(re.findall(r"\b[A-Z]", text)) > 3


class Outline:
    """A sentence's words and pauses, without what is in brackets."""

    def __init__(self, sentence: str) -> None:
        tokens = [each for each in re.finditer(_TOKEN, sentence) if each[0][0] not in "(["]
        self.sentence, self.starts = sentence, [token.start() for token in tokens]
        self.words = [token[0].replace("’", "'") for token in tokens]
        self.is_finite = verbs.finite_verbs(self.words)
        for index in compress(range(len(tokens)), self.is_finite):
            self.is_finite[index] = not self._is_participle(index)

    def is_past(self, end: int | None = None) -> bool:
        """Whether the first words tell of what has happened, not of a plan or a habit."""
        tensed = list(compress(self.words[:end], self.is_finite))
        is_past = [verbs.is_past(w) or w in ("was", "were", "has", "have", "had") for w in tensed]
        return bool(tensed) and all(is_past)

    def main_verb(self) -> int | None:
        """The first that is in no opening phrase, aside or relative clause."""
        words, subject_parts, owed, is_skipped = self.words, 0, 0, False
        for index, word in enumerate(words):
            if index == 0 or words[index - 1] in PAUSES:
                small = word.lower()
                is_phrase = self._opens_phrase(index) and subject_parts < 2
                is_skipped = (is_phrase or verbs.is_gerund(small)) and self._is_set_off(index)
                # A verb with no subject before it carries on the opening clause.
                is_skipped |= small in RELATIVES or (self.is_finite[index] and not subject_parts)
                subject_parts += bool(subject_parts) or not is_skipped
                owed = 0
            if is_skipped:
                continue
            if self.is_finite[index] and not owed:
                return index
            owed += (word in _OPENERS) - self.is_finite[index]
        return None

    def opens_clause(self, index: int) -> bool:
        """Whether a finite verb must come after this word before a statement is made."""
        word = self.words[index]
        if word in RELATIVES or word in COMPLEMENTS:
            return not (word == "that" and any(map(self._reports, range(index)[-4:])))
        if self._reports(index):
            return self._verb_ahead(index + 1) or "that" in self.words[index : index + 5]
        may_open = word in SUBORDINATORS or word == "and"
        return word in (";", ":") or (may_open and self.has_verb(index + 1))

    def has_verb(self, start: int) -> bool:
        """Whether a finite verb comes before the next pause or relative clause, asides apart."""
        for index in range(start, len(self.words)):
            if self.is_finite[index]:
                return True
            if self.words[index] in PAUSES:
                pauses = (
                    at for at in range(index + 1, len(self.words) - 1) if self.words[at] in PAUSES
                )
                after = next(pauses, -1) + 1
                return bool(after) and self.is_finite[after] and not self._reports(after)
            if self.words[index] in RELATIVES | COMPLEMENTS:
                break
        return False

    def _opens_phrase(self, index: int) -> bool:
        """But not a subject, such as "At least six" or "Ahmed Marsh"."""
        word, after = [*self.words[index : index + 2], ""][:2]
        small = word.lower()
        if after == "least" or (small in ("about", "around", "over") and verbs.is_number(after)):
            return False
        is_participle = verbs.is_past(small) and not after.istitle()
        return is_participle or small in verbs.PREPOSITIONS | SUBORDINATORS | {"according"}

    def _is_set_off(self, start: int) -> bool:
        return not PAUSES.isdisjoint(self.words[start:])

    def _reports(self, index: int) -> bool:
        word = self.words[index]
        is_verb = self.is_finite[index] or verbs.is_past(word) or verbs.is_gerund(word)
        is_verb &= self.words[index - 1] not in verbs.DETERMINERS  # "an estimated"
        return is_verb and re.fullmatch(rf"{verbs.REPORTS}|saying", word) is not None

    def _is_participle(self, index: int) -> bool:
        """As in "a map released on Monday shows", which has no object and leaves a verb over."""
        word, after = [*self.words[index : index + 2], ""][:2]
        if index > 1 and self.words[index - 1] == "that" and self._reports(index - 2):
            return verbs.is_past(word)  # "said that jailed members"
        has_no_object = after in verbs.PREPOSITIONS or re.match(DATE, after) or after == "last"
        may_be = verbs.is_past(word) and has_no_object and not self._reports(index)
        may_be = may_be and word not in verbs.INTRANSITIVE
        is_in_clause = not _OPENERS.isdisjoint(self.words[:index][-2:])
        return bool(may_be) and not is_in_clause and self._verb_ahead(index + 1)

    def _verb_ahead(self, start: int) -> bool:
        """Whether a finite verb is to come that belongs to no clause which opens from here on."""
        words, owed = self.words, 0
        for index in range(start, len(words)):
            word = words[index]
            if word in SUBORDINATORS or word in ("but", ";"):
                if self.has_verb(index + 1):
                    return False
            elif word in RELATIVES or word in COMPLEMENTS or word == "and":
                joins_names = all(map(str.istitle, words[index - 1 : index + 2 : 2]))
                owed += self.has_verb(index + 1) and not (word == "and" and joins_names)
            elif self.is_finite[index] and owed:
                owed -= 1
            elif self.is_finite[index]:
                # Neither ", officials said" nor ", struck by a van" is one.
                is_source = any(map(self._reports, range(index, len(words))[:2]))
                is_after_pause = not PAUSES.isdisjoint(words[start:index])
                is_tag = words[index - 1] in PAUSES and PAUSES.isdisjoint(words[start : index - 1])
                is_tag &= not verbs.PREPOSITIONS.isdisjoint(words[index + 1 : index + 2])
                aside = " ".join(words[start : index + 2])
                is_tag |= re.search(r", (?:an?|the) [^,]+ed (?:in|on|at|near)$", aside) is not None
                if not (is_tag or (is_source and is_after_pause)):
                    return True
        return False
