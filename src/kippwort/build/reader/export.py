"""The student as an ONNX file with 8-bit weights, and back."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx.numpy_helper import to_array
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_dynamic, quantize_static
from torch import Tensor, nn

from kippwort.build.reader.student import StudentNetwork
from kippwort.reader.small import network_inputs

_SCALING_WINDOWS = 400


class _Whole(nn.Module):
    """The student from its inputs to probabilities."""

    def __init__(self, student: StudentNetwork) -> None:
        super().__init__()
        self.student = student

    def forward(self, pieces: Tensor, features: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.sigmoid() for logits in self.student.heads(self.student.encode(pieces, features)[0]))


class _Windows(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, windows: Sequence[NDArray[np.int64]]) -> None:
        self._windows = iter(windows[:: len(windows) // _SCALING_WINDOWS + 1])

    def get_next(self) -> dict[str, NDArray[np.generic]] | None:
        return next((network_inputs(rows[None]) for rows in self._windows), None)


def export_exact(student: StudentNetwork, path: Path) -> None:
    """The network with 32-bit numbers."""
    example = tuple(map(torch.from_numpy, network_inputs(np.ones((2, 5, 7), np.int64)).values()))
    windows = {0: "windows", 1: "units"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _Whole(student.cpu().eval()),
            example,
            path,
            input_names=["pieces", "features"],
            output_names=["tags", "links"],
            dynamic_axes={"pieces": windows, "features": windows, "tags": windows, "links": {0: "windows"}},
            do_constant_folding=False,
            dynamo=False,
        )


def export(student: StudentNetwork, windows: Sequence[NDArray[np.int64]], path: Path) -> None:
    """The network with 8-bit numbers, whose scales are fixed on some windows so that no batch can change a result.

    Weights keep to 7 bits: processors without VNNI saturate on 8, and would give other results.
    """
    with tempfile.TemporaryDirectory() as scratch:
        export_exact(student, draft := Path(scratch, "draft.onnx"))
        # The distance tables and the tags' head are small, and lose the most by rounding.
        nodes = onnx.load(draft).graph.node
        kept = [node.name for node in nodes if any(part in node.name for part in ("distance", "heads/tags"))]
        common = {"per_channel": True, "reduce_range": True, "weight_type": QuantType.QInt8, "nodes_to_exclude": kept}
        logging.disable(logging.WARNING)
        try:
            quantize_static(
                draft,
                draft,
                _Windows(windows),
                op_types_to_quantize=["Gemm"],
                activation_type=QuantType.QUInt8,
                extra_options={"OpTypesToExcludeOutputQuantization": ["Gemm"]},
                **common,
            )
            quantize_dynamic(draft, path, ["Gather"], **common)
        finally:
            logging.disable(logging.NOTSET)


def read_student(path: Path) -> StudentNetwork:
    """The inverse of `export`, but for the rounding."""
    graph = onnx.load(path, load_external_data=False).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    # Weights that are equal are stored once.
    stored |= {node.output[0]: stored[node.input[0]] for node in graph.node if node.op_type == "Identity"}
    saved = {name.removeprefix("student."): weights for name, weights in stored.items()}

    def exact(name: str) -> Tensor:
        if name in saved:
            return saved[name]
        stem = f"{name}_quantized" if name.endswith("bias") else name
        return (saved[f"{name}_quantized"].float() - saved[f"{stem}_zero_point"]) * saved[f"{stem}_scale"]

    student = StudentNetwork()
    student.load_state_dict({name: exact(name) for name in student.state_dict()})
    return student
