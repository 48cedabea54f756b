"""Reading what the caller has opened, and being told how to convert what cannot be read."""

import gzip
import io
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from readers.binary_files import word, zipped

import compend


class Trickle:
    """Has only `read`, and gives a few bytes at a time, as a socket does."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def read(self, size):
        return self._data.read(min(size, 7))


@pytest.mark.parametrize("opened", [io.BytesIO, Trickle])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_content_tells_the_format(opened, pack):
    (document,) = compend.read(opened(pack(word("The tide is out."))))
    assert (document.id, document.text) == ("stream", "The tide is out.")
    long = "The tide is out.\n" * 9000
    assert compend.read(opened(pack(long.encode())))[0].text == long


def test_the_name_or_the_caller_tells_the_format(write):
    with Path(write("a.md", "It is *out*.")).open("rb") as file:
        assert [(each.id, each.text) for each in compend.read(file)] == [("a.md", "It is out.")]
        assert not file.closed
    upload = SimpleNamespace(name="field", filename="b.md", read=io.BytesIO(b"It is *in*.").read)
    assert [(each.id, each.text) for each in compend.read(upload)] == [("b.md", "It is in.")]
    assert compend.read(io.BytesIO(b"It is *out*."), format="rst")[0].text == "It is out."


def test_what_is_no_open_binary_file_is_refused(write):
    async def awaited(size): ...

    with Path(write("a.txt", b"\xff\xfe")).open() as text:
        (closed := io.BytesIO(b"Hi.")).close()
        for given, advice in [
            (text, "binary mode"),
            (SimpleNamespace(read=io.StringIO("Hi.").read), "binary mode"),
            (closed, "still open"),
            (b"Hi.", "io.BytesIO"),
            (SimpleNamespace(read=awaited), "await"),
        ]:
            with pytest.raises(compend.CompendError, match=advice):
                compend.read(given)


@pytest.mark.parametrize(
    ("name", "content", "command"),
    [
        ("Ann's $a.doc", r"{\rtf1 Hi}", "pandoc|-f|rtf|-o|Ann's $a.doc.docx|Ann's $a.doc"),
        (
            "-a.odt",
            zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
            "pandoc|-f|odt|-o|./-a.odt.docx|./-a.odt",
        ),
        ("a", "% draft\n\\documentclass{article}", "pandoc|-f|latex|-o|a.docx|a"),
        ("a b/c.tex", "Hi.", "env|TEXINPUTS=a b|pandoc|-f|latex|-o|a b/c.tex.docx|a b/c.tex"),
    ],
)
def test_a_shell_takes_the_command_for_converting_as_meant(refusal, name, content, command):
    assert shlex.split(refusal(name, content).partition("run: ")[2]) == command.split("|")


def test_latex_can_still_be_read_as_text(texts):
    assert texts("a.tex", r"It is \emph{out}.", format="text") == [r"It is \emph{out}."]
