import io
import itertools
import json
import pickle

import pytest

from compend import Document, Record, Turn
from compend.errors import InputError
from compend.readers import (
    BadRecord,
    ReadOptions,
    Unread,
    read_records,
    record_from_json,
    scan_files,
)


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def test_every_field_of_a_record():
    prose = {"id": "a", "title": "T", "date": "2024-05-01", "rating": 4, "text": " As\r\ngiven "}
    about = {"lang": "en", "domain": "d", "query": "q", "references": ["r"], "extracts": [[0]]}
    talk = {"turns": [{"speaker": 1, "text": "Hello."}]}
    record = record_from_json({"id": 7, "documents": [prose, talk], "other": 1, **about}, "0")
    assert record == Record(
        "7", [Document(**prose), Document(id="1", turns=[Turn("Hello.", "1")])], **about
    )


def test_an_empty_list_of_turns_does_not_hide_the_text():
    assert record_from_json({"text": "Hello.", "turns": []}, "0").documents[0].text == "Hello."


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (3, "a record must be an object, not a number"),
        ({"body": "x"}, 'needs "documents" or "text"'),
        ({"documents": "x"}, "documents must be an array"),
        ({"documents": [{"text": 3}]}, r"documents\[0\]\.text must be a string"),
        ({"text": "x", "documents": [{"text": "y"}]}, "both given"),
        ({"turns": [{"text": "x"}], "documents": [{"text": "y"}]}, "both given"),
        ({"text": "x", "turns": [{"text": "y"}]}, "both given"),
        ({"text": "x", "date": "soon"}, "clear date"),
        ({"text": "x", "rating": "good"}, "must be a number"),
        ({"text": "\ud83d"}, "lone surrogate"),
    ],
)
def test_a_bad_record_says_what_is_wrong(value, cause):
    with pytest.raises(InputError, match=cause):
        record_from_json(value, "0")


def test_documents_never_share_an_id():
    documents = [{"text": "x"}, *({"id": name, "text": "x"} for name in (0, "a", "a"))]
    found = record_from_json({"documents": documents}, "r").documents
    assert [document.id for document in found] == ["0#2", "0", "a", "a#2"]


def test_a_record_as_pandas_writes_it():
    gap = float("nan")
    turns = [{"speaker": 2.0, "text": "Hello."}, {"speaker": gap, "text": "Yes."}]
    record = record_from_json({"id": 7.0, "lang": gap, "title": 1984, "turns": turns}, "0")
    said = [Turn("Hello.", "2"), Turn("Yes.")]
    assert (record.id, record.lang) == ("7", None)
    assert record.documents == [Document(id="0", title="1984", turns=said)]


@pytest.mark.parametrize("before", [0, 1500])
@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"references": "One."}, "references must be an array"),
        ({"references": [None]}, "references[0] must be a string"),
        ({"extracts": [[-1]]}, "extracts[0] must hold the indices"),
    ],
)
def test_malformed_references_matter_only_where_they_are_read(write, before, labels, cause):
    write("a.jsonl", lines(*[{"text": "One."}] * before, {"id": "r", "text": "Two.", **labels}))
    *_, (_, item) = scan_files("a.jsonl", ReadOptions())
    assert (item.read() if before else item).documents[0].text == "Two."
    *_, bad = read_records("a.jsonl")
    assert bad.error.startswith(f"a.jsonl: record r: {cause}")


@pytest.mark.parametrize("before", [0, 1500])
def test_bad_lines_keep_their_places_and_spoil_no_others(write, before):
    good = '{"text": "Un café."}\n'.encode()
    write(
        "a.jsonl", good * before + b'{"text":\n\n{"id": "x", "text": 1}\n{"text": "\xff"}\n' + good
    )
    broken, typed, undecodable, last = list(read_records("a.jsonl"))[before:]
    assert broken.id == str(before)
    assert broken.error.startswith(f"a.jsonl: line {before + 1}: is not valid JSON")
    assert typed == BadRecord(
        "x", f"a.jsonl: line {before + 3}: text must be a string, not a number."
    )
    assert "--encoding" in undecodable.error
    assert (last.id, last.documents[0].text) == (str(before + 3), "Un café.")


def test_json_lines_with_no_name_are_known_despite_a_bad_first_line(write):
    write("input", "oops\n" + lines({"text": "One."}, {"text": "Two."}))
    assert [type(item) for item in read_records("input")] == [BadRecord, Record, Record]


def test_json_lines_stream_and_leave_their_parsing_for_later():
    class Endless(io.RawIOBase):
        def readinto(self, buffer):
            chunk = b'{"text": "A word."}\n' * (len(buffer) // 20)
            buffer[: len(chunk)] = chunk
            return len(chunk)

        def readable(self):
            return True

    options = ReadOptions(opener=lambda path: io.BufferedReader(Endless(), 20_000))
    _, item = next(itertools.islice(scan_files("endless.jsonl", options), 5000, None))
    assert isinstance(item, Unread)
    record = pickle.loads(pickle.dumps(item)).read()
    assert (record.id, record.documents) == ("5000", [Document("A word.", id="0")])


def test_the_documents_of_several_records_are_told_apart(read):
    two = {"id": "b", "documents": [{"text": "Two."}, {"text": "Three."}]}
    content = lines({"id": "a", "documents": [{"text": "One."}]}, two)
    assert [document.id for document in read("a.jsonl", content)] == ["a", "b:0", "b:1"]
    assert [document.id for document in read("a.json", two)] == ["0", "1"]


def test_records_can_be_grouped(write):
    write("a.jsonl", lines(*({"shop": shop, "documents": [{"text": "Hi."}]} for shop in "xyx")))
    groups = read_records("a.jsonl", group_by="shop")
    assert [(group.id, len(group.documents)) for group in groups] == [("x", 2), ("y", 1)]


def test_each_line_may_be_a_chat(write):
    chat = [{"role": "user", "content": "It leaks."}]
    write("a.jsonl", lines({"id": "c", "messages": chat}, chat))
    found = [(r.id, r.documents[0].turns[0].text) for r in read_records("a.jsonl")]
    assert found == [("c", "It leaks."), ("1", "It leaks.")]


@pytest.mark.parametrize(
    "value", [3, [1, 2], [{"a": 1}], {"a": {"b": 1}}, {"results": [{"words": "Some other tool."}]}]
)
def test_an_unknown_layout_lists_the_known_ones(refusal, value):
    assert "Whisper; Amazon Transcribe" in refusal("a.json", value)


def test_text_beside_the_rows_that_are_read_is_named(texts, caplog):
    export = {"comment": "Saved on Monday.", "posts": [{"body": "One."}, {"body": "Two."}]}
    assert texts("a.json", export) == ["One.", "Two."]
    assert "only 'posts' is read" in caplog.text


def test_invalid_json_is_refused_with_its_place(refusal):
    assert "line 2, column" in refusal("a.json", '{"text":\n oops}')
