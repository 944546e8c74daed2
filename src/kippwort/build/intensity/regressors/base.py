"""What all regressors can do."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from kippwort.build.intensity.phrases import Phrase


class Regressor(Protocol):
    """A trained regressor."""

    def predict(self, texts: Sequence[str]) -> list[float]:
        """The load of each phrase."""

    def save(self, folder: Path) -> dict[str, Any]:
        """Write the weights into the folder, and give the settings that loading needs beside them."""


def texts_and_values(phrases: Sequence[Phrase]) -> tuple[list[str], list[float]]:
    """The inputs and the targets."""
    return [phrase.text for phrase in phrases], [phrase.value for phrase in phrases]
