"""Themes' names: the reviewers' own word for a thing, a facet's name, or a few quoted words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise

import numpy as np

from compend.annotate.themes.grouping import Key
from compend.annotate.themes.point import Point
from compend.arrays import Floats, Indices
from compend.text import forms
from compend.text.languages import language
from compend.text.opinions.facets import FACETS, FAULTS, NO_FACET, Role, role_of
from compend.text.opinions.lexicon import Lexicon
from compend.text.opinions.reading import Clauses
from compend.text.terms import words_of

_MARKS = ' ,.;:!?-–—…"“”()*、。！？「」（）・'
_WORTH_A_WORD = 0.12  # of the most telling word's weight
_LONGEST = 200  # characters of a clause, in which a name is looked for

Subject = str | int  # a topic, or else a facet


def subject_names(points: Sequence[Point], lang: str) -> dict[Subject, str]:
    """Each as reviewers most often write it: "wifi" for the connection."""
    written: dict[Subject, Counter[str]] = defaultdict(Counter)
    for each in points:
        if each.topic or each.facet != NO_FACET:
            usual = each.topic or FACETS[each.facet].name_in(lang)
            counts = written[each.topic or each.facet]
            counts[usual] += 0  # so that it wins a tie
            is_quality = not each.topic and role_of(each.facet) == Role.QUALITY
            counts[usual if is_quality else each.written or usual] += 1
    return {subject: counts.most_common(1)[0][0] for subject, counts in written.items()}


def key_name(key: Key, subjects: dict[Subject, str], lexicon: Lexicon) -> str:
    """It is empty for a key with neither topic nor facet."""
    name = subjects.get(key.topic or key.facet, "")
    if key.facet in FAULTS and key.polarity > 0:
        return lexicon.rules.absent.format(name)
    if not key.topic or key.facet == NO_FACET:
        return name
    return lexicon.rules.joined.format(name, FACETS[key.facet].name_in(lexicon.lang))


def aspect_names(
    keys: Sequence[Key], themes: Indices, points: Sequence[Point], subjects: dict[Subject, str]
) -> list[str]:
    """What each theme is about. One that goes by words is about the thing that most of it names."""
    aspects = [subjects.get(key.topic or key.facet, "") for key in keys]
    about = Counter(zip(themes.tolist(), (each.topic for each in points), strict=True))
    sizes = np.bincount(themes)
    for (theme, topic), size in about.items():
        if topic and not aspects[theme] and 2 * size >= sizes[theme]:
            aspects[theme] = subjects[topic]
    return aspects


def theme_names(
    keys: Sequence[Key], aspects: Sequence[str], subjects: dict[Subject, str], lexicon: Lexicon
) -> list[str]:
    """As `key_name`. But beside other points on the lid, "lid" would seem to count them all."""
    sides = list(zip(aspects, (key.polarity for key in keys), strict=True))
    shared = {side for side, size in Counter(sides).items() if size > 1}
    names = (key_name(key, subjects, lexicon) for key in keys)
    return [
        lexicon.rules.in_general.format(name) if name and (name, key.polarity) in shared else name
        for name, key in zip(names, keys, strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Names:
    """Of each theme. Quoting is slow and most themes are never shown, so it waits until asked."""

    given: list[str]
    aspects: list[str]  # the name of the thing or facet that each is about, if any
    clauses: Clauses
    weights: Floats  # how much each token tells

    def quote(self, theme: int, members: Indices) -> str:
        """Name a theme that has no name yet. `members` are its clauses, the most typical first."""
        short, whole = _quoted_names(self.clauses, members, self.weights)
        taken = {*self.given, *self.aspects}
        tried = chain((short, whole), (f"{whole} ({number})" for number in count(2)))
        self.given[theme] = next(name for name in tried if name and name not in taken)
        return self.given[theme]


def _quoted_names(clauses: Clauses, members: Indices, weights: Floats) -> tuple[str, str]:
    """The words of the first clause that most say what all say, and then all of its words."""
    terms, text = clauses.terms, clauses.texts[members[0]][:_LONGEST]
    shared: Counter[int] = Counter()
    for clause in members.tolist():
        tokens = slice(*terms.offsets[clause : clause + 2])
        shared.update(dict(zip(terms.ids[tokens].tolist(), weights[tokens].tolist(), strict=True)))
    ends = sorted({0, *language(terms.lang).word_ends(text), len(text)})
    words = [words_of(text[start:end], terms.lang) for start, end in pairwise(ends)]
    worth = np.array(
        [sum(shared[term] for term in terms.look_up(w.term for w in each)) for each in words], float
    )
    worth -= _WORTH_A_WORD * worth.max()
    longest = clauses.lexicon.rules.longest_name
    spans = [(i, i + n) for i in range(len(words)) for n in range(1, longest + 1)]
    first, end = max(spans, key=lambda span: worth[slice(*span)].sum())
    end = min(end, len(words))
    # A name must not lose its "not".
    for place, each in enumerate(words):
        if any(word.signals & forms.NEGATION for word in each):
            reached = {place + step for step in clauses.lexicon.rules.denial_reach}
            if reached & {first, end - 1}:
                first, end = min(first, place), max(end, place + 1)
    return text[ends[first] : ends[end]].strip(_MARKS).lower(), text.strip(_MARKS)
