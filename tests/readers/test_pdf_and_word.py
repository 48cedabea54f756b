import textwrap

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from readers.binary_files import column, pdf, word

PROSE = [
    "The harbour board voted on Tuesday to dredge the channel before the winter storms.",
    "Fishing crews have complained for years that they can only land at high water.",
    "The mud will be spread on the marsh, where it should protect the sea wall.",
    "A survey in spring found two wrecks that must be lifted before work begins.",
    "Divers from the university will record both of them during the summer.",
    "The board expects the whole scheme to cost less than a million pounds.",
]


def test_running_heads_and_page_numbers_do_not_break_a_sentence(sentences):
    lines = textwrap.wrap(" ".join(PROSE), 60)
    pages = [
        [(72, 70, "Harbour Review"), *column(lines[3 * n : 3 * n + 3]), (280, 770, f"Page {n + 1}")]
        for n in range(3)
    ]
    assert sentences("a.pdf", pdf(pages)) == dict(zip(PROSE, [1, 1, 1, 2, 2, 3], strict=True))


def test_a_browser_s_head_and_foot_on_a_single_page(sentences):
    edges = [(20, 20, "5/1/24, 10:00 AM", 8), (20, 825, "https://example.com/dredging", 8)]
    assert list(sentences("a.pdf", pdf([[*edges, *column(PROSE, y=40)]]))) == PROSE


def test_two_columns_drawn_row_by_row_under_a_title(read, sentences):
    lines = textwrap.wrap(" ".join(PROSE), 40)
    left, right = column(lines[:7]), column(lines[7:], x=320)
    page = [
        (150, 90, "The channel is to be dredged", 20),
        *sorted(left + right, key=lambda p: p[1]),
    ]
    assert list(sentences("a.pdf", pdf([page]))) == ["The channel is to be dredged", *PROSE]
    assert read("a.pdf", pdf([page]))[0].title == "The channel is to be dredged"


def test_hyphens_at_line_ends(sentences):
    page = column(["The board paid for the recon-", "struction of the very well-", "known pier."])
    expected = "The board paid for the reconstruction of the very well-known pier."
    assert list(sentences("a.pdf", pdf([page]))) == [expected]


def test_a_footnote_s_number_does_not_hide_a_full_stop(sentences):
    line = [(72, 120, "The mud is deep."), (157, 116, "1", 7), (164, 120, "It is soft too.")]
    assert list(sentences("a.pdf", pdf([line]))) == ["The mud is deep.", "It is soft too."]


def test_a_pdf_s_title_and_date(read):
    (document,) = read("a.pdf", pdf([column(PROSE)], title="Dredging"))
    assert (document.title, document.date) == ("Dredging", "2024-05-01")


def test_pdfs_that_cannot_be_read(refusal):
    assert "Run OCR" in refusal("a.pdf", pdf([[]]))
    assert "damaged PDF" in refusal("a.pdf", pdf([column(PROSE)])[:200])
    key = f"<{'ab' * 32}>"
    lock = f"/ID [{key} {key}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >>"
    assert "password" in refusal("a.pdf", pdf([column(PROSE)], trailer=lock))


def test_word_headings_lists_tables_and_pages(read, sentences):
    def edit(file):
        file.sections[0].header.paragraphs[0].text = "Harbour Review."
        label, remark = file.add_table(1, 2).rows[0].cells
        label.text, remark.text = "Depth", "It is two metres."
        file.add_page_break()
        file.add_paragraph(PROSE[1])

    data = word(("Dredging", "Title"), PROSE[0], ("Lift the wrecks", "List Bullet"), edit=edit)
    expected = {
        "Dredging": 1,
        PROSE[0]: 1,
        "Lift the wrecks": 1,
        "It is two metres.": 1,
        PROSE[1]: 2,
    }
    assert sentences("a.docx", data) == expected
    assert read("a.docx", data)[0].title == "Dredging"


def test_word_reads_as_if_tracked_changes_were_accepted(texts):
    runs = (
        '<w:r><w:t xml:space="preserve">It costs </w:t></w:r>'
        "<w:del><w:r><w:delText>less</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>more</w:t></w:r></w:ins>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        "<w:hyperlink><w:r><w:t>.</w:t></w:r></w:hyperlink>"
    )
    paragraph = parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>")
    data = word(edit=lambda file: file.element.body.insert(0, paragraph))
    assert texts("a.docx", data) == ["It costs more."]


def test_a_transcript_in_word_is_a_conversation(read):
    data = word("Ann: Can you come?", "Bo: Yes, I can.", "Ann: Thanks.")
    turns = read("a.docx", data)[0].turns
    assert [(turn.speaker, turn.places.unit) for turn in turns] == [
        ("Ann", "page"),
        ("Bo", "page"),
        ("Ann", "page"),
    ]


def test_word_files_that_cannot_be_read(refusal):
    assert "damaged Word" in refusal("a.docx", word(PROSE[0])[:3000])
    locked = b"\xd0\xcf\x11\xe0" + bytes(500) + "EncryptedPackage".encode("utf-16-le")
    assert "password" in refusal("a.docx", locked)


def test_only_the_pages_asked_for_are_read_and_they_keep_their_numbers(sentences):
    data = pdf([column([sentence]) for sentence in PROSE])
    assert sentences("a.pdf", data, pages="2-3,6") == {PROSE[1]: 2, PROSE[2]: 3, PROSE[5]: 6}
