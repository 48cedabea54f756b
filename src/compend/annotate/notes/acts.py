"""What a sentence can do in a conversation, and what it can do to an earlier sentence."""

from enum import IntEnum, auto


class Act(IntEnum):
    """A sentence may do several. The first are the `LABELS`. Models and C++ keep this order."""

    REASON = 0  # says why somebody got in touch
    OUTCOME = auto()  # says how that matter finally stood
    DECISION = auto()
    ACTION = auto()  # names a task for afterwards
    EMPTY = auto()  # greets, holds or thanks, and says nothing else
    BARE = auto()  # means nothing without what it responds to, as "Forty pounds." does
    ASK = auto()
    ANSWER = auto()
    PUT = auto()  # offers, proposes or requests
    YES = auto()
    NO = auto()
    VOID = auto()  # later turns out not to hold
    OVERTURN = auto()


class Link(IntEnum):
    RESPONDS = 0  # by answering, accepting or refusing
    REFUSES = auto()
    OVERTURNS = auto()
