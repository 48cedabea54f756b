"""ONNX encoders small enough to work out by hand: a word's vector is its row of TABLE."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers

WORDS = ["?", "ferry", "fare", "dog"]
TABLE = np.array([[1, 1, 1], [4, 0, 0], [0, 2, 0], [0, 0, 6]], np.float32)


def tiny_encoder(
    folder,
    *,
    graph="model.onnx",
    inputs=("input_ids",),
    integers=TensorProto.INT64,
    batch="texts",
    outputs=("last_hidden_state",),
    external=False,
    settings=None,
):
    """Any output but the first is the sum of a text's vectors, as is a lone `pooled`."""
    (folder / graph).parent.mkdir(parents=True, exist_ok=True)
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["rows"])]
    for index, name in enumerate(outputs):
        if index or name == "pooled":
            nodes.append(helper.make_node("ReduceSum", ["rows"], [name], axes=[1], keepdims=0))
        else:
            nodes.append(helper.make_node("Identity", ["rows"], [name]))
    network = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info(name, integers, [batch, "tokens"]) for name in inputs],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        [numpy_helper.from_array(TABLE, "table")],
    )
    model = helper.make_model(network, ir_version=8, opset_imports=[helper.make_opsetid("", 12)])
    apart = {"save_as_external_data": external, "location": "model.onnx_data", "size_threshold": 0}
    onnx.save(model, folder / graph, **apart)
    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(WORDS)}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    for name, values in (settings or {}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(values))
    return folder
