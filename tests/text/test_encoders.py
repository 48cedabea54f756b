"""Loading a user's encoder, and what is made of its vectors."""

import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest
from onnx import TensorProto
from text.tiny_encoders import tiny_encoder

from compend import Document, Record, Summarizer, Turn
from compend.batch.job import Job
from compend.errors import MissingExtraError, ModelError, OptionError
from compend.options import Options
from compend.readers import ReadOptions
from compend.text.encoders import load_encoder, unit_vectors

MINILM = "Xenova/all-MiniLM-L6-v2"
POOLING = "1_Pooling/config.json"
RECORD = Record(None, [Document("The ferry sails at nine. A dog rides free.")])


def giving(vectors):
    return SimpleNamespace(encode=lambda texts: vectors)


def encoded(folder, *texts):
    return load_encoder(folder).encode(list(texts)).tolist()


@pytest.mark.parametrize("form", [list, np.float16, np.float32, np.float64, np.int8])
def test_vectors_of_any_type_become_unit_rows(form):
    vectors = unit_vectors(giving(form([[30, 40], [0, 0]])), ["a", "b"])
    assert vectors.dtype == np.float32
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [0, 0]]))


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        ([1.0, 2.0], r"shape \(2,\) for 2 texts"),
        ([[1.0]], r"shape \(1, 1\)"),
        ([[], []], r"shape \(2, 0\)"),
        (None, r"shape \(\)"),
        ([[1.0], [1.0, 2.0]], "no matrix"),
        ({"dense": []}, "no matrix"),
        ([[1.0], [np.nan]], "NaN or infinity"),
    ],
)
def test_what_is_no_vector_for_each_text_is_refused(vectors, message):
    with pytest.raises(ModelError, match=message):
        unit_vectors(giving(vectors), ["a", "b"])


@pytest.mark.parametrize(
    ("settings", "vector"),
    [
        ({}, [2, 0, 3]),
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}}, [4, 0, 0]),
        ({POOLING: {"pooling_mode_max_tokens": True}}, [4, 0, 6]),
        ({POOLING: {"pooling_mode_weightedmean_tokens": True}}, [4 / 3, 0, 4]),
        ({POOLING: {"pooling_mode": "lasttoken"}}, [0, 0, 6]),
        ({POOLING: {"pooling_mode": ["cls", "mean"]}}, [4, 0, 0, 2, 0, 3]),
        ({"sentence_bert_config.json": {"max_seq_length": 1}}, [4, 0, 0]),
        ({"config.json": {"max_position_embeddings": 1}}, [4, 0, 0]),
        ({"tokenizer_config.json": {"model_max_length": 1e30}}, [2, 0, 3]),
    ],
)
def test_a_models_files_say_how_it_pools_and_how_much_it_reads(tmp_path, settings, vector):
    assert encoded(tiny_encoder(tmp_path, settings=settings), "ferry dog") == [
        pytest.approx(vector)
    ]


@pytest.mark.parametrize(
    "layout",
    [
        {"graph": "onnx/model.onnx", "external": True},
        {"inputs": ("input_ids", "attention_mask", "token_type_ids", "position_ids")},
        {"integers": TensorProto.INT32},
        {"batch": 1},
        {"outputs": ("last_hidden_state", "pooler_output")},
    ],
)
def test_every_layout_gives_the_same_vectors(tmp_path, layout):
    vectors = encoded(tiny_encoder(tmp_path, **layout), "ferry dog", "fare", "", "dog \ud83d")
    assert vectors == [[2, 0, 3], [0, 2, 0], [0, 0, 0], [0.5, 0.5, 3.5]]


@pytest.mark.parametrize("outputs", [("pooled",), ("token_embeddings", "sentence_embedding")])
def test_a_model_may_do_its_own_pooling(tmp_path, outputs):
    assert encoded(tiny_encoder(tmp_path, outputs=outputs), "ferry dog") == [[4, 0, 6]]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "model.onnx").unlink(), "twin in ONNX, as Xenova/"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda folder: (folder / "model.onnx").write_text("A note."), "cannot be loaded"),
        (lambda folder: tiny_encoder(folder, inputs=("input_ids", "pixels")), "pixels"),
        (lambda folder: tiny_encoder(folder, outputs=("logits",)), "cross-encoder"),
        (lambda folder: tiny_encoder(folder, settings={POOLING: {"pooling_mode": "x"}}), "'x'"),
        (shutil.rmtree, "no such folder"),
    ],
)
def test_what_is_no_encoder_is_refused_at_once(tmp_path, spoil, message):
    spoil(tiny_encoder(tmp_path))
    with pytest.raises(ModelError, match=message):
        Summarizer(encoder=tmp_path)


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match="'encoder' extra"):
        Summarizer(encoder=tmp_path)


def test_telemetry_is_off_before_the_runtime_loads(tmp_path, monkeypatch):
    seen = []

    def find_spec(name, *_):
        if name == "onnxruntime":
            seen.append(os.environ.get("ORT_DISABLE_TELEMETRY"))
            raise ImportError(name)

    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setattr(sys, "meta_path", [SimpleNamespace(find_spec=find_spec), *sys.meta_path])
    with pytest.raises(MissingExtraError):
        load_encoder(tmp_path)
    assert seen == ["1"]


@pytest.mark.parametrize("encoder", ["", 3, b"name", len])
def test_an_encoder_is_a_name_a_folder_or_has_encode(encoder):
    with pytest.raises(OptionError, match=r"encode\(texts\)"):
        Summarizer(encoder=encoder)


