"""Minutes are conversations, and other documents with labels are not."""

import pytest
from readers.binary_files import word

import compend

MINUTES = """# Harbour working group, 4 May

## Attendees

- Ann Bell (AB)
- Cy Dow (CD)
- Eve Fox (EF)

## Night ferry

Presenter: Ann Bell (AB)

{AB} I think we should run a night ferry.

It would need two things:

- a second crew
- lights on the pier

{CD} Can we pay for the crew?
{AB} Yes, from the mooring fees.

```js
CD: fees.total()
```

{EF} Lights are cheap.

### Conclusion

- The night ferry starts in June
- CD: order the lights

## Dogs

{CD} We get complaints about dogs.

??: Only about wet ones.

{AB} I would keep them on deck.

RESOLVED: Dogs stay on deck.
"""
PLAIN = MINUTES.format(AB="AB:", CD="CD:", EF="EF:")
SAID = {
    "I think we should run a night ferry.": ("AB", 13),
    "lights on the pier": ("AB", 18),
    "Can we pay for the crew?": ("CD", 20),
    "Yes, from the mooring fees.": ("AB", 21),
    "CD: fees.total()": ("AB", 24),
    "Lights are cheap.": ("EF", 27),
    "The night ferry starts in June": (None, 31),
    "CD: order the lights": (None, 32),
    "We get complaints about dogs.": ("CD", 36),
    "??: Only about wet ones.": (None, 38),
    "RESOLVED: Dogs stay on deck.": (None, 42),
}


def cited(documents):
    found = compend.Summarizer(kind="documents").split(documents)
    assert all(documents[0].turns[s.turn].text[s.start : s.end] == s.text for s in found)
    return {each.text: (each.speaker, each.line) for each in found}


def speakers(found):
    return {text: found[text][0] for text in SAID if text in found}


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("form", ["{}:", "**{}:**", "**{}**:", "__{}__:"])
def test_minutes_have_their_speakers_and_lines(read, name, form):
    text = MINUTES.format(**{who: form.format(who) for who in ("AB", "CD", "EF")})
    found = cited(read(name, text))
    assert {text: found.get(text) for text in SAID} == SAID
    assert not any("Ann Bell" in text for text in found)


def test_a_conclusion_is_cited_under_its_heading(read):
    found = compend.Summarizer().split(read("a.md", PLAIN))
    assert [each.section for each in found if "June" in each.text] == [("Conclusion",)]


def test_a_string_has_the_same_speakers():
    found = compend.Summarizer(kind="dialogue").split(PLAIN)
    assert speakers({each.text: [each.speaker] for each in found}) == speakers(SAID)


def test_minutes_in_word(read):
    styles = {"#": "Heading 1", "##": "Heading 2", "###": "Heading 3", "-": "List Bullet"}
    lines = [line for line in PLAIN.splitlines() if line and "`" not in line and "()" not in line]
    parts = (line.partition(" ") for line in lines)
    file = word(*((c, styles[a]) if a in styles else a + b + c for a, b, c in parts))
    wanted = {text: who for text, who in speakers(SAID).items() if "()" not in text}
    assert speakers(cited(read("a.docx", file))) == wanted


TALK = "AB: Can we open in June?\n\nCD: I doubt it.\n\nAB: We could try.\n\nCD: Yes, we could.\n\n"


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "title",
    ["## Conclusion", "**Decisions**", "Conclusion/Resolution:", "Summary\n-------", "## Fares"],
)
def test_what_follows_the_talk_is_not_the_last_speakers(turns, name, title):
    *_, last, after = turns(name, f"{TALK}{title}\n\n- The pier opens in June.\n")
    assert last == ("CD", "Yes, we could.")
    assert after[0] is None
    assert after[1].endswith("- The pier opens in June.")


def test_turns_that_are_items(turns):
    text = "# Pier\n\n- AB: Can we open in June?\n  - The paint is dry.\n- CD: I doubt it.\n"
    text += "- Nobody knew the tides.\n- AB: We could try.\n- CD: Yes.\n\n"
    text += "## Actions\n\n- AB: get a tide table\n"
    assert turns("a.md", text)[1:] == [
        ("AB", "Can we open in June?\n\n  - The paint is dry."),
        ("CD", "I doubt it."),
        (None, "- Nobody knew the tides."),
        ("AB", "We could try."),
        ("CD", "Yes."),
        (None, "## Actions\n\n- AB: get a tide table"),
    ]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize("form", ["{}：", "**{}**：", "**{}：**"])
