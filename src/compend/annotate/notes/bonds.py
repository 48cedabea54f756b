"""Which sentences of a conversation need which others, near or far."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from compend.annotate.notes.acts import Act, Link
from compend.annotate.notes.script import Script
from compend.annotate.notes.tagger import Tags
from compend.annotate.parts import Part
from compend.arrays import Bools, Ints, Matrix
from compend.summary import LABELS
from compend.text.languages.rules import Cue
from compend.text.ties import NO_NEEDS

if TYPE_CHECKING:
    from compend.annotate.conversation import Conversation

# A needless bond costs a few words and a missing one misleads, so less than even chances will do.
_LINKED = 0.3
# A void sentence does most harm under a label, so there a mere doubt will do.
_LINKED_IF_SETTLED = np.array([[_LINKED], [0.08], [0.07]], np.float32)  # for each kind of link
_SETTLED = 0.35
_LIKELIEST_TARGET = 0.05  # where a sentence surely overturns something
_SIGNALLED = 0.2
_PLAINLY_REFUSED = 0.8
_MAY_BE_A_PART = 0.25  # of the note, though it is put as a question
_LIKELY = 0.5

Response = tuple[float, int]  # a link's chance, and its later sentence
Links = list[dict[int, list[Response]]]  # for each kind, by earlier sentence


class Bonds:
    def __init__(self, talk: "Conversation", chances: Matrix, is_empty: Bools) -> None:
        """The caller fills in the two arrays for each conversation, before it is tied."""
        self._talk, self._chances, self._is_empty = talk, chances, is_empty
        self._needs: dict[int, set[int]] = defaultdict(set)
        flags = np.zeros((4, len(talk)), np.bool_)
        self.is_void = flags[0]  # it was refused or overturned
        self.is_aside = flags[1]  # a question with no answer, or a check of identity
        self.is_needed = flags[2]
        self.is_explained = flags[3]  # it is bare, and tied to what it responds to

    @property
    def needs(self) -> Ints:
        """A row of sentences, in order, over a row of those without which they would mislead."""
        pairs = [(index, each) for index in sorted(self._needs) for each in self._needs[index]]
        return np.array(pairs, np.int32).T.copy() if pairs else NO_NEEDS

    def links_in(self, script: Script, tags: Tags) -> Links:
        earlier, later = tags.earlier + script.start, tags.later + script.start
        is_possible = ~self._is_empty[earlier]
        is_linked = (tags.links > _LINKED) & is_possible
        settles = self._chances[Act.OUTCOME : Act.ACTION + 1].take(earlier, axis=1).max(axis=0)
        is_linked |= (tags.links > _LINKED_IF_SETTLED) & is_possible & (settles > _SETTLED)
        overturns = tags.links[Link.OVERTURNS] * is_possible
        is_sure = (overturns > _LIKELIEST_TARGET) & (self._chances[Act.OVERTURN, later] > _LIKELY)
        if is_sure.any():
            best = np.zeros(len(script), np.float32)
            np.maximum.at(best, tags.later, overturns)
            is_linked[Link.OVERTURNS] |= is_sure & (overturns == best[tags.later])
        if is_linked[Link.OVERTURNS].any():
            # People say so when they take back what they have just said.
            runs = self._talk.takes_floor[script.start : script.end].cumsum()
            is_signalled = self._chances[Act.OVERTURN, later] > _SIGNALLED
            is_linked[Link.OVERTURNS] &= is_signalled | (runs[tags.earlier] < runs[tags.later])
        kinds, pairs = is_linked.nonzero()
        links: Links = [defaultdict(list) for _ in Link]
        columns = kinds, tags.links[kinds, pairs], earlier[pairs], later[pairs]
        for kind, chance, first, second in zip(*(each.tolist() for each in columns), strict=True):
            links[kind][first].append((chance, second))
        return links

    def tie_void(self, script: Script, links: Links) -> list[tuple[int, int]]:
        """Tie what was refused or overturned. Give each that was, with what may replace it."""
        # Why somebody called stays true, whatever they are then told.
        reason = self._chances[Act.REASON]
        for index, found in links[Link.REFUSES].items():
            chance, refusal = max(found)
            if reason[index] < _LIKELY and (chance > _PLAINLY_REFUSED or not self._requests(index)):
                self.is_void[index] = True
                self._tie(index, refusal)
        heirs = []
        for index, found in links[Link.OVERTURNS].items():
            if reason[index] < _LIKELY:
                self.is_void[index] = True
                for _, later in found:
                    self._tie(index, later)
                    # "Scrap Monday" is half the story without "Make it Friday".
                    if later + 1 < script.end and self._carries_on(later + 1):
                        self._tie(later, later + 1)
                        heirs.append((index, later + 1))
                    heirs.append((index, later))
        return heirs

    def tie_replies(self, script: Script, links: Links, labels: list[tuple[str, ...]]) -> None:
        """Tie each question to its answer, and each bare reply to what it responds to."""
        talk, bare = self._talk, self._chances[Act.BARE]
        # A question that nobody had the chance to answer is how the matter was left.
        last_run = talk.takes_floor[script.start : script.end].nonzero()[0][-1]
        own = slice(script.start, script.start + last_run)
        is_open = talk.cues[own, Cue.QUESTION] & ~(self._is_empty[own] | self.is_void[own])
        for index in (is_open.nonzero()[0] + script.start).tolist():
            if "reason" in labels[index]:
                continue
            answers = links[Link.RESPONDS].get(index)
            _, answer = max(answers) if answers else (0, None)
            if answer and talk.cues[index, Cue.IDENTITY] and not (labels[index] or labels[answer]):
                # Who somebody is says nothing of their call, and is better kept out of a note.
                self.is_aside[[index, answer]] |= bare[answer] > _LIKELY
            if not labels[index] and self._requests(index):
                continue
            if answer is None:
                self.is_aside[index] = self._chances[: len(LABELS), index].max() < _MAY_BE_A_PART
                continue
            # No sentence is quoted twice, so a second "Will do." would keep its task out.
            if "action" not in labels[index] or talk.first_copy[answer] == answer:
                self._tie(index, answer)

        causes: dict[int, tuple[float, int]] = {}
        for earlier, found in (item for of_kind in links for item in of_kind.items()):
            for chance, later in found:
                causes[later] = max(causes.get(later, (0, 0)), (chance, earlier))
        for later, (_, earlier) in causes.items():
            if talk.is_slight[later] or self._is_empty[later] or bare[later] > _LIKELY:
                self._tie(later, earlier)
                self.is_explained[later] = True

    def _tie(self, index: int, needed: int) -> None:
        self._needs[index].add(needed)
        self.is_needed[needed] = True

    def _carries_on(self, index: int) -> bool:
        talk = self._talk
        return self._chances[Act.OVERTURN, index] > _LIKELY or not (
            talk.takes_floor[index] or self._is_empty[index] or talk.cues[index, Cue.QUESTION]
        )

    def _requests(self, index: int) -> bool:
        """Whether a helper asks for something to be done, which is a step whatever the reply."""
        talk = self._talk
        return bool(
            self._chances[Act.PUT, index] > _LIKELY
            and talk.parts[index] == int(Part.HELPER)
            and re.search(talk.languages[0].talk.requests, talk.texts[index].lower())
        )
