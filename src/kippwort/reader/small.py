"""The small network, on ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kippwort.errors import InputError
from kippwort.reader.features import FEATURES
from kippwort.reader.outputs import Prediction
from kippwort.reader.senses import PIECES

_SHIFTS = np.arange(len(FEATURES))


class SmallNetwork:
    """Each window runs alone and unpadded: 8-bit scales come from the input, so a batch would change results."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            # From bytes, a model cannot point to other files.
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
        except Exception as error:
            raise InputError(f"{path} is damaged, or no reader's network") from error

    def __call__(self, rows: NDArray[np.int64]) -> Prediction:
        """The probabilities for one window."""
        features = (rows[None, :, PIECES:] >> _SHIFTS & 1).astype(np.float32)
        tags, links = self._session.run(None, {"pieces": rows[None, :, :PIECES], "features": features})
        return Prediction(tags[0], links[0])