def test_japanese_minutes(turns, name, form):
    a, b = form.format("田中"), form.format("森")
    text = f"# 定例会議\n\n出席者：田中、森\n\n## 夜の便\n\n{a}夜の便を出しませんか。\n"
    text += f"{b}人が足りません。\n\n照明も要ります。\n\n{a}二人雇いましょう。\n\n{b}賛成です。\n\n"
    text += "## 決定事項\n\n- 六月に始める\n"
    assert turns(name, text)[2:] == [
        ("田中", "夜の便を出しませんか。"),
        ("森", "人が足りません。\n\n照明も要ります。"),
        ("田中", "二人雇いましょう。"),
        ("森", "賛成です。"),
        (None, "## 決定事項\n\n- 六月に始める"),
    ]


def test_a_scribe_may_write_in_the_third_person(turns):
    text = "# Pier\n\nPresent:\n\n- Ann\n- Cy\n\n1. Budget\n\nAnn: Spend is over plan.\n\n"
    text += "Cy: Mostly paint.\n\nAnn: A cap is needed.\n\nCy: Will draft one.\n\n"
    text += "## Decisions\n\n- Location: Orrin\n"
    found = turns("a.md", text)
    assert [who for who, _ in found if who] == ["Ann", "Cy"] * 2
    written = " ".join(words for who, words in found if not who)
    assert written == "# Pier - Budget ## Decisions\n\n- Location: Orrin"


@pytest.mark.parametrize(
    "line", ["Chair: Vote Deferred", "Remote: Mondays and Thursdays", "議長：修正案を否決"]
)
def test_a_line_amid_the_talk_is_not_attendance(turns, line):
    text = f"# Pier\n\nVenue: Town Hall\n\nPresent: Ann Bell\n\n## June\n\n{TALK}{line}\n\n{TALK}"
    written = " ".join(words for _, words in turns("a.md", text))
    assert line.replace("：", ": ").partition(": ")[2] in written
    assert "Ann Bell" not in written


def test_a_label_that_speaks_is_not_attendance(turns):
    text = f"# Pier\n\n{TALK}Chair: Shall we vote?\n\n## Fares\n\nChair: Vote Deferred\n\n{TALK}"
    assert ("Chair", "Vote Deferred") in turns("a.md", text)


STORY = "The pier was built for coal, and has stood idle since the last pit in the valley shut.\n\n"
DOCUMENTS = {
    "glossary": "# Terms\n\nAPI: How we call it.\n\nCLI: What you type.\n\n## More\n\n"
    "SDK: What we ship.\n\nTLS: How it is kept secret.\n",
    "changelog": "# Changes\n\n"
    + "## 1.2\n\n- API: You can page.\n- CLI: Add a flag.\n- API: Fix it.\n- CLI: Quit.\n\n" * 3,
    "faq": "# FAQ\n\n" + "**Q:** Can I bring my dog?\n\n**A:** Yes, we allow dogs.\n\n" * 4,
    "faq in sections": "## Dogs\n\nQ: Can I bring one?\n\nA: Yes, we allow them.\n\n" * 4,
    "notes": "# Setup\n\n" + "Run it.\n\nNote: We need root.\n\nTODO: Can we drop that?\n\n" * 4,
    "article": f"# The pier\n\n{STORY * 2}{TALK}{STORY * 2}## Conclusion\n\n{STORY}",
    "short article": f"# The pier\n\n{STORY * 2}{TALK}{STORY * 2}",
    "form": "## Choice\n\nGain: We save a week.\n\nRisk: We lose data.\n\nOwner: Ann\n\n" * 4,
    "japanese": "## 1.2\n\n- 画面：色を変えました。\n- 通信：速くしました。\n- 画面：直した。\n\n"
    * 3,
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_other_markdown_stays_a_document(turns, name):
    assert not turns("a.md", DOCUMENTS[name])


@pytest.mark.parametrize("options", [{"format": "markdown"}, {"split": "lines"}])
def test_minutes_can_be_read_as_a_document(turns, options):
    assert not turns("a.md", PLAIN, **options)


@pytest.mark.parametrize("options", [{"format": "word"}, {"split": "lines"}])
def test_minutes_in_word_can_be_read_as_a_document(read, options):
    talk = TALK.strip().split("\n\n")
    file = word(*talk, ("Conclusion", "Heading 2"), "The pier opens in June.")
    assert read("a.docx", file)[0].turns[-1].speaker is None
    (document,) = read("a.docx", file, **options)
    assert document.text == f"{TALK}## Conclusion\n\nThe pier opens in June."


def test_a_log_with_headings_keeps_its_times(read):
    lines = (f"{line[:3]} [00:0{n}] {line[4:]}\n" for n, line in enumerate(TALK.split("\n\n")[:4]))
    (document,) = read("a.md", "## Call\n\n" + "".join(lines))
    assert document.turns[1].places.unit == "time"


def test_a_blank_form_is_not_minutes(texts):
    form = "Ann:\nBo:\nAnn:\nBo:\n"
    assert texts("a.txt", form) == [form]