def test_only_a_chosen_method_that_takes_no_query_refuses_an_encoder():
    encoder = giving([[1.0]])
    with pytest.raises(OptionError, match="lead has no use for --encoder"):
        Summarizer(encoder=encoder, method="lead")
    call = Record(None, [Document(turns=[Turn("My ferry was late.", "Oda")])])
    task = Summarizer(encoder=encoder, kind="dialogue").prepare(call)
    assert (task.method, task.encoder) == ("structured", encoder)


def test_a_pickled_summarizer_finds_its_folder_from_anywhere(tmp_path, monkeypatch):
    tiny_encoder(tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    pickled = pickle.dumps(Summarizer(encoder="own"))
    monkeypatch.chdir(tmp_path / "own")
    assert pickle.loads(pickled).prepare(RECORD).encoder.encode(["dog"]).tolist() == [[0, 0, 6]]


def test_a_batch_knows_an_encoder_by_its_contents(tmp_path):
    job = Job([], ReadOptions(), Options(encoder=str(tiny_encoder(tmp_path))))
    before = job.settings()
    tiny_encoder(tmp_path, settings={POOLING: {"pooling_mode": "cls"}})
    assert job.settings()["encoder"] != before["encoder"]
    assert "encoder" not in Job([], ReadOptions(), Options()).settings()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Stands in for Hugging Face, with one model, and notes what is asked of it."""
    remote = tiny_encoder(
        tmp_path / "remote",
        graph="onnx/model.onnx",
        external=True,
        settings={POOLING: {"pooling_mode": "cls"}, "onnx/model_quantized.onnx": {}},
    )
    cache = tmp_path / "cache"
    hub = SimpleNamespace(asked=[], cache=cache, remote=remote, is_up=True)

    def listed(name):
        hub.asked.append("list")
        if not hub.is_up:
            raise ConnectionError("no network")
        return [p.relative_to(remote).as_posix() for p in remote.rglob("*") if p.is_file()]

    def download(name, file):
        hub.asked.append(file)
        (cache / file).parent.mkdir(parents=True, exist_ok=True)
        return str(shutil.copy(remote / file, cache / file))

    def cached(name, file):
        return str(cache / file) if (cache / file).exists() else None

    monkeypatch.setattr(huggingface_hub, "list_repo_files", listed)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    monkeypatch.setattr(huggingface_hub, "cached_assets_path", lambda *_: tmp_path)
    return hub


def test_a_name_is_downloaded_once_with_a_message(hub, caplog):
    assert encoded("orrin/tiny", "ferry dog") == [[4, 0, 0]]
    assert "onnx/model_quantized.onnx" not in hub.asked
    hub.asked.clear()
    assert encoded("orrin/tiny", "ferry dog") == [[4, 0, 0]]
    assert (hub.asked, caplog.messages) == ([], ["Downloading the encoder of orrin/tiny, once."])


def test_a_download_that_was_cut_short_is_completed(hub):
    load_encoder("orrin/tiny")
    (hub.cache / POOLING).unlink()
    assert encoded("orrin/tiny", "ferry dog") == [[4, 0, 0]]


def test_with_no_network_a_cache_filled_by_hand_serves(hub):
    hub.is_up = False
    with pytest.raises(ModelError, match="no network"):
        load_encoder("orrin/tiny")
    shutil.copytree(hub.remote, hub.cache)
    assert encoded("orrin/tiny", "ferry dog") == [[4, 0, 0]]


@pytest.fixture(scope="module")
def minilm():
    try:
        return load_encoder(MINILM)
    except ModelError as error:
        if not huggingface_hub.try_to_load_from_cache(MINILM, "onnx/model.onnx"):
            pytest.skip(f"needs {MINILM}: {error}")
        raise


def test_minilm_gives_the_similarities_that_its_makers_publish(minilm):
    # From the quickstart of sentence-transformers.
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    vectors = unit_vectors(minilm, texts)
    similarities = (vectors @ vectors.T)[np.triu_indices(3, 1)]
    assert similarities == pytest.approx([0.6660, 0.1046, 0.1411], abs=2e-4)


def test_minilm_gives_the_same_bits_in_any_batch_or_thread(minilm):
    texts = [f"Ferry {n} sails {'very ' * (n % 3)}late." for n in range(12)] + ["tide " * 900]
    with ThreadPoolExecutor(4) as threads:
        alone = np.vstack(list(threads.map(lambda text: minilm.encode([text]), texts)))
    assert np.array_equal(minilm.encode(texts), alone)


def test_minilm_finds_an_answer_that_the_shipped_vectors_miss(minilm):
    answer = "We take Visa and Mastercard."
    text = (
        f"The inn has nine rooms.\n\n{answer}\n\nBreakfast is served until ten.\n\n"
        "A ramp leads to the side door.\n\nCots are lent on request."
    )
    without, with_minilm = (
        Summarizer(sentences=1, encoder=encoder).summarize(text, query="payment methods").text
        for encoder in (None, minilm)
    )
    assert without != with_minilm == answer


def test_minilm_then_serves_a_batch_offline_and_in_silence(minilm):
    done = subprocess.run(
        [sys.executable, "-m", "compend", "batch", "--encoder", MINILM, "--query", "dog"],
        input='{"text": "The ferry sails at nine. A dog rides free."}\n',
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stderr == "Summarized 1 of 1 records.\n"
    assert "A dog rides free." in done.stdout
