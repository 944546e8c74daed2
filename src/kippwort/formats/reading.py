"""Opening a table in whatever format it has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kippwort.errors import InputError
from kippwort.files import as_text, name_of, open_bytes, suffix_of
from kippwort.formats.delimited import read_delimited
from kippwort.formats.objects import json_kind, read_json, read_json_lines
from kippwort.formats.table import Table, column_key
from kippwort.formats.typed import read_parquet, read_workbook

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def read_table(
    path: Path, names: Iterable[str] = (), *, header: bool | None = None, sheet: str | None = None
) -> Iterator[Table]:
    """Open a user's table; `-` is standard input. Format, encoding and separator are told from the content.

    `names` are all the column names that the caller knows. The header is the row that holds most of them, under any
    title rows; failing that, a row of labels over numbers or running text; else there is none. `header` settles
    whether there is one.
    """
    name, suffix, keys = name_of(path), suffix_of(path), frozenset(map(column_key, names))
    with open_bytes(path) as stream:
        mark = stream.read(5)
        stream.seek(0)
        if mark.startswith(_WORKBOOK_MARKS):
            yield read_workbook(stream, name, keys, header, sheet)
        elif mark == b"PAR1\x15" or suffix == "parquet":
            yield read_parquet(stream, name)
        elif mark in (b"%PDF-", b"{\\rtf") or suffix in ("html", "htm", "xml"):
            raise InputError(f"{name} is a formatted document, not a table or plain text. Save it as text first.")
        else:
            text = as_text(stream, name)
            kind = json_kind(text, suffix)
            if kind == "jsonl":
                yield read_json_lines(text, name)
            elif kind == "json":
                yield read_json(text, name, keys)
            else:
                yield read_delimited(text, name, suffix, keys, header)
