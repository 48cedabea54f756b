"""A sentence encoder in ONNX, laid out as sentence-transformers and Transformers.js save one."""

import json
import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from compend.arrays import Matrix
from compend.errors import CompendError, ModelError, import_extra
from compend.text import hub

_GRAPHS = ("model.onnx", "onnx/model.onnx")
_TOKENIZER = "tokenizer.json"
_POOLING = "1_Pooling/config.json"
_SENTENCE_SETTINGS = "sentence_bert_config.json"
_STATED_LENGTHS = {
    "tokenizer_config.json": "model_max_length",
    "config.json": "max_position_embeddings",
}
_USUAL_LENGTH = 512
_BATCH_TOKENS = 2048  # more is no faster on one thread, and takes more memory
_REMEDY = "Give the Hugging Face name or the folder of a sentence encoder in ONNX."

# From (texts, tokens, width) to (texts, width). No text is padded, so there is no mask.
_Pool = Callable[[Matrix], Matrix]
_POOLS: dict[str, _Pool] = {
    "cls": lambda tokens: tokens[:, 0],
    "max": lambda tokens: tokens.max(axis=1),
    "mean": lambda tokens: tokens.mean(axis=1),
    "mean_sqrt_len": lambda tokens: tokens.sum(axis=1) / tokens.shape[1] ** 0.5,
    "weightedmean": lambda tokens: np.average(tokens, 1, np.arange(tokens.shape[1]) + 1),
    "lasttoken": lambda tokens: tokens[:, -1],
}


class OnnxEncoder:
    """It can be shared between threads. It is pickled as its name or folder, and loaded again."""

    def __init__(self, name: str) -> None:
        runtime = _runtime()
        tokenizers = import_extra("tokenizers", extra="encoder", purpose="--encoder")
        self._name = name
        try:
            folder = _folder_of(name)
            if Path(name).is_dir():
                self._name = str(folder.absolute())
            settings = _settings(folder / _SENTENCE_SETTINGS)
            self._lowers_case = bool(settings.get("do_lower_case"))
            self._pools = _pools(_settings(folder / _POOLING))
            graph = folder / _needed(name, hub.files_under(folder))[0]
            tokenizer = tokenizers.Tokenizer.from_file(str(folder / _TOKENIZER))
            tokenizer.padding = None
            longest = settings.get("max_seq_length") or _longest_input(folder)
            tokenizer.truncation = tokenizers.Truncation(longest)
            self._tokenizer = tokenizer.compile()
            self._session = _session(runtime, graph)
            self._output = _output_of(self._session)
            # Now, so that a model that cannot run is refused before any text is read.
            self._width = self._pooled([self._tokens("A trial.")]).shape[1]
        except CompendError:
            raise
        except Exception as error:  # the three libraries' errors have no common base
            raise self._failure("loaded", error) from error

    def __reduce__(self) -> tuple[type["OnnxEncoder"], tuple[str]]:
        return OnnxEncoder, (self._name,)

    def encode(self, texts: list[str]) -> Matrix:
        """Only texts of one length share a batch, so no padding wastes time or moves a result."""
        vectors = np.zeros((len(texts), self._width), np.float32)
        try:
            tokens = [self._tokens(text) for text in texts]
            rows_by_length = defaultdict(list)
            for row, each in enumerate(tokens):
                if each:
                    rows_by_length[len(each)].append(row)
            takes_one_text = self._session.get_inputs()[0].shape[:1] == [1]
            for length, rows in rows_by_length.items():
                size = 1 if takes_one_text else max(1, _BATCH_TOKENS // length)
                for start in range(0, len(rows), size):
                    batch = rows[start : start + size]
                    vectors[batch] = self._pooled([tokens[row] for row in batch])
        except Exception as error:
            raise self._failure("run", error) from error
        return vectors

    def _tokens(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # half a UTF-16 pair stops a tokenizer
        return self._tokenizer.encode(text.lower() if self._lowers_case else text).ids

    def _pooled(self, batch: list[list[int]]) -> Matrix:
        ids = np.array(batch)
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape)[1],
        }
        inputs = {
            each.name: offered[each.name].astype(np.int32 if "int32" in each.type else np.int64)
            for each in self._session.get_inputs()
            if each.name in offered  # the runtime's error names any other
        }
        output = self._session.run([self._output], inputs)[0].astype(np.float32)
        return output if output.ndim == 2 else np.hstack([pool(output) for pool in self._pools])

    def _failure(self, action: str, error: Exception) -> ModelError:
        cause = str(error).strip().partition("\n")[0]
        return ModelError(f"{self._name}: cannot be {action} as an encoder ({cause}). {_REMEDY}")


def _runtime() -> Any:
    # Its official builds report to Microsoft. This is read as it loads, so it must come first.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime = import_extra("onnxruntime", extra="encoder", purpose="--encoder")
    runtime.disable_telemetry_events()  # for Windows, and in case it was loaded already
    return runtime


def _session(runtime: Any, graph: Path) -> Any:
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # a worker has one core
    options.log_severity_level = 4  # its errors are raised as well
    return runtime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])


def _output_of(session: Any) -> str:
    names = [output.name for output in session.get_outputs()]
    if names[0] == "logits":
        raise ValueError("it gives scores and not vectors, as a cross-encoder does")
    return "sentence_embedding" if "sentence_embedding" in names else names[0]


def _folder_of(name: str) -> Path:
    if (path := Path(name)).is_dir():
        return path
    if path.exists() or path.is_absolute() or name.startswith((".", "~")) or name.count("/") > 1:
        raise ModelError(f"{name}: there is no such folder. {_REMEDY}")
    files = hub.chosen_files(name, lambda listed: _needed(name, listed), "encoder")
    return hub.downloaded(name, files, "encoder")


def _needed(name: str, files: list[str]) -> list[str]:
    """Those of a model's files that are read, with its graph first."""
    graph = next((file for file in _GRAPHS if file in files), None)
    if not graph:
        raise ModelError(
            f"{name} has no {' or '.join(_GRAPHS)}. Use its twin in ONNX, as "
            "Xenova/all-MiniLM-L6-v2 is of sentence-transformers/all-MiniLM-L6-v2, or export one."
        )
    if _TOKENIZER not in files:
        raise ModelError(f"{name} has no {_TOKENIZER}. {_REMEDY}")
    settings = (_TOKENIZER, _POOLING, _SENTENCE_SETTINGS, *_STATED_LENGTHS)
    # Large weights lie beside the graph, as model.onnx_data or model.onnx.data.
    return [graph, *(f for f in files if f in settings or (f.startswith(graph) and f != graph))]


def _settings(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _longest_input(folder: Path) -> int:
    # With no limit, a tokenizer's file states a huge one.
    stated = (_settings(folder / file).get(key) for file, key in _STATED_LENGTHS.items())
    return int(min([_USUAL_LENGTH, *filter(None, stated)]))


def _pools(settings: dict[str, Any]) -> list[_Pool]:
    """Several are joined end to end. Newer files name them, and older ones have a flag for each."""
    named = settings.get("pooling_mode") or [
        mode
        for mode in _POOLS
        if any(settings.get(f"pooling_mode_{mode}{end}") for end in ("", "_token", "_tokens"))
    ]
    modes = [named] if isinstance(named, str) else named or ["mean"]
    if unknown := [mode for mode in modes if mode.removesuffix("_tokens") not in _POOLS]:
        raise ValueError(f"its pooling, {unknown[0]!r}, is unknown")
    return [_POOLS[mode.removesuffix("_tokens")] for mode in modes]
