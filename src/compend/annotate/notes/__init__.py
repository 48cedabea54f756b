"""What a note needs to know: which sentences are its parts, and which would mislead alone."""

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from compend.annotate.notes.acts import LABELS, Act, Link
from compend.annotate.notes.features import Script
from compend.annotate.notes.tagger import Tagger, Tags
from compend.arrays import Ints
from compend.text.languages.rules import Cue
from compend.text.ties import NO_NEEDS

if TYPE_CHECKING:
    from compend.annotate.conversation import Conversation

# A wrong label is worse than none, but a needless tie costs only a few words.
_SURE = (0.5, 0.5, 0.6, 0.6)  # of each label
_SURE_OF_ANOTHER = 0.8  # reason or outcome, beside the likeliest
_LINKED = np.float32([[0.3], [0.25], [0.3]])  # for each link
_LIKELY = 0.5
_EMPTY = 0.6

Response = tuple[float, int]  # a chance, and a sentence


class Notes:
    """Columns over all the sentences, filled in a conversation at a time."""

    def __init__(self, talk: "Conversation", tagger: Tagger) -> None:
        size = len(talk)
        self._talk, self._tagger = talk, tagger
        self._needs: dict[int, set[int]] = defaultdict(set)
        self.chances = np.zeros((len(Act), size), np.float32)
        self.labels: list[tuple[str, ...]] = [()] * size
        self.is_void = np.zeros(size, np.bool_)  # it was refused or overturned
        self.is_unanswered = np.zeros(size, np.bool_)
        self.is_explained = np.zeros(size, np.bool_)  # it needs what it responds to, and has it
        self.is_needed = np.zeros(size, np.bool_)
        self.is_labelled = np.zeros(size, np.bool_)
        self.is_empty = talk.says_nothing.copy()
        logits = tagger.alone(talk.terms)
        for start, end in talk.document_bounds():
            script = Script(talk, start, end)
            self._read(script, tagger.tag(script, logits[:, start:end]))

    @property
    def needs(self) -> Ints:
        """A row of sentences, in order, over a row of those without which they would mislead."""
        pairs = [(index, each) for index in sorted(self._needs) for each in self._needs[index]]
        return np.array(pairs, np.int32).T.copy() if pairs else NO_NEEDS

    def _read(self, script: Script, tags: Tags) -> None:
        start, is_taught = script.start, self._tagger.is_taught
        self.chances[:, start : script.end] = tags.acts * is_taught[:, None]
        # For each kind of link, the later sentences that each has.
        responses: list[dict[int, list[Response]]] = [defaultdict(list) for _ in Link]
        is_empty = self.is_empty[start : script.end]
        is_empty |= self.chances[Act.EMPTY, start : script.end] > _EMPTY
        kinds, pairs = ((tags.links > _LINKED) & ~is_empty[tags.earlier]).nonzero()
        ends = (tags.earlier[pairs] + start).tolist(), (tags.later[pairs] + start).tolist()
        found = zip(kinds.tolist(), tags.links[kinds, pairs].tolist(), *ends, strict=True)
        for kind, chance, earlier, later in found:
            responses[kind][earlier].append((chance, later))
        self._tie_void(responses[Link.REFUSES], responses[Link.OVERTURNS])
        self._label(script)
        self._tie_questions(script, responses[Link.RESPONDS])
        self._tie_bare(responses)

    def _tie(self, index: int, needed: int) -> None:
        self._needs[index].add(needed)
        self.is_needed[needed] = True

    def _tie_void(
        self, refusals: dict[int, list[Response]], reversals: dict[int, list[Response]]
    ) -> None:
        # Why somebody called stays true, whatever they are then told.
        is_reason = self.chances[Act.REASON] > _SURE[Act.REASON]
        for index, found in refusals.items():
            if not is_reason[index]:
                self.is_void[index] = True
                self._tie(index, max(found)[1])
        for index, found in reversals.items():
            if not is_reason[index]:
                self.is_void[index] = True
                # "Scrap Monday" is half the story without "Make it Friday".
                steps = sorted(later for _, later in found)
                for earlier, later in zip([index, *steps], steps, strict=False):
                    self._tie(earlier, later)

    def _label(self, script: Script) -> None:
        chances = self.chances[: len(LABELS), script.start : script.end]
        chances *= ~(self.is_void | self.is_empty)[script.start : script.end]
        best = chances.argmax(axis=1).tolist()
        for act, index in zip(*(each.tolist() for each in (chances > min(_SURE)).nonzero()), strict=True):
            is_another = act <= Act.OUTCOME and index != best[act]
            if chances[act, index] > (_SURE_OF_ANOTHER if is_another else _SURE[act]):
                self.labels[script.start + index] += (LABELS[act],)
                self.is_labelled[script.start + index] = True

    def _tie_questions(self, script: Script, answers: dict[int, list[Response]]) -> None:
        """One that nobody had the chance to answer is how the matter was left, and may stand."""
        is_open = script.cues[Cue.QUESTION] & (script.run < script.run[-1])
        for index in (is_open.nonzero()[0] + script.start).tolist():
            if "reason" in self.labels[index] or self.is_void[index]:
                continue
            if index in answers:
                self._tie(index, max(answers[index])[1])
            elif not self.labels[index]:
                self.is_unanswered[index] = True

    def _tie_bare(self, responses: list[dict[int, list[Response]]]) -> None:
        causes: dict[int, Response] = {}
        for links in responses:
            for earlier, found in links.items():
                for chance, later in found:
                    causes[later] = max(causes.get(later, (0, 0)), (chance, earlier))
        is_bare = (self.chances[Act.BARE] > _LIKELY) | self._talk.is_slight | self.is_empty
        for later, (_, earlier) in causes.items():
            if is_bare[later]:
                self._tie(later, earlier)
                self.is_explained[later] = True
