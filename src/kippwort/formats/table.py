"""A table that is being read, whatever its format."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from kippwort.errors import InputError

SAMPLE_ROWS = 200
# The column of our output, and the key in a record's `meta`, that tells why a row was not analysed.
ERROR = "kippwort_error"

_WITHOUT_LINES = ("xlsx", "parquet", "json", "docx")
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")
_SPACING = re.compile(r"[\s_\-\ufeff]+")


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """The key under which *Full Text*, *full_text* and *fullText* are one name."""
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def renamed_apart(theirs: Iterable[str], ours: Iterable[str]) -> list[str]:
    """The user's column names, with a prefix on any that one of ours would hide."""
    taken, names = set(map(column_key, ours)), list[str]()
    for name in theirs:
        while column_key(name) in taken or name in names:
            name = f"input_{name}"
        names.append(name)
    return names


def cell_text(value: Any) -> str:
    """A cell as text: nothing for an empty one, JSON for a nested one."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def plain(value: Any) -> Any:
    """A cell in plain JSON types."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


class Row(NamedTuple):
    """One row. `number` is where the user finds it: its line, or its row in a sheet. Cells are plain JSON types.

    `fault` says why the row cannot be read. `short` tells that cells were missing at its end. In a platform's
    export, `entry` is the post as the file has it.
    """

    number: int
    cells: dict[str, Any]
    fault: str = ""
    short: bool = False
    entry: Any = None

    def text(self, column: str | None) -> str:
        """A cell as text, without surrounding space or the apostrophe that keeps it from being a formula."""
        return _FORMULA_GUARD.sub("", cell_text(self.cells.get(column)).strip()) if column else ""


class Table:
    """Columns and rows. The rows stream from the file, so they can be read once; `sample` holds the first ones.

    Without a header, the columns are called "1", "2" and so on. `format` is *lines* for plain text.
    """

    def __init__(self, name: str, format: str, columns: Sequence[str], rows: Iterable[Row], has_header: bool) -> None:
        self.name = name
        self.format = format
        self.has_header = has_header
        self._rest = iter(rows)
        self.sample = list(islice(self._rest, SAMPLE_ROWS))
        self.columns = tuple(dict.fromkeys(chain(columns, *(row.cells for row in self.sample))))

    def __iter__(self) -> Iterator[Row]:
        """The rows that are not empty. A broken one raises InputError."""
        for row in self.all_rows():
            if row.fault:
                raise InputError(f"{self.place(row)}: {row.fault}")
            yield row

    def all_rows(self) -> Iterator[Row]:
        """The rows that are not empty, broken ones too."""
        return chain(self.sample, self._rest)

    def place(self, row: Row) -> str:
        """Where a row is, for messages."""
        return f"{self.name}, {'row' if self.format in _WITHOUT_LINES else 'line'} {row.number}"

    def find(self, *names: str) -> str | None:
        """The column with the first of these names that the table has, in any letter case."""
        by_key = {column_key(column): column for column in reversed(self.columns)}
        found = (name if name in self.columns else by_key.get(column_key(name)) for name in names)
        return next(filter(None, found), None)

    def require(self, *names: str) -> str:
        """Like `find`, but a missing column is an error that lists the columns."""
        if column := self.find(*names):
            return column
        there = f"Its columns are: {', '.join(self.columns)}" if self.columns else "It is empty"
        raise InputError(f"{self.name} has no column {names[0]!r}. {there}.")
