"""The paper's measures, in percent."""

from typing import NamedTuple

import numpy as np

from kippwort.build.shifters.matrices import Labels, Scores


class Measures(NamedTuple):
    """Precision and recall are macro-averages. `f1` is their harmonic mean, as in the paper's Table 5."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    macro_f1: float


def measure(truth: Labels | Scores, predicted: Labels) -> Measures:
    """Compare predictions with labels, or with probabilities, which gives the measures to be expected."""
    total, shifters, called = len(truth), float(truth.sum()), float(predicted.sum())
    hits = float(truth[predicted].sum())
    right = np.array([hits, total - shifters - called + hits])
    true_sizes, called_sizes = np.array([shifters, total - shifters]), np.array([called, total - called])
    precision, recall = _mean_ratio(right, called_sizes), _mean_ratio(right, true_sizes)
    f1 = 2 * precision * recall / (precision + recall) if precision else 0.0
    return Measures(
        100 * float(right.sum()) / total, precision, recall, f1, _mean_ratio(2 * right, true_sizes + called_sizes)
    )


def _mean_ratio(parts: Scores, wholes: Scores) -> float:
    return 100 * float(np.mean(parts / np.maximum(wholes, 1e-9)))
