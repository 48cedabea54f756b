"""Each part of the scoring of documents, on a model-written text whose summary needs it."""

import json
import subprocess
import sys

import pytest

from compend import Document, summarize


def quoted(article, title=None, **options):
    summary = summarize(Document(" ".join(article), title=title), **options)
    return [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("words", [25, 35])
def test_spare_words_do_not_go_to_remarks_too_short_to_follow(words):
    remarks = ["Few were surprised.", "Money talks.", "Ostwick must wait."]
    article = [
        "The town of Ostwick will close its ferry in March and replace it with a footbridge over "
        "the river Lenn.",
        remarks[0],
        "The ferry has lost money for six years, and its hull needs repairs that the town cannot "
        "afford.",
        remarks[1],
        "The footbridge will cost two million pounds and should open by the end of next summer.",
        remarks[2],
        "Until then a free bus will take passengers round by the road bridge every half hour.",
        "Shopkeepers on the east bank fear that they will lose most of their trade in the winter.",
    ]
    assert set(quoted(article, words=words)).isdisjoint(remarks)


def test_notes_that_are_all_short_still_fill_the_budget():
    notes = """Buy more printer paper. Call the roof mender. Renew the van insurance. Order forty
        clay pots. Pay the water bill. Book the spring fair. Fix the shed door. Sweep the back yard.
        Label the seed trays. Return the hired drill."""
    assert summarize(" ".join(notes.split()), words=24).length >= 20


def test_a_surname_is_not_quoted_without_its_introduction():
    article = [
        "The town of Ostwick will close its ferry in March and build a footbridge.",
        "The ferry has lost money for six years.",
        "A crowd of about forty people, among them the retired harbour pilot Ada Okafor, stood in "
        "the rain outside the hall during the vote.",
        "Okafor said the town needs the footbridge more than the ferry.",
        "Engineers said the footbridge will open to walkers next summer.",
    ]
    assert article[3] not in quoted(article, words=33)


def test_an_articles_opening_beats_a_detail_that_it_dwells_on():
    article = [
        "Fire destroyed the old grain store in Ostwick on Sunday night, and two families lost "
        "their homes.",
        "Crews from three stations pumped river water until dawn.",
        "Volunteers served soup in the school hall, where neighbours spent the night on camp beds "
        "and gym mats.",
        "The school hall has sheltered neighbours twice before, during floods.",
        "Police closed Mill Lane to traffic.",
        "The camp beds belong to the scouts.",
        "Volunteers have asked for more blankets.",
    ]
    assert quoted(article, words=18) == article[:1]


@pytest.mark.parametrize(
    ("title", "subject"), [("Ferry to close", "ferry"), ("New bins for the playground", "bins")]
)
def test_a_title_says_what_matters(title, subject):
    minutes = [
        "The parish council met on Tuesday evening in the school hall.",
        "Members agreed to repaint the benches on the green in April.",
        "Members voted to close the ferry at the end of March.",
        "Members asked the clerk to order new bins for the playground.",
        "Members thanked the volunteers who cleared the churchyard last month.",
    ]
    (sentence,) = quoted(minutes, title, words=17)
    assert subject in sentence


RAMBLING = (
    "At a long and sometimes noisy meeting in the school hall on Tuesday evening, several people "
    "who have used the ferry since they were children told stories about its captains, its dogs "
    "and the winter when the river froze from bank to bank."
)
FERRY = [
    "The Ostwick ferry will close in March, and a footbridge will replace it.",
    "The ferry has lost money for six years.",
    "The footbridge will open next summer.",
    RAMBLING,
    "A free bus will run until the footbridge opens.",
    "Shopkeepers fear a loss of trade.",
]


def test_a_budget_in_sentences_does_not_favour_the_longest():
    assert RAMBLING not in quoted(FERRY, sentences=2)


def test_a_budget_in_sentences_is_met():
    assert len(quoted(FERRY, sentences=4)) == 4


def test_an_event_that_three_reports_word_alike_is_told_once():
    reports = [
        "Floodwater broke the Ostwick dam on Monday and forced thousands from their homes. "
        "Engineers blamed old concrete.",
        "Thousands were forced from their homes on Monday when floodwater broke the Ostwick dam. "
        "Soldiers brought tents and food.",
        "The Ostwick dam broke on Monday, and floodwater forced thousands from their homes. "
        "Schools will stay shut all week.",
    ]
    assert summarize(reports, words=32).text.count("Ostwick dam") == 1


@pytest.mark.parametrize("method", ["rckm", "coverage"])
def test_a_users_frequencies_make_everyday_jargon_unremarkable(method, frequencies):
    log = ["The windlass and the capstan were greased.", "A fire broke out in the kitchen."]
    assert quoted(log, method=method, words=7) == log[:1]
    assert quoted(log, method=method, words=7, model=frequencies) == log[1:]


@pytest.fixture(scope="module")
def frequencies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frequencies")
    logs = [{"text": f"The windlass and the capstan were greased on day {n}."} for n in range(60)]
    (folder / "logs.jsonl").write_text("\n".join(map(json.dumps, logs)))
    command = ["train", "logs.jsonl", "--method", "frequencies", "-o", "logs.model"]
    subprocess.run([sys.executable, "-m", "compend", *command], cwd=folder, check=True)
    return folder / "logs.model"


class TestJapanese:
    def test_a_sentence_that_says_who_acted_beats_those_that_leave_it_out(self):
        article = [
            "星見町は、赤字が続く渡し船を三月で廃止し、歩道橋を建設すると発表した。",
            "渡し船は六年続けて赤字で、船体の修理費も町の負担になっていた。",
            "来月にも着工する。",
            "歩道橋は来年の夏に完成する。",
            "廃止に反対した。",
            "商店会は廃止に反対した。",
            "町に説明を求めた。",
        ]
        without_subject = {article[2], article[4], article[6]}
        assert without_subject.isdisjoint(quoted(article, chars=52))

    def test_facts_beat_a_sentence_that_is_mostly_particles_and_endings(self):
        article = [
            "星見町は渡し船を三月で廃止し、歩道橋を建設する。",
            "渡し船は六年連続の赤字だった。",
            "渡し船がなくなるのはさびしいという人もいないわけではないのだろう。",
            "町としてはできることはしていきたいということのようではある。",
            "星見町観光協会はフェリーターミナルをレストランに改装する。",
            "船は町の人の足だった。",
        ]
        assert set(quoted(article, chars=68)).isdisjoint(article[2:4])

    def test_long_words_say_more_than_short_ones(self):
        article = [
            "星見町は渡し船を廃止する。",
            "船は町の人の足だった。",
            "跡地にはレストランができる。",
            "川の水は今も青く、魚も多い。",
            "観光協会はフェリーターミナルを改装する。",
            "昔は馬も牛も船で川を渡った。",
            "新しいショッピングセンターも開業する。",
            "雨の日は客が少ない。",
        ]
        scenery = article[1::2]
        assert set(quoted(article, chars=48)).isdisjoint(scenery)

    def test_an_opening_about_the_season_is_not_favoured(self):
        article = [
            "今年の夏も、毎日のように暑い日が続いている。",
            "星見町は渡し船を廃止し、歩道橋を建設する。",
            "渡し船は六年連続の赤字だった。",
            "歩道橋は来年の夏に完成する。",
            "歩道橋の建設費は星見町が負担する。",
            "渡し船の廃止は三月の予定だ。",
            "星見町の渡し船は百年の歴史を持つ。",
        ]
        assert quoted(article, chars=25) == [article[1]]

    def test_its_own_weights_prefer_new_facts_to_musing_on_the_subject(self):
        article = [
            "星見町は渡し船を三月で廃止し、歩道橋を建設する。",
            "渡し船は六年連続の赤字だった。",
            "渡し船がなくなるのはさびしいという人もいないわけではないのだろう。",
            "歩道橋の総工費は三億円で、完成は来年夏を予定している。",
            "町としてはできることはしていきたいということのようではある。",
            "星見町観光協会はフェリーターミナルをレストランに改装する。",
            "船は町の人の足だった。",
        ]
        assert article[2] not in quoted(article, chars=62)


class TestSvm:
    def test_the_opening_beats_what_follows(self):
        article = ["The council closed the ferry.", "Times are hard.", "The quay is quiet."]
        assert quoted(article, method="svm", sentences=1) == article[:1]

    def test_of_two_openings_that_say_the_same_the_plain_one_wins(self):
        reports = [
            "The ferry is, quite frankly and undeniably, really very old indeed. The ferry is red.",
            "The ferry is old. The ferry is usually cold, extremely noisy and very slow.",
        ]
        assert summarize(reports, method="svm", sentences=1).text == "The ferry is old."

    def test_the_articles_own_nouns_beat_a_remark_that_has_none(self):
        article = [
            "The news is hardly very surprising, all in all, as usual.",
            "The ferry is a drain on the harbour budget of Ostwick.",
            "The ferry is old.",
            "The harbour budget is small.",
        ]
        assert quoted(article, method="svm", sentences=1) == [article[1]]

    def test_what_the_headline_says_beats_the_opening(self):
        article = [
            "The council met on Tuesday.",
            "The clerk closed the old footpath.",
            "The mayor closed the town ferry.",
            "The vicar closed the church hall.",
        ]
        assert quoted(article, "Mayor closes town ferry", method="svm", sentences=1) == [article[2]]
