"""Rewrites a network so that its costliest layers multiply 8-bit integers.

Two thirds of both networks' time goes to pairs of pointwise convolutions with a GELU between. Each pair becomes two
integer matrix products. Activations are scaled to their own range at each call, so no calibration is needed, and
every other layer stays exact. The recogniser is also freed from its fixed height, and parted from its output layer.
"""

import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, helper, numpy_helper

# x86 without VNNI adds each two neighbouring products in 16 bits. Weights that sum to this can't overflow them.
MOST_PAIR = 127

Parts = dict[str, NDArray]


def quantised(source: Path) -> Parts:
    model = _simplified(source)
    last_layer = _Rewriter(model.graph).rewrite()
    return {"model": np.frombuffer(model.SerializeToString(), np.uint8), **last_layer}


def _simplified(source: Path) -> onnx.ModelProto:
    """With biases folded into their convolutions and each GELU as one node, by the runtime's own optimiser."""
    with tempfile.TemporaryDirectory(prefix="scene-reader-") as folder:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath, options.log_severity_level = f"{folder}/simple.onnx", 3
        options.intra_op_num_threads = 1
        onnxruntime.InferenceSession(source, options, providers=["CPUExecutionProvider"])
        return onnx.load(options.optimized_model_filepath)


class _Rewriter:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self._graph = graph
        self._constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
        self._makers = {output: node for node in graph.node for output in node.output}

    def rewrite(self) -> Parts:
        """Returns the output layer, if the network is a classifier. It then ends at the features before that."""
        last_layer = self._without_last_layer() if self._graph.node[-1].op_type == "Softmax" else {}
        self._graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
        nodes = [new for node in self._graph.node for new in self._replacement(node) or [node]]
        needed, kept = {output.name for output in self._graph.output}, []
        for node in reversed(nodes):
            if needed & set(node.output):
                needed.update(node.input)
                kept.append(helper.make_node("", [], []))
                kept[-1].CopyFrom(node)
        for field in self._graph.node, self._graph.initializer, self._graph.value_info:
            del field[:]
        self._graph.node.extend(reversed(kept))
        self._graph.initializer.extend(numpy_helper.from_array(a, n) for n, a in self._constants.items() if n in needed)
        return last_layer

    def _without_last_layer(self) -> Parts:
        total, bias = sorted(self._makers[self._graph.node[-1].input[0]].input, key=self._constants.__contains__)
        product = self._makers[total]
        flipped = any(part.name == "transA" and part.i for part in product.attribute)
        order = [0, 2, 1] if flipped else [0, 1, 2]
        self._graph.node.append(helper.make_node("Transpose", [product.input[0]], ["features"], perm=order))
        self._graph.output[0].CopyFrom(helper.make_tensor_value_info("features", onnx.TensorProto.FLOAT, None))
        weights = np.ascontiguousarray(self._constants[product.input[1]].T)
        return {"weights": weights, "biases": self._constants[bias]}

    def _replacement(self, node: NodeProto) -> list[NodeProto] | None:
        out = node.output[0]
        if node.op_type == "AveragePool":  # It pools the three rows that 48 pixels leave. Any number will do.
            return [
                helper.make_node("ReduceMean", [node.input[0]], [f"{out}.row"], axes=[2]),
                helper.make_node("AveragePool", [f"{out}.row"], [out], kernel_shape=[1, 2], strides=[1, 2]),
            ]
        gelu = self._makers.get(node.input[0]) if self._is_pointwise(node) else None
        first = self._makers.get(gelu.input[0]) if gelu and gelu.op_type == "Gelu" else None
        if not first or not self._is_pointwise(first):
            return None
        widen, narrow = (self._constants[layer.input[1]][..., 0, 0].T for layer in (first, node))
        return [
            helper.make_node("Transpose", [first.input[0]], [f"{out}.0"], perm=[0, 2, 3, 1]),
            self._product(f"{out}.0", widen, first.input[2:], f"{out}.1"),
            helper.make_node("Gelu", [f"{out}.1"], [f"{out}.2"], domain="com.microsoft"),
            self._product(f"{out}.2", narrow, node.input[2:], f"{out}.3"),
            helper.make_node("Transpose", [f"{out}.3"], [out], perm=[0, 3, 1, 2]),
        ]

    def _is_pointwise(self, node: NodeProto) -> bool:
        return node.op_type == "Conv" and self._constants[node.input[1]].shape[2:] == (1, 1)

    def _product(self, rows: str, weights: NDArray[np.float32], bias: list[str], out: str) -> NodeProto:
        largest = np.maximum(np.abs(weights).max(axis=0), np.abs(weights[::2] + weights[1::2]).max(axis=0))
        scales = np.maximum(largest, 1e-9) / MOST_PAIR
        self._constants[f"{out}.weights"] = np.round(weights / scales).astype(np.int8)
        self._constants[f"{out}.scales"] = scales.astype(np.float32)
        inputs = [rows, f"{out}.weights", f"{out}.scales", "", *bias]
        return helper.make_node("DynamicQuantizeMatMul", inputs, [out], domain="com.microsoft")
