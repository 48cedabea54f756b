import asyncio
import copy
import threading

from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.prompts import PromptTemplate
from langchain_core.runnables import RunnableParallel, RunnablePassthrough
from langchain_core.vectorstores import InMemoryVectorStore

from compend.integrations.langchain import CompendCompressor

BUS_FARE = "Tickets for the bus cost two pounds."
FERRY_FARE = "Tickets for the ferry now cost four pounds."
COMPRESSOR = CompendCompressor(words=15)


def retrieved(ids=("bus", "library", "ferry")):
    texts = [
        f"Volunteers painted the shelter in May. {BUS_FARE}",
        "The library in Orlow closes at six. Its reading room has a new roof.",
        f"The Skerrin ferry sails again on Monday. {FERRY_FARE}",
    ]
    return [
        Document(text, id=name, metadata={"page": page, "tags": ["town"]})
        for page, (text, name) in enumerate(zip(texts, ids, strict=True))
    ]


def test_quoted_documents_come_back_with_their_ids_and_metadata():
    assert isinstance(COMPRESSOR, BaseDocumentCompressor)
    assert COMPRESSOR.compress_documents(retrieved(), "tickets") == [
        Document(BUS_FARE, id="bus", metadata={"page": 0, "tags": ["town"]}),
        Document(FERRY_FARE, id="ferry", metadata={"page": 2, "tags": ["town"]}),
    ]


def test_ids_may_be_repeated_or_missing():
    for ids in (["a", "a", "a"], [None, None, None], ["2", None, "0"]):
        kept = COMPRESSOR.compress_documents(retrieved(ids), "tickets")
        assert [(each.id, each.page_content) for each in kept] == [
            (ids[0], BUS_FARE),
            (ids[2], FERRY_FARE),
        ]


def test_the_inputs_are_left_alone_even_by_later_steps():
    documents = retrieved()
    before = copy.deepcopy(documents)
    COMPRESSOR.compress_documents(documents, "tickets")[0].metadata["rank"] = 1
    assert documents == before


def test_metadata_need_not_be_copyable():
    metadata = {"title": ["Fares"], "lock": threading.Lock()}
    (kept,) = COMPRESSOR.compress_documents([Document(BUS_FARE, metadata=metadata)], "tickets")
    assert kept.metadata == metadata


def test_nothing_to_quote_gives_nothing():
    assert COMPRESSOR.compress_documents([], "tickets") == []
    assert COMPRESSOR.compress_documents([Document("")], "tickets") == []
    assert COMPRESSOR.compress_documents(retrieved(), "How do volcanoes erupt?") == []


def test_the_async_call_gives_the_same():
    kept = asyncio.run(COMPRESSOR.acompress_documents(retrieved(), "tickets"))
    assert [each.page_content for each in kept] == [BUS_FARE, FERRY_FARE]


def test_a_chain_gives_its_prompt_only_the_quotations():
    store = InMemoryVectorStore.from_documents(retrieved(), DeterministicFakeEmbedding(size=8))

    def context(found):
        kept = COMPRESSOR.compress_documents(found["documents"], found["query"])
        return {"context": " ".join(sorted(f"[{each.id}] {each.page_content}" for each in kept))}

    chain = (
        RunnableParallel(documents=store.as_retriever(), query=RunnablePassthrough())
        | context
        | PromptTemplate.from_template("Notes: {context}")
    )
    assert [prompt.text for prompt in chain.batch(["tickets", "volcanoes"])] == [
        f"Notes: [bus] {BUS_FARE} [ferry] {FERRY_FARE}",
        "Notes: ",
    ]


def test_a_card_is_masked_in_the_text_and_the_metadata():
    text = "The refund went to 4539 1488 0343 6467."
    found = Document(text, metadata={"window": [text], "page": 3})
    (kept,) = COMPRESSOR.compress_documents([found], "refund")
    assert kept.page_content == f"The refund went to {'•' * 19}."
    assert kept.metadata == {"window": [kept.page_content], "page": 3}
    assert found.metadata["window"] == [text]
