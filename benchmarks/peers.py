"""Other summarizers, helped where they need it and held to the same budget."""

import re
from functools import cache

import lede
import sentencex
import Stemmer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from compend.document import Record
from compend.text.languages.ja import words as japanese
from compend.text.languages.ja.words import STOP_WORDS as JAPANESE
from compend.text.tidy import separator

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
            if (len(text.split()) if unit == "words" else len(text)) <= budget:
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
