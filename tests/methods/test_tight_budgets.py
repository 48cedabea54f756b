"""Budgets that are too small for the main sentence."""

import pytest

import compend

START = "The Orrin tram company will shut both of its harbour lines in June"
MAIN = f"{START} after the city withdrew its grant for the harbour trams."
ASIDE = "Horses pulled the cars until 1904."
REST = (
    "Drivers on the harbour lines of the tram company have been offered other work by the city "
    f"at its depot. {ASIDE}"
)


def test_the_start_of_the_main_sentence_beats_a_whole_aside():
    text = f"{MAIN} {REST}"
    summary = compend.summarize(text, words=15)
    (sentence,) = summary.sentences
    assert summary.text == text[sentence.start : sentence.end] == START
    assert sentence.truncated


def test_a_whole_sentence_that_tells_the_same_story_is_kept():
    short = "The Orrin tram company will shut its harbour lines."
    assert compend.summarize(f"{MAIN} {REST} {short}", words=15).text == short


def test_a_main_sentence_that_fits_is_not_cut():
    assert compend.summarize(f"{MAIN} {REST}", words=24).text == MAIN


def test_with_no_safe_cut_a_whole_sentence_is_quoted():
    main = f"{START}, unless the city renews its grant for the harbour trams."
    assert compend.summarize(f"{main} {REST}", words=14).text == ASIDE


@pytest.mark.parametrize("words", range(4, 20, 2))
def test_a_cut_is_a_start_of_its_sentence_even_if_that_is_a_day_and_place(words):
    event = "Governor Ida Marsh signed the Orrin Harbour Tram Closure Act"
    text = f"On Wednesday morning in Orrin, {event}, ending the harbour trams. {REST}"
    for sentence in compend.summarize(text, words=words).sentences:
        assert sentence.text.startswith(("On Wednesday", "Drivers", "Horses"))


def test_with_no_safe_cut_the_sentence_nearest_to_the_story_beats_a_denser_aside():
    main = f"{START}, unless the city renews its grant for the harbour trams."
    near = "For some years now the city has given a grant to the tram company."
    assert compend.summarize(f"{main} {REST} {near}", words=14).text == near


@pytest.mark.parametrize("words", range(4, 24))
def test_a_claim_that_is_refuted_is_never_cut(words):
    summary = compend.summarize(f"{MAIN} This is false. {REST}", words=words)
    assert "will shut" not in summary.text


@pytest.mark.parametrize(("unit", "mark"), [("chars", 1), ("bytes", 3)])
def test_room_is_left_for_the_ellipsis(unit, mark):
    text, size = f"{MAIN} {REST}", len(START) + mark
    assert compend.summarize(text, **{unit: size}).text == START
    assert compend.summarize(text, **{unit: size - 1}).text != START


def test_a_cut_that_loses_what_was_asked_about_gives_way_to_a_sentence_that_has_it():
    whole = "The grant for the harbour lines was small."
    summary = compend.summarize(f"{MAIN} {REST} {whole}", words=12, query="harbour lines grant")
    assert summary.text == whole


def test_a_cut_that_points_to_the_answer_beats_a_sentence_on_another_subject():
    summary = compend.summarize(f"{MAIN} {REST}", words=15, query="harbour lines grant")
    assert summary.text == START


def test_a_review_that_fits_is_kept_whole():
    summary = compend.summarize(f"{MAIN} {REST}", words=15, kind="reviews", method="gain")
    assert summary.text == ASIDE


def test_code_that_is_all_there_is_keeps_whole_lines():
    code = "kelpctl stop\n  kelpctl drain quay\nkelpctl wipe --only spare"
    (sentence,) = compend.summarize(f"```sh\n{code}\n```", words=7).sentences
    assert (sentence.text, sentence.truncated) == (code.rpartition("\n")[0], True)
