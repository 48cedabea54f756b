import pytest
from hypothesis import given
from hypothesis import strategies as st

import compend
from compend.annotate.conversation import Conversation, chatter
from compend.annotate.parts import Part
from compend.document import Document, Turn
from compend.text.analysis import Grade
from compend.text.languages.rules import Cue
from compend.text.sentences import split_sentences


def talk(*turns, lang="en"):
    return Conversation.of([Document(id="a", turns=[Turn(text, who) for who, text in turns])], lang)


def said(text, lang="en"):
    spans = Conversation.split(Turn(text), lang)
    return [text[start:end] for start, end, *_, is_chatter in spans if not is_chatter]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("@Brightwater Hi Dana, my router is dead.", "my router is dead."),
        ("Um, okay so we moved the launch, you know.", "we moved the launch"),
        ("I'm sorry to hear that, Omar. The part ships today.", "The part ships today."),
        ("Thanks for calling, your refund went out.", "your refund went out."),
        ("You can track the parcel at https://post.example/1 ^Kim", "You can track the parcel"),
        ("@77 We have sent a new one 2/2", "We have sent a new one"),
        ("We will call you back.-Lesley", "We will call you back."),
        ("@shop can you send a new one? @omar", "can you send a new one?"),
        ("@shop I rate you 1/5", "I rate you 1/5"),
        ("Hi Dana can you call me?", "can you call me?"),
        ("Ok .5 mg is the dose, mm-hmm.", "Ok .5 mg is the dose"),
        ("The lid is cracked, thanks Ben!", "The lid is cracked"),
    ],
)
def test_chatter_is_trimmed_from_the_ends(text, kept):
    assert said(text) == [kept]


@pytest.mark.parametrize(
    "text",
    [
        "No, it never arrived.",
        "Right click the icon.",
        "So many orders were late.",
        "Great Britain, Spain and Italy are covered.",
        "ER doctors saw him first.",
        "The screw should be 5 mm",
        "Take 1/2",
        "See you Tuesday.",
        "Umbrellas are in aisle four.",
        "@dana will send the report.",
        "I sent the report to @dana",
        "Open https://help.example and pick Billing.",
        "Write to help@shop.example",
        "Have a good look at the cable.",
        "Uh-uh, it never arrived.",
        "Mm mm, not today.",
        "It works, uh uh.",
        "Hey Dana can do it.",
        "Oh Yuna signed today.",
        "So do I.",
        "Fine, medium or coarse will do.",
        "@dana never replied.",
        "@dana @omar are away.",
        "Please do not tell @dana",
        "https://post.example is down.",
        "Do not click on https://post.example",
        "The site is https://post.example",
        "The answer is x^N",
        "The battery holds 5 Ah.",
        "Sizes are in mm.",
        "She said yep",
        "-Never",
        "I have refunded the fee, is there anything else I can do?",
        "Let me know if you have any chest pain.",
        "Have a safe installed by Friday.",
    ],
)
def test_what_only_looks_like_chatter_stays(text):
    assert said(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Hi there!",
        "Mm-hmm.",
        "Thank you so much.",
        "This is Dana, how can I help?",
        "Is there anything else I can help you with today?",
        "https://post.example/1",
        "^KB",
    ],
)
def test_a_sentence_that_is_all_chatter_is_furniture(text):
    found = talk(("a", "The router is dead."), ("b", text))
    assert found.texts[1] == text
    assert found.grade.tolist() == [Grade.WHOLE, Grade.FURNITURE]


def test_japanese_formulas_and_fillers():
    text = "お電話ありがとうございます。えーと、あの、洗濯機が止まります。よろしくお願いします。"
    assert said(text, "ja") == ["洗濯機が止まります。"]
    assert said("あの店で買いました。土曜日でお願いします。", "ja") == [
        "あの店で買いました。",
        "土曜日でお願いします。",
    ]


def test_other_languages_lose_only_handles_and_links():
    text = "@laden Um acht Uhr war das Paket weg https://post.example/1"
    assert said(text, "de") == ["Um acht Uhr war das Paket weg"]


