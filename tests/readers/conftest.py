import json
from pathlib import Path

import pytest

import compend
from compend.text.layout import blocks_of


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Save bytes, a str as UTF-8, or anything else as JSON, under a name relative to the test."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def read(write):
    return lambda name, content, **options: compend.read(write(name, content), **options)


@pytest.fixture
def texts(read):
    return lambda *file, **options: [document.text for document in read(*file, **options)]


@pytest.fixture
def turns(read):
    def turns(*file, **options):
        (document,) = read(*file, **options)
        return [(turn.speaker, turn.text) for turn in document.turns]

    return turns


@pytest.fixture
def sentences(read):
    """Each sentence, with the line, page, row or time that it cites."""

    def sentences(*file, **options):
        found = compend.Summarizer().split(read(*file, **options))
        units = ("line", "page", "row", "time")
        return {
            sentence["text"]: next(sentence[unit] for unit in units if unit in sentence)
            for sentence in (sentence.to_dict() for sentence in found)
        }

    return sentences


@pytest.fixture
def refusal(read):
    def refusal(*file, **options):
        with pytest.raises(compend.CompendError) as raised:
            read(*file, **options)
        return str(raised.value)

    return refusal


@pytest.fixture
def outline(read):
    """Each block as "place kind[level]: text", with a star after the kind of an aside."""

    def outline(*file, **options):
        (document,) = read(*file, **options)
        text, place = document.text, document.places.at
        return [
            f"{place(start)} {kind}{level or ''}{'*' * aside}: {text[start:end]}"
            for start, end, kind, level, aside in blocks_of(document)
        ]

    return outline
