"""Dependency parses: spaCy's en_core_web_sm for English, and GiNZA for Japanese."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from compend.errors import ModelError, OptionError, import_extra
from compend.options import File
from compend.text.languages import language
from compend.text.languages.rules import ReviewRules

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Characters. Sudachi refuses 65,535 bytes once normalised, and one character can grow to 33.
LONGEST_SENTENCE = 1900

_BATCH = 128
_UNUSED = ("ner", "senter", "compound_splitter")
# GiNZA's parser writes labels of its own, which `bunsetu_recognizer` turns into the usual ones.
_SYNTAX = ("parser", "bunsetu_recognizer")
_LEMMAS = ("attribute_ruler", "lemmatizer")

# A pipeline keeps state while it works, so threads take turns, a batch at a time.
_turn = threading.Lock()


@cache
def review_rules(lang: str) -> ReviewRules:
    """The rules of a language that has a parser."""
    if not (name := language(lang).reviews):
        raise OptionError(
            f"There is no parser for {lang!r}. If the text is in English or Japanese, say so "
            "with --lang."
        )
    rules: ReviewRules = resolve_name(name)
    return rules


def parse(
    sentences: Sequence[str],
    lang: str,
    folder: File = None,
    *,
    tags_only: bool = False,
    lemmas: bool = True,
) -> Iterator["Doc"]:
    """A Doc for each sentence, or for its first `LONGEST_SENTENCE` characters.

    `folder` holds a spaCy pipeline to use in place of the usual one. With `tags_only` there are
    parts of speech and lemmas but no dependencies, which is quicker. So is doing without `lemmas`,
    and then only the fine tags (`tag_`) can be relied on for parts of speech.
    """
    skipped = (_SYNTAX if tags_only else ()) + (() if lemmas else _LEMMAS)
    for start in range(0, len(sentences), _BATCH):
        batch = [sentence[:LONGEST_SENTENCE] for sentence in sentences[start : start + _BATCH]]
        with _turn:
            pipeline = _pipeline(lang, None if folder is None else Path(folder))
            docs = list(pipeline.pipe(batch, disable=skipped))
        yield from docs


@cache
def _pipeline(lang: str, folder: Path | None) -> "Language":
    rules = review_rules(lang)
    spacy = import_extra("spacy", extra="parse", purpose="Parsing")
    folder = rules.parser(folder)
    # A pipeline that pip installed lies one level below its package.
    configs = [*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg"))]
    remedy = "Give --parser the folder of a spaCy pipeline, which holds config.cfg."
    if not configs:
        raise ModelError(f"{folder} holds no parser. {remedy}")
    try:
        pipeline = spacy.load(configs[0].parent, exclude=_UNUSED)
    except Exception as error:  # spaCy has no one class for a damaged file
        raise ModelError(f"The parser in {folder} cannot be loaded ({error}). {remedy}") from error
    if pipeline.lang != lang:
        raise OptionError(
            f"The parser in {folder} is for {pipeline.lang!r}, and this text is in {lang!r}. "
            "Leave out --parser, or correct the language with --lang."
        )
    if "parser" not in pipeline.pipe_names:
        raise ModelError(f"The pipeline in {folder} has no dependency parser. Name another.")
    return pipeline
