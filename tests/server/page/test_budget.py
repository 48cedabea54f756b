import csv
import io

from playwright.sync_api import expect
from server.page.using import ARTICLE, add, choose, paste, said, settled, slide


def test_the_slider_changes_the_highlights(page):
    paste(page, ARTICLE)
    counts = []
    for words in (40, 200):
        slide(page, words)
        expect(page.get_by_role("status")).to_contain_text(f"of {words} words")
        counts.append(page.locator("mark").count())
        assert said(page) == page.locator("mark").all_inner_texts()
    assert counts[0] < counts[1]
    page.get_by_label("At most").press("ArrowLeft")
    expect(page.get_by_role("status")).to_contain_text("of 199 words")
    page.get_by_role("button", name="Auto").click()
    expect(page.get_by_label("Budget")).to_have_value("100")


def test_the_default_budget_that_is_shown_is_true_of_every_group(page):
    table = io.StringIO()
    rows = [("product", "text"), *[("Mug", "It leaks.")] * 2, ("Bridge", ARTICLE)]
    csv.writer(table).writerows(rows)
    choose(page, "Read as", "Documents")
    add(page, "things.csv", table.getvalue())
    small, large = (
        len(" ".join(page.locator(f"#{group} .said").all_inner_texts()).split())
        for group in ("g1", "g2")
    )
    assert 10 * small < large <= int(page.get_by_label("Budget").input_value())


def test_the_box_shows_the_budget_that_was_used(page):
    paste(page, ARTICLE)
    box, status = page.get_by_label("Budget"), page.get_by_role("status")
    for typed, used in [("0", 1), ("2.5", 2), ("-7", 1), ("1e30", 100_000)]:
        box.fill(typed)
        settled(page)
        assert box.input_value() == str(used)
        expect(status).to_contain_text(f"of {used:,} words")
    expect(page.get_by_label("At most")).to_have_attribute("max", "100000")


def test_emptying_the_box_keeps_the_budget_and_its_unit(page):
    paste(page, ARTICLE)
    choose(page, "Unit", "sentences")
    box = page.get_by_label("Budget")
    box.fill("")
    settled(page)
    assert (box.input_value(), box.get_attribute("placeholder")) == ("", "5")
    box.blur()
    expect(box).to_have_value("5")
    box.fill("3")
    expect(page.get_by_role("status")).to_contain_text("3 of 3 sentences")


def test_japanese_is_budgeted_in_characters(page):
    add(page, "library-ja.txt")
    expect(page.get_by_role("status")).to_contain_text("字（上限")
    expect(page.get_by_label("Unit")).to_have_value("chars")
    page.get_by_label("Remove library-ja.txt").click()
    expect(page.locator("#results")).to_be_empty()
