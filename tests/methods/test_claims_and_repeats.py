"""A summary neither drops a different statement as a repeat, nor quotes what its source denies."""

import pytest
import writing

import compend
from compend import Document, Turn
from compend.candidates.repeats import without_repeats
from compend.candidates.rules import one_by_one
from compend.methods.registry import METHODS


def are_repeats(first, second):
    """Whether the two hold a concept in common, whose cap would keep them apart."""
    documents = [Document(text) for text in (first, second)]
    task = compend.Summarizer(chars=900).prepare(compend.Record(None, documents))
    singles = one_by_one(task.analysis, task.budget.costs > 0).candidates(
        task.analysis, task.budget
    )
    concepts = without_repeats(singles.problem(task.problem()), singles).concepts.tolist()
    return len(set(concepts)) < len(concepts)


@pytest.mark.parametrize(
    "pair",
    [
        ("The old footbridge is open to cyclists.", "The old footbridge is not open to cyclists."),
        ("Guests can park vans in the yard.", "In the yard, guests can’t park vans."),
        ("Well water is safe for infants to drink.", "For infants, well water is unsafe to drink."),
        (
            "The inspector found mould in the flour store.",
            "The inspector found no mould in the flour store.",
        ),
        (
            "Ida will bring the spare trailer on market day.",
            "Osk will bring the spare trailer on market day.",
        ),
        (
            "The night bus runs from Ostwick to Larkmoor.",
            "The night bus runs from Larkmoor to Ostwick.",
        ),
        (
            "Ostwick's primary school is closed for repairs.",
            "The primary school in Larkmoor is closed for repairs.",
        ),
        (
            "Adults take 20 drops of tonic after meals.",
            "After meals, small adults take 5 drops of tonic.",
        ),
        (
            "The village pool shuts for cleaning on Monday.",
            "On Friday the village pool shuts for cleaning.",
        ),
        (
            "The choir needs two more tenors this year.",
            "This year the choir needs six more tenors.",
        ),
        (
            "Wool prices at the county market rose sharply.",
            "Wool prices at the county market fell sharply.",
        ),
        ("北町の井戸の水は今日から飲めます。", "北町の井戸の水は今日から飲めません。"),
        (
            "京都行きの夜行バスは大雪のため運休します。",
            "大雪のため、大阪行きの夜行バスは運休します。",
        ),
        (
            "Das Wasser aus dem alten Brunnen ist trinkbar.",
            "Das Wasser aus dem alten Brunnen ist nicht trinkbar.",
        ),
    ],
)
def test_these_are_no_repeats(pair):
    assert not are_repeats(*pair)


@pytest.mark.parametrize(
    "pair",
    [
        (
            "The old footbridge is not open to cyclists.",
            "To cyclists, the old footbridge isn't open.",
        ),
        (
            "Floods closed 12 roads near Ostwick on Monday.",
            "On Monday, floods near Ostwick closed 12 main roads.",
        ),
        (
            "Floods closed the coast road near Ostwick.",
            "Floods closed the coast road near Ostwick on Monday.",
        ),
        ("大雪のため夜行バスは今日運休します。", "夜行バスは今日、大雪のため運休します。"),
    ],
)
def test_these_are_repeats(pair):
    assert are_repeats(*pair)


def test_a_list_from_one_template_fills_the_budget():
    towns = "Ostwick Larkmoor Dunmere Varnholt Quillby Ardry Tarnside Pellow".split()
    text = " ".join(f"The market in {town} is closed this week for paving work." for town in towns)
    assert len(compend.summarize(text, words=66).sentences) == 6


