"""Text, analysed once: its language, its sentences with their offsets, and their terms."""

from compend.text.analysis import Analysis
from compend.text.language import detect_language
from compend.text.terms import Terms, content_words, words_of

__all__ = ["Analysis", "Terms", "content_words", "detect_language", "words_of"]
