"""A column's dates, and the days, weeks, months or years that they fall in."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import accumulate
from typing import Literal

from kippwort.errors import InputError
from kippwort.formats.dates import Order, parse_date

Unit = Literal["day", "week", "month", "year"]

_LONGEST_SPAN: dict[Unit, int] = {"day": 45, "week": 280, "month": 2600}
_MOST_STRAYS = 0.05
_LONELY = timedelta(days=3 * 365)


def _without_strays(counts: Counter[date]) -> list[date]:
    """The days in order, without a few that lie years from the rest, as a missing date written 1970-01-01 does."""
    days = sorted(counts)
    most, before = max(1, _MOST_STRAYS * counts.total()), [0, *accumulate(counts[day] for day in days)]
    first = max((at for at in range(len(days)) if before[at] <= most), default=0)
    last = min((at for at in range(len(days)) if before[-1] - before[at + 1] <= most), default=0)
    if last < first or counts.total() < 10:
        return days
    gap = max(_LONELY, 2 * (days[last] - days[first]))
    start = max((at for at in range(1, first + 1) if days[at] - days[at - 1] > gap), default=0)
    end = min((at for at in range(last + 1, len(days)) if days[at] - days[at - 1] > gap), default=len(days))
    return days[start:end]


class Calendar:
    """Learns a column's dates, and then tells the period of each. `days` are the dates, but for strays."""

    def __init__(self, order: Order | None) -> None:
        self._order = order
        self._days: dict[Order, Counter[date]] = {"day-first": Counter(), "month-first": Counter()}
        self._ambiguous = ""
        self.unit: Unit = "day"
        self.days: list[date] = []

    def learn(self, written: str, place: object) -> None:
        """Note one cell."""
        day_first, month_first = parse_date(written, "day-first"), parse_date(written, "month-first")
        if day_first:
            self._days["day-first"][day_first] += 1
        if month_first:
            self._days["month-first"][month_first] += 1
        if day_first and month_first and day_first != month_first:
            self._ambiguous = self._ambiguous or f"the date {written!r} of text {place}"

    def settle(self, unit: Unit | None) -> None:
        """Choose the order of day and month by the dates that allow only one, and the unit by the span."""
        if self._order is None:
            if self._ambiguous and len({days.total() for days in self._days.values()}) == 1:
                raise InputError(
                    f"{self._ambiguous} can be read two ways. Add --dates day-first or --dates month-first."
                )
            self._order = max(self._days, key=lambda order: self._days[order].total())
        self.days = _without_strays(self._days[self._order])
        span = (self.days[-1] - self.days[0]).days if self.days else 0
        self.unit = unit or next((each for each, longest in _LONGEST_SPAN.items() if span <= longest), "year")

    def day(self, written: str) -> date | None:
        """The day that a cell names."""
        return parse_date(written, self._order or "day-first")

    def period(self, day: date) -> date:
        """The first day of the period that a day falls in."""
        if self.unit == "week":
            return day - timedelta(days=day.weekday())
        return day if self.unit == "day" else day.replace(day=1, month=day.month if self.unit == "month" else 1)

    def periods(self) -> Iterable[date]:
        """All periods from the first to the last, those without texts too."""
        span = range((self.days[-1] - self.days[0]).days + 1) if self.days else ()
        return dict.fromkeys(self.period(self.days[0] + timedelta(days=offset)) for offset in span)
