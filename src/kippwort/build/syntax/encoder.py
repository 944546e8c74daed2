"""The forward pass of spaCy's convolutional encoder, arranged for speed. It gives the same vectors.

A word's embedding depends on its spelling alone, so it is computed once per type. The convolutions run on one matrix
for the whole batch, through NumPy's BLAS.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDS
from spacy.vocab import Vocab
from thinc.api import Model

Matrix = NDArray[np.float32]
# A spelling, and whether a space follows it.
Spelling = tuple[str, bool]

_CACHED_TYPES = 80_000


class _Maxout:
    """A maxout layer and the layer normalisation after it."""

    def __init__(self, maxout: Model[Any, Any], norm: Model[Any, Any]) -> None:
        weights = np.asarray(maxout.get_param("W"))
        self.width, self.pieces, inputs = weights.shape
        self._weights = np.ascontiguousarray(weights.transpose(1, 2, 0)).reshape(self.pieces, inputs, self.width)
        self._bias = np.asarray(maxout.get_param("b")).T.copy()
        self._gain, self._shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))

    def __call__(self, rows: Matrix) -> Matrix:
        best: Matrix = rows @ self._weights[0]
        best += self._bias[0]
        for weights, bias in zip(self._weights[1:], self._bias[1:], strict=True):
            piece = rows @ weights
            piece += bias
            np.maximum(best, piece, out=best)
        best -= np.einsum("ij->i", best)[:, None] / np.float32(self.width)
        best /= np.sqrt(np.einsum("ij,ij->i", best, best) / np.float32(self.width) + np.float32(1e-8))[:, None]
        best *= self._gain
        best += self._shift
        return best


class Encoder:
    """Runs the weights of a `MultiHashEmbed` and `MaxoutWindowEncoder` model without changing the model."""

    def __init__(self, model: Model[Any, Any], vocab: Vocab) -> None:
        layers: dict[str, list[Model[Any, Any]]] = {}
        for layer in model.walk(order="dfs_pre"):
            layers.setdefault(layer.name, []).append(layer)
        self._vocab: Any = vocab
        self._features: list[str] = layers["extract_features"][0].attrs["columns"]
        self._tables = layers["hashembed"]
        self._projections = [np.asarray(layer.get_param("W")).T for layer in layers.get("static_vectors", [])]
        self._mix, *self._convolutions = map(_Maxout, layers["maxout"], layers["layernorm"])
        self._rows: dict[Spelling, int] = {}
        self._embeddings: Matrix = np.zeros((_CACHED_TYPES + 1, self._mix.width), np.float32)

    def encode(self, sentences: list[list[Spelling]]) -> Matrix:
        """One row for each word of all the sentences."""
        self._embed_new_types(sentences)
        padding = [0] * len(self._convolutions)  # Row 0 is all zeros. This many keep neighbouring sentences apart.
        rows = padding.copy()
        for sentence in sentences:
            rows += map(self._rows.__getitem__, sentence)
            rows += padding
        padded = self._embeddings[[0, *rows, 0]]
        state = padded[1:-1]
        windows = np.lib.stride_tricks.as_strided(padded, (len(state), 3 * state.shape[1]), padded.strides)
        *inner, last = self._convolutions
        for convolution in inner:
            state += convolution(np.ascontiguousarray(windows))
        words = np.flatnonzero(rows)  # Nothing reads the padding after the last layer.
        encoded: Matrix = state[words] + last(windows[words])
        return encoded

    def _embed_new_types(self, sentences: list[list[Spelling]]) -> None:
        if len(self._rows) + sum(map(len, sentences)) > _CACHED_TYPES:
            self._rows.clear()
        new = list({spelling: None for sentence in sentences for spelling in sentence if spelling not in self._rows})
        if not new:
            return
        parts = [
            table.predict(np.array(self._feature(name, new), dtype=np.uint64))
            for name, table in zip(self._features, self._tables, strict=True)
        ]
        parts += [self._static_vectors(new) @ projection for projection in self._projections]
        first = len(self._rows) + 1
        self._embeddings[first : first + len(new)] = self._mix(np.hstack(parts))
        self._rows.update(zip(new, range(first, first + len(new)), strict=True))

    def _feature(self, name: str, spellings: list[Spelling]) -> list[int]:
        if name == "SPACY":
            return [space for _, space in spellings]
        getter, ids = self._vocab.lex_attr_getters[IDS[name]], self._vocab.strings
        values = [getter(form) for form, _ in spellings]
        return [ids[value] for value in values] if isinstance(values[0], str) else values

    def _static_vectors(self, spellings: list[Spelling]) -> Matrix:
        vectors, ids = self._vocab.vectors, self._vocab.strings
        rows = np.array([vectors.key2row.get(ids[form], -1) for form, _ in spellings])
        found: Matrix = np.asarray(vectors.data)[rows]
        found[rows < 0] = 0
        return found
