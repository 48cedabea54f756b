"""Opinions in English and Japanese: what the parser's rules find, and what a model adds."""

from compend.errors import InputError
from compend.options import File, language_code
from compend.text.languages.detection import detect_language
from compend.text.opinions.lexicon import load_lexicon
from compend.text.opinions.parses import WHOLE
from compend.text.opinions.polarity import checked
from compend.text.opinions.reading import Clauses
from compend.text.opinions.stated import Opinion, find_opinions, placed
from compend.text.opinions.unstated import find_unstated
from compend.text.sentences import split_sentences

__all__ = ["WHOLE", "Opinion", "opinions"]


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
    sentences = [text[span.start : span.end] for span in spans]
    words = load_lexicon(lang, lexicon)
    clauses = Clauses.of(sentences, words)
    held = checked(find_opinions(sentences, words, parser), clauses, clauses.chances)
    found = [(clause, each) for clause in held for each in held[clause]]
    found += find_unstated(clauses, held, parser)
    starts = [spans[sentence].start for sentence in clauses.sentence.tolist()]
    moved = (placed(each, text, starts[clause]) for clause, each in found)
    return sorted(moved, key=lambda opinion: opinion.start)
