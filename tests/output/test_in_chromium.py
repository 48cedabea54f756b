import pypdfium2
import pytest
from output import samples
from output.chromium import PHONE, chromium, dragged_over, scrolls_sideways
from playwright.sync_api import expect

from compend import Document
from compend.output import render


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    """Opens a summary's page, which must ask for no other file."""
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))

    def show(summary, documents):
        (tmp_path / "page.html").write_text(render(summary, "html", documents), "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    page.close()
    assert set(requests) == {(tmp_path / "page.html").as_uri()}


def test_the_keyboard_goes_to_a_quotation_and_back(show):
    page = show(*samples.article())
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":target")).to_have_text("Dogs ride free.")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".cited:focus-within .said")).to_have_text("Dogs ride free.")


def test_a_sentence_is_selected_by_dragging(show):
    page = show(*samples.article())
    assert dragged_over(page.locator(".said").last) == "Dogs ride free."
    page = show(*samples.themed(samples.rows()))
    quotation = page.locator(".quotations bdi").first
    assert dragged_over(quotation) == quotation.inner_text()


def test_a_script_stays_text(show):
    page = show(*samples.hostile(samples.SCRIPT))
    for selector in (".said", "mark", "h3", ".group", ".turn .speaker"):
        expect(page.locator(selector)).to_have_text(samples.SCRIPT)
    assert page.evaluate("[window.hacked, document.scripts.length]") == [None, 0]


def test_the_best_answer_is_marked_without_colour_and_to_a_screen_reader(show):
    page = show(*samples.answered())
    page.emulate_media(forced_colors="active")
    expect(page.get_by_text("Best answer")).to_be_visible()
    expect(page.get_by_role("listitem").last).to_contain_text("Best answer Dogs ride free.")
    expect(page.locator("mark").last).to_have_css("text-decoration-line", "underline")
    expect(page.locator("mark").first).to_have_css("text-decoration-line", "none")


def test_the_sources_are_beside_the_summary_and_below_it_on_a_phone(show):
    page = show(*samples.hostile("unbroken" * 30))
    summary, sources = page.locator(".summary"), page.locator(".sources")
    assert summary.bounding_box()["y"] == sources.bounding_box()["y"]
    page.set_viewport_size(PHONE)
    assert summary.bounding_box()["y"] < sources.bounding_box()["y"]
    assert not scrolls_sideways(page)


def test_the_summary_stays_in_view_far_down_a_source(show):
    document = Document("Nothing happened.\n\n" * 200 + "The ferry sailed.", id="a")
    page = show(samples.summary_of(samples.quote(document, "The ferry sailed.")), [document])
    expect(page.locator("mark")).not_to_be_in_viewport()
    page.click(".cited", position={"x": 20, "y": 22})  # its number
    expect(page.locator("mark")).to_be_in_viewport()
    expect(page.locator(".said")).to_be_in_viewport()


def test_ten_thousand_reviews_are_there_to_open_and_are_not_printed(show):
    page = show(*samples.reviews(10_000))
    assert page.locator("article:visible").count() == 3
    printed = pypdfium2.PdfDocument(page.pdf())
    assert len(printed) == 1
    assert "12 reviews agree: lid" in printed[0].get_textpage().get_text_range()
    page.click(".rest > summary")
    page.click(".rest details:last-child > summary")
    expect(page.locator("article").last).to_be_visible()
    expect(page.locator("article").last).to_contain_text("Mug 9999 came.")


def test_a_dark_page_prints_dark_on_white(show):
    page = show(*samples.call())

    def lightness(name):
        colour = page.evaluate(f"getComputedStyle(document.body).{name}")
        return int(colour.removeprefix("rgb(").partition(",")[0])

    page.emulate_media(color_scheme="dark")
    assert lightness("backgroundColor") < 50 < 200 < lightness("color")
    page.emulate_media(color_scheme="dark", media="print")
    assert lightness("color") < 50 < 200 < lightness("backgroundColor")


def marked(page):
    """The sentences that are highlighted, in the reviews that are listed."""
    return page.locator("article:visible mark").evaluate_all(
        """marks => marks
            .filter(mark => getComputedStyle(mark).backgroundColor != "rgba(0, 0, 0, 0)")
            .map(mark => mark.textContent)"""
    )


def test_the_keyboard_goes_to_the_reviews_behind_a_count_and_back(show):
    page = show(*samples.themed(samples.rows()))
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("3 reviews agree: lid, a complaint")
    expect(page.locator("article:visible p")).to_have_text([samples.MUGS[i] for i in (0, 3, 4)])
    leaks = "The lid leaks."
    assert marked(page) == [leaks, "The lid drips and the glaze chips.", leaks]
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".count :focus")).to_have_text("3 reviews agree: lid, a complaint")
    expect(page.get_by_role("heading", name="Sources")).to_be_visible()


def test_a_bar_leads_to_the_reviews_of_its_own_group_on_a_phone(show):
    mugs, jugs = samples.rows(group="mug"), samples.rows(samples.MUGS[3:], group="jug")
    results = [samples.themed(each, id=each[0].group)[0] for each in (mugs, jugs)]
    page = show(results, mugs + jugs)
    page.set_viewport_size(PHONE)
    bar = page.locator("#g2 table").get_by_role("link", name="2 reviews agree: lid, a complaint")
    bar.click()
    listed = page.locator(".counted article:visible")
    expect(listed.locator("header")).to_have_text(["jug.csv:2", "jug.csv:3"])
    expect(listed.first).to_be_in_viewport()
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="Back to the summary").click()
    expect(bar).to_be_focused()
    expect(bar).to_be_in_viewport()


def test_the_way_back_stays_in_view_among_thousands_of_reviews(show):
    page = show(*samples.themed([Document("\n".join(samples.MUGS * 2000), id="mugs.txt")]))
    page.locator(".count a").first.click()
    assert page.locator(".counted article:visible").count() == 6000
    page.keyboard.press("End")
    expect(page.locator(".counted article").last).to_be_in_viewport()
    expect(page.locator(".back:visible")).to_be_in_viewport()
    page.locator(".count a").last.click()
    expect(page.locator(".behind:visible")).to_be_in_viewport()
