from playwright.sync_api import expect
from server.page.using import CALL, add, choose, fields, paste, said, slide

CELLS = (
    "Shelf\tThing\tWhat they said\tReply\n"
    'Mug\tA\t"The lid leaks.\nIt is ""dishwasher safe"", they say."\tWe are sorry to hear it.\n'
    "Jug\tA\tIt pours well.\tThank you for telling us so.\n"
    "Mug\tB\tThe handle is cool.\tThank you for telling us so.\n"
    "Jug\tB\tThe glaze is lovely.\tThank you for telling us so.\n"
)


def test_a_dropped_table_gets_the_likely_choices_and_its_themes(page):
    add(page, "reviews.csv")
    shown = fields(page)
    assert (shown["Text column"], shown["A summary for each"]) == ("text", "product")
    assert shown["Read as"] == "Reviews (auto)"
    assert not {"Pages", "Layout"} & shown.keys()
    expect(page.locator("#column option")).to_have_text(["product", "rating", "date", "text"])
    expect(page.locator("h2.group").first).to_have_text("Fernhill Kettle")
    expect(page.locator("#g1 .aspects")).to_be_visible()

    for words in (40, 60):
        slide(page, words)
        count = page.locator(".count a").first
        reviews = int(count.inner_text().split()[0])
        count.click()
        expect(page.locator("#g1 article:visible")).to_have_count(reviews)
        bar = page.locator(".toolbar").bounding_box()
        assert page.locator(".behind:visible").bounding_box()["y"] >= bar["y"] + bar["height"]
    page.get_by_role("link", name="Back to the summary").click()
    expect(count).to_be_focused()

    choose(page, "A summary for each", "All rows together")
    expect(page.locator(".result")).to_have_count(1)


def test_pasted_cells_are_a_table_and_prose_with_tabs_is_not(page):
    choose(page, "Read as", "Documents")
    paste(page, CELLS)
    choose(page, "Text column", "What they said")
    slide(page, 50)
    expect(page.locator("h2.group")).to_have_text(["Mug", "Jug"])
    assert 'It is "dishwasher safe", they say.' in said(page)
    choose(page, "A summary for each", "Thing")
    expect(page.locator("h2.group")).to_have_text(["A", "B"])

    paste(page, "1.\tThe ferry sails on Monday.\n2.\tFares rise by a tenth.\n3.\tDogs ride free.")
    assert list(fields(page)) == ["Topic or question", "Read as", "Mask", "API key"]
    expect(page.locator("cite").first).to_have_text("pasted text, line 1")


def test_pasted_cells_of_a_call_are_a_conversation(page):
    paste(page, CALL.replace(": ", "\t"))
    assert fields(page)["Read as"] == "Conversation (auto)"
    expect(page.locator(".summary .speaker").first).to_have_text("Customer")


def test_what_a_reader_leaves_out_is_shown(page):
    add(page, "r.csv", "id,text\n1,The lid leaks.\n2,It pours well.,ask Ann\n3,It stays hot.\n")
    slide(page, 9)
    expect(page.locator("#warnings")).to_contain_text("r.csv: row 3")


def test_one_pasted_column_of_reviews_keeps_its_commas(page):
    reviews = ["Sadly, the lid leaks.", "Still, it pours well.", "Well, the handle is cool."]
    paste(page, "\n".join(["Review", *reviews]))
    assert fields(page)["Read as"] == "Reviews (auto)"
    assert sorted(page.locator(".given article p").all_text_contents()) == reviews
