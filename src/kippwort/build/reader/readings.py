"""The teacher's states for unlabelled windows, kept on disk in shards for the student to learn from."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kippwort.build.reader.losses import padded
from kippwort.build.reader.training import batches
from kippwort.progress import track
from kippwort.reader.layers import DEVICE, STATE, quick_arithmetic
from kippwort.reader.senses import PIECES
from kippwort.reader.teacher import Teacher

_PIECES_PER_BATCH = 1000
_SAMPLE = 600
# States are stored as whole numbers, in steps of this size.
STEP = 1 / 24


class Shard(NamedTuple):
    """Windows one after the other. `states` holds each unit's last state, and then its narrowed middle one."""

    starts: NDArray[np.int64]
    rows: NDArray[np.int64]
    states: NDArray[np.int8]

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Mapped, not read."""
        return cls(*(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in cls._fields))

    def save(self, folder: Path) -> None:
        """The folder appears only once it is whole."""
        (scratch := folder.with_suffix(".part")).mkdir(exist_ok=True)
        for name, array in self._asdict().items():
            np.save(scratch / f"{name}.npy", array)
        scratch.replace(folder)


class Lecturer:
    """The teacher reading quickly. The main axes of its middle states are found on the windows that it is made with."""

    def __init__(self, teacher: Teacher, sample: Sequence[NDArray[np.int64]]) -> None:
        self._teacher = teacher.merge()
        middle = torch.cat([states[1] for states in self._states(sample[:_SAMPLE]).values()])
        self._mean = middle.mean(0)
        self._axes = main_axes(middle - self._mean, STATE)

    def read(self, windows: Sequence[NDArray[np.int64]]) -> Shard:
        """The states of windows."""
        states = self._states(windows)
        last, middle = (torch.cat([states[index][part] for index in range(len(windows))]) for part in (0, 1))
        joined = torch.cat([last, (middle - self._mean) @ self._axes], 1)
        whole = (joined / STEP).round().clamp(-127, 127).to(torch.int8).numpy()
        return Shard(np.cumsum([0, *map(len, windows)]), np.concatenate(windows), whole)

    def _states(self, windows: Sequence[NDArray[np.int64]]) -> dict[int, list[Tensor]]:
        found = {}
        groups = batches([int((rows[:, :PIECES] > 0).sum()) + 2 for rows in windows], _PIECES_PER_BATCH, 0)
        for batch in track(groups, "The teacher reads", len(groups)):
            with torch.no_grad(), quick_arithmetic():
                states = self._teacher(padded([windows[index] for index in batch]).to(DEVICE))
            for place, index in enumerate(batch):
                found[index] = [each[place, : len(windows[index])].float().cpu() for each in states]
        return found


def main_axes(centred: Tensor, count: int) -> Tensor:
    """A projection onto the principal components, half whitened and scaled to a mean variance of 1."""
    variances, axes = torch.linalg.eigh(centred.T @ centred / len(centred))
    axes = axes[:, -count:] * variances[-count:] ** -0.25
    return axes / (centred @ axes).std()  # type: ignore[no-any-return]
