"""What a worker keeps for a page, tried in this process so that its work can be seen."""

import base64
import gc
import json
import weakref
from pathlib import Path

import pytest
from server.running import TEXT, wait_for

from compend.api import Summarizer
from compend.server.equipment import Equipment
from compend.server.refusal import Refusal
from compend.server.schemas import Form
from compend.server.settings import Settings
from compend.server.workspace.replies import Replies
from compend.server.workspace.shelf import Shelf

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRET = "s" * 32


@pytest.fixture
def ask():
    replies = Replies(Equipment(Settings()), 100_000)
    return lambda **form: replies.to(Form.model_validate_json(json.dumps(form)))


def example(name):
    return [{"name": name, "data": base64.b64encode((EXAMPLES / name).read_bytes()).decode()}]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("reviews.csv", {}),
        ("call.vtt", {}),
        ("manual.md", {"by_section": True}),
        ("manual.md", {"query": "How do I rotate a key?"}),
    ],
)
def test_another_budget_needs_no_analysis_and_gives_what_a_fresh_request_does(
    ask, parsed, monkeypatch, name, options
):
    budgets = [{"words": 25}, {"chars": 700}, {"sentences": 2}, {}]
    fresh = [ask(files=example(name), options=options | each) for each in budgets]
    ask(secret=SECRET, files=example(name), options=options | {"words": 60})
    parsed.clear()
    monkeypatch.delattr(Summarizer, "prepare")
    monkeypatch.delattr("compend.server.workspace.uploads.read_bytes")
    assert [ask(secret=SECRET, is_kept=True, options=options | each) for each in budgets] == fresh
    assert len({each["html"] for each in fresh}) > 1
    assert not parsed


def test_what_is_kept_is_only_for_its_own_page_and_version(ask):
    ask(text=TEXT)
    ask(secret=SECRET, version=1, text=TEXT)
    for other in ({}, {"secret": "t" * 32}):
        with pytest.raises(Refusal, match="410"):
            ask(version=1, is_kept=True, **other)
    assert "ferry" in ask(secret=SECRET, version=1, is_kept=True)["cited"]
    with pytest.raises(Refusal, match="410"):
        ask(secret=SECRET, version=2, is_kept=True)


def test_groups_in_different_units_share_one_true_budget(ask):
    japanese = "図書館は月曜日に開きます。"
    cells = f"product\ttext\nA\t{japanese}\nA\t{japanese}\nB\t{TEXT}\n"
    form = {"text": cells, "options": {"kind": "documents"}}
    texts = [json.loads(each)["text"] for each in ask(**form, save_as="json")["file"].splitlines()]
    assert ask(**form)["budget"] == {"unit": "chars", "amount": max(map(len, texts))}


class Knot:
    def __init__(self):
        self.itself = self


def test_an_item_is_freed_though_nothing_more_is_asked():
    shelf, item = Shelf(room=10, seconds=0.05), Knot()
    seen = weakref.ref(item)
    gc.disable()
    try:
        shelf.put("a", item, 1)
        del item
        wait_for(lambda: seen() is None)
    finally:
        gc.enable()


def test_the_longest_unused_make_room():
    shelf = Shelf(room=100)
    for name, size in [("a", 40), ("b", 40), ("a", 40), ("c", 40), ("d", 101)]:
        shelf.put(name, name, size)
    assert list(map(shelf.take, "abcd")) == ["a", None, "c", None]
    for number in range(30):
        shelf.put(str(number), "item", 1)
    assert sum(bool(shelf.take(str(number))) for number in range(30)) == 20
