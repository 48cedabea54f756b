"""Opinions from dependency parses, in English and Japanese (Nishikawa, 2013, section 4.4.1)."""

import os
from collections.abc import Sequence
from dataclasses import replace

from compend.errors import InputError
from compend.options import language_code
from compend.progress import Progress, silent
from compend.text import parsers
from compend.text.languages.detection import detect_language
from compend.text.opinions.lexicon import Lexicon, load_lexicon
from compend.text.opinions.opinion import WHOLE, Opinion
from compend.text.sentences import split_sentences

__all__ = ["WHOLE", "Opinion", "find_opinions", "opinions"]

_LONGEST_PIECE = 600  # characters; the parser's memory grows with a batch of these

File = str | os.PathLike[str] | None


def opinions(
    text: str, lang: str | None = None, *, lexicon: File = None, parser: File = None
) -> list[Opinion]:
    """The opinions in an English or Japanese text, in the order of their aspects."""
    if not isinstance(text, str):
        raise InputError(f"Opinions are found in a str, not in {type(text).__name__}.")
    if not text.strip():
        return []
    lang = language_code(lang) if lang else detect_language([text])
    spans = [(start, end) for start, end, *_ in split_sentences(text, lang)]
    found = find_opinions([text[start:end] for start, end in spans], lang, lexicon, parser)
    moved = (
        _moved(each, start) for (start, _), held in zip(spans, found, strict=True) for each in held
    )
    return [replace(each, aspect=text[each.start : each.end]) for each in moved]


def find_opinions(
    sentences: Sequence[str],
    lang: str,
    lexicon: File = None,
    parser: File = None,
    progress: Progress = silent,
) -> list[list[Opinion]]:
    """Each sentence's opinions. Only what holds an opinion word is parsed, and that only once."""
    words = load_lexicon(lang, lexicon)
    pieces = {sentence: _pieces(sentence) for sentence in sentences}
    distinct = dict.fromkeys(piece for each in pieces.values() for _, piece in each)
    wanted = [piece for piece in distinct if may_hold_opinion(piece, words)]
    docs = parsers.parse(wanted, lang, parser, lemmas=False)
    found = {
        piece: _one_for_each_aspect(words.rules.opinions_in(doc, words))
        for piece, doc in zip(wanted, progress(docs, "Finding opinions", len(wanted)), strict=True)
    }
    return [
        [_moved(each, start) for start, piece in pieces[sentence] for each in found.get(piece, ())]
        for sentence in sentences
    ]


def may_hold_opinion(text: str, lexicon: Lexicon) -> bool:
    rules = lexicon.rules
    words = rules.words(text)
    if rules.has_cue(words):
        return True
    entries = [entry for _, _, entry in lexicon.find(words)]
    if any(entry.polarity is not None for entry in entries):
        return True
    if not entries:
        return False
    # "High" gives an opinion only beside something like "price".
    names = {name for word in words for name in (word, rules.noun_head(word))}
    names |= {lexicon.topics.get(name, name) for name in names}
    return any(not names.isdisjoint(entry.by_topic) for entry in entries)


def _pieces(sentence: str) -> list[tuple[int, str]]:
    """A sentence, or the parts of one that runs on, each after its offset."""
    sentence = sentence.translate(_LINE_BREAKS)
    pieces, start = [], 0
    while len(sentence) - start > _LONGEST_PIECE:
        end = start + _LONGEST_PIECE
        breaks = (sentence.rfind(mark, start + _LONGEST_PIECE // 2, end) + 1 for mark in "、;, ")
        end = next(filter(None, breaks), end)
        pieces.append((start, sentence[start:end]))
        start = end
    return [*pieces, (start, sentence[start:])]


_LINE_BREAKS = str.maketrans("\n\r\t\xa0", "    ")


def _one_for_each_aspect(found: list[Opinion]) -> list[Opinion]:
    """To call a room clean and quiet is to give one opinion of it."""
    kept: dict[tuple[int | str, int], Opinion] = {}
    for opinion in found:
        kept.setdefault(
            (opinion.end if opinion.aspect else opinion.topic, opinion.polarity), opinion
        )
    return sorted(kept.values(), key=lambda opinion: opinion.start)


def _moved(opinion: Opinion, by: int) -> Opinion:
    return replace(opinion, start=opinion.start + by, end=opinion.end + by) if by else opinion
