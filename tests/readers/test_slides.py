"""PowerPoint files, as their audience sees them."""

import io
import zipfile

import pptx
import pytest
from lxml import etree
from readers.binary_files import zipped

from compend.readers import limits

TITLE, BULLETS, SECTION, TITLE_ONLY, BLANK = 0, 1, 2, 5, 6
CM = 360_000


@pytest.fixture
def deck():
    return pptx.Presentation()


def slide(deck, layout, *texts):
    added = deck.slides.add_slide(deck.slide_layouts[layout])
    for placeholder, text in zip(added.placeholders, texts, strict=False):
        placeholder.text = text
    return added


def box(holder, text, left, top, width=8, height=2):
    added = holder.shapes.add_textbox(left * CM, top * CM, width * CM, height * CM)
    added.text = text
    return added


def saved(deck):
    deck.save(buffer := io.BytesIO())
    return buffer.getvalue()


def test_titles_bullets_tables_and_notes(deck, outline):
    slide(deck, TITLE, "Ferry review", "Spring meeting")
    slide(deck, SECTION, "Results")
    trips = slide(deck, BULLETS, "Trips", "Trips rose\nMost at weekends")
    trips.placeholders[1].text_frame.paragraphs[1].level = 1
    trips.notes_slide.notes_text_frame.text = "Thank the crew."
    table = slide(deck, TITLE_ONLY, "Costs").shapes.add_table(2, 3, CM, 5 * CM, 9 * CM, CM).table
    table.cell(0, 0).merge(table.cell(0, 1))
    for cell, text in zip(table.iter_cells(), ["Item", "", "Sum", "Fuel", "", "£9"], strict=True):
        cell.text = text
    assert outline("a.pptx", saved(deck)) == [
        "1 heading1: Ferry review",
        "1 prose: Spring meeting",
        "2 heading2: Results",
        "3 heading3: Trips",
        "3 item1: Trips rose",
        "3 item2: Most at weekends",
        "3 prose*: Thank the crew.",
        "4 heading3: Costs",
        "4 table: Item | | Sum",
        "4 table: Fuel | | £9",
    ]


def test_columns_and_groups_are_read_whole_in_whatever_order_they_were_drawn(deck, texts):
    page = slide(deck, BLANK)
    group = page.shapes.add_group_shape()
    box(group, "Raise fares.", 14, 8)
    box(group, "We must not:", 14, 6)
    box(page, "Add a boat.", 1, 8)
    box(page, "We should:", 1, 6)
    box(page, "Options", 1, 1, width=22)
    (text,) = texts("a.pptx", saved(deck))
    assert text == "# Options\n\nWe should:\n\nAdd a boat.\n\nWe must not:\n\nRaise fares."


def test_what_the_audience_does_not_read_is_left_out(deck, texts, caplog):
    for number in range(4):
        page = slide(deck, TITLE_ONLY, f"Pier {number}")
        box(page, "Orrin Ferries, confidential", 1, 17)
    page.element.set("show", "0")
    page = deck.slides[0]
    box(page, "A spare line.", 40, 5)
    box(page, "A hidden line.", 1, 5).element.find(".//{*}cNvPr").set("hidden", "1")
    footer = box(page, "A footer.", 1, 15).element.find(".//{*}nvPr")
    etree.SubElement(footer, footer.tag.replace("nvPr", "ph"), type="ftr", idx="11")
    assert texts("a.pptx", saved(deck)) == ["# Pier 0\n\n# Pier 1\n\n# Pier 2"]
    assert "hidden slides are left out: 4." in caplog.text


def test_a_shape_with_an_equation_keeps_its_text(deck, texts):
    shape = box(slide(deck, TITLE_ONLY, "Drag"), "It grows as ", 1, 5).element
    shape.find(".//{*}p").append(
        etree.fromstring(
            "<m><oMath><sSup><e><r><t>v</t></r></e><sup><r><t>2</t></r></sup></sSup></oMath></m>"
        )
    )
    shape.addprevious(wrapper := etree.fromstring("<AlternateContent><Choice/></AlternateContent>"))
    wrapper[0].append(shape)
    assert texts("a.pptx", saved(deck)) == ["# Drag\n\nIt grows as v²"]


def test_pages_are_slides(deck, sentences, refusal):
    for number in range(1, 5):
        slide(deck, BULLETS, "", f"Pier {number} is shut.")
    found = sentences("a.pptx", saved(deck), pages="2,4-")
    assert found == {"Pier 2 is shut.": 2, "Pier 4 is shut.": 4}
    assert "has 4 pages" in refusal("a.pptx", saved(deck), pages=5)


def test_a_show_is_read_and_damage_and_size_are_refused(deck, texts, refusal, monkeypatch):
    slide(deck, TITLE_ONLY, "Piers")
    with zipfile.ZipFile(io.BytesIO(saved(deck))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    types = parts["[Content_Types].xml"].replace(b"presentation.main", b"slideshow.main")
    assert texts("no-name", zipped(parts | {"[Content_Types].xml": types})) == ["# Piers"]
    damaged = zipped(parts | {"ppt/slides/slide1.xml": "<sld"})
    assert "damaged PowerPoint file" in refusal("a.pptx", damaged)
    monkeypatch.setattr(limits.UNPACKED_BYTES, "most", 1000)
    assert "once unpacked" in refusal("a.pptx", zipped(parts))
