"""Kernel ridge regression on word vectors, at a cost that is linear in the number of words (Nyström's method)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from kippwort.build.intensity.words.vocabulary import LemmaVocabulary, Rows
from kippwort.build.vectors import Matrix

_ANCHORS = 1_500
_SHARPNESS = 2
_RIDGE = 1.0


class Kernel:
    """A Gaussian kernel over unit vectors, approximated through a sample of anchors."""

    def __init__(self, candidates: Matrix) -> None:
        self._anchors = np.random.default_rng(0).permutation(candidates)[:_ANCHORS]
        self._gram = self.basis(self._anchors).astype(np.float64) + 1e-3 * np.eye(len(self._anchors))

    def basis(self, vectors: Matrix) -> Matrix:
        """Each vector's similarity to each anchor. Times `fit`'s weights, plus its mean, it is a prediction."""
        similarities: Matrix = vectors @ (_SHARPNESS * self._anchors.T)
        similarities -= _SHARPNESS
        return np.exp(similarities, out=similarities)

    def fit(self, vectors: Matrix, targets: NDArray[np.float32]) -> tuple[Matrix, float, Matrix]:
        """The weights, the mean, and for each example the prediction that would be made without it."""
        basis, mean = self.basis(vectors).astype(np.float64), float(targets.mean())
        factor = linalg.cholesky(basis.T @ basis + _RIDGE * self._gram, lower=True)
        weights = linalg.cho_solve((factor, True), basis.T @ (targets - mean))
        whitened = linalg.solve_triangular(factor.astype(np.float32), basis.T.astype(np.float32), lower=True)
        leverage = np.square(whitened).sum(axis=0)
        left_out = targets - (targets - mean - basis @ weights) / (1 - leverage)
        return weights.astype(np.float32), mean, left_out.astype(np.float32)


def smooth(vocabulary: LemmaVocabulary, embed: Callable[[Rows], Matrix], targets: list[Matrix]) -> Matrix:
    """For each target and row, what the other rows' targets predict. A target is NaN where it is not known."""
    examples = [np.flatnonzero(~np.isnan(target) & vocabulary.has_vector) for target in targets]
    kernel = Kernel(embed(np.unique(np.concatenate(examples))))
    fits = (kernel.fit(embed(rows), target[rows]) for rows, target in zip(examples, targets, strict=True))
    weights, means, left_out = zip(*fits, strict=True)
    stacked = np.column_stack(weights)
    smoothed = np.concatenate([kernel.basis(embed(rows)) @ stacked for rows in vocabulary.chunks("Smoothing")])
    smoothed[~vocabulary.has_vector] = 0
    smoothed += np.array(means, dtype=np.float32)
    for column, rows in enumerate(examples):
        smoothed[rows, column] = left_out[column]
    return smoothed
