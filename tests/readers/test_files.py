"""Encodings, gzip, standard input, folders, and telling one format from another."""

import gzip
import io
import os
import pickle
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import chardet
import pytest
from readers.binary_files import pdf, zipped

import compend
from compend.errors import InputError, OptionError
from compend.readers import (
    BadRecord,
    ReadOptions,
    files_in,
    read_bytes,
    read_records,
    scan_files,
)
from compend.readers.source import Source

ENGLISH = "The café’s terrace opens in May.\nA coffee costs €3 – “a bargain”, says José.\n"
JAPANESE = "港の朝市は毎週日曜日に開かれる。\n今年は出店が三十軒に増えた。\n"
RUSSIAN = "Паром уходит утром, и билеты уже продают на пристани."
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(40))
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(ENGLISH, name) for name in [*UNICODE, "utf-16-le", "utf-16-be", "cp1252"]]
    + [(JAPANESE, name) for name in [*UNICODE, "cp932", "euc_jp", "iso2022_jp"]],
)
def test_encodings_and_line_endings_give_the_same_text(texts, text, encoding, ending):
    assert texts("a.txt", text.replace("\n", ending).encode(encoding)) == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_late_accent_is_not_missed(texts, encoding):
    text = "The ferry is late again. " * 12_000 + "We wait in the café until it comes."
    assert texts("a.txt", text.encode(encoding)) == [text]


def test_a_pound_sign_in_a_short_text(texts):
    assert texts("a.txt", "It costs £5.".encode("cp1252")) == ["It costs £5."]


def test_a_character_cut_in_half_at_the_end_spoils_nothing_else(texts):
    assert texts("a.txt", JAPANESE.encode()[:-3]) == [JAPANESE[:-2]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(RUSSIAN, name) for name in ["koi8-r", "iso8859-5", "cp1251"]],
        ("Το πλοίο φεύγει το Σάββατο από το λιμάνι.", "iso8859-7"),
        ("Łódź wypływa w sobotę, a załoga śpi już w porcie.", "iso8859-2"),
        ("髙橋と山﨑が①番の桟橋で待っています。", "cp932"),
    ],
)
def test_what_chardet_knows_is_not_garbled(texts, text, encoding):
    assert texts("a.txt", text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    "content",
    [JAPANESE.encode() + b"It\x92s late.", RUSSIAN.encode() + b"\x92", RUSSIAN.encode("cp866")],
)
def test_what_chardet_has_no_confidence_in_is_refused(refusal, content):
    assert "cannot be told, or in a mix of two. Name it with --encoding" in refusal(
        "a.txt", content
    )


def test_text_that_is_thick_with_control_codes_is_read_once_its_encoding_is_named(texts, refusal):
    text = "The build \x1b[31mfailed\x1b[0m."
    assert "--encoding utf-8" in refusal("a.txt", text)
    assert texts("a.txt", text, encoding="utf-8") == [text]


@pytest.mark.parametrize(
    ("label", "codec"), [("Windows-31J", "cp932"), ("x-euc-jp", "euc_jp"), ("utf-16", "utf-16-be")]
)
def test_an_encoding_is_named_by_any_of_its_labels(texts, label, codec):
    mark = "\ufeff" * codec.startswith("utf")
    assert texts("a.txt", (mark + JAPANESE).encode(codec), encoding=label) == [JAPANESE]


@pytest.mark.parametrize(
    ("content", "label", "named", "text"),
    [
        (b"\xa35", "iso-8859-2", None, "Ł5"),
        (b"\xa35", "iso-8859-2", "cp1252", "£5"),
        ("£5".encode("utf-8-sig"), "iso-8859-2", None, "£5"),
        ("£5".encode(), "utf-16", None, "£5"),
        ("£5".encode(), "klingon", None, "£5"),
        ("£5".encode(), "base64", None, "£5"),
        (b"\x935\x94\x81", "latin1", None, "“5”\x81"),
    ],
)
def test_a_declared_label_yields_to_the_caller_and_to_a_mark(content, label, named, text):
    source = Source("a.html", io.BytesIO(content), ReadOptions(encoding=named))
    source.declare(label)
    assert source.text == text


def test_json_lines_is_utf8_however_it_opens_and_one_bad_line_spoils_no_other(write):
    opening = b'{"text": "It\x92s late."}\n' + b'{"text": "The tide is out."}\n' * 3000
    bad, *_, last = read_records(write("a.jsonl", opening + '{"text": "Café."}'.encode()))
    assert "--encoding" in bad.error
    assert last.documents[0].text == "Café."


@pytest.mark.parametrize(("codec", "named"), [("utf-16", None), ("cp932", "shift_jis")])
def test_json_lines_in_a_marked_or_named_encoding(texts, codec, named):
    assert texts("a.jsonl", '{"text": "朝市。"}'.encode(codec), encoding=named) == ["朝市。"]


def test_a_named_encoding_is_used_and_checked(texts, refusal):
    assert texts("a.txt", "Ångström".encode("cp437"), encoding="cp437") == ["Ångström"]
    assert "--encoding" in refusal("a.txt", JAPANESE.encode("cp932"), encoding="utf-8")
    with pytest.raises(OptionError, match="Unknown encoding"):
        texts("a.txt", "Hello.", encoding="klingon")


