"""Notes of calls and meetings: their parts are labelled and quoted, and nothing void is alone."""

from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from compend import Document, Record, Summarizer, Turn, summarize
from compend.annotate.notes.acts import Act
from compend.annotate.notes.script import Script
from compend.summary import LABELS
from experiments.written_calls import written_calls


def talk(text):
    lines = (line.strip().partition(": ") for line in text.strip().splitlines())
    return Document(turns=[Turn(said, speaker) for speaker, _, said in lines])


def labelled(summary, label):
    return " ".join(each.text for each in summary.sentences if label in each.labels)


RETENTION = talk("""
    a: Good afternoon, Oddny Fitness, this is Perrin speaking.
    b: I'd like to cancel my membership because I'm moving abroad.
    a: Let me just pull that up for you.
    a: I could offer you a free month and half price on classes if you stay.
    b: No thank you, that's no use to me.
    a: Do you have a locker with us?
    b: Yes, number twelve.
    a: I've cancelled your membership from the end of June.
    b: Great, thanks.
    a: Is there anything else I can do for you?
    b: No, that's all.
""")
MEETING = talk("""
    a: The hall has been quiet since the spring, and the takings are down by a tenth.
    b: Most of the stallholders would prefer a weekend.
    a: So we've agreed to hold the fair on the ninth of May.
    c: The posters are nearly ready at the printer.
    b: Hang on, the road is closed on the ninth.
    a: Then forget the ninth. We'll hold the fair on the sixteenth instead.
    c: Fine by me.
    a: Wren, can you book the marquee by Monday?
    c: Will do.
    a: Osk, can you write to the council this week?
    b: Will do.
""")
JAPANESE = talk("""
    a: お電話ありがとうございます。こだま通信の望月でございます。
    b: 引っ越すので、回線を解約したいのですが。
    a: 少々お待ちくださいませ。
    a: ご継続いただければ、三か月無料にできますが、いかがでしょうか？
    b: いえ、それは結構です。
    a: では、今月末での解約を承りました。
    b: ありがとうございました。
""")
# A conversation, its unit, and what may be quoted only with something else.
VOID = [
    (RETENTION, "words", [("free month", "no use"), ("locker", "twelve"), ("twelve", "locker")]),
    (MEETING, "words", [("ninth of May", "sixteenth"), ("forget the ninth", "sixteenth")]),
    (JAPANESE, "chars", [("三か月無料", "結構です")]),
]


@pytest.mark.parametrize(
    ("call", "budget", "reason", "outcome"),
    [
        (RETENTION, {"words": 22}, "moving abroad", "I've cancelled"),
        (RETENTION, {"sentences": 2}, "moving abroad", "I've cancelled"),
        (RETENTION, {"words": 22, "solver": "greedy"}, "moving abroad", "I've cancelled"),
        (RETENTION, {"words": 22, "solver": "exact"}, "moving abroad", "I've cancelled"),
        (JAPANESE, {"chars": 45}, "解約したい", "承りました"),
        (JAPANESE, {}, "解約したい", "承りました"),
    ],
)
def test_a_note_says_why_they_called_and_how_it_ended(call, budget, reason, outcome):
    summary = summarize(call, **budget)
    assert reason in labelled(summary, "reason")
    assert outcome in labelled(summary, "outcome")
    assert summary.length <= summary.budget


def test_the_customer_may_tell_the_outcome():
    chat = talk("""
        b: My doorbell camera has shown a black picture since Tuesday.
        a: Please try holding the reset button for ten seconds.
        b: That didn't help.
        a: I can book an engineer for next week.
        b: No need, I swapped the battery and it's working again now.
        a: Lovely, have a good day.
    """)
    assert "working again" in labelled(summarize(chat, words=25), "outcome")


@pytest.mark.parametrize("turns", range(2, 8))
def test_a_call_that_is_cut_off_has_no_outcome(turns):
    summary = summarize(replace(RETENTION, turns=RETENTION.turns[:turns]), words=60)
    assert labelled(summary, "reason")
    assert not labelled(summary, "outcome")


@pytest.mark.parametrize("method", ["structured", "gain", "lead", "coverage"])
@pytest.mark.parametrize(("call", "unit", "needs"), VOID)
def test_nothing_void_is_quoted_alone_at_any_budget(call, unit, needs, method):
    quoted = set()
    for limit in range(8, 150, 3):
        text = summarize(call, method=method, **{unit: limit}).text
        quoted |= {void for void, _ in needs if void in text}
        assert all(needed in text for void, needed in needs if void in text), text
    assert len(quoted) == len(needs)


def test_a_question_about_an_offer_gets_its_refusal_too():
    text = summarize(RETENTION, query="Was a free month offered?").text
    assert "free month" in text
    assert "no use" in text


def test_an_offer_goes_if_its_refusal_would_be_a_repeat():
    chat = talk("""
        b: I want to close my savings account.
        a: I can offer you a better rate for a year.
        b: No, I'm not interested.
        a: I could also waive the monthly fee on your card.
        b: No, I'm not interested.
        a: I've closed the account.
    """)
    text = summarize(chat, words=200).text
    assert text.count("not interested") == ("better rate" in text) + ("waive" in text) == 1


@pytest.mark.parametrize(
    ("call", "formulas"),
    [(RETENTION, ["Perrin", "pull that up", "anything else"]), (JAPANESE, ["望月", "お待ち"])],
)
def test_formulas_are_left_out_however_large_the_budget(call, formulas):
    text = summarize(call, chars=5000).text
    assert [each for each in formulas if each in text] == []


