"""The small network, on ONNX Runtime."""

from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kippwort.errors import InputError
from kippwort.reader.features import FEATURES
from kippwort.reader.outputs import Prediction
from kippwort.reader.senses import PIECES

_SHIFTS = np.arange(len(FEATURES))
# More would no longer fit into the processor's cache.
_UNITS_PER_RUN = 400
_SLOWER_THAN_ITS_PARTS = ["SkipLayerNormFusion"]


def network_inputs(rows: NDArray[np.int64]) -> dict[str, NDArray[np.generic]]:
    """For rows of the shape (windows, units, 7)."""
    return {"pieces": rows[..., :PIECES], "features": (rows[..., PIECES:] >> _SHIFTS & 1).astype(np.float32)}


class SmallNetwork:
    """Only windows of the same length run together: padding would change how sums are rounded."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            # From bytes, a model cannot point to other files.
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER_THAN_ITS_PARTS
            )
        except Exception as error:
            raise InputError(f"{path} is damaged, or no reader's network") from error

    def __call__(self, windows: Sequence[NDArray[np.int64]]) -> list[Prediction]:
        """The probabilities for each window."""
        sizes = [len(rows) for rows in windows]
        found: dict[int, Prediction] = {}
        for size, alike in groupby(sorted(range(len(sizes)), key=sizes.__getitem__), sizes.__getitem__):
            while run := list(islice(alike, _UNITS_PER_RUN // size)):
                tags, links = self._session.run(None, network_inputs(np.array([windows[index] for index in run])))
                found.update(zip(run, map(Prediction, tags, links), strict=True))
        return [found[index] for index in range(len(sizes))]
