"""The student as an ONNX file with 8-bit weights, and back."""

import logging
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from kippwort.build.reader.student import StudentNetwork
from kippwort.reader.features import FEATURES
from kippwort.reader.senses import PIECES


class _Whole(nn.Module):
    """The student from its inputs to probabilities."""

    def __init__(self, student: StudentNetwork) -> None:
        super().__init__()
        self.student = student

    def forward(self, pieces: Tensor, features: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.sigmoid() for logits in self.student.heads(self.student.encode(pieces, features)[0]))


def export(student: StudentNetwork, path: Path) -> None:
    """Weights keep to 7 bits: processors without VNNI saturate on 8, and would give other results."""
    example = torch.ones(1, 5, PIECES, dtype=torch.int64), torch.zeros(1, 5, len(FEATURES))
    axes = {"pieces": {1: "units"}, "features": {1: "units"}, "tags": {1: "units"}, "links": {2: "units", 3: "units"}}
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            _Whole(student.cpu().eval()),
            example,
            exact,
            input_names=["pieces", "features"],
            output_names=["tags", "links"],
            dynamic_axes=axes,
            do_constant_folding=False,
            dynamo=False,
        )
        graph = onnx.load(exact).graph
        # The distance tables and the heads are small, and lose the most by rounding.
        kept = [node.name for node in graph.node if any(part in node.name for part in ("distance", "heads/tags"))]
        logging.disable(logging.WARNING)
        try:
            quantize_dynamic(exact, path, ["MatMul", "Gather"], True, True, QuantType.QInt8, nodes_to_exclude=kept)
        finally:
            logging.disable(logging.NOTSET)


def read_student(path: Path) -> StudentNetwork:
    """The inverse of `export`, but for the rounding."""
    graph = onnx.load(path, load_external_data=False).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    # Weights that are equal are stored once.
    stored |= {node.output[0]: stored[node.input[0]] for node in graph.node if node.op_type == "Identity"}
    saved = {name.removeprefix("student."): weights for name, weights in stored.items()}
    student = StudentNetwork()
    student.load_state_dict(
        {
            name: saved[name]
            if name in saved
            else (saved[f"{name}_quantized"].float() - saved[f"{name}_zero_point"]) * saved[f"{name}_scale"]
            for name in student.state_dict()
        }
    )
    return student
