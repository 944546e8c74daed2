"""The uncertainty of a share."""

from collections.abc import Mapping
from math import hypot, sqrt
from typing import NamedTuple

FEWEST_MARKED = 20

_Z = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval: 2 of 2 gives 0.34 to 1, and 200 of 200 gives 0.98 to 1."""
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    margin = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - margin) / (trials + _Z**2)), min(1.0, (centre + margin) / (trials + _Z**2))


class Share(NamedTuple):
    """A share and its 95% interval."""

    value: float
    low: float
    high: float


def corrected(flagged: int, total: int, sample: Mapping[tuple[bool, bool], int]) -> Share | None:
    """The share that people would find in `total` texts, of which the analyser `flagged` so many.

    `sample` counts random texts by (flagged, marked by people). None if it is too small.

    This is prediction-powered inference with the optimal weight (Angelopoulos et al. 2023, PPI++). For yes or no, that
    is the rate of marks among flagged texts and among the others, weighted by the corpus's share of each. The paper's
    normal interval is too short where a rate is near 0, so this one joins three Wilson intervals (Zou and Donner 2008).
    """
    if sum(sample.values()) < FEWEST_MARKED:
        return None
    share, strata = flagged / total, []
    for is_flagged in (True, False):
        marked = sample.get((is_flagged, True), 0)
        size = marked + sample.get((is_flagged, False), 0)
        strata.append((marked / size if size else float(is_flagged), *wilson(marked, size)))
    value = share * strata[0][0] + (1 - share) * strata[1][0]
    weights = (share, 1 - share, strata[0][0] - strata[1][0])
    errors = [
        sorted((weight * (low - rate), weight * (high - rate)))
        for weight, (rate, low, high) in zip(weights, (*strata, (share, *wilson(flagged, total))), strict=True)
    ]
    below, above = (hypot(*side) for side in zip(*errors, strict=True))
    return Share(value, max(0.0, value - below), min(1.0, value + above))
