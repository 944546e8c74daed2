"""A column's dates, and the days, weeks, months or years that they fall in."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from kippwort.errors import InputError
from kippwort.formats.dates import Order, parse_date

Unit = Literal["day", "week", "month", "year"]

_LONGEST_SPAN: dict[Unit, int] = {"day": 45, "week": 280, "month": 2600}


class Calendar:
    """Learns a column's dates, and then tells the period of each."""

    def __init__(self, order: Order | None) -> None:
        self._order = order
        self._days: dict[Order, set[date]] = {"day-first": set(), "month-first": set()}
        self._read: dict[Order, int] = {"day-first": 0, "month-first": 0}
        self._ambiguous = ""
        self.unit: Unit = "day"
        self.days: list[date] = []

    def learn(self, written: str, place: object) -> None:
        """Note one cell."""
        readings = {order: parse_date(written, order) for order in self._days}
        for order, day in readings.items():
            if day:
                self._days[order].add(day)
                self._read[order] += 1
        if not self._ambiguous and len(set(readings.values()) - {None}) > 1:
            self._ambiguous = f"the date {written!r} of text {place}"

    def settle(self, unit: Unit | None) -> None:
        """Choose the order of day and month by the dates that allow only one, and the unit by the span."""
        if self._order is None:
            if self._ambiguous and len(set(self._read.values())) == 1:
                raise InputError(
                    f"{self._ambiguous} can be read two ways. Add --dates day-first or --dates month-first."
                )
            self._order = max(self._read, key=self._read.__getitem__)
        self.days = sorted(self._days[self._order])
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
