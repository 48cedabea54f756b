"""Small everyday files, from their bytes to their sentences and their summary."""

import pytest

import compend

# chardet takes ASCII for binary data once more than one byte in a hundred is a control code.
LONG = (
    "The nightly job fetches the sources, compiles them for three kinds of machine, runs the tests "
    "on each and then sends a short report to everyone on the team."
)
# Each file's sentences. The file is these with a space between them, unless it is in LAID_OUT.
SENTENCES = {
    "capitals": ["THE LIFT IS OUT OF ORDER.", "PLEASE USE THE STAIRS BY THE MAIN DOOR."],
    "unrelated": ["The bakery shuts at noon.", "Owls nest in the barn.", "Rain is due tonight."],
    "abbreviations": [
        "Prof. Aldwick met Mr. T. Brume at 9.15 a.m. on Monday.",
        "They weighed 2.5 kg of seed, e.g. rye and oats.",
    ],
    "emoji": ["The cre\u0300me is a big 👍🏽 from us.", "Our crew 👩‍👩‍👧 sails under a 🇳🇴 flag."],
    "german": ["Die Fähre fährt ab dem 2. Juni wieder.", "Sie nimmt z. B. auch Fahrräder mit."],
    "mixed": [
        "新しい窓口は来月開きます。",
        "The new desk opens next month.",
        "予約はDesk 2.0で行います。",
    ],
    "no spaces": [
        "The pan heats evenly.",
        "It holds 2.5 litres.",
        "Lids are sold at example.org too.",
    ],
    "wrapped": ["The old lighthouse was automated in the spring of that year.", "Its keeper left."],
    "list": ["Packing", "Bring these things.", "A warm coat", "Two torches", "Food is provided."],
    "colours": [LONG, "The <script> tag runs code.", "The build failed on Monday."],
    "japanese": ["町長は「橋を直します。待ってください。」と述べた。", "工事は２．５か月かかる"],
    "chinese": ["渡轮下周恢复运行。", "需要提前买票吗？", "儿童免费！"],
}
LAID_OUT = {
    "no spaces": "".join(SENTENCES["no spaces"]),
    "wrapped": "The old lighthouse was auto-\nmated in the spring of that\nyear. Its keeper left.",
    "list": "Packing\nBring these things.\n- A warm coat\n- Two torches\n\nFood is provided.",
    "colours": f"{LONG} The <script> tag runs code. The build \x1b[31mfailed\x1b[0m on Monday.",
    "japanese": "\u3000" + "".join(SENTENCES["japanese"]),
    "chinese": "".join(SENTENCES["chinese"]),
}


@pytest.mark.parametrize("kind", SENTENCES)
def test_sentences_and_summary(read, sentences, kind):
    expected = SENTENCES[kind]
    text = LAID_OUT.get(kind, " ".join(expected))
    assert list(sentences("a.txt", text)) == expected
    (chosen,) = compend.summarize(read("a.txt", text), sentences=1).sentences
    assert chosen.text in expected


@pytest.mark.parametrize(
    "text",
    [
        "The board, which met in the old customs house, voted to dredge the channel in June.",
        "so first we soak the beans and then we boil them for an hour okay now we add the salt "
        * 3,
    ],
)
def test_text_with_no_short_sentence_still_fits_its_budget(read, text):
    assert 0 < len(compend.summarize(read("a.txt", text), words=8).text.split()) <= 8


def test_a_sentence_in_several_files_is_quoted_once(write):
    for name, more in [("a", "Tolls are gone."), ("b", "A band played."), ("c", "It rained.")]:
        write(f"news/{name}.txt", f"The bridge opened on Monday. {more}")
    assert compend.summarize(compend.read("news"), words=50).text.count("The bridge opened") == 1
