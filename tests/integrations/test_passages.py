import re

import pytest
import writing

from compend.errors import InputError
from compend.integrations.passages import Passage, PassageSummarizer

FERRY = "The Skerrin ferry sails again on Monday. Tickets for the ferry now cost four pounds."
LIBRARY = "The library in Orlow closes at six. Its reading room has a new roof."
BUS = "Volunteers painted the shelter in May. Tickets for the bus cost two pounds."


def shorten(texts, query=None, **options):
    return PassageSummarizer(**options).shorten([Passage(text, {}) for text in texts], query)


def examples(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(writing.EXAMPLES.glob(pattern))]


def count_pieces(text):
    """As a byte-pair tokenizer does, it charges more for a word with no space before it."""
    return len(re.findall(r"\w+|[^\w\s]", text)) + 3 * bool(text)


def test_passages_keep_their_order_and_only_their_quotations():
    assert list(shorten([BUS, LIBRARY, FERRY], "tickets", words=15).items()) == [
        (0, "Tickets for the bus cost two pounds."),
        (2, "Tickets for the ferry now cost four pounds."),
    ]


def test_a_learned_order_does_not_move_passages():
    shortened = shorten(examples("reservoir/*")[::-1], words=150, order="separate")
    assert list(shortened) == [0, 1, 2]


@pytest.mark.parametrize("texts", [[], [""], [" \n", "", "* * *"]])
@pytest.mark.parametrize("query", [None, "tickets"])
def test_no_text_gives_nothing(texts, query):
    assert shorten(texts, query) == {}


def test_empty_passages_keep_their_places():
    assert list(shorten(["", " ", FERRY], "tickets", words=8)) == [2]


def test_a_question_that_nothing_addresses_gives_nothing():
    assert shorten([FERRY, LIBRARY], "How do volcanoes erupt?", words=50) == {}


def test_text_that_was_decoded_wrongly_is_an_error():
    with pytest.raises(InputError, match="Document 1 holds half of a UTF-16 pair"):
        shorten([FERRY, "Tickets \ud83d cost more."], "tickets")


@pytest.mark.parametrize("blank", ["", " \n"])
def test_a_blank_query_is_no_query(blank):
    assert shorten([FERRY, LIBRARY], blank, words=15) == shorten([FERRY, LIBRARY], words=15) != {}
    with_its_own = PassageSummarizer(words=7, query="library")
    passages = [Passage(FERRY, {}), Passage(LIBRARY, {})]
    assert with_its_own.shorten(passages, blank) == {1: "The library in Orlow closes at six."}


def test_a_repeated_passage_comes_back_once():
    assert len(shorten([FERRY, FERRY], "tickets", words=100)) == 1


def test_a_cut_sentence_ends_with_an_ellipsis():
    whole = "Tickets for the ferry now cost four pounds on every crossing before noon."
    (text,) = shorten([whole], "tickets", chars=50).values()
    assert text.endswith("…")
    assert whole.startswith(text[:-1])


def test_code_and_rows_keep_their_lines():
    code = "def rotate_keys(vault):\n    vault.rotate()"
    texts = [f"Rotate keys with this function:\n\n```\n{code}\n```", LIBRARY]
    assert f"\n{code}" in shorten(texts, "rotate keys", words=20)[0]
    table = "| Ticket | Fare |\n|---|---|\n| Adult ticket | 4 |\n| Child ticket | 2 |"
    lines = shorten([table, LIBRARY], "adult ticket fare", words=30)[0].splitlines()
    assert any("Adult" in line and "Child" not in line and "Fare" not in line for line in lines)


@pytest.mark.parametrize(
    ("unit", "count"),
    [
        ("words", lambda text: len(text.split())),
        ("chars", len),
        ("bytes", lambda text: len(text.encode())),
        ("tokens", count_pieces),
    ],
)
@pytest.mark.parametrize("query", [None, "reservoir water"])
def test_the_texts_add_up_to_no_more_than_the_budget(unit, count, query):
    options = {"tokenizer": count} if unit == "tokens" else {}
    texts = examples("reservoir/*")
    for limit in [4, 5, 9, *range(14, 400, 13)]:
        shortened = shorten(texts, query, **options, **{unit: limit})
        assert 0 < sum(map(count, shortened.values())) <= limit


@pytest.mark.parametrize("limit", [1, 2, 20, 60, 200])
def test_japanese_stays_within_the_budget(limit):
    paragraphs = examples("library-ja.txt")[0].split("\n\n")
    assert 0 < sum(map(len, shorten(paragraphs, "図書館", chars=limit).values())) <= limit


def test_a_budget_of_sentences_is_shared():
    assert "".join(shorten([BUS, LIBRARY, FERRY], sentences=2).values()).count(".") == 2


@pytest.mark.parametrize("title", [None, 7, float("nan"), ["a"], b"\xff", object(), "船\ud83d"])
def test_a_title_of_any_type_is_harmless(title):
    passages = [Passage(FERRY, {"title": title, "date": object(), 3: None})]
    assert PassageSummarizer(words=8).shorten(passages, "tickets") == {
        0: "Tickets for the ferry now cost four pounds."
    }


def test_the_title_reaches_the_summarizer():
    class Watched(PassageSummarizer):
        def prepare(self, record, progress):
            titles.extend(document.title for document in record.documents)
            return super().prepare(record, progress)

    titles = []
    Watched().shorten([Passage(FERRY, {"title": "Sailings"}), Passage(BUS, {})], "tickets")
    assert titles == ["Sailings", None]
