import textwrap

import docx
import pytest

import compend
from compend import Document, Summarizer, Turn
from compend.document import Record
from compend.text.reviews import review_numbers

STOPPED = [
    "The lid broke in a week. I sent it back.",
    "Boils fast.",
    "The handle gets far too hot to hold, even with a cloth around it.",
    "Lovely colour. It suits my kitchen.",
]
BARE = [
    "love it",
    "the lid broke in a week and nobody at the shop would answer my letters about it at all",
    "boils fast",
    "would buy again",
]
ALIKE = [
    "the lid broke after a week of use",
    "the handle gets too hot to touch",
    "it boils a full jug in a minute",
]
MIXED = ["Boils fast.", "Terrible lid", "The handle gets hot. I burnt a finger.", "too loud", "ok!"]
JAPANESE = ["すぐにお湯が沸きます。色も好きです。", "ふたが壊れました。", "音がうるさい。"]
JAPANESE_BARE = ["いまいちかも", "ふたが一週間で壊れてしまいました", "高かったのに", "音がうるさい"]
LONG = [
    "I bought the Fernhill for my mother in March and she has used it every day since then. It "
    "boils a full jug faster than her old one did, and the handle stays cool.",
    "The lid came off its hinge within a week, and when I wrote to the shop they told me that "
    "Fernhill would not replace it. Never again.",
    "Quiet enough to use while the baby sleeps in the next room, which is all that I wanted.",
]


def analysed(texts, **options):
    documents = [Document(each) if isinstance(each, str) else each for each in texts]
    summarizer = Summarizer(kind="reviews", method="gain", **options)
    return summarizer.prepare(Record(None, documents)).analysis


def reviews_in(*texts, **options):
    analysis = analysed(texts, **options)
    numbers = review_numbers(analysis).tolist()
    assert numbers == sorted(numbers)
    space = "" if analysis.lang == "ja" else " "
    return [
        space.join(text for text, own in zip(analysis.texts, numbers, strict=True) if own == number)
        for number in range(numbers[-1] + 1)
    ]


@pytest.fixture
def files(tmp_path):
    def files(*texts, suffix="txt"):
        for number, text in enumerate(texts):
            (tmp_path / f"{number:03}.{suffix}").write_bytes(text.encode())
        return compend.read(tmp_path)

    return files


@pytest.mark.parametrize("reviews", [STOPPED, BARE, ALIKE, MIXED, JAPANESE, JAPANESE_BARE, LONG])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", "\r\n\r\n", "\n---\n"])
def test_a_text_is_divided_into_lines_or_paragraphs(reviews, between):
    assert reviews_in(between.join(reviews)) == reviews


@pytest.mark.parametrize("reviews", [STOPPED, BARE, MIXED, JAPANESE, JAPANESE_BARE])
@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("form", ["{}\n", "{}\r\n", "{}\n\n", "- {}\n", "- {}\n\n"])
def test_each_of_two_files_is_divided(files, reviews, suffix, form):
    text = "".join(map(form.format, reviews))
    assert reviews_in(*files(text, text, suffix=suffix)) == 2 * reviews


def test_a_word_file_is_divided_into_its_paragraphs(tmp_path):
    file = docx.Document()
    for review in MIXED:
        file.add_paragraph(review)
    file.save(tmp_path / "kettle.docx")
    assert reviews_in(*compend.read(tmp_path / "kettle.docx")) == MIXED


def test_a_numbered_list_may_run_past_a_hundred():
    text = "".join(f"{number}. The lid broke again\n" for number in range(1, 121))
    assert len(reviews_in(text)) == 120


@pytest.mark.parametrize("width", [40, 60, 72, 80])
@pytest.mark.parametrize("suffix", ["txt", "md"])
def test_wrapped_lines_are_not_reviews(files, width, suffix):
    text = "\n\n".join(textwrap.fill(each, width) for each in LONG)
    documents = files(text, suffix=suffix)
    assert reviews_in(*documents) == LONG
    assert analysed(documents).texts == analysed(LONG).texts


