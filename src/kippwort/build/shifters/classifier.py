"""Our classifier: an SVM over summed kernels, calibrated, and leaning on the English lexicons while labels are few."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from kippwort.build.shifters.features import Features
from kippwort.build.shifters.matrices import Labels, Scores
from kippwort.build.shifters.metrics import measure
from kippwort.build.shifters.zero_label import SHIFTER_SHARE
from kippwort.build.vectors import Matrix
from kippwort.errors import InputError

MOST_LABELS = 20_000
"""The kernel grows with the square of the labels; no language has this many verbs."""

_COSTS = (0.25, 1.0)
_INNER_FOLDS = 5
# With this many labels of the rarer class, they and the zero-label score count the same.
_LABELS_WORTH_THE_PRIOR = 10


class Classifier:
    """Scores all words of its features. Kernel columns are kept, so a refit after a few more labels is quick.

    The SVM's cost, the calibration and the threshold come from cross-validation inside the labels given to `fit`.
    """

    def __init__(self, features: Features) -> None:
        self.features = features
        self._columns: dict[int, Matrix] = {}

    def fit(self, labels: Mapping[str, bool]) -> Self:
        """Learn from words of the features. Any number will do, even none."""
        if len(labels) > MOST_LABELS:
            raise InputError(f"{len(labels):,} labels are more than the {MOST_LABELS:,} that the classifier takes")
        rows = [self.features.index[word] for word in labels]
        truth = np.fromiter(labels.values(), bool, len(rows))
        rarer = int(min(truth.sum(), (~truth).sum()))
        prior = self.features.prior
        self.threshold_ = 0.5
        self.log_odds_ = np.full(len(self.features.words), logit(SHIFTER_SHARE)) if prior is None else prior
        if rarer < 2:
            return self
        kernel = self._kernel(rows)
        learnt, held_out = _calibrated_svm(kernel, rows, truth, min(_INNER_FOLDS, rarer))
        trust = 1.0 if prior is None else rarer / (rarer + _LABELS_WORTH_THE_PRIOR)
        self.threshold_ = _best_threshold(expit(trust * held_out + (1 - trust) * self.log_odds_[rows]))
        self.log_odds_ = trust * learnt + (1 - trust) * self.log_odds_
        return self

    def probabilities(self) -> Scores:
        """For each word of the features, the probability that it shifts."""
        return np.asarray(expit(self.log_odds_))

    def predictions(self) -> Labels:
        """For each word of the features, whether to call it a shifter."""
        return self.probabilities() >= self.threshold_

    def _kernel(self, rows: list[int]) -> Matrix:
        if new := [row for row in rows if row not in self._columns]:
            self._columns.update(zip(new, np.ascontiguousarray(self.features.kernel(new).T), strict=True))
        return np.array([self._columns[row] for row in rows])


def _calibrated_svm(kernel: Matrix, rows: list[int], truth: Labels, folds: int) -> tuple[Scores, Scores]:
    """Log odds of all words, and those that the labelled words got while held out. `kernel` is labelled by all."""
    among = kernel.take(rows, axis=1).astype(float)
    margins = np.zeros((len(_COSTS), len(rows)))
    for train, test in StratifiedKFold(folds, shuffle=True, random_state=0).split(truth, truth):
        block = among[train]
        inner, outer = block.take(train, axis=1), block.take(test, axis=1)
        for margin, cost in zip(margins, _COSTS, strict=True):
            margin[test] = _margins(inner, outer, truth[train], cost)
    curves = [LogisticRegression(C=10).fit(margin[:, None], truth) for margin in margins]
    held_out = [curve.decision_function(margin[:, None]) for curve, margin in zip(curves, margins, strict=True)]
    best = int(np.argmin([log_loss(truth, expit(each)) for each in held_out]))
    final = _margins(among, kernel, truth, _COSTS[best])
    if curves[best].coef_.item() <= 0:  # Too few labels to calibrate on; the SVM's order is still the best guess.
        return final + logit(truth.mean()), held_out[best]
    return curves[best].decision_function(final[:, None]), held_out[best]


def _margins(among: Scores, towards: Scores, truth: Labels, cost: float) -> Scores:
    svm = SVC(C=cost, kernel="precomputed").fit(among, truth)
    return np.asarray(svm.dual_coef_[0] @ towards[svm.support_] + svm.intercept_[0])


def _best_threshold(probabilities: Scores) -> float:
    """The threshold with the best expected F1. It varies far less than the one that is best for the labels at hand."""
    return float(max(np.linspace(0.5, 0.1, 21), key=lambda each: measure(probabilities, probabilities >= each).f1))
