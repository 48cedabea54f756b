"""A LangChain document compressor."""

from collections.abc import Mapping, Sequence
from typing import Any

from compend.errors import import_extra
from compend.integrations.passages import Passage, PassageSummarizer

import_extra("langchain_core", extra="langchain", purpose="CompendCompressor")

from langchain_core.callbacks import Callbacks
from langchain_core.documents import BaseDocumentCompressor, Document
from pydantic import Field, PrivateAttr


class CompendCompressor(BaseDocumentCompressor):
    """Shortens retrieved documents to the sentences that address a query, within one budget.

    Args:
        options: Those of `compend.Summarizer` as a mapping, which is how pydantic restores them.
        **keywords: Those of `compend.Summarizer`, such as `words=200`.

    Example:
        >>> found = [Document("The ferry sails again on Monday. Tickets now cost four pounds.")]
        >>> CompendCompressor(words=6).compress_documents(found, "tickets")[0].page_content
        'Tickets now cost four pounds.'
    """

    options: dict[str, Any] = Field(default_factory=dict, frozen=True)
    _summarizer: PassageSummarizer = PrivateAttr()

    def __init__(self, *, options: Mapping[str, Any] | None = None, **keywords: Any) -> None:
        super().__init__(options={**(options or {}), **keywords})  # type: ignore[call-arg]
        self._summarizer = PassageSummarizer(**self.options)

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        """Copies of the documents that are quoted, in order, each with only its quotations."""
        passages = (Passage(each.page_content, each.metadata) for each in documents)
        shortened = self._summarizer.shorten(passages, query)
        return [self._with_text(documents[index], text) for index, text in shortened.items()]

    def _with_text(self, document: Document, text: str) -> Document:
        metadata = self._summarizer.shown(dict(document.metadata))
        return document.model_copy(update={"page_content": text, "metadata": metadata})