CLAIM = "salt kills the moss on Ostwick roofs"
BACKGROUND = "Moss covers most Ostwick roofs. Salt is cheap in Ostwick. " + writing.article(3)
REFUTED = [
    (f"Roofers have long believed that {CLAIM}.", "A survey of ninety houses found more growth."),
    (f"Many people think {CLAIM}.", "The habit is old. But a survey found more growth."),
    (f"Residents assumed that {CLAIM}.", "A survey traced the change to sunlight."),
    (f"Sellers claim that {CLAIM}.", "However, a survey found more growth."),
    (f"The mayor said that {CLAIM}.", "That turned out to be untrue."),
    (f"The mayor said that {CLAIM}.", "Her office later retracted the statement."),
    (f"The mayor said that {CLAIM}.", "A spokesman for the council denied this."),
    (
        f"The mayor said that {CLAIM}.",
        f"Tests show that {CLAIM.replace('kills', 'does not kill')}.",
    ),
    (f"A leaflet says that {CLAIM}.", "There is no evidence for this."),
    (f"A leaflet says that {CLAIM}.", "This, however, is simply not the case."),
    (f"A leaflet says that {CLAIM}.", "It doesn’t."),
    (f"A leaflet says that {CLAIM}.", "Not so."),
    (f"A leaflet says that {CLAIM}.", "In fact, growth doubles."),
    (f"A leaflet says that {CLAIM}.", "It adds that vinegar helps. These claims are false."),
    (f"It is often said that {CLAIM}.", "Growth doubles where it lies."),
    (f"A leaflet says that {CLAIM}.", "Field trials show that growth doubles."),
    (f"Sellers maintain that {CLAIM}.", "No survey agrees."),
    (f"Sea {CLAIM}.", "Correction: copper does."),
    (f"Myth: {CLAIM}.\n", "Fact: growth doubles."),
]


def summaries(texts, budgets=range(6, 70, 4), **options):
    for words in budgets:
        yield compend.summarize(texts, words=words, **options).text
    yield compend.summarize(texts, sentences=1, **options).text
    yield compend.summarize(texts, **options).text


@pytest.mark.parametrize(("claim", "refutation"), REFUTED)
@pytest.mark.parametrize("query", [None, "What kills moss?"])
def test_a_claim_comes_with_its_refutation(claim, refutation, query):
    for text in (f"{claim} {refutation}", f"{claim} {refutation} {BACKGROUND}"):
        found = list(summaries(text, query=query))
        assert all(refutation in each for each in found if claim[:12] in each)
        assert any(claim.strip() in each for each in found)


@pytest.mark.parametrize("method", METHODS)
def test_no_method_quotes_a_claim_alone(method):
    claim, refutation = REFUTED[0]
    for summary in summaries(f"{claim} {refutation} {BACKGROUND}", (8, 16, 30), method=method):
        assert "believed" not in summary or refutation in summary


@pytest.mark.parametrize(
    "refuted",
    [
        ("塩は屋根の苔を枯らすと長年信じられてきた。", "調査では逆に増えることがわかった。"),
        ("町長は塩が屋根の苔を枯らすと述べた。", "しかし、これは誤りだった。"),
    ],
)
def test_a_japanese_claim_comes_with_its_refutation(refuted):
    text = (
        "".join(refuted)
        + "町の屋根の多くは苔に覆われている。塩は町で安く買える。港には船が三隻ある。"
    )
    assert all(refuted[1] in each for each in summaries(text) if "枯らす" in each)


def test_each_claim_keeps_its_verdict_though_the_verdicts_are_alike():
    text = "Salt kills moss. This is false. Copper feeds moss. This is false. Shade feeds moss."
    assert compend.summarize(text, words=100).text == text
    assert (
        compend.summarize(text, words=6, query="copper").text == "Copper feeds moss. This is false."
    )


def test_a_verdict_does_not_land_on_another_sentence():
    texts = ["The dam has burst. Police are there.", "The dam has burst. This is false."]
    assert compend.summarize(texts, words=50).text.endswith("The dam has burst. This is false.")


@pytest.mark.parametrize("method", ["gain", "rckm", "lead"])
@pytest.mark.parametrize("opening", ["", "The dam has burst. "])
def test_a_verdict_said_twice_is_quoted_once(method, opening):
    text = f"{opening}It was a mistake. It was a mistake. {writing.article(2)}"
    for summary in summaries(text, range(4, 40, 3), method=method):
        assert summary
        assert summary.count("It was a mistake.") <= 1