def test_plain_text_cites_lines(sentences):
    found = sentences("a.txt", "The tide is out. The boats lie\non the mud.\n\nGulls wait.\n")
    assert found == {"The tide is out.": 1, "The boats lie on the mud.": 1, "Gulls wait.": 4}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "is empty"),
        ("a.txt", " \n\t\n", "no text"),
        ("a.txt", PICTURE, "image/png"),
        ("a.txt", bytes(range(32)) * 9, "binary data"),
        ("a.rtf", r"{\rtf1 Hello}", "Rich Text"),
        ("a.zip", zipped({"a.txt": "Hello."}), "zip archive"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(500), "old Office format"),
        ("a.txt.gz", gzip.compress(ENGLISH.encode())[:-12], "damaged gzip"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_cause(refusal, name, content, cause):
    message = refusal(name, content)
    assert message.startswith(f"{name}: ")
    assert cause in message


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"nowhere\.txt: cannot be read"):
        compend.read("nowhere.txt")


@pytest.mark.parametrize(
    "content",
    [
        b"The tide is out.",
        b"id,text\n1,The tide is out.\n",
        b"Export of 3 May\n\nid;text\n1;The tide is out.\n",
        b'{"text": "The tide is out."}',
        b'["The tide is out."]',
        b"<!DOCTYPE html><html><body><p>The tide is out.</p></body></html>",
        b"<p>The tide is out.</p>\n",
        b"---\nlayout: post\n---\nThe tide is out.\n",
        b"From: a@example.com\nMIME-Version: 1.0\n\nThe tide is out.\n",
        pdf([[(72, 120, "The tide is out.")]]),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_is_known_by_its_look(monkeypatch, content, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(content))))
    (document,) = compend.read("-")
    assert document.text == "The tide is out."


@pytest.mark.parametrize(
    ("extensions", "content"),
    [
        ("md markdown mdx", "The *tide* is [out](tides.md)."),
        ("html htm xhtml", "<section><p>The <b>tide</b> is out.</p></section>"),
        ("jsonl ndjson", '"The tide is out."\n'),
        ("tsv", "1\tThe tide is out.\n"),
        ("eml", "Subject: Tides\n\nThe tide is out.\n"),
    ],
)
def test_each_extension_goes_to_its_reader(texts, extensions, content):
    for extension in extensions.split():
        assert texts(f"a.{extension}", content) == ["The tide is out."]


def test_a_named_format_outranks_the_extension(texts):
    assert texts("a.csv", "id,text\n1,Low tide.\n", format="text") == ["id,text\n1,Low tide.\n"]
    with pytest.raises(OptionError, match="Use one of: text, markdown"):
        texts("a.csv", "Low tide.", format="scroll")


def test_a_folder_is_read_in_order_without_hidden_files(write):
    for name in ["b.txt", "a/z.md", ".git/x", "~$a.docx", "Thumbs.db", "_SUCCESS"]:
        write(f"notes/{name}", "The tide is out.")
    expected = [str(Path("notes/a/z.md")), str(Path("notes/b.txt"))]
    assert [document.id for document in compend.read("notes")] == expected
    assert list(files_in("notes")) == expected


def test_a_folder_s_picture_or_empty_file_is_named_and_left_out(write, caplog):
    write("notes/a.txt", "The tide is out.")
    write("notes/logo.png", PICTURE)
    write("notes/todo.txt", "\n")
    assert len(compend.read("notes")) == 1
    assert "logo.png: holds no text" in caplog.text
    assert "todo.txt: holds no text" in caplog.text


def test_a_folder_s_unreadable_files_are_all_named(write):
    write("notes/a.txt", "The tide is out.")
    write("notes/b.pdf", b"%PDF-1.4 and no more")
    write("notes/c.json", "{")
    with pytest.raises(InputError, match=r"(?s)b\.pdf: is a damaged PDF.*c\.json: is not valid"):
        compend.read("notes")
    assert [isinstance(item, BadRecord) for item in read_records("notes")] == [False, True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and any bytes in a name")
def test_loops_pipes_and_odd_names_in_a_folder(write):
    write(os.fsdecode(b"notes/caf\xe9.txt"), "The tide is out.")
    Path("notes/again").symlink_to(".")
    assert [document.id for document in compend.read("notes")] == ["notes/caf\\xe9.txt"]
    os.mkfifo("notes/pipe")
    with pytest.raises(InputError, match="notes/pipe"):
        compend.read("notes")


def test_a_folder_s_prose_can_be_parsed_in_another_process(write):
    write("notes/a.md", "The *tide* is out.")
    ((_, unread),) = scan_files("notes", ReadOptions())
    assert pickle.loads(pickle.dumps(unread)).read().documents[0].text == "The tide is out."


def test_bytes_and_openers_stand_in_for_files():
    assert read_bytes("-", b"The tide is out.", ReadOptions())[0].text == "The tide is out."
    options = ReadOptions(opener=lambda path: io.BytesIO(f"This is {path}.".encode()))
    ((_, record),) = scan_files("store/a.txt", options)
    assert record.documents[0].text == "This is store/a.txt."


def test_a_plain_article_imports_no_other_reader():
    article = Path(__file__).parents[2] / "examples" / "bridge.txt"
    code = f"import compend, sys; compend.read({str(article)!r}); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    unwanted = {"numpy", "lxml", "csv", "email", "markdown_it", "trafilatura", "pypdfium2", "docx"}
    assert not unwanted & set(modules)
    assert "compend.readers.conversations" not in modules


def test_a_small_file_s_encoding_is_detected_once(texts, monkeypatch):
    monkeypatch.setattr(chardet, "detect", detect := Mock(wraps=chardet.detect))
    assert texts("a.txt", "The café is shut.") == ["The café is shut."]
    assert detect.call_count == 1


def test_standard_input_stays_open(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"text": "Hi."}\n' * 9000)))
    assert len(compend.read("-")) == 9000
    assert not sys.stdin.closed
