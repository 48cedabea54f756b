"""Opinion words and the names of aspects: those that ship, and a user's on top of them."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from compend.decoding import UndetectedError, decode
from compend.errors import ModelError
from compend.text.languages import language
from compend.text.opinions.parses import WHOLE
from compend.text.parsers import review_rules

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

    def polarity_for(self, *topics: str) -> int | None:
        return next((self.by_topic[t] for t in topics if t in self.by_topic), self.polarity)


class Lexicon:
    """Expressions and names are spelled as `rules.keys` and `rules.noun_key` give them."""

    def __init__(self, lang: str) -> None:
        """Start with the lexicon that ships for a language."""
        self.rules = review_rules(lang)
        self.entries: dict[str, Entry] = {}
        self.topics: dict[str, str] = {}
        self.not_aspects: set[str] = set()
        self._beginnings: set[str] = set()
        self._joiner = "" if language(lang).is_unspaced else " "
        self.read(self.rules.lexicon.read_text("utf-8"), self.rules.lexicon)

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, Entry]]:
        """The longest expressions among normalised words, as (start, end, entry)."""
        start = 0
        while start < len(words):
            key, end, found = words[start], start + 1, None
            while key in self._beginnings:
                if key in self.entries:
                    found = end, self.entries[key]
                if end == len(words):
                    break
                key, end = key + self._joiner + words[end], end + 1
            if found and (found[1].polarity is not None or found[1].by_topic):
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
            self.entries[key] = Entry()
            return
        polarity = _POLARITIES[line["polarity"].lower()]
        if line["topics"]:
            entry = self.entries.setdefault(key, Entry())
            for name in _listed(line["topics"]):
                entry.by_topic[self.rules.noun_key(name)] = polarity
        else:
            known = self.entries.get(key)
            is_verb = bool(line["verbs"]) and (known is None or known.is_verb)
            self.entries[key] = Entry(polarity, is_verb=is_verb)


def load_lexicon(lang: str, path: str | os.PathLike[str] | None = None) -> Lexicon:
    return _build(lang, "" if path is None else _read(path), str(path))


@lru_cache(8)
def _build(lang: str, own_text: str, own_name: str) -> Lexicon:
    lexicon = Lexicon(lang)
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
