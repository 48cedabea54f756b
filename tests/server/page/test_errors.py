import pytest
from playwright.sync_api import expect
from server.page.using import add, drop, paste, said, settled, slide

SVG = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><text>A bridge.</text></svg>'
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256))
DOGS = "Dogs ride free."


def test_a_dropped_picture_is_refused_and_the_other_files_are_not(page):
    pictures = [("a.png", "image/png", "x"), ("b.svg", "image/svg+xml", SVG)]
    assert drop(page, *pictures, ("c.txt", "text/plain", DOGS))
    expect(page.locator(".said")).to_have_text(DOGS)
    expect(page.locator("#files")).to_have_text("c.txt")
    expect(page.locator("#not-added")).to_contain_text("a.png was not added: it is a picture")
    expect(page.locator("#not-added")).to_contain_text("b.svg was not added: it is a picture")
    assert drop(page, uri_list="data:image/svg+xml,<svg/>")
    expect(page.locator("#not-added")).to_contain_text("A picture or a link cannot")
    assert not drop(page, plain=DOGS)


def test_a_picture_in_disguise_is_refused_and_the_error_goes_with_a_summary(page):
    paste(page, SVG)
    expect(page.locator("#error")).to_contain_text("pasted text: is a picture (SVG)")
    add(page, "scan.dat", PNG)
    add(page, "dogs.txt", DOGS)
    assert said(page) == [DOGS]
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#warnings")).to_contain_text("Left out: scan.dat: looks like binary data")
    expect(page.locator("#warnings")).not_to_contain_text("--")


def test_what_is_too_large_is_refused_and_not_sent(page, sent):
    drop(page, ("big.txt", "", "a" * 800_000))
    expect(page.locator("#not-added")).to_contain_text("big.txt was not added: it is past")
    drop(page, ("a.txt", "", "a" * 400_000), ("b.txt", "", "b" * 400_000))
    expect(page.locator("#error")).to_contain_text("Remove a file")
    expect(page.locator("#not-added")).to_be_empty()
    assert not sent


def test_a_missing_or_wrong_key_is_told_by_its_field(page):
    add(page, "dogs.txt", DOGS)
    for key, message in [
        ("", "This server needs a key. Enter it under “API key”."),
        ("鍵", "That is not this server's key. Check what is under “API key”."),
        ("sesame", ""),
    ]:
        page.get_by_label("API key").fill(key)
        settled(page)
        expect(page.locator("#error")).to_have_text(message)
    assert said(page) == [DOGS]


def test_a_lost_network_can_be_tried_again(page):
    add(page, "reviews.csv", "text,product\nIt leaks.,Mug\n")
    page.route("**/page", lambda route: route.abort(), times=1)
    slide(page, 30)
    expect(page.locator("#error")).to_contain_text("The server cannot be reached.")
    assert not said(page)
    expect(page.get_by_label("Text column")).to_be_visible()
    page.get_by_role("button", name="Try again").press("Enter")
    expect(page.locator(".said")).to_have_text("It leaks.")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#results")).to_be_focused()


@pytest.mark.parametrize(
    ("status", "after"), [(429, "7"), (503, "7"), (503, "Tue, 01 Jan 2030 00:00:07 GMT")]
)
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(page, sent, status, after):
    page.clock.install(time="2029-12-31T00:00:00Z")
    page.clock.pause_at("2030-01-01T00:00:00Z")
    busy = {"status": status, "headers": {"Retry-After": after}, "body": "<h1>Busy</h1>"}
    page.route("**/page", lambda route: route.fulfill(**busy), times=1)
    drop(page, ("dogs.txt", "", DOGS))
    expect(page.locator("#error")).to_have_text("The server is busy. Trying again in 7 seconds…")
    page.clock.run_for(6000)
    page.get_by_label("Mask").select_option("Nothing")
    expect(page.locator("#error")).to_have_text("The server is busy. Trying again in 1 second…")
    assert len(sent) == 1
    page.clock.run_for(1000)
    expect(page.locator(".said")).to_have_text(DOGS)
    expect(page.locator("#error")).to_be_empty()
    assert len(sent) == 2


def test_a_server_that_stays_busy_is_given_up_on_until_the_user_asks(page, sent):
    busy = {"status": 429, "headers": {"Retry-After": "0"}, "json": {"error": "Busy."}}
    page.route("**/page", lambda route: route.fulfill(**busy), times=4)
    add(page, "dogs.txt", DOGS)
    expect(page.locator("#error")).to_have_text("The server is too busy just now.")
    assert len(sent) == 4
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".said")).to_have_text(DOGS)


def test_a_dropped_script_stays_text(page):
    name = '<img src=x onerror="window.hacked = 1">.txt'
    text = "The 🛳️ page said <script>window.hacked = 1</script> and stopped"
    drop(page, (name, "", text), (f"{name}.txt", "", " "), (f"{name}.png", "image/png", "x"))
    expect(page.locator("article p")).to_have_text(text)
    expect(page.locator("#files li").first).to_have_text(name)
    expect(page.locator("#warnings")).to_contain_text(f"{name}.txt: holds no text")
    assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
    assert page.locator("main script").count() == 0
