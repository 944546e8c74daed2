"""Dates as exports spell them, and the days, weeks, months or years that they fall in."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

from kippwort.errors import InputError

Order = Literal["day-first", "month-first"]
Unit = Literal["day", "week", "month", "year"]

_MONTH_NAMES = (
    "jan|jän",
    "feb",
    "mar|mär|mae|mrz",
    "apr",
    "ma[iy]",
    "jun",
    "jul",
    "aug",
    "sep",
    "o[ck]t",
    "nov",
    "de[cz]",
)
_MONTH = re.compile(r"\b(?:" + "|".join(f"({names})" for names in _MONTH_NAMES) + r")[a-zä]{0,6}\b")
_TIME = re.compile(r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[+-]\d\d:?\d\d\b)?")
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?![\d.,])")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR_AND_MONTH = re.compile(r"(\d{4})-(\d\d)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_LONGEST_SPAN: dict[Unit, int] = {"day": 45, "week": 280, "month": 2600}


@lru_cache(maxsize=10_000)
def parse_date(written: str, order: Order) -> date | None:
    """The day as it is written, whatever its time zone. `order` matters only for 01/02/2024 and 01-02-2024."""
    try:
        day = _day(written.strip().lower()[:60], order)
    except (ValueError, OverflowError):
        return None
    return day if day and 1800 <= day.year <= 2100 else None


def _day(text: str, order: Order) -> date | None:
    if _NUMBER.fullmatch(text) and len(text) != 8:
        return _counted_day(float(text.replace(",", ".")))
    if match := _YEAR_FIRST.match(text):
        return date(int(match[1]), int(match[3]), int(match[4]))
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return date(int(match[1]), int(match[2]), 1)
    text = _TIME.sub(" ", text)
    if match := _YEAR_LAST.search(text):
        day, month = (match[1], match[3]) if match[2] == "." or order == "day-first" else (match[3], match[1])
        return date(_year(match[4]), int(month), int(day))
    numbers = re.findall(r"\d+", text)
    if (name := _MONTH.search(text)) and name.lastindex and len(numbers) >= 2:
        day, year = sorted(numbers[:2], key=lambda number: len(number) == 4)
        return date(_year(year), name.lastindex, int(day))
    return _counted_day(float(text.replace(",", "."))) if _NUMBER.fullmatch(text) else None


def _year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if int(digits) < 69 else 1900)


def _counted_day(number: float) -> date | None:
    """Spreadsheets count days, and programs seconds or milliseconds."""
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(days=int(number))
    if number > 1e8:
        return _UNIX_EPOCH + timedelta(seconds=number / 1000 if number > 1e11 else number)
    return None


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
