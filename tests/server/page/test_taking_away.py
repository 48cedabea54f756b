import pytest
from output.chromium import dragged_over
from playwright.sync_api import expect
from server.page.using import CALL, add, choose, paste, slide
from server.running import wait_for

from compend.cli import main


@pytest.mark.parametrize("is_secure", [True, False])
def test_a_copy_has_citations_and_no_card(page, is_secure):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("window.clipboard = navigator.clipboard")
    if not is_secure:  # as over plain HTTP from another machine
        page.evaluate("delete Navigator.prototype.clipboard")
    expect(page.get_by_role("button", name="Copy")).to_be_disabled()
    add(page, name := f"{is_secure}.txt", CALL)
    slide(page, 30)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_have_text("Copied, with citations")
    wait_for(lambda: name in page.evaluate("clipboard.readText()"))
    lines = page.evaluate("clipboard.readText()").splitlines()
    assert f"Reason: Customer: I need to pay my overdue bill, please. ({name}, line 2)" in lines
    assert lines[-1].endswith(f"card {'•' * 19}, so the bill is paid. ({name}, line 5)")


def test_each_saved_file_is_what_the_command_writes(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "call.txt").write_text(CALL, "utf-8")
    add(page, "call.txt", CALL)
    choose(page, "Mask", "Cards, contacts, accounts")
    slide(page, 45)
    for format, extension in [
        ("Markdown", "md"),
        ("HTML", "html"),
        ("CSV", "csv"),
        ("JSON", "json"),
    ]:
        page.get_by_role("button", name="Save as").click()
        with page.expect_download() as saving:
            page.get_by_role("button", name=format).click()
        name, saved = saving.value.suggested_filename, saving.value.path().read_bytes()
        assert name == f"summary.{extension}"
        command = f"compend summarize call.txt --words 45 --mask all -o {name}"
        monkeypatch.setattr("sys.argv", command.split())
        with pytest.raises(SystemExit, match="0"):
            main()
        assert saved == (tmp_path / name).read_bytes()
        assert "•••".encode() in saved
        assert b"6467" not in saved
        assert b"7946" not in saved


def test_a_summary_is_selected_by_dragging_and_a_failed_save_leaves_it(page):
    paste(page, "Dogs ride free.")
    assert dragged_over(page.locator(".said")) == "Dogs ride free."
    page.route("**/page", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Save as").click()
    page.get_by_role("button", name="CSV").click()
    expect(page.locator("#error")).to_contain_text("Nothing was saved.")
    expect(page.locator(".said")).to_be_visible()
    with page.expect_download():
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#error")).to_be_empty()
