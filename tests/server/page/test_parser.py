"""The first English reviews, on a server that must download its parser from a local mock."""

import pytest
from playwright.sync_api import expect
from server.page.using import add, choose, said
from server.running import running
from text.test_parser_download import cache, channel, package  # noqa: F401

REVIEWS = "review\nThe lid is terrible.\nThe handle is great.\nThe lid is awful.\n"


@pytest.fixture
def client(channel):  # noqa: F811
    channel.fault = 500
    with running(workers=1, api_key="sesame") as client:
        yield client


def test_a_failed_download_is_explained_and_each_remedy_works(page, channel, caplog):  # noqa: F811
    add(page, "reviews.csv", REVIEWS)
    error = page.locator("#error")
    expect(error).to_have_text(
        "The server could not download the English parser, which reviews need. Try again, or "
        "choose Documents under “Read as” for a summary without themes."
    )
    assert len(channel.asked) == 1
    assert "500 Internal Server Error" in caplog.text

    choose(page, "Read as", "Documents")
    assert said(page)
    choose(page, "Read as", "Reviews")
    expect(error).to_contain_text("English parser")

    channel.fault = None
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("status")).to_contain_text("method opinion")
    expect(error).to_be_empty()
    assert len(channel.asked) == 3
