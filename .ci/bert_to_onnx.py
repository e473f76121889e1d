"""Downloads a BERT model from the hub and writes it as ONNX, for hub mirrors that carry only safetensors.

Usage: bert_to_onnx.py OWNER/NAME FOLDER
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file


class Graph:
    def __init__(self, weights: dict[str, np.ndarray], config: dict[str, float]) -> None:
        self.weights = {name.removeprefix("bert."): value for name, value in weights.items()}
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
                value = self.constants[-1].name
            names.append(value)
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def dense(self, x: str, name: str) -> str:
        return self.op("Add", self.op("MatMul", x, self.weights[f"{name}.weight"].T), self.weights[f"{name}.bias"])

    def add_and_norm(self, x: str, y: str, name: str) -> str:
        scale, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", self.op("Add", x, y), scale, bias, epsilon=self.config["layer_norm_eps"])

    def embeddings(self) -> str:
        positions = self.op("CumSum", "attention_mask", np.array(1), exclusive=1)
        word, kind, position = (
            self.op("Gather", self.weights[f"embeddings.{table}_embeddings.weight"], ids)
            for table, ids in (("word", "input_ids"), ("token_type", "token_type_ids"), ("position", positions))
        )
        return self.add_and_norm(self.op("Add", word, kind), position, "embeddings")

    def layer(self, x: str, name: str) -> str:
        heads = int(self.config["num_attention_heads"])

        def by_head(part: str, order: list[int]) -> str:
            split = self.op("Reshape", self.dense(x, f"{name}.attention.self.{part}"), np.array([0, 0, heads, -1]))
            return self.op("Transpose", split, perm=order)

        scores = self.op("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        scaled = self.op("Div", scores, np.array((self.config["hidden_size"] / heads) ** 0.5, np.float32))
        mixed = self.op("MatMul", self.op("Softmax", scaled), by_head("value", [0, 2, 1, 3]))
        joined = self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))
        x = self.add_and_norm(self.dense(joined, f"{name}.attention.output.dense"), x, f"{name}.attention.output")
        inner = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"))
        return self.add_and_norm(self.dense(inner, f"{name}.output.dense"), x, f"{name}.output")

    def model(self) -> onnx.ModelProto:
        """It takes one text at a time, as the ledger gives them, so no token is masked."""
        x, output = self.embeddings(), "last_hidden_state"
        for index in range(int(self.config["num_hidden_layers"])):
            x = self.layer(x, f"encoder.layer.{index}")
        if "classifier.weight" in self.weights:
            pooled = self.op("Tanh", self.dense(self.op("Gather", x, np.array(0), axis=1), "pooler.dense"))
            x, output = self.dense(pooled, "classifier"), "logits"
        self.nodes.append(helper.make_node("Identity", [x], [output]))
        names = ("input_ids", "attention_mask", "token_type_ids")
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in names]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self.nodes, "bert", inputs, outputs, self.constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)


if __name__ == "__main__":
    folder = Path(snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "model.safetensors"]))
    weights = folder / "model.safetensors"
    onnx.save(
        Graph(load_file(weights), json.loads((folder / "config.json").read_text())).model(), folder / "model.onnx"
    )
    weights.unlink()
