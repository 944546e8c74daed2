"""Formats whose cells have types: Excel workbooks and Parquet."""

import datetime
import math
from collections.abc import Collection, Iterator
from itertools import islice
from typing import IO, Any

from kippwort.errors import InputError
from kippwort.formats.header import Line, column_names, find_header, is_blank, known_names, named_rows
from kippwort.formats.table import SAMPLE_ROWS, Row, Table, column_key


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


def read_workbook(stream: IO[bytes], name: str, keys: Collection[str], header: bool | None, sheet: str | None) -> Table:
    """The sheet called `sheet`, or else the only one that has the expected columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(stream)
        titles = [each for each in workbook.sheet_names if sheet is None or column_key(each) == column_key(sheet)]
        if not titles:
            raise InputError(f"{name} has no sheet {sheet!r}. Its sheets are: {', '.join(workbook.sheet_names)}.")
        sheets = {title: workbook.get_sheet_by_name(title, load_merged_cells=False) for title in titles}
        tables = {title: _sheet_table(cells, name, keys, header) for title, cells in sheets.items()}
    except CalamineError as error:
        raise InputError(f"{name} is not a readable Excel workbook; it may be cut off or locked ({error})") from error
    merits = {title: (bool(each.sample), known_names(each.columns, keys)) for title, each in tables.items()}
    best = [title for title in tables if merits[title] == max(merits.values())]
    if len(best) > 1 and tables[best[0]].sample:
        raise InputError(f"{name} has several sheets that could be meant: {', '.join(best)}. Name one with --sheet.")
    return tables[best[0]]


def _sheet_table(sheet: Any, name: str, keys: Collection[str], header: bool | None) -> Table:
    def lines() -> Iterator[Line]:
        for number, cells in enumerate(sheet.iter_rows() if sheet.start else (), 1):
            if not is_blank(values := [_sheet_cell(cell) for cell in cells]):
                yield Line(number, values)

    head = list(islice(lines(), SAMPLE_ROWS))
    index = find_header(head, keys, header)
    start = 0 if index is None else index + 1
    labels = [""] * max((len(line.cells) for line in head), default=0) if index is None else head[index].cells
    columns = column_names(labels, head[start:])
    rows = named_rows(islice(lines(), start, None), columns, fixed_width=False)
    return Table(name, "xlsx", columns, rows, index is not None)


def _sheet_cell(cell: Any) -> Any:
    # A sheet has only floating-point numbers, so the identifier 7 arrives as 7.0.
    return int(cell) if isinstance(cell, float) and cell.is_integer() else plain(cell)


def read_parquet(stream: IO[bytes], name: str) -> Table:
    """A Parquet file, read a batch at a time."""
    from pyarrow import ArrowException, parquet

    def rows() -> Iterator[dict[str, Any]]:
        for batch in file.iter_batches(1024, use_threads=False):
            yield from _with_microseconds(batch).to_pylist()

    def numbered() -> Iterator[Row]:
        try:
            yield from (Row(number, plain(cells)) for number, cells in enumerate(rows(), 1))
        except (ArrowException, OSError) as error:
            raise InputError(f"{name} is damaged: {error}") from error

    try:
        file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (ArrowException, OSError) as error:
        raise InputError(f"{name} is cut off or damaged: {error}") from error
    return Table(name, "parquet", file.schema_arrow.names, numbered(), has_header=True)


def _with_microseconds(batch: Any) -> Any:
    # pandas stores nanoseconds, which Python's datetime cannot hold.
    import pyarrow

    fields = [
        each.with_type(pyarrow.timestamp("us", each.type.tz)) if pyarrow.types.is_timestamp(each.type) else each
        for each in batch.schema
    ]
    return batch.cast(pyarrow.schema(fields), safe=False)
