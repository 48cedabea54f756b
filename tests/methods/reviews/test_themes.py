"""Themes and their counts, on model-written reviews."""

import random
import zlib

import numpy as np
import pytest

import compend
from compend import Document

CRASHES = [
    "The app crashes whenever I start it.",
    "It will not open any more.",
    "Keeps closing on its own.",
    "Crashing all the time since Tuesday.",
]
OTHERS = [
    "Far too many adverts.",
    "I love the crossword.",
    "Wonderful app, I use it every day.",
    "I cannot log in with my password.",
]
CONTENT = [
    "The fan is quiet.",
    "The price is fair.",
    "The remote is handy.",
    "Delivery was quick.",
    "The design is lovely.",
]


def summarize(texts, **options):
    return compend.summarize(texts, kind="reviews", **options)


def themes_with(summary, phrase):
    return [t for t in summary.themes if any(phrase in each.text for each in t.sentences)]


def counted(summary):
    return {(theme.name, theme.polarity): theme.count for theme in summary.themes}


def test_one_point_in_any_words_is_one_theme():
    summary = summarize(CRASHES + OTHERS, words=30)
    first = summary.themes[0]
    assert (first.name, first.polarity, first.count) == ("crashes", -1, 4)
    assert {each.text for each in first.sentences} == set(CRASHES)
    assert [each.agree for each in summary.sentences if each.theme == "crashes"] == [4]


def test_one_point_in_any_words_is_one_theme_in_japanese():
    crashes = ["開いた瞬間に落ちます。", "昨日から起動しません。", "何度も強制終了します。"]
    summary = summarize([*crashes, "広告が多すぎます。", "絵がとても可愛いです。"], chars=30)
    assert {each.text for each in summary.themes[0].sentences} == set(crashes)
    assert summary.themes[0].polarity == -1


def test_a_point_with_no_facet_is_gathered_by_its_words():
    folders = ["You cannot rename folders.", "There is no way to rename a folder."]
    (theme,) = themes_with(summarize(folders + OTHERS), "rename")
    assert (theme.polarity, theme.count) == (-1, 2)
    assert "rename" in theme.name


@pytest.mark.parametrize(
    ("many", "one"),
    [
        ("This phone is terrible.", "It overheats in my pocket."),
        ("The battery life is poor.", "The battery overheats."),
        ("The room was dirty.", "The room was tiny."),
    ],
)
def test_a_rare_point_does_not_borrow_a_common_ones_count(many, one):
    summary = summarize([many] * 6 + [one], words=30)
    assert {each.text: each.agree for each in summary.sentences} == {many: 6, one: 1}


def test_a_sentence_that_makes_two_points_is_in_two_themes():
    summary = summarize(["The sound is superb, but the battery dies in an hour.", *CONTENT])
    found = {(each.name, each.polarity) for each in themes_with(summary, "superb")}
    assert found == {("sound", 1), ("battery", -1)}


@pytest.mark.parametrize("appeal", ["Please fix this.", "Please help!", "改善お願いします。"])
def test_an_appeal_that_names_nothing_is_no_theme(appeal):
    other = "Far too many adverts." if appeal.isascii() else "広告が多すぎます。"
    summary = summarize([appeal] * 3 + [other])
    assert [each.text for theme in summary.themes for each in theme.sentences] == [other]


@pytest.mark.parametrize("method", ["opinion", "carenini", "lerman"])
def test_counts_themes_and_aspects_agree(method):
    chance = random.Random(0)
    pool = [*CRASHES, *OTHERS, *CONTENT, "The fan is flimsy.", "The fan is far too big."]
    texts = [" ".join(chance.sample(pool, 3)) for _ in range(25)]
    summary = summarize(texts, words=40, method=method)
    counts = [theme.count for theme in summary.themes]
    assert counts == sorted(counts, reverse=True)
    assert len(counted(summary)) == len(summary.themes) > 8
    for theme in summary.themes:
        assert theme.count == len({each.document for each in theme.sentences})
        assert all(texts[int(s.document)][s.start : s.end] == s.text for s in theme.sentences)
    for sentence in filter(lambda each: each.theme, summary.sentences):
        assert sentence.agree == counted(summary)[sentence.theme, sentence.polarity]
        assert sentence.theme in [each.name for each in themes_with(summary, sentence.text)]
    for aspect in summary.aspects:
        for polarity, count in ((1, aspect.positive), (-1, aspect.negative)):
            own = [t for t in summary.themes if (t.aspect, t.polarity) == (aspect.name, polarity)]
            assert count == len({each.document for theme in own for each in theme.sentences})


