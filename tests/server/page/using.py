"""What a user does on the page."""

from pathlib import Path

from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[3] / "examples"
ARTICLE = (EXAMPLES / "bridge.txt").read_text("utf-8")
CALL = """Agent: Good morning, how can I help?
Customer: I need to pay my overdue bill, please.
Agent: Which card would you like to use?
Customer: It is 4539 1488 0343 6467, and my phone is 020 7946 0958.
Agent: I have taken £82 from card 4539 1488 0343 6467, so the bill is paid.
Customer: Thank you, goodbye.
"""


def settled(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def paste(page, text):
    page.get_by_label("Text to summarize").fill(text)
    settled(page)


def add(page, name, data=None):
    """A file with this text, or else the example of this name."""
    data = (EXAMPLES / name).read_bytes() if data is None else data
    data = data.encode() if isinstance(data, str) else data
    page.set_input_files("#picker", {"name": name, "mimeType": "", "buffer": data})
    expect(page.get_by_label(f"Remove {name}")).to_be_visible()
    settled(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).select_option(label=option)
    settled(page)


def slide(page, amount):
    page.get_by_label("At most").fill(str(amount))
    settled(page)


def drop(page, *files, **others):
    """Each file is a name, a type and a text. Whether the browser was kept from opening them."""
    return page.evaluate(
        """([files, others]) => {
            const dataTransfer = new DataTransfer();
            for (const [name, type, text] of files)
                dataTransfer.items.add(new File([text], name, {type}));
            for (const [type, text] of others) dataTransfer.setData(`text/${type}`, text);
            const event = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
            return !document.body.dispatchEvent(event);
        }""",
        [files, [(name.replace("_", "-"), text) for name, text in others.items()]],
    )


def said(page):
    return page.locator(".said").all_inner_texts()


def fields(page):
    """The fields that are shown, each with its chosen option, if it is a list."""
    return dict(
        page.locator(".fields label:visible").evaluate_all(
            """labels => labels.map(label =>
                [label.firstChild.data.trim(), label.control.selectedOptions?.[0].text])"""
        )
    )
