"""The lower layers of a BERT model as an ONNX graph with 8-bit weights, built straight from its tensors."""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from extraction.arrays import Floats

LAYERS = 6  # The middle of the network aligns words best, and costs half as much as the top.
FUSED = "com.microsoft"
WEIGHT_LEVELS = 63  # Seven bits, since eight overflow on processors without VNNI.


def bert_session(tensors: Mapping[str, Floats], config: Mapping[str, Any]) -> onnxruntime.InferenceSession:
    graph = BertGraph(tensors, config).serialised(min(LAYERS, config["num_hidden_layers"]))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A batch to each core wastes less than cores sharing a batch.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class BertGraph:
    def __init__(self, tensors: Mapping[str, Floats], config: Mapping[str, Any]) -> None:
        self.tensors = tensors
        self.config = config
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.names = (f"v{number}" for number in count())

    def serialised(self, layers: int) -> bytes:
        """The model takes summed `embeddings` (batch, position, width), without padding."""
        hidden = self.normalised("embeddings", "embeddings")
        for number in range(layers):
            hidden = self.layer(hidden, f"encoder.layer.{number}")
        shape = ["batch", "position", self.config["hidden_size"]]
        inputs = [helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, shape)]
        outputs = [helper.make_tensor_value_info(hidden, TensorProto.FLOAT, shape)]
        graph = helper.make_graph(self.nodes, "bert", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def layer(self, hidden: str, name: str) -> str:
        projections = [
            self.dense(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        ]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *projections, num_heads=heads)
        hidden = self.residual(attended, hidden, f"{name}.attention.output")
        widened = self.node("Gelu", self.dense(hidden, f"{name}.intermediate.dense"))
        return self.residual(widened, hidden, f"{name}.output")

    def residual(self, update: str, hidden: str, name: str) -> str:
        # Two plain operators are five times as fast as ONNX Runtime's fused SkipLayerNormalization.
        return self.normalised(self.node("Add", self.dense(update, f"{name}.dense"), hidden, domain=""), name)

    def dense(self, hidden: str, name: str) -> str:
        weights = self.tensors[f"{name}.weight"].T
        scales = np.abs(weights).max(axis=0) / WEIGHT_LEVELS
        levels = self.constant(np.rint(weights / scales).astype(np.int8))
        bias = self.constant(self.tensors[f"{name}.bias"])
        return self.node("DynamicQuantizeMatMul", hidden, levels, self.constant(scales), "", bias)

    def normalised(self, hidden: str, name: str) -> str:
        scale, shift = (
            self.constant(self.tensors[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias")
        )
        epsilon = self.config["layer_norm_eps"]
        return self.node("LayerNormalization", hidden, scale, shift, domain="", epsilon=epsilon)

    def constant(self, values: NDArray[Any]) -> str:
        name = next(self.names)
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def node(self, operator: str, *inputs: str, domain: str = FUSED, **attributes: Any) -> str:
        name = next(self.names)
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name
