"""The group and the period of each text, from the user's other columns."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from kippwort.errors import InputError
from kippwort.formats import cell_text, column_key
from kippwort.formats.dates import Order
from kippwort.progress import console, printable
from kippwort.results import Analysis
from kippwort.study.dates import Calendar, Unit


@dataclass
class Column:
    """A column that the user `named`, or else the first that turns up with one of the `usual` names."""

    named: str | None = None
    usual: Sequence[str] = ()
    found: str | None = None

    def __post_init__(self) -> None:
        self._names: dict[tuple[str, ...], str | None] = {}

    def cell(self, record: Analysis) -> str:
        """A record's value in this column. `author.name` reaches into nested JSON, and `id` is the identifier."""
        meta = record.meta
        if self.found and self.found in meta:
            return _tidied(cell_text(meta[self.found]))
        if self.named and column_key(self.named) == "id":
            meta = {"id": record.id, **meta}
        value: Any = meta
        path = (self.named or "").split(".") if self.named and self._among(meta, self.named) is None else [self.named]
        for name in path:
            column = self._among(value, name) if isinstance(value, Mapping) else None
            if column is None:
                return ""
            value = value[column]
        self.found = self.found or (self.named if len(path) > 1 else column)
        return _tidied(cell_text(value))

    def _among(self, cells: Mapping[str, Any], name: str | None) -> str | None:
        name = name or self.found
        if name in cells:
            return name
        if (known := (name or "", *cells)) not in self._names:
            by_key = {column_key(column): column for column in cells}
            matches = (by_key.get(column_key(each)) for each in ([name] if name else self.usual))
            self._names[known] = next(filter(None, matches), None)
        return self._names[known]


@lru_cache(maxsize=10_000)
def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(cell.split()))


class Facets:
    """Learns the groups and dates of a corpus, and then tells those of each record."""

    def __init__(self, group: Column, dates: Column, order: Order | None = None, unit: Unit | None = None) -> None:
        self.group_column, self.date_column = group, dates
        self.calendar = Calendar(order)
        self._unit = unit
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._names: dict[str, str] = {}
        self._unreadable: list[str] = []
        self._undated = 0
        self.groups: list[str] = []

    def learn(self, record: Analysis) -> tuple[str, str]:
        """Note one record's group and date, and return them as they are written."""
        group, written = self.group_column.cell(record), self.date_column.cell(record)
        self._spellings[group.casefold()][group] += 1
        if written:
            self.calendar.learn(written, record.id)
        return group, written

    def settle(self) -> None:
        """Check that the named columns are there, and order the groups by size."""
        for column in (self.group_column, self.date_column):
            if column.named and not column.found:
                raise InputError(f"the texts have no column {column.named!r}")
        self.calendar.settle(self._unit)
        if self.date_column.named and not self.calendar.days:
            raise InputError(f"the column {self.date_column.found!r} holds no dates such as 2024-03-31 or 31.03.2024")
        by_size = sorted(self._spellings.items(), key=lambda item: (-item[1].total(), item[0]))
        self._names = {key: spellings.most_common(1)[0][0] for key, spellings in by_size}
        self.groups = list(self._names.values())

    def group(self, written: str) -> str:
        """A group in its commonest spelling."""
        return self._names[written.casefold()]

    def day(self, written: str, place: object) -> date | None:
        """A text's date. Unreadable ones are counted for `warn`."""
        day = self.calendar.day(written) if written else None
        if written and not day:
            self._undated += 1
            self._unreadable = self._unreadable or [f"{written[:40]!r} (text {place})"]
        return day

    def warn(self) -> None:
        """Say how many dates could not be read."""
        if self._undated:
            message = (
                f"{self._undated:,} dates such as {self._unreadable[0]} cannot be read; their texts count as undated."
            )
            console.print(printable(message))
