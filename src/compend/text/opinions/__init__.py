"""Opinions from dependency parses, in English and Japanese (Nishikawa, 2013, section 4.4.1)."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from compend.errors import InputError
from compend.options import language_code
from compend.progress import Progress, silent
from compend.text import parsers
from compend.text.languages.detection import detect_language
from compend.text.opinions.lexicon import Lexicon, load_lexicon
from compend.text.opinions.parses import WHOLE, Judgement
from compend.text.sentences import split_sentences

__all__ = ["WHOLE", "Opinion", "find_opinions", "opinions"]

# The parser's memory grows with a sentence, so one that runs on is cut at its likeliest pause.
_PIECE = re.compile(r".{1,600}$|.{300,599}、|.{300,599};|.{300,599},|.{300,599} |.{600}")
_LINE_BREAK = re.compile("[\n\r\t\xa0]")

File = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Opinion:
    """What a text says of one thing.

    Attributes:
        aspect: What is judged, as it is written. It is empty where Japanese leaves it unsaid.
        polarity: 1, 0 or -1, after any negation.
        start, end: The code points that the aspect spans in the text.
        expression: The words that give the opinion.
        topic: The one name that the aspect's variants share. It is empty for the whole product.
        implied: Whether the topic comes from the expression, as "price" does in "It is expensive".

    Example:
        >>> (opinion,) = opinions("The waiters were not friendly.")
        >>> opinion.aspect, opinion.topic, opinion.expression, opinion.polarity
        ('waiters', 'staff', 'friendly', -1)
    """

    aspect: str
    polarity: int
    start: int
    end: int
    expression: str
    topic: str
    implied: bool = False


def opinions(
    text: str, lang: str | None = None, *, lexicon: File = None, parser: File = None
) -> list[Opinion]:
    """The opinions in an English or Japanese text, in the order of their aspects.

    Args:
        text: A review, or any other text.
        lang: "en" or "ja". By default it is detected.
        lexicon: A file of opinion words and aspects, which add to and overrule the shipped ones.
        parser: The folder of a spaCy pipeline, in place of the usual one.

    Example:
        >>> found = opinions("The soup was cold, but I loved the view.")
        >>> [(each.aspect, each.polarity) for each in found]
        [('soup', -1), ('view', 1)]
    """
    if not isinstance(text, str):
        raise InputError(f"Opinions are found in a str, not in {type(text).__name__}.")
    if not text.strip():
        return []
    lang = language_code(lang) if lang else detect_language([text])
    spans = list(split_sentences(text, lang))
    found = find_opinions([text[span.start : span.end] for span in spans], lang, lexicon, parser)
    return [
        _placed(each, text, span.start)
        for span, held in zip(spans, found, strict=True)
        for each in held
    ]


def find_opinions(
    sentences: Sequence[str],
    lang: str,
    lexicon: File = None,
    parser: File = None,
    progress: Progress = silent,
) -> list[list[Opinion]]:
    """Each sentence's opinions. Only what holds an opinion word is parsed, and that only once."""
    words = load_lexicon(lang, lexicon)
    pieces = {each: list(_PIECE.finditer(_LINE_BREAK.sub(" ", each))) for each in sentences}
    distinct = dict.fromkeys(piece[0] for each in pieces.values() for piece in each)
    wanted = [piece for piece in distinct if may_hold_opinion(piece, words)]
    docs = parsers.parse(wanted, lang, parser, lemmas=False)
    found = {
        piece: _one_for_each_aspect(list(words.rules.judgements(doc, words)), words)
        for piece, doc in zip(wanted, progress(docs, "Finding opinions", len(wanted)), strict=True)
    }
    return [
        [
            _placed(each, sentence, piece.start())
            for piece in pieces[sentence]
            for each in found.get(piece[0], ())
        ]
        for sentence in sentences
    ]


def may_hold_opinion(text: str, lexicon: Lexicon) -> bool:
    words = lexicon.rules.words(text)
    entries = [entry for _, _, entry in lexicon.find(words)]
    if any(entry.polarity is not None for entry in entries) or lexicon.rules.has_cue(words):
        return True
    # "High" gives an opinion only beside something like "price".
    names = {*words, *map(lexicon.rules.noun_head, words)}
    names |= set(map(lexicon.topic_of, names))
    return any(not names.isdisjoint(entry.by_topic) for entry in entries)


def _one_for_each_aspect(judgements: list[Judgement], lexicon: Lexicon) -> list[Opinion]:
    """To call a room clean and quiet is to give one opinion of it."""
    definite = [each for each in judgements if not each.is_vague]
    kept: dict[tuple[int | str, int], Opinion] = {}
    for aspect, expression, polarity, topic, _ in definite or judgements:
        # An opinion of the whole is really about the price, if it is "expensive".
        name = lexicon.rules.noun_key(expression.lemma_ or expression.text)
        meant = topic or lexicon.topics.get(name, WHOLE)
        start = aspect.start_char
        end = start + len(aspect.text)
        opinion = Opinion(aspect.text, polarity, start, end, expression.text, meant, meant != topic)
        kept.setdefault((end if aspect else meant, polarity), opinion)
    return sorted(kept.values(), key=lambda opinion: opinion.start)


def _placed(opinion: Opinion, text: str, offset: int) -> Opinion:
    """An opinion from the part of a text that begins at `offset`, as one of the whole text."""
    start, end = opinion.start + offset, opinion.end + offset
    return replace(opinion, aspect=text[start:end], start=start, end=end)