def test_the_products_own_name_is_no_aspect():
    texts = ["This kettle is great.", "I love this kettle.", "An excellent kettle.", *CONTENT]
    summary = summarize(texts)
    assert counted(summary)["overall", 1] == 3
    assert "kettle" not in [each.name for each in summary.aspects]


@pytest.mark.parametrize(("low", "high"), [(1, 5), (2, 10), (20, 100), (0, 1)])
def test_stars_settle_what_words_leave_open(low, high):
    def polarities(rating):
        reviews = [Document("It does what it says. I use it for work.", rating=rating)]
        reviews += [Document(CONTENT[0], rating=high), Document(OTHERS[0], rating=low)]
        return [theme.polarity for theme in themes_with(summarize(reviews), "what it says")]

    assert polarities(high) == [1]
    assert 1 not in polarities(low)


def test_low_stars_do_not_turn_plain_praise_round():
    review = Document("The screen is gorgeous. The battery died in a week.", rating=1)
    summary = summarize([review, *(Document(text, rating=4) for text in CONTENT)])
    assert [theme.polarity for theme in themes_with(summary, "gorgeous")] == [1]


REPORTS = [
    "The charger burst into flames on my desk.",
    "The blade came loose and cut my finger open.",
    "We were both vomiting all night after eating it.",
    "They charged my card twice for one order.",
]


@pytest.mark.parametrize("report", REPORTS)
@pytest.mark.parametrize("options", [{"words": 25}, {"sentences": 2}, {"solver": "greedy"}])
def test_a_serious_report_is_labelled_and_quoted_however_rare(report, options):
    summary = summarize([*CONTENT * 20, report], **options)
    assert [each.text for each in summary.sentences if "serious" in each.labels] == [report]
    assert len(summary.sentences) > 1


@pytest.mark.parametrize(
    "report",
    [
        "充電中に本体から煙が出て焦げました。",
        "食べた後に腹痛と下痢になりました。",
        "退会したのに料金を請求されました。",
    ],
)
def test_a_serious_report_in_japanese(report):
    summary = summarize(["デザインが可愛いです。", "値段が安いです。"] * 10 + [report], chars=35)
    assert [each.text for each in summary.sentences if "serious" in each.labels] == [report]


@pytest.mark.parametrize(
    "text",
    [
        "I am sick of the adverts.",
        "It has a lovely smoky flavour.",
        "They did not charge me for the late checkout.",
        "It never upsets my stomach.",
        "I have to charge it twice a day.",
        "They charge far too much for parking.",
        "I was shocked at how good it is.",
    ],
)
def test_a_look_alike_is_not_serious(text):
    assert not any(each.labels for each in summarize([text, *CONTENT], words=99).sentences)


def test_many_kinds_of_report_leave_room_for_what_most_say():
    summary = summarize([*CONTENT * 20, *REPORTS], words=30)
    assert 1 <= sum(bool(each.labels) for each in summary.sentences) <= 2
    assert sum(all(each.labels for each in theme.sentences) for theme in summary.themes) == 4


def test_a_query_steers_the_themes_and_nothing_pads_the_summary():
    summary = summarize(CRASHES + OTHERS + CONTENT, query="crashes", words=40)
    assert counted(summary) == {("crashes", -1): 4}
    assert [each.name for each in summary.aspects] == ["crashes"]
    assert {each.text for each in summary.sentences} <= set(CRASHES)


