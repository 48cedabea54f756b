import gzip

import pytest
from readers.binary_files import column, excel, parquet, pdf, word, zipped

from compend.readers import BadRecord, LimitError, limits, read_records

LONG = "The tide is out. " * 200
PAST_THE_LIMIT = [
    ("TEXT_BYTES", "a.txt", LONG),
    ("TEXT_BYTES", "a.txt.gz", gzip.compress(LONG.encode())),
    ("TEXT_BYTES", "a.jsonl", '{"text": "Hi."}\n' * 200),
    ("FILE_BYTES", "a.docx", word("Hi.")),
    ("UNPACKED_BYTES", "a.docx", word("Hi.")),
    ("UNPACKED_BYTES", "a.xlsx", excel({"A": [["text"], [LONG]]})),
    ("UNPACKED_BYTES", "a.parquet", parquet([{"text": "The tide is out."}] * 200)),
    ("PDF_STREAM_BYTES", "a.pdf", pdf([column([LONG])])),
    ("RECORD_CHARS", "a.jsonl", f'{{"text": "{LONG}"}}'),
    ("ROWS", "a.csv", "text\n" + "Hi.\n" * 2000),
    ("ROWS", "a.json", ["Hi."] * 2000),
    ("ROWS", "a.jsonl", "\n" * 2000 + '"Hi."'),
    ("CELLS", "a.csv", "id,text\n" + "1,Hi.\n" * 600),
    ("MARKDOWN_LINES", "a.md", "Hi.\n" * 2000),
    ("PLAIN_LINES", "a.txt", "Hi.\n" * 2000),
    ("LINES", "a.vtt", "WEBVTT\n\n" + "00:00.000 --> 00:01.000\nHi.\n\n" * 400),
    ("JSON_CONTAINERS", "a.json", [{"text": "Hi."}] * 2000),
    ("XML_TAGS", "a.docx", word("Hi.")),
    ("HTML_TAGS", "a.html", "<p>The tide is out.</p>" * 600),
]


@pytest.mark.parametrize(
    ("limit", "name", "content"), PAST_THE_LIMIT, ids=lambda value: str(value)[:16]
)
def test_each_limit_is_held_and_stated(read, monkeypatch, limit, name, content):
    assert read(name, content)
    monkeypatch.setattr(getattr(limits, limit), "most", 1000)
    with pytest.raises(LimitError, match=f"{name}: .*past the limit of 1,000 "):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.json", "[" * 100_000), ("a.html", "<div>" * 300 + "Hi."), ("a.md", ">" * 300 + " Hi.")],
    ids=["json", "html", "markdown"],
)
def test_deep_nesting_is_refused(read, name, content):
    with pytest.raises(LimitError, match="nesting"):
        read(name, content)


def test_one_far_cell_is_refused_before_the_sheet_is_laid_out(read):
    with pytest.raises(LimitError, match="cells"):
        read("a.xlsx", excel({"A": {"A1": "text", "XFD1048576": "Hi."}}))


def test_a_stream_of_records_has_no_limit_but_on_each_one(write, monkeypatch):
    for limit in (limits.TEXT_BYTES, limits.ROWS, limits.RECORD_CHARS):
        monkeypatch.setattr(limit, "most", 100)
    write("a.jsonl", f'{{"text": "{LONG}"}}\n' + '{"text": "Hi."}\n' * 200)
    assert [isinstance(item, BadRecord) for item in read_records("a.jsonl")] == [True] + [
        False
    ] * 200


def test_a_shared_string_counts_in_every_cell_that_shows_it(read):
    cells = '<row><c t="s"><v>0</v></c></row>' * 10_000
    strings = f"<sst><si><t>{LONG * 10}</t></si></sst>"
    with pytest.raises(LimitError, match="unpacked"):
        read("a.xlsx", zipped({"xl/sharedStrings.xml": strings, "xl/worksheets/a.xml": cells}))
