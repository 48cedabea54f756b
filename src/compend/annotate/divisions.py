"""Which part of its document each sentence is in: the abstract, the references, and so on."""

import re
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from compend.annotate.columns import blocks_in
from compend.arrays import Bools, Indices, Ints
from compend.text.analysis import Analysis, kept_on_analysis
from compend.text.languages import Languages
from compend.text.languages.rules import NEVER, Division
from compend.text.patterns import Pattern, whole

_UNSPACED_GAP = re.compile(r"(?<=[^\x00-\x7f])\s(?=[^\x00-\x7f])")  # as in "要 旨"
# A heading that is run into its paragraph: "Abstract—We", "SUMMARY: The", "【要旨】".
_RUN_IN = re.compile(r"【?([^\d.:：—–】]{2,28}+)[.:：—–】]")
_AROUND = " \u3000.:：?()（）【】[]-–—"
_LONGEST_HEADING = 120
_FRONT_SENTENCES, _FRONT_SHARE = 80, 0.25
_SHORTEST_ABSTRACT = 70  # words


@kept_on_analysis
def divisions_in(analysis: Analysis) -> Indices:
    """The `Division` of each sentence."""
    divisions = np.zeros(len(analysis), np.intp)
    texts, languages = analysis.texts, analysis.languages
    if not np.count_nonzero(analysis.is_heading):
        return divisions
    for start, end, headings in analysis.sections.stretches():
        path = list(dict.fromkeys(analysis.quotations[index] for index in headings))
        named = [_named(heading, languages) for heading in path]
        divisions[start:end] = _innermost(named)
    for start, end in pairwise([*blocks_in(analysis), len(analysis)]):
        if label := _RUN_IN.match(texts[start]):
            named = [Division(divisions[start]), _named(label[1], languages)]
            divisions[start:end] = _innermost(named)
    for start, end in analysis.document_bounds() if np.count_nonzero(divisions) else ():
        own = slice(start, end)
        _keep_one_abstract(divisions[own], analysis.is_heading[own])
        _find_bare_abstract(divisions[own], analysis.opens_block[own], analysis.terms.sizes[own])
    return divisions


@kept_on_analysis
def divisions_found(analysis: Analysis) -> set[int]:
    """Each `Division` that some sentence is in."""
    return set(divisions_in(analysis).tolist())


def _find_bare_abstract(divisions: Indices, opens_block: Bools, sizes: Ints) -> None:
    """Many papers set theirs before the introduction, with no heading."""
    front = (divisions == Division.OPENING).argmax()
    is_paper = (divisions == Division.REFERENCES).any()
    if is_paper and 0 < front < _FRONT_SENTENCES and Division.ABSTRACT not in divisions:
        paragraphs = opens_block[:front].cumsum()
        words = np.bincount(paragraphs, sizes[:front] * (divisions[:front] == Division.BODY))
        if words.max() >= _SHORTEST_ABSTRACT:
            divisions[:front][paragraphs == words.argmax()] = Division.ABSTRACT


def _keep_one_abstract(divisions: Indices, is_heading: Bools) -> None:
    """Only the first summary, near the front, is of the whole. Any other concludes a part."""
    (places,) = (divisions == Division.ABSTRACT).nonzero()
    if len(places):
        others = ((divisions != Division.ABSTRACT) & ~is_heading)[places[0] :]
        end = places[0] + (others.argmax() if others.any() else len(others))
        is_late = places[0] > max(_FRONT_SENTENCES, _FRONT_SHARE * len(divisions))
        divisions[places if is_late else places[places >= end]] = Division.CONCLUSION


@lru_cache(1024)
def _named(heading: str, languages: Languages) -> Division:
    if len(heading) > _LONGEST_HEADING or not _last_words(languages).is_in(_plain(heading)):
        return Division.BODY
    from compend.text.numbering import without_number  # which few texts need

    for words in map(_plain, (heading, without_number(heading))):  # "Appendix B" is all number
        for division, pattern in _patterns(languages).items():
            if pattern.is_in(words):
                return division
    return Division.BODY


def _plain(heading: str) -> str:
    return _UNSPACED_GAP.sub("", heading.lower().strip(_AROUND))


def _innermost(named: list[Division]) -> Division:
    """That of the lowest heading that names one, but an abstract's "Methods" are its own."""
    if named and named[-1] >= Division.APPARATUS:
        return named[-1]
    found = Division.BODY
    for division in named:
        if found in (Division.ABSTRACT, Division.WORKINGS, Division.APPARATUS, Division.REFERENCES):
            break
        found = division or found
    return found


@cache
def _patterns(languages: Languages) -> dict[Division, Pattern]:
    return {
        division: Pattern(
            whole("|".join(each.divisions.get(division, NEVER) for each in languages))
        )
        for division in list(Division)[1:]
    }


@cache
def _last_words(languages: Languages) -> Pattern:
    """It is found in any heading that names a division, with a number or without."""
    return Pattern(
        f"(?:{'|'.join(name for each in languages for name in each.divisions.values())})$"
    )
