"""Fitting scikit-learn's networks for a fixed time."""

import warnings
from typing import Any, TypeVar

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

Network = TypeVar("Network", MLPClassifier, MLPRegressor)


def fit_for_epochs(network: Network, epochs: int, inputs: Any, targets: Any, weights: Any = None) -> Network:
    """Fit for so many epochs, and then for two at a fifth of the rate, which settles the weights."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is the point.
        network.set_params(max_iter=epochs).fit(inputs, targets, sample_weight=weights)
        network.set_params(max_iter=2, warm_start=True, learning_rate_init=network.learning_rate_init / 5)
        network.fit(inputs, targets, sample_weight=weights)
    return network
