"""The rows of a task's results."""

from math import ceil, floor
from typing import NamedTuple

from kippwort.build.agreement import Agreement
from kippwort.study.intervals import wilson


class Statistic(NamedTuple):
    """One result of a task."""

    measure: str
    value: float | None
    low: float | None = None
    high: float | None = None
    items: int | None = None


def share(measure: str, hits: float, total: int) -> Statistic:
    """A proportion with Wilson's 95% interval."""
    if not total:
        return Statistic(measure, None, items=0)
    # A half hit, from an item that its annotators are split on, widens the interval on both sides.
    return Statistic(measure, hits / total, wilson(floor(hits), total)[0], wilson(ceil(hits), total)[1], total)


def named(measure: str, agreement: Agreement) -> Statistic:
    """An agreement as a row."""
    return Statistic(measure, agreement.value, items=agreement.shared)
