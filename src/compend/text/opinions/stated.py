"""Opinions from a lexicon and dependency parses (Nishikawa, 2013, section 4.4.1)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from compend.options import File
from compend.progress import Progress, silent
from compend.text import parsers
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.parses import WHOLE, Judgement

# The parser's memory grows with a sentence, so one that runs on is cut at its likeliest pause.
_PIECE = re.compile(r".{1,600}$|.{300,599}、|.{300,599};|.{300,599},|.{300,599} |.{600}")
_LINE_BREAK = re.compile("[\n\r\t\xa0]")


@dataclass(frozen=True)
class Opinion:
    """What a text says of one thing.

    Attributes:
        aspect: What is judged, as it is written. It is empty where none is named.
        polarity: 1, 0 or -1, after any negation.
        start, end: The code points that the aspect spans in the text.
        expression: The words that give the opinion.
        topic: The one name that the aspect's variants share. It is empty for the whole product.
        implied: Whether the topic comes from the expression, as "price" does in "It is expensive".
        expression_start: Where the expression begins in the text.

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
    expression_start: int = 0


def find_opinions(
    sentences: Sequence[str],
    words: Lexicon,
    parser: File = None,
    progress: Progress = silent,
) -> list[list[Opinion]]:
    """Each sentence's opinions. Only what holds an opinion word is parsed, and that only once."""
    pieces = {
        each: list(_PIECE.finditer(_LINE_BREAK.sub(" ", each))) for each in dict.fromkeys(sentences)
    }
    distinct = dict.fromkeys(piece[0] for each in pieces.values() for piece in each)
    wanted = [piece for piece in distinct if _may_hold_opinion(piece, words)]
    docs = parsers.parse(wanted, words.lang, parser, lemmas=False)
    found = {
        piece: _one_for_each_aspect(list(words.rules.judgements(doc, words)), words)
        for piece, doc in zip(wanted, progress(docs, "Finding opinions", len(wanted)), strict=True)
    }
    return [
        [
            placed(each, sentence, piece.start())
            for piece in pieces[sentence]
            for each in found.get(piece[0], ())
        ]
        for sentence in sentences
    ]


def _may_hold_opinion(text: str, lexicon: Lexicon) -> bool:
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
        said = expression.text, meant, meant != topic, expression.start_char
        opinion = Opinion(aspect.text, polarity, start, end, *said)
        kept.setdefault((end if aspect else meant, polarity), opinion)
    return sorted(kept.values(), key=lambda opinion: opinion.start)


def placed(opinion: Opinion, text: str, offset: int) -> Opinion:
    """An opinion from the part of a text that begins at `offset`, as one of the whole text."""
    start, end = opinion.start + offset, opinion.end + offset
    moved = opinion.expression_start + offset
    return replace(opinion, aspect=text[start:end], start=start, end=end, expression_start=moved)
