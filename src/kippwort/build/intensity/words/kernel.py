"""Kernel ridge regression on word vectors, at a cost that is linear in the number of words (Nyström's method)."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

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
