import asyncio
import copy
import threading

import pytest
from llama_index.core import Document, MockEmbedding, Settings, VectorStoreIndex
from llama_index.core.llms import MockLLM
from llama_index.core.schema import (
    ImageNode,
    Node,
    NodeRelationship,
    NodeWithScore,
    RelatedNodeInfo,
    TextNode,
)

from compend.integrations.llama_index import CompendPostprocessor

BUS_FARE = "Tickets for the bus cost two pounds."
FERRY_FARE = "Tickets for the ferry now cost four pounds."
TEXTS = {
    "bus": f"Volunteers painted the shelter in May. {BUS_FARE}",
    "library": "The library in Orlow closes at six. Its reading room has a new roof.",
    "ferry": f"The Skerrin ferry sails again on Monday. {FERRY_FARE}",
}
POSTPROCESSOR = CompendPostprocessor(words=15)


def retrieved():
    return [
        NodeWithScore(
            node=TextNode(
                id_=name,
                text=text,
                metadata={"page": page},
                excluded_llm_metadata_keys=["page"],
                relationships={NodeRelationship.SOURCE: RelatedNodeInfo(node_id="guide")},
                embedding=[0.5, 0.5],
                start_char_idx=0,
                end_char_idx=len(text),
            ),
            score=page / 4,
        )
        for page, (name, text) in enumerate(TEXTS.items())
    ]


def shorten(nodes, query="tickets"):
    return POSTPROCESSOR.postprocess_nodes(nodes, query_str=query)


def test_quoted_nodes_come_back_with_their_ids_scores_and_metadata():
    kept = shorten(retrieved())
    assert [(each.node_id, each.score, each.metadata, each.text) for each in kept] == [
        ("bus", 0.0, {"page": 0}, BUS_FARE),
        ("ferry", 0.5, {"page": 2}, FERRY_FARE),
    ]
    assert kept[0].node.ref_doc_id == "guide"
    assert kept[0].node.excluded_llm_metadata_keys == ["page"]


def test_what_described_the_whole_text_is_cleared():
    node = shorten(retrieved())[0].node
    assert (node.start_char_idx, node.end_char_idx, node.embedding) == (None, None, None)


def test_the_inputs_are_left_alone_even_by_later_steps():
    nodes = retrieved()
    before = copy.deepcopy(nodes)
    node = shorten(nodes)[0].node
    node.metadata["rank"] = 1
    node.excluded_llm_metadata_keys.append("rank")
    node.relationships.clear()
    assert nodes == before


def test_metadata_is_not_quoted_and_need_not_be_copyable():
    metadata = {"note": "Tickets are sold on board.", "title": 7, "lock": threading.Lock()}
    (kept,) = shorten([NodeWithScore(node=TextNode(text=BUS_FARE, metadata=metadata))])
    assert (kept.text, kept.metadata, kept.score) == (BUS_FARE, metadata, None)


def test_any_node_with_text_is_shortened_and_others_are_dropped():
    nodes = [
        ImageNode(image_path="map.png"),
        Node(),
        ImageNode(image_path="bus.png", text=TEXTS["bus"], text_embedding=[1.0]),
        Document(text=TEXTS["ferry"]),
    ]
    picture, document = (each.node for each in shorten([NodeWithScore(node=n) for n in nodes]))
    assert (picture.image_path, picture.text, picture.text_embedding) == ("bus.png", BUS_FARE, None)
    assert (document.text, nodes[-1].text) == (FERRY_FARE, TEXTS["ferry"])


def test_nothing_to_quote_gives_nothing():
    assert shorten([]) == []
    assert shorten([NodeWithScore(node=TextNode())]) == []
    assert shorten(retrieved(), "How do volcanoes erupt?") == []


def test_no_query_gives_a_plain_summary():
    assert 0 < sum(len(each.text.split()) for each in shorten(retrieved(), None)) <= 15


def test_the_async_call_gives_the_same():
    kept = asyncio.run(POSTPROCESSOR.apostprocess_nodes(retrieved(), query_str="tickets"))
    assert [each.text for each in kept] == [BUS_FARE, FERRY_FARE]


def test_it_is_restored_from_json():
    assert CompendPostprocessor.from_json(POSTPROCESSOR.to_json()).options == {"words": 15}


@pytest.mark.parametrize("is_async", [False, True])
def test_a_query_engine_gives_its_model_only_the_quotations(monkeypatch, is_async):
    monkeypatch.setattr("llama_index.core.global_tokenizer", str.split)  # the default may download
    monkeypatch.setattr(Settings, "_llm", MockLLM())  # which answers with its prompt
    nodes = [TextNode(id_=name, text=text) for name, text in TEXTS.items()]
    index = VectorStoreIndex(nodes, embed_model=MockEmbedding(embed_dim=4), transformations=[list])
    engine = index.as_query_engine(similarity_top_k=3, node_postprocessors=[POSTPROCESSOR])
    response = asyncio.run(engine.aquery("tickets")) if is_async else engine.query("tickets")
    assert {each.node_id: each.text for each in response.source_nodes} == {
        "bus": BUS_FARE,
        "ferry": FERRY_FARE,
    }
    assert FERRY_FARE in str(response)
    assert "Skerrin" not in str(response)
    assert index.docstore.get_node("ferry").text == TEXTS["ferry"]


def test_a_card_is_masked_in_the_text_and_all_metadata():
    text = "The refund went to 4539 1488 0343 6467."
    source = {NodeRelationship.SOURCE: RelatedNodeInfo(node_id="a", metadata={"title": text})}
    found = NodeWithScore(node=TextNode(text=text, metadata={"window": text}, relationships=source))
    (kept,) = POSTPROCESSOR.postprocess_nodes([found], query_str="refund")
    assert kept.text == f"The refund went to {'•' * 19}."
    assert "0343 6467" not in kept.model_dump_json()
    assert found.node.source_node.metadata["title"] == found.metadata["window"] == text
