"""A saved reader: a folder with a network and the calibration of its probabilities."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, log
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kippwort.errors import InputError, missing_extra
from kippwort.reader.outputs import ROLES, Prediction
from kippwort.results import Role

DATA = Path(__file__).with_name("data")
FORMAT = 1
SHIPPED = ("small", "large")
SETTINGS = "reader.json"
WEIGHTS = {"small": "network.onnx", "large": "adapter.safetensors"}

Network = Callable[[Sequence[NDArray[np.int64]]], list[Prediction]]


@dataclass(frozen=True)
class Reader:
    """`calibration` holds for each role the slope and intercept that turn the network's log-odds into true ones."""

    folder: Path
    kind: str
    calibration: Mapping[Role, tuple[float, float]]

    @classmethod
    def open(cls, name: str | Path) -> Self:
        """`small`, `large`, or a folder that `kippwort reader train` wrote."""
        folder = DATA / name if isinstance(name, str) and name in SHIPPED else Path(name)
        try:
            settings = json.loads((folder / SETTINGS).read_bytes())
            if settings["format"] != FORMAT:
                raise InputError(
                    f"the reader in {folder} has format {settings['format']!r}; this kippwort reads {FORMAT}"
                )
            calibration = {role: (float(settings[role][0]), float(settings[role][1])) for role in ROLES}
            reader = cls(folder, settings["kind"], calibration)
            reader.weights.stat()
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"{name} is no reader. Name small, large, or a folder from `kippwort reader train`."
            ) from error
        return reader

    def save(self) -> None:
        """Write the settings beside the weights."""
        settings = {"format": FORMAT, "kind": self.kind} | {str(role): line for role, line in self.calibration.items()}
        (self.folder / SETTINGS).write_text(json.dumps(settings) + "\n", encoding="utf-8")

    @property
    def weights(self) -> Path:
        """The network's file."""
        return self.folder / WEIGHTS[self.kind]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the weights and their calibration."""
        return hashlib.sha256(self.weights.read_bytes() + repr(self.calibration).encode()).hexdigest()

    @cached_property
    def network(self) -> Network:
        """From windows' rows to their probabilities, which do not depend on the other windows."""
        if self.kind == "small":
            from kippwort.reader.small import SmallNetwork

            return SmallNetwork(self.weights)
        try:
            from kippwort.reader.teacher import LargeNetwork
        except ImportError as error:
            raise missing_extra("the large reader", "bert") from error
        return LargeNetwork(self.weights)

    def confidence(self, role: Role, probability: float) -> float:
        """How often a finding of this probability is right."""
        slope, intercept = self.calibration[role]
        return _logistic(slope * log_odds(probability) + intercept)

    def probability(self, role: Role, confidence: float) -> float:
        """The inverse of `confidence`."""
        slope, intercept = self.calibration[role]
        return _logistic((log_odds(confidence) - intercept) / slope)


def log_odds(probability: float) -> float:
    """Finite even for 0 and 1."""
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return log(probability / (1 - probability))


def _logistic(odds: float) -> float:
    return 1 / (1 + exp(-odds))
