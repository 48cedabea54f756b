"""The form in which a language says where its sentences may be cut short."""

from collections.abc import Iterable

from compend.text.languages.rules import NEVER


class Clauses:
    """With no grammar, no start of a sentence is known to stand without the rest."""

    warning = NEVER  # in small letters, in a sentence that warns against something
    points_at_listing = NEVER  # and in one that speaks of the code or table that comes next
    points_back_at_table = NEVER  # and in one that speaks of the table before it

    def ends(self, sentence: str) -> Iterable[int]:
        """The offsets, in order, at which a start of the sentence is a finished statement."""
        return ()

    def qualifies(self, start: str, rest: str) -> bool:
        """Whether the rest holds a condition, an exception, a denial or the source of a claim."""
        return False

    def first_verb(self, sentence: str) -> int | None:
        """The offset before which a sentence asserts nothing, if that is known."""
        return None
