"""What each ROUGE measure counts in a summary and its references (Lin, 2004)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

Sentences = Sequence[Sequence[str]]
Overlap = tuple[int, int, int]  # how many units are shared, in the summary, and in the reference
_Units = Counter[tuple[str, ...]]

MEASURE_NAME = re.compile("[1-9]|SU[0-9]*|L")


def overlaps(measure: str, summary: Sentences, references: Sequence[Sentences]) -> list[Overlap]:
    """The summary's overlap with each reference."""
    ours = _units(measure, summary)
    found = []
    for reference in references:
        theirs = _units(measure, reference)
        matchable = _subsequence_units(summary, reference) if measure == "L" else theirs
        found.append(((ours & matchable).total(), ours.total(), theirs.total()))
    return found


def _units(measure: str, sentences: Sentences) -> _Units:
    """A text's n-grams or skip-bigrams, which run across the ends of sentences."""
    tokens = list(chain.from_iterable(sentences))
    if not measure.startswith("SU"):
        n = 1 if measure == "L" else int(measure)
        return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))
    most_skipped = min(int(measure.removeprefix("SU") or len(tokens)), len(tokens))
    # ROUGE-1.5.5 leaves out the last unigram, and so does every figure published with it.
    units: _Units = Counter(zip(tokens[:-1]))
    for skipped in range(most_skipped + 1):
        units.update(zip(tokens, tokens[skipped + 1 :], strict=False))
    return units


def _subsequence_units(summary: Sentences, reference: Sentences) -> _Units:
    """The reference's tokens that lie on a longest common subsequence of two sentences."""
    units: _Units = Counter()
    for sentence in reference:
        places = {place for ours in summary for place in _common_subsequence(sentence, ours)}
        units.update((sentence[place],) for place in places)
    return units


def _common_subsequence(reference: Sequence[str], summary: Sequence[str]) -> Iterator[int]:
    """The places in `reference` of the longest common subsequence that ROUGE-1.5.5 picks.

    Each column of the usual table is one integer (Crochemore et al., 2001): bit i of
    `columns[j]` is set where reference[i] adds nothing to a match with summary[:j].
    """
    places: dict[str, int] = {}
    for place, token in enumerate(reference):
        places[token] = places.get(token, 0) | 1 << place
    all_bits = (1 << len(reference)) - 1
    columns = [all_bits]
    for token in summary:
        matches = columns[-1] & places.get(token, 0)
        columns.append(((columns[-1] + matches) | (columns[-1] - matches)) & all_bits)

    i, j = len(reference), len(summary)
    while i and j:
        if reference[i - 1] == summary[j - 1]:
            i, j = i - 1, j - 1
            yield i
        elif columns[j] >> (i - 1) & 1:
            i -= 1
        else:
            j -= 1
