"""What is trimmed from a sentence, joined in it, or taken for its end leaves its meaning whole."""

import unicodedata

import pytest

import compend
from compend import Document, Summarizer
from compend.annotate.prose import Prose
from compend.document import UNSHOWN
from compend.text.analysis import Grade


def split(text, lang=None):
    return [sentence.text for sentence in Summarizer(lang=lang).split(text)]


@pytest.mark.parametrize(
    "label",
    [
        "FALSE -- ",
        "RUMOUR — ",
        "DO NOT – ",
        "SATIRE - ",
        "SOLD OUT -- ",
        "Plan C (Dropped) - ",
        "(Unconfirmed) -- ",
        "(Fake News) -- ",
        "Postponed, May 3 -- ",
        "DRAFT, Unapproved -- ",
        "FAIR, June 9 (Called Off) — ",
        "MAX_",
        "WITHDRAWN (Reuters) - ",
        "OPINION (AP) -- ",
        "MYTH, Texas -- ",
    ],
)
def test_a_label_is_no_dateline(label):
    assert split(f"{label}The dam is safe.") == [f"{label}The dam is safe."]


@pytest.mark.parametrize(
    "dateline",
    [
        "OSTWICK,\xa0May\xa03 (Moor Wire)\xa0-- ",
        "OSTWICK, Ohio — ",
        "LISBON -- ",
        "Oslo, 3 May - ",
        "SÃO TELMO, Brazil (AFP) - ",
        "OSTWICK, May 3, 2031 /PRNewswire/ -- ",
    ],
)
def test_a_place_or_an_agency_makes_a_dateline(dateline):
    assert split(f"{dateline}The dam is safe.") == ["The dam is safe."]


def test_places_that_tell_paragraphs_apart_stay():
    lines = ["LISBON — The shop shuts at six.", "OSLO — The shop shuts at four."]
    assert split("\n\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("label", "stays"),
    [
        ("【延期】", True),
        ("【デマ】", True),
        ("［受付終了］", True),
        ("【結果＝不合格】", True),
        ("【二社共同】", True),
        ("【5月3日発】", True),
        ("【日米共同】", True),
        ("【成田発】", True),
        ("【青葉 3日 共同】", False),
        ("【ローマ＝森田一】", False),
        ("【ローマ共同】", False),
        ("（ロイター）", False),
    ],
)
def test_japanese_labels_and_credits(label, stays):
    assert split(f"{label}港の祭りは五月に開く。") == [f"{label * stays}港の祭りは五月に開く。"]


