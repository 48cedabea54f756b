"""Who came for help and who gives it, judged by how they talk and never by their names."""

from enum import IntEnum

import numpy as np

from compend.text.cues import Cue
from compend.text.terms import Bools, Ints


class Part(IntEnum):
    PEER = 0  # in a meeting or a talk, or wherever there is no telling
    SEEKER = 1  # a customer, a patient, or an assistant's user
    HELPER = 2


# How much each cue in a sentence suggests that its speaker is the helper.
_SIGNS = {
    Cue.SERVICE: 2.0,
    Cue.ADDRESSEE: 1.0,
    Cue.GROUP: 0.5,
    Cue.PLEDGE: 1.0,
    Cue.ADVICE: 0.7,
    Cue.QUESTION: 0.3,
    Cue.SELF: -1.2,
    Cue.NEED: -1.5,
    Cue.TROUBLE: -0.5,
    Cue.NEGATION: -0.5,
}
_WEIGHTS = np.array([_SIGNS.get(cue, 0.0) for cue in Cue])
_FIRST_TO_STATE = -1.5  # the first full statement is most often the reason for the call
_FULL_STATEMENT = 6  # words
_DOUBT = 2  # a speaker's sentences are averaged with this many that show nothing
_CLEAR_SIGN = 0.15
_SHARE_OF_A_PAIR = 0.9
_SHARE_OF_A_MONOLOGUE = 0.97
_SERVICE_TALK = 0.12  # the share of sentences; meetings have far fewer


def infer_parts(speaker: Ints, cues: Bools, sizes: Ints, *, is_named: bool) -> Ints:
    """The part of each sentence's speaker, in one conversation whose speakers count from 0."""
    signs = cues @ _WEIGHTS
    states = (sizes >= _FULL_STATEMENT) & ~cues[:, Cue.SERVICE]
    signs[states.argmax()] += _FIRST_TO_STATE * states.any()
    leaning = np.bincount(speaker, signs) / (np.bincount(speaker) + _DOUBT)
    shares = np.sort(np.bincount(speaker, sizes)) / max(1, sizes.sum())

    parts = np.full(len(leaning), Part.PEER, np.int32)
    is_pair = is_named and shares[-2:].sum() >= _SHARE_OF_A_PAIR
    is_service = cues[:, Cue.SERVICE].mean() >= _SERVICE_TALK
    if shares[-1] < _SHARE_OF_A_MONOLOGUE and (is_pair or is_service):
        if is_named:
            middle, margin = (leaning.max() + leaning.min()) / 2, 0.0
        else:
            middle, margin = float(leaning.mean()), _CLEAR_SIGN
        parts[leaning > middle + margin] = Part.HELPER
        parts[leaning < middle - margin] = Part.SEEKER
    return parts[speaker]
