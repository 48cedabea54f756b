import pytest
from output.chromium import chromium
from playwright.sync_api import expect
from server.running import running

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def client():
    with running(workers=2, api_key="sesame", max_bytes=1_000_000) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(client, browser):
    """The page, which must raise no error and ask nothing of any other server."""
    context, faults = browser.new_context(base_url=str(client.base_url)), []
    page = context.new_page()
    own = (str(client.base_url), "data:", "blob:")
    page.on("pageerror", lambda error: faults.append(error))
    context.on("request", lambda each: each.url.startswith(own) or faults.append(each))
    page.goto("/")
    page.fill("#key", "sesame")
    yield page
    context.close()
    assert not faults


@pytest.fixture
def sent(page):
    """The forms that the page has sent."""
    forms = []
    page.on("request", lambda each: each.method == "POST" and forms.append(each.post_data_json))
    return forms
