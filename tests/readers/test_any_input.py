"""Whatever the bytes, reading gives sound documents or an InputError."""

import contextlib
import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from readers.binary_files import column, excel, parquet, pdf, word

from compend.errors import InputError
from compend.readers import FORMATS, ReadOptions, read_bytes, scan_files

PIECES = [
    *("\n", "\n\n", "\r\n", " ", "\t", ",", ";", '"', "\\", ":", ": ", ".", "。", "\0", "\ufeff"),
    *("text", "id", "date", "speaker", "start", "end", "Ann", "Bo", "I agree", "はい", "7", "1.5"),
    *("WEBVTT\n\n", "00:01.000 --> 00:02.000\n", "00:00:01,000 --> 00:00:02,000\n", "NOTE "),
    *("[10:02]", "10:02 PM", "01/02/2024", "<v Ann>", ">>", "- ", "...", "[", "]", "(", ")", "<"),
    *("<p>", "</p>", "<div>", "<br>", "<article>", "<li>", "&amp;", "# ", "```", "**", "!!! a\n"),
    *("Subject: ", "Date: ", "From: ", "Content-Type: text/html\n", "-- \n", "> ", "wrote:"),
]
KEYS = """
    text id date rating speaker role content documents turns messages segments start end chunks
    timestamp transcription offsets results transcripts items Transcript Segments Content columns
    data ParticipantId Participants AbsoluteTime
""".split()
JSON = st.recursive(
    st.sampled_from([None, True, 0, 1.5, 1e308, float("nan"), "", "Hi there.", "user", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4)
    ),
    max_leaves=12,
)
BINARY = {
    "a.pdf": pdf([column(["The tide is out.", "Gulls wait."])]),
    "a.docx": word("The tide is out."),
    "a.xlsx": excel({"A": [["id", "text"], [1, "The tide is out."]]}),
    **{path.name: path.read_bytes() for path in Path(__file__).parent.glob("workbooks/kettles.*s")},
    "a.parquet": parquet([{"text": "The tide is out."}]),
}


def check(name, data, **options):
    with contextlib.suppress(InputError):
        list(scan_files(name, ReadOptions(opener=lambda _: io.BytesIO(data), **options)))
    with contextlib.suppress(InputError):
        for document in read_bytes(name, data, ReadOptions(**options)):
            f"{document.id}{document.title}".encode()
            for passage in (document, *document.turns):
                passage.text.encode()
                if passage.text and passage.places:
                    assert list(passage.places.offsets) == sorted(passage.places.offsets)
                    assert passage.places.at(len(passage.text) - 1) >= 0


@pytest.mark.parametrize("format", [None, *FORMATS])
@settings(max_examples=30)
@given(
    data=st.binary()
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode())
)
def test_any_bytes(format, data):
    check("input", data, format=format)


@given(st.lists(JSON, min_size=1, max_size=3))
def test_any_json(values):
    check("a.json", json.dumps(values[0]).encode())
    check("a.jsonl", "\n".join(map(json.dumps, values)).encode())


@pytest.mark.parametrize("name", BINARY)
@settings(max_examples=25)
@given(where=st.floats(0, 1), patch=st.binary(min_size=1, max_size=8))
def test_any_damage(name, where, patch):
    data = BINARY[name]
    at = int(where * len(data))
    check(name, data[:at] + patch + data[at + len(patch) :])


@given(
    cells=st.lists(
        st.text('ab ,;|\t"\n\\é。', min_size=1).map("Word{}".format), min_size=1, max_size=8
    ),
    separator=st.sampled_from(",;|\t"),
)
def test_any_well_formed_table_comes_back_whole(cells, separator):
    csv.writer(table := io.StringIO(), delimiter=separator).writerows(
        [("id", "text"), *enumerate(cells)]
    )
    documents = read_bytes("a.csv", table.getvalue().encode(), ReadOptions())
    assert [document.text for document in documents] == cells


@pytest.mark.parametrize("code", ["\x0c", "&#12;", "&#x1F;", "&#5", "\uffff"])
def test_a_control_code_in_a_page_is_a_space(code):
    page = f"<body>{code}<nav>Menu</nav>{code}<p>The tide{code}is out. Gulls wait.</p></body>"
    (document,) = read_bytes("a.html", page.encode(), ReadOptions())
    assert "The tide is out." in document.text
