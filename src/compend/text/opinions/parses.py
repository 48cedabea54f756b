"""What the rules of every language use to read a parse, and what they find in it."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

WHOLE = ""  # the topic of an opinion on the thing reviewed, and on no one aspect of it


class Judgement(NamedTuple):
    """An opinion, as a language's rules find it."""

    aspect: "Span"
    expression: "Span"
    polarity: int
    topic: str
    is_vague: bool  # then it counts only if nothing more definite is judged


def before(token: "Token", count: int = 1) -> "Span":
    """The tokens just before one. There are fewer than `count` near the sentence's start."""
    return token.doc[max(0, token.i - count) : token.i]


def after(token: "Token", count: int = 1) -> "Span":
    return token.doc[token.i + 1 : token.i + 1 + count]