@pytest.mark.parametrize(
    ("broken", "joined"),
    [
        ("re-\ncover", "re-cover"),
        ("re-\ncreation", "re-creation"),
        ("re-\nsigned", "re-signed"),
        ("co-\nop", "co-op"),
        ("build-\nin", "build-in"),
        ("re-\nsult", "result"),
        ("re-\nport", "report"),
        ("dem-\nand", "demand"),
        ("pre-\nand", "pre- and"),
        ("rock-\nand-roll", "rock-and-roll"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(broken, joined):
    assert split(f"They wrote {broken} on the list.") == [f"They wrote {joined} on the list."]


@pytest.mark.parametrize(
    "lines",
    [
        ["The hirer may leave:", "a. if the hall floods;", "b. if the roof falls in."],
        ["The hirer may leave:", "(i) if the hall floods, or", "(ii) if the roof falls in."],
        ["3. Oktober ist in diesem Jahr ein Freitag."],
    ],
)
def test_a_letter_or_a_lone_number_stays_with_its_line(lines):
    assert split("\n".join(lines)) == lines


def test_an_unticked_box_stays():
    assert split("- [x] Ropes checked\n- [ ] Flares checked") == [
        "Ropes checked",
        "[ ] Flares checked",
    ]


@pytest.mark.parametrize("note", ["4", "12,13", "2–6", "⁷", "¹,²", "³⁻⁵"])
@pytest.mark.parametrize("first", ["Kelp grows fast in cold water.", "Growth doubled (by 98%)."])
def test_the_number_of_a_note_follows_the_end(first, note):
    assert split(f"{first}{note} Urchins eat it.{note}") == [first, "Urchins eat it."]


@pytest.mark.parametrize(
    "sentences",
    [
        ["See Fig.3 Below the line.", "It needs libkelp.so.6 To run.", "The gauge read 4.5"],
        ["The pond covers 90 m²"],
        ["It runs on Kelpos.22 LTS and fills 40 sq. ft.²"],
        [
            "Multiply it by a.",
            "Then divide it by b.",
            "She left Ostwick Tech.",
            "300 others stayed.",
        ],
        ["Kelp grows fast.[2, 3]", "Urchins eat it."],
        ["The suit failed under Fed. R. App. P. 4(a) in June.", "Nobody appealed."],
        ["She cited Oake v. Brill Mfg. Co., 12 F. Supp. 3d 90 (S.D. Cal. 2031).", "We agree."],
        ["Cal. Civ. Code § 88 and N.Y. Gen. Bus. Law § 12 apply.", "Both are short."],
        ["See 41 S. Ct. 17, 9 L. Ed. 2d 4 (2d Cir. 2030) and 70 Fed. Reg. 118.", "Id. at 5."],
        ["It came out in Proc. Natl. Acad. Sci. 88 that year.", "Few read it."],
        ["They blamed the Fed.", "Traders sold.", "I told Ann.", "Dr. Oake came."],
        ["We must a. bail the boat, b. mend the sail and c. row home.", "Then we eat."],
        ["We must i. bail the boat and ii. mend the sail.", "Then we eat."],
        ["We must 1. bail the boat and 2. mend the sail.", "Then we eat."],
        ["Do this: a. Bail the boat b. Mend the sail.", "Then we eat."],
        ["The score was 1.", "Later it was 2.", "Nobody minded."],
        ['Pass `--say "Hi. There` to the `greet` command.', "It prints a line."],
    ],
)
def test_english_sentences(sentences):
    assert split(" ".join(sentences), "en") == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "湯がぬるかったです😢",
            "もう行きません🙅‍♀️",
            "景色はきれいだった✨✨",
            "駅から近い(^o^)",
            "宿の人も親切でした。",
        ],
        ["朝食に大きな🐟が出ました（笑）", "美味しい🍰を食べました。😋", "満足です。"],
        ["名物の団子！を買いました。", "にんじんも買いました。", "謎の置物？に驚きました。"],
        ["歌手のあおば娘。を見ました。", "ですが歌いませんでした。", "露天風呂？でした。"],
        ["眺めは最高😊", "また😊買った🍓大福を食べたいです。"],
        ["組合はa. 舟の修理とb. 網の交換を決めた。", "費用は折半する。"],
        [
            "借主（以下「乙」という。）及び保証人は、舟を転貸（無償を含む。）しない。",
            "以上とする。",
        ],
        ["昆布は寒い海で育つ。[1]", "ウニはこれを食べる。"],
    ],
)
def test_japanese_sentences(sentences):
    assert split("".join(sentences)) == sentences


def test_a_long_sentence_keeps_its_condition():
    duties = " and then that it has painted the hull and the mast" * 13
    sentence = f"If the yard shows{duties}, and not before, the owner pays."
    assert split(sentence) == [sentence]


def test_sentences_with_code_are_whole():
    text = "Call `tide.read()` to get the level. Pass `-v` or `--all` for the rest."
    assert (Prose.of([Document(text, id="a")]).grade == Grade.WHOLE).all()


def test_text_is_never_shown_backwards():
    assert split("The fee is \u202e001\u202c pounds.") == ["The fee is 001 pounds."]


@pytest.mark.parametrize("words", [9, 100])
def test_a_sentence_with_a_hole_is_not_quoted(words):
    text = f"The dose of tonic must stay below {UNSHOWN} grams. Tonic is sold by the dose."
    assert compend.summarize(text, words=words).text == "Tonic is sold by the dose."
    assert UNSHOWN not in compend.summarize(text, words=words, query="grams").text


@pytest.mark.parametrize(
    "text",
    [
        "Zoë opened the café in Málaga. The café shuts at noon. Señor Ibáñez runs the till.",
        "バスが港まで走ります。だが、雪でバスが止まりました！ダムは無事です。",
    ],
)
def test_decomposed_text_is_the_same_text(text):
    decomposed = unicodedata.normalize("NFD", text)
    for words in (8, 14, 100):
        plain, found = (compend.summarize(each, words=words) for each in (text, decomposed))
        assert found.text == unicodedata.normalize("NFD", plain.text)
        assert all(each.text == decomposed[each.start : each.end] for each in found.sentences)
    assert compend.summarize([text, decomposed], words=100).text == text


def test_a_decomposed_query_matches():
    text = "The ferry leaves the north quay at dawn. The café shuts at noon on most days."
    query = unicodedata.normalize("NFD", "café")
    assert "café" in compend.summarize(text, words=9, query=query).text


@pytest.mark.parametrize(
    ("dates", "order"),
    [
        (["2031-05-01T22:00:00-07:00", "2031-05-02T03:00:00+09:00"], "10"),
        (["2031-05-02T00:30:00Z", "2031-05-02 00:10:00"], "10"),
        ([None, "2031-05-02", None, "2030"], "0321"),
    ],
)
def test_date_order(dates, order):
    documents = [Document("The dam held.", date=date) for date in dates]
    assert "".join(each.document for each in Summarizer().split(documents)) == order
