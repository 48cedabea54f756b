"""Who came for help and who gives it, judged by how they talk and never by their names."""

from enum import IntEnum

import numpy as np

from compend.arrays import Bools, Ints
from compend.text.languages.rules import Cue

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
# In tenths, which add up exactly in any order.
_WEIGHTS = np.array([round(10 * _SIGNS.get(cue, 0)) for cue in Cue])
_FIRST_TO_STATE = -1.5  # the first full statement is most often the reason for the call
_PUTS_RIGHT = 2.5  # "I've sent a new one" speaks of oneself, but as a helper does
_FULL_STATEMENT = 6  # words
_DOUBT = 2  # neutral sentences added to each speaker's, so that one remark decides little
_CLEAR_SIGN = 0.15
_SHARE_OF_A_PAIR = 0.9
_SHARE_OF_A_MONOLOGUE = 0.97
_SERVICE_TALK = 0.12  # the share of sentences; meetings have far fewer


class Part(IntEnum):
    PEER = 0  # in a meeting or a talk, or wherever there is no telling
    SEEKER = 1  # a customer, a patient, or an assistant's user
    HELPER = 2


def infer_parts(speaker: Ints, cues: Bools, sizes: Ints, *, is_named: bool) -> Ints:
    """The part of each sentence's speaker, in one conversation whose speakers count from 0."""
    serves = cues[:, Cue.SERVICE]
    spoken = sorted(np.bincount(speaker, sizes).tolist())
    is_pair = is_named and sum(spoken[-2:]) >= _SHARE_OF_A_PAIR * sum(spoken)
    is_service = np.count_nonzero(serves) >= _SERVICE_TALK * len(serves)
    if spoken[-1] >= _SHARE_OF_A_MONOLOGUE * sum(spoken) or not (is_pair or is_service):
        return np.full_like(speaker, Part.PEER)

    signs = cues.dot(_WEIGHTS) / 10
    signs[(cues[:, Cue.PLEDGE] | cues[:, Cue.DONE]) & cues[:, Cue.REMEDY]] += _PUTS_RIGHT
    signs[((sizes >= _FULL_STATEMENT) & ~serves).nonzero()[0][:1]] += _FIRST_TO_STATE
    leanings = (np.bincount(speaker, signs) / (np.bincount(speaker) + _DOUBT)).tolist()
    if is_named:
        middle, margin = (max(leanings) + min(leanings)) / 2, 0.0
    else:
        middle, margin = sum(leanings) / len(leanings), _CLEAR_SIGN
    parts = [
        Part.PEER if abs(each - middle) <= margin else Part.HELPER if each > middle else Part.SEEKER
        for each in leanings
    ]
    return np.fromiter(parts, np.int32)[speaker]
