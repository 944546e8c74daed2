"""The active learner: Bayesian logistic regression that starts from the cross-lingual ranking."""

from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.special import expit

Array = NDArray[np.float64]

_MOST_STEPS = 50
_MOST_HALVINGS = 40  # By then the step is lost in rounding.
_TOLERANCE = 0.01
_DRAWS = 400


class Unfound(NamedTuple):
    """How many shifters there may be among the unlabelled words, with a 95% interval."""

    expected: int
    low: int
    high: int


@dataclass(frozen=True, eq=False)
class WordEvidence:
    """For each word, its log odds before any label, and features scaled so that their weights have variance 1."""

    prior: Array
    features: Array

    def to_bytes(self) -> bytes:
        """The arrays as they are kept in a task file."""
        buffer = BytesIO()
        np.savez(buffer, prior=self.prior, features=self.features.astype(np.float16))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """The inverse of `to_bytes`."""
        arrays = np.load(BytesIO(data), allow_pickle=False)
        return cls(arrays["prior"], arrays["features"].astype(np.float64))


def shrinkage(doubt: Array) -> Array:
    """MacKay's factor by row: a sigmoid's mean under a Gaussian is near the sigmoid of the shrunk mean."""
    return np.asarray((1 + np.pi / 8 * np.square(doubt).sum(axis=1)) ** -0.5)


class Learner:
    """Ranks words by their chance of shifting. The cost of `fit` is linear in the labels and in the words.

    The posterior is a Gaussian, fitted variationally. Laplace's approximation would be shorter, but with so few
    shifters among the labels it overestimates the unfound ones more.
    """

    def __init__(self, evidence: WordEvidence, seed: int = 0) -> None:
        self.evidence = evidence
        self.seed = seed
        self.weights_ = np.zeros(evidence.features.shape[1])
        self.spread_ = np.identity(len(self.weights_))
        """A square root of the weights' covariance."""

    def fit(self, labels: Mapping[int, float]) -> Self:
        """Learn from rows' labels, from 0 to 1, starting at the last fit. No class needs to be among them yet."""
        rows, targets = list(labels), np.array(list(labels.values()), float)
        features, prior = self.evidence.features[rows], self.evidence.prior[rows]
        for _ in range(_MOST_STEPS):
            if self._step(features, prior, targets) < _TOLERANCE:
                break
        self.odds_ = self.evidence.prior + self.evidence.features @ self.weights_
        self.unlabelled_ = np.setdiff1d(np.arange(len(self.odds_)), rows)
        return self

    def _step(self, features: Array, prior: Array, targets: Array) -> float:
        """One step of Newton's method, halved until it helps. Returns its size, or 0 if no part of it helps."""
        weights, factor = self.weights_, shrinkage(features @ self.spread_)

        def loss(trial: Array) -> float:
            odds = prior + features @ trial
            return float((np.logaddexp(0, odds * factor) / factor).sum() - targets @ odds + trial @ trial / 2)

        chances = expit((prior + features @ weights) * factor)
        scaled = features * np.sqrt(factor * chances * (1 - chances))[:, None]
        identity = np.identity(len(weights))
        self.spread_ = linalg.solve_triangular(linalg.cholesky(scaled.T @ scaled + identity), identity)
        step = self.spread_ @ (self.spread_.T @ (features.T @ (targets - chances) - weights))
        size = float(np.abs(step).max())
        before = loss(weights)
        for _ in range(_MOST_HALVINGS):
            if loss(weights + step) <= before:
                self.weights_ = weights + step
                return size
            step /= 2
        return 0.0

    def ranking(self) -> list[int]:
        """The unlabelled rows, the most likely shifter first."""
        rows = np.random.default_rng(self.seed).permutation(self.unlabelled_)  # So that ties are not alphabetical.
        return list(rows[np.argsort(-self.odds_[rows], kind="stable")].tolist())

    def unfound(self) -> Unfound:
        """Count the unlabelled shifters in worlds drawn from the posterior."""
        chance = np.random.default_rng(self.seed)
        doubt = self.spread_ @ chance.standard_normal((len(self.weights_), _DRAWS))
        odds = self.odds_[self.unlabelled_, None] + self.evidence.features[self.unlabelled_] @ doubt
        counts = (chance.random(odds.shape) < expit(odds)).sum(axis=0)
        return Unfound(*(round(each) for each in np.quantile(counts, [0.5, 0.025, 0.975])))
