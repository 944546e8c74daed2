"""The agreement of two sets of judgements, over the things that both have."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

_FEWEST_RANKED = 3


class Agreement(NamedTuple):
    """`value` is None where the measure is undefined. Only a correlation has a `p`."""

    value: float | None
    shared: int
    p: float | None = None


def observed(one: Mapping[Any, Hashable], other: Mapping[Any, Hashable]) -> Agreement:
    """The share of equal answers."""
    left, right = _shared(one, other)
    return Agreement(sum(a == b for a, b in zip(left, right, strict=True)) / len(left) if left else None, len(left))


def kappa(one: Mapping[Any, Hashable], other: Mapping[Any, Hashable]) -> Agreement:
    """Cohen's kappa. It has no value if both always give the same single answer."""
    from sklearn.metrics import cohen_kappa_score

    left, right = _shared(one, other)
    return Agreement(float(cohen_kappa_score(left, right)) if len({*left, *right}) > 1 else None, len(left))


def rho(one: Mapping[Any, float], other: Mapping[Any, float]) -> Agreement:
    """Spearman's rho. It has no value if either side does not vary."""
    from scipy.stats import spearmanr

    left, right = _shared(one, other)
    if len(left) < _FEWEST_RANKED or len(set(left)) == 1 or len(set(right)) == 1:
        return Agreement(None, len(left))
    result = spearmanr(left, right)
    return Agreement(float(result.statistic), len(left), float(result.pvalue))


def _shared(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> tuple[list[Any], list[Any]]:
    keys = [key for key in one if key in other]
    return [one[key] for key in keys], [other[key] for key in keys]
