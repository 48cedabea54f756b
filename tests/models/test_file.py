import contextlib
import io
import json
import pickle
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import writing
from hypothesis import given, settings
from hypothesis import strategies as st

import compend
from compend.errors import ModelError
from compend.models import Model, load_model, save_model, shipped_model

VERSION_1 = Path(__file__).parent / "version_1"


@pytest.mark.parametrize("method", ["gain", "svm"])
def test_a_version_1_model_still_does_what_it_learned(method):
    *_, unseen = writing.records_that_prize_endings(61)
    summary = compend.summarize(unseen.documents, sentences=1, model=VERSION_1 / f"{method}.model")
    assert (summary.method, summary.text) == (method, unseen.references[0])


def test_a_model_comes_back_as_it_was_saved(tmp_path):
    save_model(Model("gain", "ja", {"names": ["猫"]}, {"w": np.eye(2)}), tmp_path / "m")
    loaded = load_model(tmp_path / "m")
    assert (loaded.method, loaded.lang, loaded.strings("names")) == ("gain", "ja", ["猫"])
    assert loaded.array("w", 2, None).tolist() == [[1, 0], [0, 1]]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (tmp_path / "m").write_text("old")
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left")))
    with pytest.raises(compend.CompendError, match="No space left"):
        save_model(shipped_model("gain"), tmp_path / "m")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def archive(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as written:
        for name, content in members.items():
            written.writestr(name.replace("_", "."), content)
    return data.getvalue()


def header(**changes):
    fields = {"format": "compend-model", "version": 1, "method": "gain", "lang": None}
    return json.dumps(fields | {"settings": {}} | changes)


def pickled_array():
    data = io.BytesIO()
    np.save(data, np.array([print], object))
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a compend model"),
        (pickle.dumps({}), "not a compend model"),
        (archive(other_txt="hello"), "not a compend model"),
        (archive(model_json=header(version=2)), "Upgrade compend"),
        (archive(model_json=header(method="future")), "unknown method"),
        (archive(model_json=header())[:-30], "damaged"),
        (archive(model_json=header()), "damaged"),
        (archive(model_json=header(), w_npy=pickled_array()), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_fault(content, message, tmp_path):
    (tmp_path / "m").write_bytes(content)
    with pytest.raises(ModelError, match=message):
        compend.summarize(writing.article(30), model=tmp_path / "m")


def test_a_model_for_another_method_or_language_is_refused():
    with pytest.raises(ModelError, match="a model for gain, not rckm"):
        compend.summarize("The dam held.", model=shipped_model("gain"), method="rckm")
    with pytest.raises(ModelError, match="trained on 'ja'"):
        compend.summarize("The dam held.", model=shipped_model("svm-ja"))


@settings(max_examples=200)
@given(st.data())
def test_changed_bytes_give_the_same_arrays_or_a_clear_error(tmp_path_factory, data):
    content = bytearray((VERSION_1 / "gain.model").read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    path = tmp_path_factory.getbasetemp() / "changed.model"
    path.write_bytes(content)
    original = load_model(VERSION_1 / "gain.model").arrays
    with contextlib.suppress(ModelError):
        for name, array in load_model(path).arrays.items():
            assert np.array_equal(array, original[name])


@pytest.mark.parametrize("name", ["gain", "svm-en"])
@pytest.mark.parametrize("spoil", [lambda a: a[..., :0], lambda a: a[None], lambda a: a * 0 - 1e6])
def test_a_spoiled_array_gives_a_summary_or_a_clear_error(name, spoil):
    model = shipped_model(name)
    for key, array in model.arrays.items():
        spoiled = replace(model, arrays=model.arrays | {key: spoil(array.astype(np.float64))})
        with contextlib.suppress(ModelError):
            assert compend.summarize(writing.article(6), model=spoiled).text
