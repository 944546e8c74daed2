"""Cross-lingual word vectors by self-learning from numerals (section 4.2.2, after Artetxe et al. 2017)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kippwort.build.vectors import Matrix, Vectors, unit_rows
from kippwort.errors import InputError
from kippwort.progress import console

_TOLERANCE = 1e-5
_MOST_ROUNDS = 100
_BLOCK_ROWS = 2000


class LanguageSpace:
    """A language's vectors, scaled to unit length and centred on the `cut_off` most frequent words."""

    def __init__(self, vectors: Vectors, cut_off: int) -> None:
        self.vectors = vectors
        # Pipelines give several spellings one row, which would count as several words.
        rows = list(dict.fromkeys(vectors.rows.values()))[:cut_off]
        frequent = unit_rows(np.asarray(vectors.table[rows], dtype=np.float32))
        self._mean = frequent.mean(axis=0)
        self.frequent = unit_rows(frequent - self._mean)

    def of(self, words: Sequence[str]) -> Matrix:
        """The words' vectors; zeros for one that has none."""
        found = self.vectors.unit(words)
        return unit_rows((found - self._mean) * found.any(axis=1, keepdims=True))


class Alignment(NamedTuple):
    """The orthogonal map from source to target, and how self-learning went."""

    rotation: Matrix
    rounds: int
    similarity: float


def shared_numerals(source: Vectors, target: Vectors) -> list[str]:
    """The seed dictionary: numbers, which both languages write alike."""
    return [word for word in source.words if re.fullmatch("[0-9]+", word) and word in target]


def align(source: LanguageSpace, target: LanguageSpace) -> Alignment:
    """Alternate between the best rotation for a dictionary and the nearest-neighbour dictionary for a rotation."""
    seeds = shared_numerals(source.vectors, target.vectors)
    if not seeds:
        raise InputError("the two sets of word vectors share no numerals, so there is nothing to align them by")
    rotation, similarity = procrustes(source.of(seeds), target.of(seeds)), -1.0
    for rounds in range(1, _MOST_ROUNDS + 1):
        partners, cosines = nearest(source.frequent @ rotation, target.frequent)
        rotation = procrustes(source.frequent, target.frequent[partners])
        gain, similarity = float(cosines.mean()) - similarity, float(cosines.mean())
        if gain < _TOLERANCE:
            return Alignment(rotation, rounds, similarity)
    console.print(f"The alignment of the word vectors had not converged after {_MOST_ROUNDS} rounds.")
    return Alignment(rotation, _MOST_ROUNDS, similarity)


def nearest(queries: Matrix, candidates: Matrix) -> tuple[NDArray[np.intp], Matrix]:
    """For each query, the row of the most similar candidate, and their cosine."""
    rows, cosines = [], []
    for start in range(0, len(queries), _BLOCK_ROWS):
        products = queries[start : start + _BLOCK_ROWS] @ candidates.T
        rows.append(best := products.argmax(axis=1))
        cosines.append(products[np.arange(len(best)), best])
    return np.concatenate(rows), np.concatenate(cosines)


def procrustes(source: Matrix, target: Matrix) -> Matrix:
    """The rotation that brings the rows of `source` closest to those of `target`."""
    left, _, right = np.linalg.svd(source.T @ target, full_matrices=False)
    return np.asarray(left @ right)
