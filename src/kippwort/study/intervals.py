"""The uncertainty of a share."""

from math import sqrt

_Z = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval: 2 of 2 gives 0.34 to 1, and 200 of 200 gives 0.98 to 1."""
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z**2 / 2
    margin = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - margin) / (trials + _Z**2)), min(1.0, (centre + margin) / (trials + _Z**2))
