"""The day that a cell names. What could be read wrongly is not read at all."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, Literal

Order = Literal["day-first", "month-first"]

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_PACKED = re.compile(r"((?:18|19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:[t _-]?[0-2]\d(?::?[0-5]\d){0,2}(?:[z+-].*)?)?")
_YEAR_FIRST = re.compile(r"(?<![\d.])(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_AND_MONTH = re.compile(r"(\d{4})-(\d\d)")
# 24-03-05 is left out: its year may stand at either end.
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)(?!\d)")
_TIME = re.compile(
    r"""(?:\b(?:um|at|gegen)\ )?(?<!\d)\d\d?
    (?: :\d\d(?::\d\d(?:[.,]\d+)?)?(?:\ ?(?:uhr|h|[ap]\.?m\.?)(?!\w))?
      | (?:\.\d\d)?\ ?(?:uhr|h|[ap]\.?m\.?)(?!\w)
      | (?<=\ \d\d)\.\d\d$
    )(?:\ ?(?:gmt|utc)?[+-]\d\d:?\d\d\b|\ (?:gmt|utc|mes?z|ces?t|[ecmp][sd]t)\b(?:[+-]\d\d?\b)?)?""",
    re.VERBOSE,
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPREADSHEET_DAYS = range(20_000, 80_000)
# Seconds, milliseconds or microseconds since 1970, from 1990 on. Longer numbers are as likely a post's identifier.
_UNIX_SECONDS, _UNIX_UNITS = range(631_152_000, 4_102_444_800), (1, 10**3, 10**6)


@lru_cache(maxsize=10_000)
def parse_date(written: str, order: Order) -> date | None:
    """The day as it is written, whatever its time zone. `order` matters only for 01/02/2024 and 01-02-2024."""
    try:
        day = _day(" ".join(written[:100].lower().split()), order)
    except (ValueError, OverflowError):
        return None
    return day if day and 1800 <= day.year <= 2100 else None


def _day(text: str, order: Order) -> date | None:
    if match := _PACKED.fullmatch(text):
        return date(*map(int, match.groups()))
    if _NUMBER.fullmatch(text):
        number = int(float(text.replace(",", ".")))
        moment = _unix_time(number)
        return _SPREADSHEET_EPOCH + timedelta(number) if number in _SPREADSHEET_DAYS else moment and moment.date()
    if match := _YEAR_FIRST.search(text):
        return date(int(match[1]), int(match[3]), int(match[4]))
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return date(int(match[1]), int(match[2]), 1)
    # Without the time, nothing can pass for the year of *6. März um 14 Uhr*.
    text = _TIME.sub(" ", text)
    if len(matches := _YEAR_LAST.findall(text)) == 1:
        first, separator, second, year = matches[0]
        day, month = (first, second) if separator == "." or order == "day-first" else (second, first)
        return datetime.strptime(f"{day} {month} {year}", "%d %m %Y" if len(year) == 4 else "%d %m %y").date()
    return _day_in_words(text.strip(" ,|-–")) if len(re.findall(r"\d+", text)) == 2 else None


@lru_cache(maxsize=10_000)
def _day_in_words(text: str) -> date | None:
    text = re.sub(r"\b(?:am|den|vom|on)\b", " ", text).replace("ae", "ä")
    moment: datetime | None = _parser().get_date_data(text).date_obj
    return moment and moment.date()


@cache
def _parser() -> Any:
    from dateparser import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "DATE_ORDER": "DMY", "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=["de", "en", "fr", "it"], settings=settings)


def _unix_time(number: int) -> datetime | None:
    seconds = next((number // unit for unit in _UNIX_UNITS if number // unit in _UNIX_SECONDS), None)
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def timestamp(value: Any) -> str:
    """A platform's time in ISO form, and in UTC if it names a zone. What cannot be read stays as it is."""
    text = "" if value is None else str(value)
    try:
        if _NUMBER.fullmatch(text):
            moment = _unix_time(int(float(text)))
        elif text[:1].isalpha():
            from email.utils import parsedate_to_datetime

            weekday, month, day, time, zone, year = text.split()  # X's *Tue Mar 05 11:20:05 +0000 2024*
            moment = parsedate_to_datetime(f"{weekday}, {day} {month} {year} {time} {zone}")
        else:
            moment = datetime.fromisoformat(text)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).isoformat("T", "seconds") if moment else text
    except (ValueError, OverflowError):
        return text