def test_the_default_budget_stretches_to_a_claim_and_its_verdict():
    text = f"Many people believe that {CLAIM}. This is false."
    assert compend.summarize(text).text == text


def test_what_ends_a_reversal_is_quoted_too():
    text = "Do not:\n- Pour salt on the roof.\n\nDo:\n- Brush the roof in May."
    for summary in summaries(text, range(12, 20)):
        assert "Do:\nBrush" in summary or "Do not" not in summary or "Brush" not in summary
    assert compend.summarize(text, words=20).text.split() == text.replace("- ", "").split()


@pytest.mark.parametrize("correction", ["Sorry, I meant Thursday.", "Oh, sorry. I meant Thursday."])
def test_a_correction_in_talk_comes_with_what_it_corrects(correction):
    said = [
        ("Ida", "When will the engineer come to mend my boiler?"),
        ("Osk", "The engineer will come to mend your boiler on Tuesday."),
        ("Osk", correction),
        ("Ida", "Please ask the engineer to ring the side bell."),
    ]
    call = Document(turns=[Turn(text, speaker) for speaker, text in said])
    assert all("Thursday" in each for each in summaries(call) if "Tuesday" in each)


@pytest.mark.parametrize(
    ("opening", "rest"),
    [
        (
            "Never do any of these:",
            "\n- Pour salt on the moss of Ostwick roofs.\n- Sand the roofs.",
        ),
        ("Tenants must not:", "\n(a) pour salt on Ostwick roofs;\n(b) sand the roofs."),
        ("# Myths", "\n\nPour salt on the moss of Ostwick roofs, and it dies."),
        ("REJECTED -- We act in May.", " Workers pour salt on the moss of Ostwick roofs."),
    ],
)
@pytest.mark.parametrize("query", [None, "pour salt"])
def test_what_an_opening_reverses_comes_with_it(opening, rest, query):
    found = list(summaries(f"{opening}{rest}\n\n{BACKGROUND}", query=query))
    assert all(opening.lstrip("# ") in each for each in found if "our salt" in each)
    assert any("our salt" in each for each in found)


@pytest.mark.parametrize(
    "notice",
    [
        "We may earn a small commission if you buy through links on this page.",
        "As a partner, I earn from qualifying purchases.",
        "Sign up for the free weekly newsletter.",
        "Get the best of our reporting delivered to your inbox.",
        "Sent from Quillmail for Android",
        "Sent from my iPhone",
        "(Sent from my Fairphone - please excuse typos)",
        "Ida Marsh¹, Jan de Wit² and Osk Tarn¹",
        "¹ Department of Roofing, University of Ostwick, ida@example.org",
        "本記事にはアフィリエイト広告が含まれます。",
    ],
)
def test_a_notice_is_not_quoted(notice):
    body = "Moss covers most of the roofs in town. Salt is cheap there."
    if "。" in notice:
        body = "町の屋根の多くは苔に覆われている。"
    assert compend.summarize(f"{notice}\n\n{body}", words=100).text == body


@pytest.mark.parametrize(
    "sentence",
    [
        "Agents earn a commission on each sale.",
        "The paper lost a tenth of its subscribers.",
        "Our affiliate programme grew by a fifth.",
        "Sent from Lisbon on Monday.",
        "Get your child to keep reading.",
        "Agents may earn a commission when clients buy a policy.",
        "Sent via ordinary mail, the ballots came late.",
        "Sent from the mobile clinic before noon.",
        "Writing by hand is slow.",
        "Updated 3 servers overnight.",
        "Share this money with the crew.",
        "Sent from my desk in error, the letter caused a row.",
        "Ostwick University opens in May.",
    ],
)
def test_a_sentence_is_no_notice(sentence):
    assert sentence in compend.summarize(f"{sentence} Moss covers the roofs.", words=100).text