@pytest.mark.parametrize("name", ["+44 7700 900123", "Éva van Dijk", "Dunn, Kiri", "Kiri 🌸"])
def test_labels_in_one_text(name):
    text = f"Ann: The lid is cracked.\nNote: it leaks.\n{name}: A new one is on its way."
    found = Conversation.of([Document(text, id="a")], "en")
    assert [found.cite(index).speaker for index in range(len(found))] == ["Ann", "Ann", name]


def test_a_line_without_a_stop_is_no_heading():
    assert said("my card is blocked\nCan you open it?") == [
        "my card is blocked",
        "Can you open it?",
    ]


_PIECES = ["Hi", "um", "@kim", "^AB", "https://a.example", "1/2", "lid", "Dana", "So", "。", "はい"]
_PIECES += [" ", " ", " ", ", ", ". ", "?", "\n", "-", "…", "\t", ")"]


@given(st.lists(st.sampled_from(_PIECES), max_size=14).map("".join), st.sampled_from(["en", "ja"]))
def test_spans_are_in_order_and_have_no_space_at_their_ends(text, lang):
    last = 0
    for start, end, *_ in Conversation.split(Turn(text), lang):
        assert last <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        last = end


@pytest.mark.parametrize("text", ["The lid, he says, is cracked!", "@shop it’s late", "No"])
def test_the_short_cut_for_simple_turns_agrees_with_the_splitter(text):
    ((start, end, *_),) = split_sentences(text, "en")
    assert [span[:2] for span in Conversation.split(Turn(text), "en")] == [
        chatter.message(text, start, end, "en")
    ]


@pytest.mark.parametrize("answer", ["No.", "No, not at all.", "Since last May."])
def test_a_bare_answer_leans_on_its_question(answer):
    found = talk(
        ("a", "Do you smoke cigars?"), ("b", answer), ("a", "Sit down here."), ("b", "No.")
    )
    assert found.leans[1] or [1, 0] in found.ties.needs.T.tolist()
    assert found.grade[1] == Grade.WHOLE
    assert found.grade[3] != Grade.WHOLE or not found.ties.is_free[3]


def test_a_sentence_that_breaks_off_is_a_fragment():
    found = talk(("a", "The battery life is also very"), ("b", "The battery life is poor"))
    assert found.grade.tolist() == [Grade.FRAGMENT, Grade.WHOLE]


@pytest.mark.parametrize(
    ("text", "lang", "cues"),
    [
        ("I will refund the fee", "en", {Cue.SELF, Cue.PLEDGE, Cue.REMEDY, Cue.MONEY}),
        ("I was hoping to dock", "en", {Cue.SELF, Cue.NEED}),
        ("did it arrive", "en", {Cue.QUESTION}),
        ("手数料は返金いたします。", "ja", {Cue.MONEY, Cue.REMEDY, Cue.PLEDGE, Cue.SERVICE}),
    ],
)
def test_cues(text, lang, cues):
    assert {cue for cue in Cue if talk(("a", text), lang=lang).cues[0, cue]} == cues


@pytest.mark.parametrize(
    ("file", "helper"), [("examples/call.vtt", "Dana"), ("examples/call-ja.txt", "森川")]
)
@pytest.mark.parametrize("names", [("spk_0", "spk_1"), ("customer", "agent")])
def test_parts_come_from_the_talk_and_not_the_names(file, helper, names):
    (call,) = compend.read(file)
    turns = [(names[turn.speaker != helper], turn.text) for turn in call.turns]
    found = talk(*turns, lang=None)
    helps = [call.turns[turn].speaker == helper for turn in found.turn]
    assert found.parts.tolist() == [Part.HELPER if each else Part.SEEKER for each in helps]


def test_a_meeting_and_a_monologue_have_only_peers():
    lines = ["The launch slips to May.", "The tests fail.", "The agency knows.", "The ads wait."]
    assert set(talk(*zip("abcd", lines, strict=True)).parts) == {Part.PEER}
    assert set(talk(*zip("aaaa", lines, strict=True)).parts) == {Part.PEER}
