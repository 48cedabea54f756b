"""The kinds of text. Each says how it is analysed, and which methods and weights suit it."""

from collections.abc import Sequence

from compend.annotate.reviews import Reviewing
from compend.annotate.writing import Writing
from compend.document import Document
from compend.options import KindName, MethodName
from compend.text.analysis import Analysis


class Kind:
    """What holds for documents. Every other kind says where it differs."""

    # The default is the first of these that can take the language and the query.
    methods: tuple[MethodName, ...] = ("gain",)
    # Whether the order in which the documents come says anything of the order to quote them in.
    is_ordered = True

    def analysis(self) -> type[Analysis]:
        """How the text is split, and which of its sentences can be quoted alone."""
        return Writing

    def gain_weights(self, lang: str) -> str:
        """The name of the shipped model for the gain method."""
        return "gain-ja" if lang == "ja" else "gain"

    def leads_with_gist(self, lang: str) -> bool:
        """Whether a document's opening deserves more than those weights give it."""
        return lang != "ja"


class Reviews(Kind):
    methods = ("opinion", "gain")
    is_ordered = False

    def analysis(self) -> type[Analysis]:
        return Reviewing

    def gain_weights(self, lang: str) -> str:
        return "gain-reviews"

    def leads_with_gist(self, lang: str) -> bool:
        return False


class Dialogue(Kind):
    methods = ("structured", "gain")

    def analysis(self) -> type[Analysis]:
        from compend.annotate.conversation import Conversation  # whose patterns are slow to load

        return Conversation


DOCUMENTS, REVIEWS, DIALOGUE = Kind(), Reviews(), Dialogue()
KINDS: dict[KindName, Kind] = {"documents": DOCUMENTS, "reviews": REVIEWS, "dialogue": DIALOGUE}


def kind_of(name: KindName | None, documents: Sequence[Document] = ()) -> Kind:
    """The kind that was named, or else the one that the documents appear to be."""
    if name:
        return KINDS[name]
    return DIALOGUE if any(document.turns for document in documents) else DOCUMENTS
