"""What the page's Copy gives."""

import pytest

import compend
from compend.output.text import with_citations
from compend.readers import ReadOptions, read_bytes

FERRY = "The ferry sails again on Monday.\nA ticket costs four pounds."


@pytest.mark.parametrize(
    ("text", "query", "copied"),
    [
        (
            FERRY,
            "How much does a ticket cost?",
            "Topic or question: How much does a ticket cost?\n\n"
            "A ticket costs four pounds. (a.txt, line 2; Best answer)\n",
        ),
        (
            FERRY,
            "walrus",
            "Topic or question: walrus\n\nNothing in the text addresses this topic or question.\n",
        ),
        ("図書館は月曜日に開きます。", None, "図書館は月曜日に開きます。 (a.txt、1行目)\n"),
    ],
    ids=["answer", "no answer", "Japanese"],
)
def test_a_copy_can_be_read_by_someone_who_has_not_seen_the_page(text, query, copied):
    documents = read_bytes("a.txt", text.encode(), ReadOptions())
    assert with_citations([compend.summarize(documents, query=query, sentences=1)]) == copied
