"""Writing tables. A file is complete or absent, and text that looks like a formula stays text."""

import csv
import gzip
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from kippwort.errors import InputError
from kippwort.files import PACKED_SUFFIXES, replacing, suffix_of
from kippwort.formats.table import cell_text

Rows = Iterable[Sequence[Any]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*([eE][-+]?\d+)?")
# JSON escapes the controls below U+0020 itself; these would still steer a terminal or end a line for some readers.
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SHEET_ROWS = 1_048_575
_SHEET_CELL = 32_767
_SHEET_DIGITS = 10**15
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def json_line(value: Any) -> bytes:
    """One line of JSON Lines."""
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", _ENCODER.encode(value)).encode() + b"\n"


def output_format(path: Path | None, default: str) -> str:
    """The format that a file's extension asks for, or `default` if it is not one of `FORMATS`."""
    suffix = suffix_of(path) if path else ""
    if path and path.suffix.lower() in set(PACKED_SUFFIXES) - {".gz"}:
        raise InputError(f"cannot write {path}: to pack an output, use the extension .gz")
    if suffix in ("xls", "xlsm", "xlsb", "ods"):
        raise InputError(f"cannot write {path}: for a spreadsheet, use the extension .xlsx")
    return suffix if suffix in FORMATS else "jsonl" if suffix == "ndjson" else default


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """A stream to standard output, or to a file that appears when the block succeeds. `.gz` packs it."""
    if path is None or path == Path("-"):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with replacing(path) as unfinished, unfinished.open("wb") as stream:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                yield cast(IO[bytes], packed)
        else:
            yield stream


def write_table(path: Path | None, columns: Sequence[str], rows: Rows, format: str | None = None) -> None:
    """Write rows of plain values to `path`, or to standard output if it is None.

    The format is `format`, or the extension's, or TSV.
    """
    format = format or output_format(path, "tsv")
    with open_output(path) as stream:
        if format in ("xlsx", "parquet") and stream.isatty():
            raise InputError(f"{format} cannot be shown in a terminal. Name an output file.")
        if format == "csv" and stream is not sys.stdout.buffer:
            stream.write("\ufeff".encode())  # Without the mark, Excel garbles umlauts.
        FORMATS[format](stream, columns, rows)


def _guarded(value: Any) -> str:
    text = cell_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


class _Echo:
    """Makes the CSV writer return its line."""

    def write(self, line: str) -> str:
        return line


def _write_delimited(separator: str, stream: IO[bytes], columns: Sequence[str], rows: Rows) -> None:
    from kippwort.progress import printable

    # Only characters of the line end get a cell quoted, so both must be in it.
    writer = csv.writer(_Echo(), delimiter=separator, lineterminator="\r\n")
    shown = printable if stream.isatty() else str
    for group in ([columns], rows):
        for row in group:
            stream.write(shown(writer.writerow(map(_guarded, row))[:-2]).encode(errors="replace") + b"\n")


def write_json_lines(path: Path | None, lines: Iterable[bytes], format: str = "jsonl") -> None:
    """Write finished lines of JSON as they are, or as one list if `format` is *json*."""
    with open_output(path) as stream:
        stream.writelines(_as_list(lines) if format == "json" else lines)


def _as_list(lines: Iterable[bytes]) -> Iterator[bytes]:
    yield b"["
    yield from ((b",\n" if index else b"\n") + line.rstrip() for index, line in enumerate(lines))
    yield b"\n]\n"


def _write_objects(as_list: bool, stream: IO[bytes], columns: Sequence[str], rows: Rows) -> None:
    lines = (json_line(dict(zip(columns, row, strict=True))) for row in rows)
    stream.writelines(_as_list(lines) if as_list else lines)


def _unicode(value: Any) -> str:
    # Half an emoji can come in through JSON, but no other format can hold it.
    return cell_text(value).encode(errors="replace").decode()


def _write_workbook(stream: IO[bytes], columns: Sequence[str], rows: Rows) -> None:
    import shutil

    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    from kippwort.progress import console

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "table.xlsx")
        workbook = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheet, cut = _add_sheet(workbook, columns), 0
        for index, row in enumerate(rows):
            if index and not index % _SHEET_ROWS:
                sheet = _add_sheet(workbook, columns)
            cut += sum(_write_cell(sheet, index % _SHEET_ROWS + 1, *cell) for cell in enumerate(row))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
        with path.open("rb") as finished:
            shutil.copyfileobj(finished, stream)
    if cut:
        console.print(f"{cut:,} cells end in […], because Excel holds {_SHEET_CELL:,} characters. CSV holds them all.")


def _add_sheet(workbook: Any, columns: Sequence[str]) -> Any:
    sheet = workbook.add_worksheet()
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, workbook.add_format({"bold": True}))
    for position, column in enumerate(columns):
        sheet.set_column(position, position, 70 if column in ("text", "quotation") else max(12, len(column) + 2))
        _write_cell(sheet, 0, position, column)
    return sheet


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> bool:
    """Write one cell, and tell whether it had to be cut."""
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and abs(value) < _SHEET_DIGITS:  # Excel would round a tweet's identifier.
        sheet.write_number(row, column, value)
    elif text := _unicode(value):
        too_long = len(text.encode("utf-16-le")) > 2 * _SHEET_CELL
        if too_long:
            text = text.encode("utf-16-le")[: 2 * _SHEET_CELL - 6].decode("utf-16-le", "ignore") + "[…]"
        if text.startswith("<r>") and text.endswith("</r>"):
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])  # Else it is copied in as XML.
        else:
            sheet.write_string(row, column, text)
        return too_long
    return False


def _write_parquet(stream: IO[bytes], columns: Sequence[str], rows: Rows) -> None:
    import pyarrow
    from pyarrow import parquet

    # A column's type must be known before its first value is written, so the rows wait in a file.
    kinds: list[set[type]] = [set() for _ in columns]
    with tempfile.TemporaryFile() as waiting:
        for row in rows:
            waiting.write(json_line(list(row)))
            for seen, value in zip(kinds, row, strict=True):
                if value is not None and value != "":
                    seen.add(str if isinstance(value, int) and abs(value) >= 2**63 else type(value))
        waiting.seek(0)
        types = [_parquet_type(seen) for seen in kinds]
        schema = pyarrow.schema([(_unicode(name), kind) for name, kind in zip(columns, types, strict=True)])
        with parquet.ParquetWriter(stream, schema) as writer:
            while batch := [json.loads(line) for line in islice(waiting, 10_000)]:
                cells = zip(zip(*batch, strict=True), types, strict=True)
                arrays = [[_parquet_cell(value, kind) for value in values] for values, kind in cells]
                writer.write_batch(pyarrow.record_batch(arrays, schema=schema))


def _parquet_type(seen: set[type]) -> str:
    if seen in ({bool}, {int}):
        return "bool" if seen == {bool} else "int64"
    return "double" if seen and all(kind is int or issubclass(kind, float) for kind in seen) else "string"


def _parquet_cell(value: Any, kind: str) -> Any:
    if value is None or kind == "string":
        return None if value is None else _unicode(value)
    return None if value == "" else float(value) if kind == "double" else value


FORMATS: dict[str, Callable[[IO[bytes], Sequence[str], Rows], None]] = {
    "jsonl": partial(_write_objects, False),
    "json": partial(_write_objects, True),
    "csv": partial(_write_delimited, ","),
    "tsv": partial(_write_delimited, "\t"),
    "xlsx": _write_workbook,
    "parquet": _write_parquet,
}
