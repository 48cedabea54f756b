from pathlib import Path

import pytest
from output import samples
from output.chromium import PHONE, chromium, scrolls_sideways
from playwright.sync_api import expect
from server.running import running

from compend.output import html

EXAMPLES = Path(__file__).parents[2] / "examples"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def site():
    with chromium() as browser, running(workers=1, api_key="sesame", max_bytes=100_000) as client:
        yield browser, str(client.base_url).rstrip("/")


@pytest.fixture
def page(site):
    """The page, which must raise no error and ask nothing of any other server."""
    browser, address = site
    page, faults = browser.new_page(base_url=address), []
    page.on("pageerror", lambda error: faults.append(error))
    page.route(lambda url: not url.startswith(address), lambda route: faults.append(route.request))
    page.goto("/")
    page.get_by_label("API key").fill("sesame")
    yield page
    page.close()
    assert not faults


def test_the_slider_changes_the_highlights(page):
    page.get_by_label("Text to summarize").fill((EXAMPLES / "bridge.txt").read_text("utf-8"))
    expect(page.locator("mark").first).to_be_visible()
    counts = []
    for words in ("40", "200"):
        page.get_by_label("At most").fill(words)
        expect(page.get_by_role("status")).to_contain_text(f"of {words} words")
        counts.append(page.locator("mark").count())
        assert page.locator(".said").all_inner_texts() == page.locator("mark").all_inner_texts()
    assert counts[0] < counts[1]
    page.get_by_label("At most").press("ArrowLeft")
    expect(page.get_by_role("status")).to_contain_text("of 199 words")
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)


def test_a_brief_takes_its_own_budget(page):
    page.set_input_files("#picker", EXAMPLES / "manual.md")
    expect(page.get_by_label("Budget")).to_have_value("100")
    page.get_by_label("Layout").select_option("By section")
    expect(page.locator(".summary").get_by_role("heading", name="Rotating keys")).to_be_visible()
    expect(page.get_by_label("Budget")).not_to_have_value("100")
    page.get_by_label("Pages").fill("2")
    expect(page.locator("#error")).to_contain_text("no fixed pages")


def test_a_count_leads_to_its_reviews_below_the_slider_and_again_after_a_change(page):
    summary, documents = samples.themed(samples.rows(samples.MUGS * 10))
    reply = {"html": html.write([summary], documents, whole=False), "unit": "words", "budget": 9}
    page.route("**/page", lambda route: route.fulfill(json=reply))
    for text in ("Mugs", "More mugs"):
        with page.expect_response("**/page"):
            page.get_by_label("Text to summarize").fill(text)
        expect(page.get_by_role("heading", name="Sources")).to_be_visible()
        page.locator(".count a").first.click()
        expect(page.locator("article:visible")).to_have_count(30)
        slider = page.locator(".budget").bounding_box()
        assert page.locator(".behind:visible").bounding_box()["y"] >= slider["y"] + slider["height"]
    page.locator("article:visible").last.scroll_into_view_if_needed()
    page.get_by_role("link", name="Back to the summary").click()
    expect(page.locator(".count a").first).to_be_focused()


def test_no_answer_is_said_and_is_no_error(page):
    page.get_by_label("Text to summarize").fill("The ferry sails again. Dogs ride free.")
    page.locator("#query").fill("<b>walrus</b>")
    expect(page.get_by_role("status")).to_contain_text("Nothing in the text addresses")
    expect(page.locator(".query dd")).to_have_text("<b>walrus</b>")
    expect(page.locator(".unmatched")).to_be_visible()
    expect(page.locator("#error")).to_be_empty()
    page.locator("#query").fill("dogs")
    expect(page.locator(".said")).to_have_text(["Dogs ride free."])


def test_japanese_is_budgeted_in_characters(page):
    page.set_input_files("#picker", EXAMPLES / "library-ja.txt")
    expect(page.get_by_role("status")).to_contain_text("字（上限")
    expect(page.get_by_label("Unit")).to_have_value("chars")
    page.get_by_label("Remove library-ja.txt").click()
    expect(page.locator("#results")).to_be_empty()


def test_a_dropped_script_stays_text(page):
    name = '<img src=x onerror="window.hacked = 1">.txt'
    text = "The 🛳️ page said <script>window.hacked = 1</script> and stopped"
    dropped = page.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.locator("article p")).to_have_text(text)
    expect(page.locator("#files")).to_have_text(name)
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    assert page.locator("main script").count() == 0


def test_refusals_are_shown(page):
    page.set_input_files("#picker", {"name": "big.txt", "mimeType": "", "buffer": b"a" * 80_000})
    expect(page.locator("#not-added")).to_contain_text("big.txt is past this server's limit")
    page.set_input_files("#picker", {"name": "<b>.txt", "mimeType": "", "buffer": b" "})
    expect(page.locator("#error")).to_contain_text("<b>.txt: holds no text")
    page.get_by_label("API key").fill("wrong")
    expect(page.locator("#error")).to_contain_text("API key")


def test_what_a_reader_leaves_out_is_shown(page):
    table = b"id,text\n1,The lid leaks.\n2,It pours well.,ask Ann\n3,It stays hot.\n"
    page.set_input_files("#picker", {"name": "r.csv", "mimeType": "", "buffer": table})
    expect(page.locator("#warnings")).to_contain_text("r.csv: row 3")


def test_the_docs_need_no_internet(page):
    page.get_by_role("link", name="API").click()
    page.get_by_role("button", name="/summaries").first.click()
    expect(page.get_by_text("Alder ferry")).to_be_visible()
