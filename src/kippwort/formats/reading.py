"""Opening a table in whatever format it has."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from kippwort.errors import InputError
from kippwort.files import as_text, lines_of
from kippwort.formats.archives import InputFile, OpenFile
from kippwort.formats.delimited import read_delimited
from kippwort.formats.json_files import as_json
from kippwort.formats.objects import read_objects
from kippwort.formats.parquet import read_parquet
from kippwort.formats.table import Table, column_key
from kippwort.formats.webpages import is_page
from kippwort.formats.workbooks import read_workbook


@contextmanager
def read_table(
    path: Path, names: Iterable[str] = (), *, header: bool | None = None, sheet: str | None = None
) -> Iterator[Table]:
    """Open a user's table; `-` is standard input. Format, encoding and separator are told from the content.

    `names` are all the column names that the caller knows. The header is the row that holds most of them, under any
    title rows; failing that, a row of labels over numbers or running text; else there is none. `header` settles
    whether there is one.
    """
    with InputFile.at(path).open() as file:
        text = as_text(file.stream, file.name) if file.kind == "text" else None
        yield table_in(file, text, frozenset(map(column_key, names)), header, sheet)


def table_in(
    file: OpenFile, text: TextIO | None, keys: Collection[str], header: bool | None, sheet: str | None
) -> Table:
    """The table in an open file. `text` is its decoded content, if it is of that kind."""
    if file.kind == "workbook":
        return read_workbook(file.stream, file.name, keys, header, sheet)
    if file.kind == "parquet":
        return read_parquet(file.stream, file.name)
    if file.kind == "zip":
        raise InputError(f"{file.name} does not hold exactly one file. Unpack it, and name the one that you mean.")
    if text is None or is_page("", file.suffix):
        raise InputError(f"{file.name} is a formatted document, not a table or plain text. Save it as text first.")
    if json := as_json(text, file.name, file.suffix):
        return read_objects(json, keys, header)
    return read_delimited(lines_of(text, file.name), file.name, file.suffix, keys, header)
