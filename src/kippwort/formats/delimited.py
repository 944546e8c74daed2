"""CSV and its relatives: choosing the separator, and splitting lines so that a stray quote costs no other row."""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, Self

from kippwort.formats.header import GridRow, column_names, find_header, is_blank, known_names, named_rows
from kippwort.formats.table import SAMPLE_ROWS, Row, Table

_SEPARATORS = "\t;,|"
_LONGEST_CELL = 100_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


class _Layout(NamedTuple):
    separator: str
    spaced: bool
    head: list[GridRow]
    header: int | None

    @property
    def body(self) -> list[GridRow]:
        return self.head if self.header is None else self.head[self.header + 1 :]

    @property
    def width(self) -> int:
        if self.header is not None:
            return len(self.head[self.header].cells)
        return Counter(len(line.cells) for line in self.head).most_common(1)[0][0] if self.head else 1

    @property
    def regularity(self) -> float:
        return [len(line.cells) for line in self.body].count(self.width) / len(self.body) if self.body else 1.0


class _Feed:
    """Lines for the CSV parser, which can be handed back if a quote made it take too many."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        self.taken.append(self.returned.popleft() if self.returned else next(self._lines))
        return self.taken[-1]


def read_delimited(lines: Iterator[str], name: str, suffix: str, keys: Collection[str], header: bool | None) -> Table:
    """A table from lines of text. If they have no columns, each line is a row with one cell."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    first = list(islice(lines, 3 * SAMPLE_ROWS))
    separators = _SEPARATORS
    if first and (hint := _EXCEL_HINT.fullmatch(first[0])):
        separators, first[0] = hint[1], "\n"
    is_table = suffix in ("csv", "tsv", "tab")
    layouts = [_layout(first, separator, keys, header) for separator in separators]
    best = max(layouts, key=lambda layout: _merit(layout, keys, is_table))
    if not _merit(best, keys, is_table)[0]:
        return _one_column(first, lines, name, keys, header, is_table)
    columns = column_names([""] * best.width if best.header is None else best.head[best.header].cells, best.body)
    start = 0 if best.header is None else best.head[best.header].number
    body = (
        line for line in _split(chain(first, lines), best.separator, best.spaced, best.width) if line.number > start
    )
    rows = named_rows(body, columns, fixed_width=best.header is not None or best.separator != "\t")
    return Table(name, "tsv" if best.separator == "\t" else "csv", columns, rows, best.header is not None)


def _layout(first: Sequence[str], separator: str, keys: Collection[str], header: bool | None) -> _Layout:
    head = list(_split(first, separator, spaced=separator != "\t"))
    index = find_header(head, keys, header)
    spaced = separator != "\t" and bool(head) and f"{separator} " in first[head[index or 0].number - 1]
    return _Layout(separator, spaced, head, index)


def _merit(layout: _Layout, keys: Collection[str], is_table: bool) -> tuple[bool, int, float]:
    """Whether the separator makes columns at all, and how convincingly."""
    known = 0 if layout.header is None else known_names(layout.head[layout.header].cells, keys)
    # Prose is full of commas, but puts a space after them, and no two lines have the same number.
    if known and (is_table or layout.separator == "\t"):
        plausible = not layout.spaced or known > 1 or layout.regularity > 0.8
    elif known:
        plausible = known > 1 or (not layout.spaced and bool(layout.body) and layout.regularity > 0.5)
    elif layout.separator == "\t":
        plausible = layout.regularity > (0.5 if is_table else 0.8)
    else:
        has_sign = layout.header is not None and (is_table or not layout.spaced)
        plausible = layout.regularity > 0.8 and (has_sign or (is_table and not layout.spaced))
    return plausible and layout.width > 1, known, round(layout.regularity, 1) + (layout.header is not None)


def _one_column(
    first: list[str], rest: Iterator[str], name: str, keys: Collection[str], header: bool | None, is_table: bool
) -> Table:
    def split(lines: Iterable[str]) -> Iterator[GridRow]:
        # No text holds U+FFFF, so as a separator it leaves only the quoting to be undone.
        if is_table:
            return _split(lines, "\uffff", spaced=False, width=1)
        return (GridRow(number, [line.rstrip("\r\n")]) for number, line in enumerate(lines, 1) if line.strip())

    head = list(split(first))
    index = find_header(head, keys, header)
    if not is_table and not header and index is not None and (index or not known_names(head[0].cells, keys)):
        index = None  # In plain text a short line is a post like any other.
    columns = ["1"] if index is None else column_names(head[index].cells, ())
    start = 0 if index is None else head[index].number
    body = (line for line in split(chain(first, rest)) if line.number > start)
    rows: Iterator[Row] = named_rows(body, columns, fixed_width=True)
    return Table(name, "csv" if is_table else "lines", columns if head else (), rows, index is not None)


def _split(lines: Iterable[str], separator: str, spaced: bool, width: int | None = None) -> Iterator[GridRow]:
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=spaced, strict=True)
    number = 1
    while True:
        feed.taken, fault = [], ""
        try:
            cells = next(reader)
            misread = _swallowed_rows(feed.taken, separator, width)
        except StopIteration:
            return
        except csv.Error as error:
            misread = True
            if separator != "\t" and (len(feed.taken) > 1 or "end of data" in str(error)):
                fault = "a quotation mark opens a cell that is never closed"
        if misread:
            feed.returned.extendleft(reversed(feed.taken[1:]))
            del feed.taken[1:]
            cells = feed.taken[0].rstrip("\r\n").split(separator)
        if not is_blank(cells) or (width == 1 and '"' in feed.taken[0]):
            yield GridRow(number, cells, fault)
        number += len(feed.taken)


def _swallowed_rows(taken: Sequence[str], separator: str, width: int | None) -> bool:
    # Many TSV files quote nothing, so a post that opens with a quotation mark would run on to the next one.
    if separator != "\t" or len(taken) == 1:
        return False
    tabs = taken[0].count("\t") if width is None else width - 1
    is_numbered = taken[0].partition("\t")[0].isdigit()
    rows = (line.split("\t") for line in taken if line.strip())
    return tabs > 0 and all(len(cells) == tabs + 1 and (cells[0].isdigit() or not is_numbered) for cells in rows)
