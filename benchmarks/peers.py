"""Other summarizers, helped where they need it and held to the same budget."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

import bm25s
import lede
import numpy as np
import sentencex
import Stemmer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from compend.arrays import Floats
from compend.document import Document, Record
from compend.options import Encoder
from compend.text.encoders import unit_vectors
from compend.text.languages.ja import words as japanese
from compend.text.languages.ja.words import STOP_WORDS as JAPANESE
from compend.text.tidy import separator

# The text that a system gives for a budget. What no budget changes has already been worked out.
Shortener = Callable[[int], str]

_CHARS_A_WORD = 6


class _Tokenizer:
    """Stands in for NLTK's data, which sumy would have to download."""

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def to_sentences(self, text: str) -> list[str]:
        found = (" ".join(each.split()) for each in sentencex.segment(self.lang, text))
        return [sentence for sentence in found if sentence]

    def to_words(self, sentence: str) -> list[str]:
        if self.lang == "ja":
            return [word for word, _ in japanese.morphemes(sentence) if word.isalnum()]
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


def passages(record: Record) -> list[str]:
    return [part.text for document in record.documents for part in document.turns or [document]]


def lexrank(record: Record, unit: str, budget: int) -> str:
    return _by_sumy(LexRankSummarizer, record, unit, budget)


def textrank(record: Record, unit: str, budget: int) -> str:
    return _by_sumy(TextRankSummarizer, record, unit, budget)


def by_lede(record: Record, unit: str, budget: int) -> str:
    """lede counts only characters."""
    length = budget * (_CHARS_A_WORD if unit == "words" else 1)
    return lede.summarize("\n\n".join(passages(record)), max_length=length).summary


def truncation(record: Record, unit: str) -> Shortener:
    text = "\n".join(passages(record))
    if unit == "words":
        return lambda budget: " ".join(text.split(maxsplit=budget)[:budget])
    return lambda budget: text[:budget]


def bm25(record: Record, unit: str) -> Shortener:
    """bm25s over sentences, each after its document's title."""
    sentences, titled = _sentences(record)
    query, *corpus = _bm25_terms([record.query, *titled], record.lang)
    index = bm25s.BM25()
    index.index(corpus, show_progress=False)
    scores = index.get_scores_from_ids(index.get_tokens_ids(query))
    return partial(_best_first, sentences, scores, unit)


def by_cosine(encoder: Encoder, record: Record, unit: str) -> Shortener:
    """An encoder over every sentence, each after its document's title."""
    sentences, titled = _sentences(record)
    vectors = unit_vectors(encoder, [record.query, *titled])
    return partial(_best_first, sentences, vectors[1:] @ vectors[0], unit)


def _sentences(record: Record) -> tuple[list[str], list[str]]:
    """Each sentence as it is quoted, and as it is matched."""
    split = _Tokenizer(record.lang).to_sentences
    found = [(each, text) for each in record.documents for text in split(each.text)]
    return [text for _, text in found], [_titled(document, text) for document, text in found]


def _titled(document: Document, sentence: str) -> str:
    return f"{document.title}: {sentence}" if document.title else sentence


def _bm25_terms(texts: list[str], lang: str) -> list[list[str]]:
    if lang == "ja":
        to_words = _Tokenizer(lang).to_words
        return [[word for word in to_words(text) if word not in JAPANESE] for text in texts]
    stemmer = Stemmer.Stemmer(lang)
    return bm25s.tokenize(
        texts, stopwords="en_plus", stemmer=stemmer, return_ids=False, show_progress=False
    )


def _best_first(sentences: Sequence[str], scores: Floats, unit: str, budget: int) -> str:
    """A sentence that does not fit is passed over for the next that does."""
    chosen: list[str] = []
    room = budget
    for index in np.argsort(-scores, kind="stable"):
        text = sentences[index]
        if length_of(text, unit) <= room and text not in chosen:
            chosen.append(text)
            room -= length_of(text + separator(text), unit)
    return _joined(chosen)


def length_of(text: str, unit: str) -> int:
    return len(text.split()) if unit == "words" else len(text)


def _by_sumy(algorithm: type, record: Record, unit: str, budget: int) -> str:
    tokenizer = _Tokenizer(record.lang)
    document = ObjectDocumentModel(
        Paragraph(Sentence(text, tokenizer) for text in tokenizer.to_sentences(passage))
        for passage in passages(record)
    )

    def pack(ranked: list) -> list:
        """sumy counts only sentences, but lets its caller choose among the ranked ones."""
        chosen: dict[str, object] = {}
        for info in ranked:
            text = _joined([*chosen, str(info.sentence)])
            if length_of(text, unit) <= budget:
                chosen.setdefault(str(info.sentence), info)
        return list(chosen.values())

    return _joined(list(map(str, _summarizer(algorithm, record.lang)(document, pack))))


@cache
def _summarizer(algorithm: type, lang: str) -> object:
    summarizer = algorithm(Stemmer.Stemmer("en").stemWord)
    summarizer.stop_words = JAPANESE if lang == "ja" else get_stop_words("english")
    return summarizer


def _joined(sentences: list[str]) -> str:
    """As compend joins its own."""
    return "".join([*(text + separator(text) for text in sentences[:-1]), *sentences[-1:]])
