"""The keyboard, a phone, and leaving."""

import pytest
from output.chromium import PHONE, scrolls_sideways
from playwright.sync_api import expect
from server.page.using import CALL, add, paste, slide

# Whether what is painted at the top of the focused link is the toolbar.
IS_COVERED = """() => {
    const {left, top} = document.activeElement.getClientRects()[0];
    const seen = document.elementFromPoint(left + 2, top + 1);
    return !seen || Boolean(seen.closest(".toolbar"));
}"""


@pytest.mark.parametrize("screen", [{"width": 1100, "height": 500}, PHONE])
def test_the_focus_is_never_under_the_toolbar(page, screen):
    page.set_viewport_size(screen)
    add(page, "bridge.txt")
    slide(page, 300)
    assert not scrolls_sideways(page)
    links = page.locator("#results a")
    links.last.focus()
    for _ in range(links.count() - 1):
        page.keyboard.press("Shift+Tab")
        assert not page.evaluate(IS_COVERED)
    expect(links.first).to_be_focused()

    links.last.focus()
    scrolled = page.evaluate("scrollY")
    page.get_by_role("button", name="Save as").press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Markdown")).to_be_focused()
    assert page.evaluate("scrollY") == scrolled
    assert not scrolls_sideways(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Save as", expanded=False)).to_be_focused()


def test_leaving_is_warned_of_only_with_input_which_the_browser_does_not_store(page):
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    page.get_by_label("Text to summarize").click()
    page.reload()
    assert not warnings
    page.get_by_label("Text to summarize").click()
    paste(page, CALL)
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    assert warnings == ["beforeunload"]
    expect(page.get_by_label("Text to summarize")).to_have_value(CALL)
    stores = "async () => [localStorage, sessionStorage, await indexedDB.databases()]"
    assert not any(page.evaluate(stores))


def test_the_docs_open_in_a_new_tab_and_need_no_internet(page):
    paste(page, "Dogs ride free.")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="API").click()
    with opened.value as docs:
        docs.get_by_role("button", name="/summaries").first.click()
        expect(docs.get_by_text("Alder ferry")).to_be_visible()
    expect(page.locator(".said")).to_have_text("Dogs ride free.")
