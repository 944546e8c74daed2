"""The paper's first regressor: a multi-layer perceptron on fastText vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.neural_network import MLPRegressor

from kippwort.build.intensity.networks import fit_for_epochs
from kippwort.build.intensity.phrases import Phrase, words_of
from kippwort.build.intensity.regressors.base import texts_and_values
from kippwort.build.vectors import Matrix, load_vectors

_UPDATES = 2_500
_BATCH = 100
_vectors = cache(load_vectors)


@dataclass(frozen=True)
class MlpRegressor:
    """One hidden layer of 100 units over the mean vector of the modifiers and the vector of the head."""

    vectors: str
    layers: list[Matrix]

    @classmethod
    def train(cls, phrases: Sequence[Phrase], vectors: str, epochs: int | None = None) -> Self:
        """`vectors` names a spaCy pipeline or a file. Few phrases get more epochs unless `epochs` is given."""
        texts, values = texts_and_values(phrases)
        batch = min(_BATCH, len(texts))
        epochs = epochs or max(_UPDATES * batch // len(texts), 5)
        network = MLPRegressor(alpha=0.01, batch_size=batch, learning_rate_init=0.003, random_state=0)
        fit_for_epochs(network, epochs, _inputs(texts, vectors), np.array(values, dtype=np.float32))
        source = str(Path(vectors).resolve()) if Path(vectors).exists() else vectors
        return cls(source, [*network.coefs_, *network.intercepts_])

    @classmethod
    def load(cls, folder: Path, vectors: str) -> Self:
        """Open what `save` wrote."""
        with np.load(folder / "weights.npz", allow_pickle=False) as arrays:
            return cls(vectors, list(arrays.values()))

    def predict(self, texts: Sequence[str]) -> list[float]:
        """The load of each phrase."""
        hidden, output, hidden_bias, output_bias = self.layers
        units = np.maximum(_inputs(texts, self.vectors) @ hidden + hidden_bias, 0)
        return [float(value) for value in (units @ output + output_bias).ravel()]

    def save(self, folder: Path) -> dict[str, Any]:
        """The vectors are only named."""
        np.savez(folder / "weights.npz", *self.layers)
        return {"vectors": self.vectors}


def _inputs(texts: Sequence[str], source: str) -> Matrix:
    vectors = _vectors(source)
    inputs = np.zeros((len(texts), 2, vectors.table.shape[1]), dtype=np.float32)
    for row, text in enumerate(texts):
        found = vectors.unit(word.lemma if word.lemma in vectors else word.form for word in words_of(text))
        if len(found):
            inputs[row] = found[:-1].sum(axis=0) / max(len(found) - 1, 1), found[-1]
    return 3 * inputs.reshape(len(texts), -1)
