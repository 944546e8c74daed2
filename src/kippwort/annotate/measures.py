"""Shares, and the agreement between two sets of judgements over the things that both have."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Any, NamedTuple

from kippwort.study.intervals import wilson

_FEWEST_RANKED = 3


class Figure(NamedTuple):
    """One result of a task."""

    measure: str
    value: float | None
    low: float | None = None
    high: float | None = None
    items: int | None = None


def share(measure: str, hits: float, total: int) -> Figure:
    """A proportion with Wilson's 95% interval."""
    if not total:
        return Figure(measure, None, items=0)
    # A half hit, from an item that its annotators are split on, widens the interval on both sides.
    return Figure(measure, hits / total, wilson(floor(hits), total)[0], wilson(ceil(hits), total)[1], total)


def kappa(measure: str, one: Mapping[Any, str], other: Mapping[Any, str]) -> Figure:
    """Cohen's kappa. It has no value if both always give the same single answer."""
    from sklearn.metrics import cohen_kappa_score

    left, right = _shared(one, other)
    return Figure(measure, float(cohen_kappa_score(left, right)) if len({*left, *right}) > 1 else None, items=len(left))


def rho(measure: str, one: Mapping[Any, float], other: Mapping[Any, float]) -> Figure:
    """Spearman's rho. It has no value if either side does not vary."""
    from scipy.stats import spearmanr

    left, right = _shared(one, other)
    is_defined = len(left) >= _FEWEST_RANKED and len(set(left)) > 1 and len(set(right)) > 1
    return Figure(measure, float(spearmanr(left, right).statistic) if is_defined else None, items=len(left))


def _shared(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> tuple[list[Any], list[Any]]:
    keys = [key for key in one if key in other]
    return [one[key] for key in keys], [other[key] for key in keys]
