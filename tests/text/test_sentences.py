import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compend import Summarizer
from compend.text.languages.detection import detect_language
from compend.text.sentences import split_sentences


def split(text, lang=None):
    return [sentence.text for sentence in Summarizer(lang=lang).split(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Prof. Ilse Brandt spoke at 9.15 a.m. on Monday.", "Ms. Oake replied."],
        ["J. R. Fenwick joined Halden Inc. in Jan. 2031.", "He left for the U.S.", "It rained."],
        ["See fig. 3 and No. 7, e.g. the red one.", "I like art.", "Nobody else does."],
        ["It costs $1,200.50 at shop.example.org today.", "Is that fair?", "No!"],
        ['"Stop. Come back!" she cried.', "He did."],
        ["The clerk said, “We open at six. Bring a coat.”", "Few did."],
        ["``It fell. We ran,'' Oake said.", "The '90s were calmer.", "The boys' boat sank."],
        ["The pump (it is old. It leaks) was sold.", "A new one came."],
        ["Do this: 1. Wash the pan.", "2. Heat it.[citation needed]", "Love it.😀", "Eat."],
        ["THE POOL IS SHUT.", "USE THE LAKE."],
        ["we came late.", "the room was cold!", "nobody cared."],
        ["Der Markt öffnet am 4. Juli um neun Uhr.", "Es gibt z. B. Käse und auch Brot."],
        ["M. Duval est arrivé à la gare hier soir.", "Il est reparti ce matin avec sa fille."],
    ],
)
def test_spaced_sentences(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The strap is soft.", "The clasp holds 2.5 kg.", "I run it on ASP.NET daily."],
        [
            "店主は「明日は休みです。また来てね。」と言った。",
            "客は3.5割減った",
        ],
        ["本当ですか？", "はい（たぶん。いや、必ず）行きます！", "『雪。』という本だ。"],
        ["新しい窓口が開きます。", "The desk opens at nine.", "質問はRoom 2.0までどうぞ。"],
        ["动物园周日开放。", "需要买票吗？", "儿童免费！"],
    ],
)
def test_unspaced_sentences(sentences):
    assert split("".join(sentences)) == sentences


def test_hard_wraps_are_rejoined():
    text = (
        "The volunteers spent the whole winter on the restor-\r\n"
        "ation of the well-\r\nknown pier, which had been closed to\r\n"
        "Saturday visitors for years. It is open again.\r\n"
    )
    assert split(text) == [
        "The volunteers spent the whole winter on the restoration of the well-known pier, "
        "which had been closed to Saturday visitors for years.",
        "It is open again.",
    ]


def test_headings_and_items_stand_apart():
    text = "Packing\nThe trip lasts two days.\nBring these:\n1. a torch\n2. dry socks\n- A map"
    expected = [
        "Packing",
        "The trip lasts two days.",
        "Bring these:",
        "a torch",
        "dry socks",
        "A map",
    ]
    assert split(text) == expected


@pytest.mark.parametrize(
    "dateline",
    [
        "LARKMOOR, Wis., May 3 (AP) -- ",
        "Larkmoor (Reuters) - ",
        "OSTWICK (Kent), May 3 (PA) — ",
        "_",
    ],
)
def test_a_dateline_is_trimmed(dateline):
    (sentence,) = Summarizer().split(f"{dateline}The dam held.")
    assert (sentence.text, sentence.start) == ("The dam held.", len(dateline))


def test_an_aside_is_no_dateline():
    text = "NASA -- the space agency -- said no."
    assert split(text) == [text]


def test_unpunctuated_speech_is_cut_into_sentences():
    text = "so today we fold the paper in half and then we turn it over and press it flat " * 12
    pieces = split(text)
    assert " ".join(pieces) == text.strip()
    assert all(4 <= len(piece.split()) <= 35 for piece in pieces)


def test_unpunctuated_lines_of_unequal_length_stand_apart():
    lines = ["great phone", "the battery is bad and dies quickly", "love the camera", "too heavy"]
    assert split("\ufeff" + "\n".join(lines)) == lines


def test_japanese_past_sudachis_limit():
    summary = Summarizer(words=20).summarize("㍿あおば" * 20_000)
    assert 0 < summary.length <= 20


@settings(max_examples=500)
@given(
    st.text(
        st.characters(codec="utf-8") | st.sampled_from(" \n.!\"'`()“”。「」aT1-#"), max_size=200
    ),
    st.sampled_from(["en", "ja", "fr"]),
)
def test_spans_ascend_and_have_no_loose_ends(text, lang):
    reached = 0
    for start, end, *_ in split_sentences(text, lang):
        assert reached <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        reached = end


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("The ferry leaves from the north quay.", "en"),
        ("Great kettle", "en"),
        ("The word 図書館 means library, and it is written with three kanji.", "en"),
        ("図書館は四月に開く。", "ja"),
        ("東京都知事選挙開票速報", "ja"),
        ("Kyoto (京都) is old. Osaka (大阪) too.", "en"),
        ("도서관은 사월에 새 건물을 열고 모든 주민을 초대할 예정입니다.", "ko"),
        ("这个植物园的花很漂亮。", "zh"),
        ("Die Fähre legt am Morgen vom Hafen im Norden ab.", "de"),
    ],
)
def test_language(text, lang):
    assert detect_language([text]) == lang


def test_no_space_is_left_where_a_line_broke_beside_a_full_width_digit():
    wrapped = (
        "港の新しい規則は、議会で長く話し合われた末に、来年の４月１\n日から始まることになった。"
    )
    assert split(wrapped) == [wrapped.replace("\n", "")]