@pytest.mark.parametrize("files", [1, 2])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n"])
def test_reviews_are_counted_however_they_are_laid_out(tmp_path, files, between):
    texts = CRASHES + OTHERS
    for number in range(files):
        (tmp_path / f"{number}.txt").write_bytes(between.join(texts[number::files]).encode())
    documents = [each for path in sorted(tmp_path.iterdir()) for each in compend.read(path)]
    assert counted(summarize(documents)) == counted(summarize(texts))


def test_an_encoder_decides_which_words_make_one_point():
    alike = ["You cannot rename folders.", "There is no way to retitle a binder."]

    class Encoder:
        def encode(self, texts):
            seeds = [0 if text in alike else zlib.crc32(text.encode()) for text in texts]
            return [np.random.default_rng(seed).normal(size=64) for seed in seeds]

    def count(**options):
        return themes_with(summarize(alike + OTHERS, **options), "rename")[0].count

    assert (count(), count(encoder=Encoder())) == (1, 2)


def test_only_a_sample_is_parsed_and_every_review_is_counted(parsed):
    story = "We have a small garden in the north of the county, at number {} on our road. "
    texts = [story.format(n) * 3 + f"The trellis is lovely in plot {n}." for n in range(3000)]
    texts[1234] += " The motor caught fire."
    summary = summarize(texts, sentences=2)
    assert 100 < len(parsed) < 1500
    assert counted(summary)["trellis", 1] == pytest.approx(3000, abs=30)
    assert [each.text for each in summary.sentences if each.labels] == ["The motor caught fire."]


@pytest.mark.parametrize(
    "review",
    [
        Document("Kettle caught fire\nI want my money back."),
        Document("Lovely kettle, until it burst into flames and caught fire.", rating=5),
        Document("Do not buy it caught fire in my kitchen"),
        Document("コードから火花が出て発火しました。"),
    ],
    ids=["in a title", "with five stars", "after a stray not", "in the other language"],
)
def test_nothing_around_a_report_hides_it(review):
    summary = summarize([*map(Document, CONTENT * 10), review], words=75)
    assert [each.theme for each in summary.sentences if each.labels] == ["fire or smoke"]


def test_praise_beside_a_report_is_not_serious():
    summary = summarize(["The cord is lovely, but the base caught fire.", *CONTENT])
    assert [theme.name for theme in summary.themes if theme.serious] == ["fire or smoke"]


@pytest.mark.parametrize("query", ["fire", "Is it safe?"])
def test_a_query_finds_a_report_in_other_words(query):
    report = "The plug started smoking and scorched the wall."
    assert summarize([*CONTENT, report], query=query).text == report


@pytest.mark.parametrize("stray", [0, 11, 99, -3])
def test_a_stray_rating_changes_no_other_review(stray):
    reviews = [Document(text, rating=1) for text in CRASHES * 2 + ["It does what it says."]]
    with_stray = summarize([*reviews, Document("I use it for work.", rating=stray)])
    assert counted(with_stray) == counted(summarize(reviews))


def test_a_verdict_of_one_word_is_counted():
    found = counted(summarize(["Terrible.", "Awful!", "Great.", "Perfect!", "Amazing."]))
    assert found == {("overall", 1): 3, ("overall", -1): 2}


def test_an_aspect_counts_even_its_rarest_themes():
    parts = [f"{a}{b}let" for a in "bcdfghjklmnprstvz" for b in ("ab", "eb", "ib", "ob", "ub")]
    texts = [f"The {part} is {word}." for part in parts for word in ("good", "bad")] * 2
    texts += [f"The {a}{part} is great." for a in "ae" for part in parts[:30]] * 2
    texts += ["The lid is flimsy."] * 4 + ["The lid is ugly."]
    summary = summarize(texts)
    assert sum(theme.count > 1 for theme in summary.themes) >= 200
    assert (summary.aspects[0].name, summary.aspects[0].negative) == ("lid", 5)


@pytest.mark.parametrize(
    "text",
    [
        "A timer should be quick and easy to use.",
        "It used to sync perfectly between my devices.",
        "Make the menus easier, please!",
    ],
)
def test_a_wish_or_a_memory_is_not_praise(text):
    assert 1 not in [theme.polarity for theme in themes_with(summarize([text, *OTHERS]), text)]
