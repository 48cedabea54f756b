"""What a note needs to know: which sentences are its parts, and which would mislead alone."""

from typing import TYPE_CHECKING

import numpy as np

from compend.annotate.notes.acts import Act
from compend.annotate.notes.bonds import Bonds
from compend.annotate.notes.script import Script
from compend.annotate.notes.tagger import Tagger
from compend.arrays import Bools, Matrix, chances
from compend.summary import LABELS
from compend.text.languages.rules import Cue

if TYPE_CHECKING:
    from compend.annotate.conversation import Conversation

# A wrong label is worse than none.
_SURE = np.array([[0.6], [0.5], [0.45], [0.45]])  # of each label
_SURE_IF_LONG = np.array([[0.6], [0.7], [0.55], [0.66]])  # with far more to mistake for one
_SHORT, _LONG = 50, 250  # sentences
_SURE_OF_ANOTHER = 0.8  # reason or outcome, beside the likeliest
_EMPTY = 0.45
_PROPOSES = 0.1
_PARTICULAR = 4.3  # on the Zipf scale
# By a sentence's own words: a chance, and a logit.
_WORDED_AS_DECISION, _WORDED_AS_EMPTY = 0.15, -0.7


class Notes:
    """Columns over all the sentences, filled in a conversation at a time."""

    def __init__(self, talk: "Conversation", tagger: Tagger) -> None:
        # A row for each act. What was refused or overturned has no chance of a label.
        self.chances = np.zeros((len(Act), len(talk)), np.float32)
        self.labels: list[tuple[str, ...]] = [()] * len(talk)
        self.is_labelled = np.zeros(len(talk), np.bool_)
        self.is_empty = talk.says_nothing.copy()
        self.bonds = Bonds(talk, self.chances, self.is_empty)
        logits = tagger.alone(talk.terms)
        may_be_empty = _may_be_empty(talk, logits)
        for start, end in talk.document_bounds():
            script = Script(talk, start, end)
            tags = tagger.tag(script, logits[:, start:end])
            self.chances[:, start:end] = tags.acts * tagger.is_taught[:, None]
            least = self.chances[: len(LABELS), start:end].max(axis=0, initial=_EMPTY)
            is_likely = self.chances[Act.EMPTY, start:end] > least
            self.is_empty[start:end] |= is_likely & may_be_empty[start:end]
            links = self.bonds.links_in(script, tags)
            self._hand_on(self.bonds.tie_void(script, links), logits)
            self._label(script)
            self.bonds.tie_replies(script, links, self.labels)

    def _hand_on(self, heirs: list[tuple[int, int]], logits: Matrix) -> None:
        """What replaces a decision is the decision, however little its own words say so."""
        for void, heir in heirs:
            was, overturns = chances(logits[Act.DECISION, void]), self.chances[Act.OVERTURN, heir]
            # "The hall is full" overturns a decision, but puts nothing in its place.
            proposes = self.chances[[Act.DECISION, Act.PUT], heir].max() > _PROPOSES
            if (
                was > _WORDED_AS_DECISION
                and proposes
                and overturns > self.chances[Act.DECISION, heir]
            ):
                self.chances[Act.DECISION, heir], self.chances[Act.ACTION, heir] = overturns, 0

    def _label(self, script: Script) -> None:
        own = slice(script.start, script.end)
        of_labels = self.chances[: len(LABELS)]
        of_labels[:, own] *= ~(self.bonds.is_void[own] | self.is_empty[own])
        of_labels[:, own] *= ~script.talk.breaks_off[own]
        length = min(1, max(0, (len(script) - _SHORT) / (_LONG - _SHORT)))
        acts, places = (of_labels[:, own] > _SURE + length * (_SURE_IF_LONG - _SURE)).nonzero()
        likeliest = of_labels[: Act.DECISION, own].argmax(axis=1).tolist()
        for act, place in zip(acts.tolist(), places.tolist(), strict=True):
            index = script.start + place
            if (
                act >= Act.DECISION
                or place == likeliest[act]
                or of_labels[act, index] > _SURE_OF_ANOTHER
            ):
                self.labels[index] += (LABELS[act],)
                self.is_labelled[index] = True


def _may_be_empty(talk: "Conversation", logits: Matrix) -> Bools:
    """Its place alone must not cost a sentence that says something."""
    may_be = (logits[Act.EMPTY] > _WORDED_AS_EMPTY) | (talk.content < 2)
    # "Let's make it the annexe" is worded as "Let's make a start" is, but for one word.
    terms = talk.terms
    particular = terms.sentence[terms.is_content & (terms.zipf[terms.ids] < _PARTICULAR)]
    may_be[particular[talk.cues[particular, Cue.DECISION]]] = False
    return may_be
