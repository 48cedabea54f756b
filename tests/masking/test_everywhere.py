"""No output holds a card, and what is masked is still summarized as text."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import compend
from compend import CompendError, Document, Record, Summarizer, Turn
from compend.groups import summarize_groups

CARD, OTHER_CARD = "4539 1488 0343 6467", "5425 2334 3010 9903"
HIDDEN = "•" * len(CARD)
NOTE = (
    f"# Refund to {CARD}\n\n{CARD} was charged twice for the kettle. "
    "The shop will refund it on Friday. Ring 020 7946 0958 if it does not.\n\n"
    f"| card | total |\n| {CARD} | 250 |\n\n```sh\npay --card '{CARD}'\n```\n"
)


def leaks(text):
    return any(part in text for part in ("1488", "6467", "2334"))


def run(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", "compend", *map(str, arguments)], capture_output=True, text=True
    )
    return done.stdout + done.stderr


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("format", ["text", "json", "markdown", "csv", "html"])
@pytest.mark.parametrize("options", [{}, {"query": f"charged {CARD}"}, {"by_section": True}])
def test_no_format_holds_a_card(format, options):
    note = Document(NOTE, id=f"note {CARD}", title=f"About {CARD}")
    summary = Summarizer(words=40, **options).summarize_record(Record(CARD, [note]))
    written = compend.render(summary, format, [note])
    assert HIDDEN in written
    assert not leaks(written)


def test_sentences_keep_their_blocks_and_offsets():
    found, plain = Summarizer().split(NOTE), Summarizer(mask="none").split(NOTE)
    assert [(s.start, s.end, s.block) for s in found] == [(s.start, s.end, s.block) for s in plain]
    assert [s.text for s in found] == [s.text.replace(CARD, HIDDEN) for s in plain]
    assert found[1].section == (f"Refund to {HIDDEN}",)


@pytest.mark.parametrize(
    "sentence", [f"{CARD} was charged twice.", f"カード{CARD}に二重で請求されました。"]
)
def test_a_masked_sentence_is_whole(sentence):
    analysis = Summarizer().prepare(Record(None, [Document(sentence)])).analysis
    assert analysis.quotations == [sentence.replace(CARD, HIDDEN)]
    assert analysis.is_whole.all()


@pytest.mark.parametrize("limit", [20, 60, 100, 200])
def test_a_budget_of_bytes_counts_the_masks(limit):
    assert 0 < len(compend.summarize(NOTE, bytes=limit).text.encode()) <= limit


def test_a_call_is_masked_across_its_turns():
    said = ["Your card number?", "4539 1488", "Mm-hm.", "0343 6467", "And the CVV?", "314"]
    call = Document(turns=[Turn(text, [CARD, OTHER_CARD][n % 2]) for n, text in enumerate(said)])
    found = Summarizer().split(call)
    assert [each.text for each in found[1::2]] == ["•" * 9, "•" * 9, "•••"]
    assert [each.speaker for each in found[:2]] == [HIDDEN, f"{HIDDEN}#2"]


def test_a_masked_label_in_a_string_is_still_a_speaker():
    chat = "+44 7700 900456: My kettle leaks.\nDana: I will send another.\n" * 2
    found = Summarizer(kind="dialogue", mask="all").split(chat)
    assert [(each.speaker, each.text) for each in found[:1]] == [("•" * 15, "My kettle leaks.")]


def test_themes_hold_no_card():
    reviews = [f"They charged {CARD} twice.", f"My card {CARD} was declined."] * 3
    assert not leaks(compend.render(compend.summarize(reviews, kind="reviews"), "json"))


def test_ids_and_groups_that_are_cards_stay_apart():
    texts = {CARD: "The kettle leaks badly.", OTHER_CARD: "The toaster burns bread."}
    documents = [Document(text, id=card, group=card) for card, text in texts.items()]
    results = summarize_groups(Summarizer(), documents)
    assert [(each.id, each.text) for each in results] == [
        (HIDDEN, texts[CARD]),
        (f"{HIDDEN}#2", texts[OTHER_CARD]),
    ]
    assert not leaks(compend.render(results, "html", documents))


@pytest.mark.parametrize(("mask", "shown"), [("cards", 1), ("all", 0), ("none", 2)])
def test_the_option_reaches_the_sources_on_a_page(mask, shown):
    Path("note.md").write_text(NOTE)
    page = run("summarize", "note.md", "--format", "html", "--words", "9", "--mask", mask)
    assert leaks(page) + ("7946" in page) == shown


def test_an_unknown_mask_is_refused():
    with pytest.raises(CompendError, match="cards, all, none"):
        Summarizer(mask="names")


def test_messages_hold_no_card():
    Path("t.csv").write_text(f"text,when\nThe kettle leaks.,{CARD}\n")
    for fails in (
        lambda: compend.read("t.csv", date_column="when"),
        lambda: compend.summarize(Document(turns=[CARD])),
    ):
        with pytest.raises(CompendError, match=HIDDEN):
            fails()
    Path("note.md").write_text("The kettle leaks.")
    assert HIDDEN in run("summarize", "note.md", "--query", f"walrus {CARD}")


def test_a_batch_masks_its_ids_and_errors():
    records = [{"id": CARD, "text": NOTE}, {"id": OTHER_CARD, "text": "Hi.", "date": CARD}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert "1 failed" in run("batch", "in.jsonl", "-o", "out.jsonl", "--workers", "1")
    assert not leaks(Path("out.jsonl").read_text())
    assert "other options (--mask)" in run("batch", "in.jsonl", "-o", "out.jsonl", "--mask", "none")


@pytest.mark.parametrize("method", ["frequencies", "coherence"])
def test_a_model_holds_no_card(method):
    text = "Card {0} was used on day {1}. Then {0} was refused. Later {0} worked. The shop shut."
    lines = (json.dumps({"text": text.format(CARD.replace(" ", ""), n)}) for n in range(30))
    Path("in.jsonl").write_text("\n".join(lines))

    def words_of_model(*options):
        run("train", "in.jsonl", "--method", method, "-o", "out.model", *options)
        with zipfile.ZipFile("out.model") as model:
            return b"".join(map(model.read, model.namelist())).decode("latin-1")

    assert "14880343" not in words_of_model()
    assert method == "coherence" or "14880343" in words_of_model("--mask", "none")


def test_plain_text_loads_no_patterns_or_libraries():
    code = "import sys, compend; compend.summarize('Order 48213 came.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"compend.masking.cards", "phonenumbers", "stdnum"} & set(loaded)
