"""Opinion words and the names of aspects: those that ship, and a user's on top of them."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from compend.attributes import cached_property
from compend.decoding import UndetectedError, decode
from compend.errors import ModelError
from compend.options import File
from compend.text.languages import language
from compend.text.opinions.parses import WHOLE
from compend.text.parsers import review_rules
from compend.text.terms import words_of

LARGEST = 2**22  # bytes in a user's file

_POLARITIES = {"positive": 1, "neutral": 0, "negative": -1}
_LINE = re.compile(
    r"(?:(?P<polarity>positive|neutral|negative)(?:(?P<verbs> verbs)| for (?P<topics>[^:]+))?"
    r"|aspect (?P<topic>[^:]*[^:\s])|(?P<list>ignore|whole|not aspects))\s*:(?P<words>.*)",
    re.IGNORECASE,
)


@dataclass
class Entry:
    """What an expression means: `polarity`, or for some topics another."""

    polarity: int | None = None
    by_topic: dict[str, int] = field(default_factory=dict)
    is_verb: bool = False  # then "like" is an opinion only in "I like it"
    is_own: bool = False  # the user's, which no model overrules

    def polarity_for(self, *topics: str) -> int | None:
        return next((self.by_topic[t] for t in topics if t in self.by_topic), self.polarity)


class Lexicon:
    """Expressions and names are spelled as `rules.keys` and `rules.noun_key` give them."""

    def __init__(self, lang: str) -> None:
        """Start with the lexicon that ships for a language."""
        self.lang, self.rules = lang, review_rules(lang)
        self.entries: dict[str, Entry] = {}
        self.topics: dict[str, str] = {}
        self.not_aspects: set[str] = set()
        self._beginnings: set[str] = set()
        self._joiner = "" if language(lang).is_unspaced else " "
        self.has_own = False
        self.read(self.rules.lexicon.read_text("utf-8"), self.rules.lexicon)

    @cached_property
    def polar_terms(self) -> dict[str, int]:
        """The polarity of each term that gives an opinion alone. The user's come last, and win."""
        entries = sorted(self.entries.items(), key=lambda item: item[1].is_own)
        found = ((words_of(key, self.lang), each) for key, each in entries if " " not in key)
        return {
            words[0].term: each.polarity or 0
            for words, each in found
            if len(words) == 1 and (each.polarity or each.is_own)
        }

    def has_own_word(self, text: str) -> bool:
        """Whether the user's lexicon has its say on a text, be it only to ignore a word."""
        found = self._longest(self.rules.words(text)) if self.has_own else ()
        return any(entry.is_own for _, _, entry in found)

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, Entry]]:
        """The longest expressions among normalised words, as (start, end, entry)."""
        found = self._longest(words)
        return (each for each in found if each[2].polarity is not None or each[2].by_topic)

    def _longest(self, words: Sequence[str]) -> Iterator[tuple[int, int, Entry]]:
        start = 0
        while start < len(words):
            key, end, found = words[start], start + 1, None
            while key in self._beginnings:
                if key in self.entries:
                    found = end, self.entries[key]
                if end == len(words):
                    break
                key, end = key + self._joiner + words[end], end + 1
            if found:
                yield start, *found
            start = found[0] if found else start + 1

    def topic_of(self, name: str) -> str:
        return self.topics.get(name, name)

    def read(self, text: str, name: object) -> None:
        """Add the lines of a file. A later line overrules an earlier one."""
        for number, written in enumerate(text.splitlines(), 1):
            line = unicodedata.normalize("NFKC", written).strip()
            if not line or line.startswith("#"):
                continue
            if not (match := _LINE.fullmatch(line)):
                raise ModelError(
                    f"{name}, line {number}: this is not a line of a lexicon. Write it like "
                    "'positive: snappy, top drawer', 'negative for price: steep' or "
                    "'aspect staff: crew, team'."
                )
            for word in _listed(match["words"]):
                self._add(word, match)

    def _add(self, word: str, line: re.Match[str]) -> None:
        label, noun_key = (line["list"] or "").lower(), self.rules.noun_key
        if label == "not aspects":
            self.not_aspects.add(noun_key(word))
        elif label == "whole":
            self.topics[noun_key(word)] = WHOLE
        elif topic := line["topic"]:
            self.topics[noun_key(word)] = self.topics[noun_key(topic)] = topic.lower()
        else:
            for key in self.rules.keys(word, bool(line["verbs"])):
                self._add_expression(key, line)

    def _add_expression(self, key: str, line: re.Match[str]) -> None:
        self._beginnings.update(key[:end] for end in range(1, len(key) + 1))
        if not line["polarity"]:
            self.entries[key] = Entry(is_own=self.has_own)
            return
        polarity = _POLARITIES[line["polarity"].lower()]
        if line["topics"]:
            entry = self.entries.setdefault(key, Entry())
            entry.is_own = self.has_own
            for name in _listed(line["topics"]):
                entry.by_topic[self.rules.noun_key(name)] = polarity
        else:
            known = self.entries.get(key)
            is_verb = bool(line["verbs"]) and (known is None or known.is_verb)
            self.entries[key] = Entry(polarity, is_verb=is_verb, is_own=self.has_own)


def load_lexicon(lang: str, path: File = None) -> Lexicon:
    return _build(lang, "" if path is None else _read(path), str(path))


@lru_cache(8)
def _build(lang: str, own_text: str, own_name: str) -> Lexicon:
    lexicon = Lexicon(lang)
    lexicon.has_own = bool(own_text)
    lexicon.read(own_text, own_name)
    return lexicon


def _read(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(LARGEST + 1)
    except OSError as error:
        message = f"{path}: the lexicon cannot be opened ({error.strerror}). Check the path."
        raise ModelError(message) from error
    if len(data) > LARGEST:
        raise ModelError(f"{path} is over {LARGEST >> 20} MB, the limit for a lexicon.")
    try:
        return decode(data)
    except (UndetectedError, UnicodeDecodeError) as error:
        message = f"{path}: the lexicon is not text, or its encoding is unclear. Save it as UTF-8."
        raise ModelError(message) from error


def _listed(words: str) -> list[str]:
    return [word for each in re.split("[,、]", words) if (word := each.strip())]
