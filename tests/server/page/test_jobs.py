"""Sections, answers, notes and masking. Themes are among the tests of tables."""

from playwright.sync_api import expect
from readers.binary_files import column, pdf
from server.page.using import CALL, add, choose, fields, paste, said, slide


def test_a_brief_takes_its_own_budget_and_gives_way_to_a_call(page):
    add(page, "manual.md")
    assert "Pages" not in fields(page)
    expect(page.get_by_label("Budget")).to_have_value("100")
    choose(page, "Layout", "By section")
    expect(page.locator(".summary").get_by_role("heading", name="Rotating keys")).to_be_visible()
    expect(page.get_by_label("Budget")).not_to_have_value("100")
    add(page, "call.txt", CALL)
    expect(page.locator("#error")).to_be_empty()
    assert "Layout" not in fields(page)


def test_pages_are_for_the_files_that_have_them(page):
    add(page, "a.pdf", pdf([column(["The ferry sails again."]), column(["The bridge closes."])]))
    page.get_by_label("Pages").fill("9")
    expect(page.locator("#error")).to_contain_text("a.pdf: has 2 pages, so “Pages” 9 leaves")
    page.get_by_label("Pages").fill("2")
    add(page, "dogs.txt", "Dogs ride free.")
    shown = page.locator("article p").all_text_contents()
    assert sorted(shown) == ["Dogs ride free.", "The bridge closes."]


def test_an_answer_is_marked_and_no_answer_is_no_error(page):
    add(page, "ferry.txt", "The ferry sails again on Monday. A ticket costs four pounds.")
    page.locator("#query").fill("<b>walrus</b>")
    expect(page.get_by_role("status")).to_contain_text("Nothing in the text addresses")
    expect(page.locator(".query dd")).to_have_text("<b>walrus</b>")
    expect(page.locator("#error")).to_be_empty()
    page.locator("#query").fill("How much does a ticket cost?")
    expect(page.locator("li.best")).to_contain_text("Best answer A ticket costs four pounds.")


def test_a_call_gets_a_note_and_is_masked_as_chosen(page):
    paste(page, CALL)
    assert fields(page)["Read as"] == "Conversation (auto)"
    expect(page.locator(".role").first).to_have_text("Reason")
    assert said(page)[0] == "I need to pay my overdue bill, please."
    for mask, shown in [
        ("Nothing", ["6467", "7946"]),
        ("Payment cards", ["7946"]),
        ("Cards, contacts, accounts", []),
    ]:
        choose(page, "Mask", mask)
        results = page.locator("#results").inner_html()
        assert [each for each in ("6467", "7946") if each in results] == shown


def test_a_serious_report_far_down_is_pointed_to_from_the_top(page):
    things = "handle spout lid colour price switch cord base size filter".split()
    praise = [f"The {thing} is great." for thing in things for _ in range(2)]
    add(page, "r.csv", "\n".join(["review", *praise, "The plug melted and it caught fire."]))
    slide(page, 100)
    report = page.locator("li.serious")
    expect(report).not_to_be_in_viewport()
    page.get_by_role("link", name=f"Serious report: {len(said(page))}").click()
    expect(report).to_be_in_viewport()
