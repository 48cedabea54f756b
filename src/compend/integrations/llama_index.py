"""A LlamaIndex node postprocessor."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from compend.errors import import_extra
from compend.integrations.passages import Passage, PassageSummarizer

import_extra("llama_index.core", extra="llama-index", purpose="CompendPostprocessor")

from llama_index.core.callbacks import CallbackManager
from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import MetadataMode, NodeWithScore, QueryBundle
from pydantic import Field, PrivateAttr

_TRUE_ONLY_OF_THE_WHOLE_TEXT = ("start_char_idx", "end_char_idx", "embedding", "text_embedding")


class CompendPostprocessor(BaseNodePostprocessor):
    """Shortens retrieved nodes to the sentences that address a query, within one budget.

    Args:
        callback_manager: As for any postprocessor. A query engine sets its own.
        options: Those of `compend.Summarizer` as a mapping, which is how `from_dict` restores them.
        **keywords: Those of `compend.Summarizer`, such as `words=200`.

    Example:
        >>> from llama_index.core.schema import TextNode
        >>> node = TextNode(text="The ferry sails again on Monday. Tickets now cost four pounds.")
        >>> found = [NodeWithScore(node=node)]
        >>> CompendPostprocessor(words=6).postprocess_nodes(found, query_str="tickets")[0].text
        'Tickets now cost four pounds.'
    """

    options: dict[str, Any] = Field(default_factory=dict, frozen=True)
    _summarizer: PassageSummarizer = PrivateAttr()

    def __init__(
        self,
        *,
        callback_manager: CallbackManager | None = None,
        options: Mapping[str, Any] | None = None,
        **keywords: Any,
    ) -> None:
        super().__init__(  # type: ignore[call-arg]
            callback_manager=callback_manager or CallbackManager(),
            options={**(options or {}), **keywords},
        )
        self._summarizer = PassageSummarizer(**self.options)

    @classmethod
    def class_name(cls) -> str:
        return "CompendPostprocessor"

    def __reduce__(self) -> tuple[Any, ...]:
        # LlamaIndex's own way drops whatever cannot be pickled, and the budget would go with it.
        return self.from_dict, ({"options": self.options},)

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = (Passage(each.get_content(MetadataMode.NONE), each.metadata) for each in nodes)
        query = query_bundle.query_str if query_bundle else None
        shortened = self._summarizer.shorten(passages, query)
        return [self._with_text(nodes[index], text) for index, text in shortened.items()]

    def _with_text(self, scored: NodeWithScore, text: str) -> NodeWithScore:
        # Later steps write to metadata and the like. A deep copy would fail on an open client.
        fields = {name: copy(each) for name, each in scored.node if isinstance(each, dict | list)}
        stale = {name: None for name, _ in scored.node if name in _TRUE_ONLY_OF_THE_WHOLE_TEXT}
        node = self._masked(scored.node.model_copy(update=fields | stale))
        node.relationships = {key: self._masked(each) for key, each in node.relationships.items()}
        node.set_content(text)
        return scored.model_copy(update={"node": node})

    def _masked(self, holder: Any) -> Any:
        """A node, or what it knows of its relatives, with the metadata masked."""
        if isinstance(holder, list):
            return list(map(self._masked, holder))
        return holder.model_copy(update={"metadata": self._summarizer.shown(holder.metadata)})
