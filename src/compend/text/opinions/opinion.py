"""An opinion as an aspect and a polarity (Nishikawa, 2013, section 4.4.1)."""

from dataclasses import dataclass

WHOLE = ""  # the topic of an opinion on the thing reviewed, and on no one aspect of it


@dataclass(frozen=True)
class Opinion:
    """What a text says of one thing. `aspect` is `text[start:end]`."""

    aspect: str  # empty where Japanese leaves it unsaid
    polarity: int  # -1, 0 or 1, negation included
    start: int
    end: int
    expression: str  # the words that give the opinion
    topic: str  # the one name that the aspect's variants share; empty for the whole
    implied: bool = False  # the topic comes from the expression: "price" in "It is expensive"