def test_one_wrapped_paragraph_is_one_review():
    assert reviews_in(textwrap.fill(" ".join(LONG), 70)) == [" ".join(LONG)]
    japanese = "".join(JAPANESE) * 3
    assert reviews_in("\n".join(textwrap.wrap(japanese, 20))) == [japanese]


def test_wrapped_items_and_those_under_them_are_one_review():
    items = [textwrap.fill(each, 60, initial_indent="- ", subsequent_indent="  ") for each in LONG]
    text = "\n".join([*items, "  - The cord is short."])
    assert reviews_in(text) == [*LONG[:2], f"{LONG[2]} The cord is short."]


@pytest.mark.parametrize("title", ["# Kettle reviews\n", "Kettle reviews\n\n", "Kettle reviews:\n"])
@pytest.mark.parametrize("reviews", [STOPPED, BARE])
def test_the_title_of_a_file_is_no_review(title, reviews):
    assert reviews_in(title + "\n".join(reviews))[1:] == reviews[1:]


@pytest.mark.parametrize("form", ["{}\n{}\n", "{}\n{}\n\n", "{}\n\n{}\n\n", "## {}\n\n{}\n\n"])
def test_a_title_belongs_to_its_review(form):
    titles = ["A good gift", "Broke at once", "Quiet"]
    assert reviews_in("".join(map(form.format, titles, LONG))) == [
        f"{title} {text}" for title, text in zip(titles, LONG, strict=True)
    ]


def test_the_lines_of_a_short_paragraph_are_one_review():
    text = "★★★★☆\nPros: boils fast.\nCons: loud.\n\n★☆☆☆☆\nPros: none.\nCons: it leaks."
    assert reviews_in(text) == ["Pros: boils fast. Cons: loud.", "Pros: none. Cons: it leaks."]


def test_a_short_review_with_no_full_stop_is_no_heading():
    assert not analysed(["\n".join(MIXED)]).is_heading.any()


def test_rows_strings_and_rated_documents_are_one_review_each(files):
    text = "\n\n".join(STOPPED * 10)
    assert len(reviews_in(text, text)) == 2
    assert len(reviews_in(Document(text, rating=4))) == 1
    assert len(reviews_in(*files(f'id,text\n1,"{text}"\n', suffix="csv"))) == 1


@pytest.mark.parametrize("count", [3, 12])
def test_files_with_a_review_each_stay_whole(files, count):
    texts = [("\n\n".join(STOPPED), *LONG[:2])[number % 3] for number in range(count)]
    assert len(reviews_in(*files(*texts))) == count


def test_many_files_of_many_lines_are_divided(files):
    assert len(reviews_in(*files(*["\n".join(STOPPED * 3)] * 12))) == 144


def test_reviews_with_no_words_leave_no_gap():
    assert reviews_in("Boils fast.", "", "...", "Too loud.") == ["Boils fast.", "Too loud."]


def test_each_turn_of_a_lone_conversation_is_a_review():
    assert reviews_in(Document(turns=[Turn(each) for each in STOPPED])) == STOPPED


def test_sentences_given_by_lines_are_counted_alike():
    assert reviews_in("\n".join(BARE), split="lines") == BARE


@pytest.mark.parametrize(
    ("cell", "sentences"),
    [
        ("love it\nboils fast", ["love it", "boils fast"]),
        (
            "It leaks.\nthe lid is loose\nplease fix",
            ["It leaks.", "the lid is loose", "please fix"],
        ),
        ("It boils fast,\nbut the\nlid is loose.", ["It boils fast, but the lid is loose."]),
        ("音がうるさい\nふたも固い", ["音がうるさい", "ふたも固い"]),
        ("ふたが固いので\n困っています。", ["ふたが固いので困っています。"]),
    ],
)
def test_a_line_break_in_a_review_ends_a_sentence_where_it_is_meant_to(cell, sentences):
    assert analysed([cell, cell]).texts == 2 * sentences


def test_no_review_leans_on_the_one_above_it():
    assert not analysed(["The lid broke.\nHowever, it boils fast.\nIt is loud."]).leans.any()