def test_a_check_of_identity_does_not_pad_a_note():
    check = talk("a: What is your date of birth?\nb: The ninth of March 1980.").turns
    call = replace(RETENTION, turns=[*RETENTION.turns[:2], *check, *RETENTION.turns[2:]])
    for words in (30, 40, 50, 200):
        assert "1980" not in summarize(call, words=words).text


def test_a_meeting_has_its_standing_decision_and_every_task():
    summary = summarize(MEETING, words=45)
    assert "sixteenth" in labelled(summary, "decision")
    assert "marquee" in labelled(summary, "action")
    assert "council" in labelled(summary, "action")
    listed = Summarizer().split(MEETING)
    assert [each.labels for each in listed if "ninth of May" in each.text] == [()]
    assert not any({"reason", "outcome"} & set(each.labels) for each in listed)


def test_each_of_several_conversations_is_labelled_as_it_would_be_alone():
    alone = [each.labels for call in (MEETING, RETENTION) for each in Summarizer().split(call)]
    assert [each.labels for each in Summarizer().split([MEETING, RETENTION])] == alone


def test_another_language_has_no_labels_but_keeps_answers_with_their_questions():
    call = talk("""
        b: Meine Waschmaschine pumpt seit gestern kein Wasser mehr ab.
        a: Haben Sie das Flusensieb der Waschmaschine schon gereinigt?
        b: Ja, zweimal.
        a: Dann schicke ich Ihnen am Freitag einen Techniker vorbei.
    """)
    for words in range(9, 40):
        summary = summarize(call, words=words, lang="de")
        assert not any(each.labels for each in summary.sentences)
        assert ("Flusensieb" in summary.text) == ("zweimal" in summary.text)


def test_a_question_that_got_no_answer_is_left_out():
    chat = talk("""
        b: My parcel has not arrived and the tracking page is blank.
        a: Which courier is named on the dispatch note?
        a: I have sent a new parcel, due on Friday.
        b: Thanks, bye.
    """)
    for words in (25, 200):
        assert "courier" not in summarize(chat, words=words).text


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_most_labels_are_right_on_conversations_that_were_written_apart(lang):
    right = {name: [] for name in LABELS}
    for _, document, marks in written_calls("dev", lang):
        for sentence in Summarizer().split(document):
            for name in sentence.labels:
                right[name].append(sentence.turn in marks.acts[Act[name.upper()]])
    for found in right.values():
        assert len(found) >= 10
        assert fmean(found) >= 0.7


def test_the_native_features_see_the_acts_around_each_sentence():
    analysis = Summarizer().prepare(Record(None, [RETENTION])).analysis
    size, runs = len(analysis), analysis.takes_floor.cumsum()
    logits = np.random.default_rng(0).uniform(-6, 6, (len(Act), size)).astype(np.float32)
    features = Script(analysis, 0, size).sentence_features(logits)
    chances, places = 1 / (1 + np.exp(-logits)), np.arange(size)
    for at in range(size):
        near = places == at, places == at - 1, places == at + 1
        wider = runs == runs[at] - 1, runs == runs[at] + 1, places < at, places > at
        seen = [chances.max(axis=1, where=mask, initial=0) for mask in (*near, *wider)]
        expected = np.concatenate([logits[:, at], *seen, analysis.cues[at]])
        assert features[: len(expected), at] == pytest.approx(expected, abs=1e-6)


def test_the_native_features_refuse_what_does_not_fit():
    analysis = Summarizer().prepare(Record(None, [RETENTION])).analysis
    with pytest.raises(ValueError, match="out of range"):
        Script(analysis, 0, len(analysis) + 1)
    with pytest.raises(ValueError, match="differ in size"):
        Script(analysis, 0, 3).sentence_features(np.zeros((len(Act), 4), np.float32))


def test_an_answer_brings_its_correction():
    chat = talk("""
        b: My sofa has not been delivered.
        b: How much is express delivery to Ostwick?
        a: Express delivery costs forty pounds.
        a: Correction: the price list that came out this week says sixty pounds.
        b: Thanks, bye.
    """)
    for words in range(7, 40):
        text = summarize(chat, words=words).text
        assert "forty" not in text or "sixty" in text


def test_every_task_is_kept_though_each_was_accepted_in_the_same_word():
    meeting = talk("""
        a: Wren, can you book the marquee by Monday?
        b: Yes.
        a: Osk, can you write to the council by Friday?
        c: Yes.
        a: Ilse, can you order the chairs this week?
        d: Yes.
    """)
    text = summarize(meeting, words=500).text
    assert [word for word in ("marquee", "council", "chairs") if word not in text] == []
    assert text.count("Yes.") == 1


@pytest.mark.parametrize("budget", [{}, {"words": 14}, {"sentences": 1}, {"words": 30}])
def test_an_offer_is_not_alone_even_where_there_is_nothing_else(budget):
    call = talk("""
        a: Hello, thanks for calling.
        a: I can upgrade you to the premium plan for forty pounds a month.
        b: No, I don't want that.
        a: Okay, goodbye.
    """)
    text = summarize(call, **budget).text
    assert "don't want" in text
    assert budget or "premium" in text


def test_an_obstacle_is_no_decision_and_a_short_last_decision_is_no_formula():
    meeting = talk("""
        a: 研修の会場は本館にしましょう。
        b: 私が資料を印刷します。
        b: 今確認したら、本館はもう予約で埋まっていました。
        a: では別館にしましょう。
    """)
    summary = summarize(meeting, chars=200)
    assert "別館" in summary.text
    assert "埋まって" not in labelled(summary, "decision")
