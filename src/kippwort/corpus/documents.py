"""Documents from users' files and folders. No row is lost: a broken one becomes a document that says what is wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from kippwort.corpus import columns
from kippwort.errors import InputError
from kippwort.files import name_of, read_text, suffix_of
from kippwort.formats import ERROR, Row, Table, cell_text, column_key, read_table
from kippwort.results import Analysis, Document

_PLAIN_SUFFIXES = ("txt", "text", "md")
_TABLE_SUFFIXES = ("csv", "tsv", "tab", "json", "jsonl", "ndjson", "xlsx", "xls", "xlsm", "ods", "parquet")
_RECORD_FIELDS = {"format", "text", "cues", "portrayals"}


@dataclass(frozen=True)
class Entry:
    """A document, where it came from, what is odd about its row, and its analysis if that was saved with it."""

    document: Document
    place: str
    remark: str = ""
    saved: Analysis | None = None


@dataclass(frozen=True)
class Source:
    """Files and folders to read, and the columns that the user named. The `required` columns must exist."""

    paths: Sequence[Path]
    text: str | None = None
    id: str | None = None
    required: Sequence[str] = ()
    sheet: str | None = None
    whole: bool = False

    @property
    def name(self) -> str:
        """What messages call the input."""
        return ", ".join(map(name_of, self.paths))

    def files(self) -> Iterator[tuple[Path, str | None]]:
        """Each file, with the name that tells it from the others if there can be several."""
        for path in self.paths:
            if path.is_dir():
                yield from self._files_in(path)
            else:
                yield path, name_of(path) if len(self.paths) > 1 else None

    def _files_in(self, folder: Path) -> Iterator[tuple[Path, str]]:
        readable = list(filter(_is_readable, _visible_files(folder)))
        if not readable:
            raise InputError(f"the folder {folder} holds no text files or tables")
        return ((path, (path if len(self.paths) > 1 else path.relative_to(folder)).as_posix()) for path in readable)

    def passed_over(self) -> list[Path]:
        """The files in the folders that are neither text nor tables."""
        return [path for each in self.paths if each.is_dir() for path in _visible_files(each) if not _is_readable(path)]

    def __iter__(self) -> Iterator[Entry]:
        """The documents in order. One without an identifier gets its number."""
        numbers = count(1)
        for path, label in self.files():
            in_folder = path not in self.paths
            if self.whole or (in_folder and suffix_of(path) not in _TABLE_SUFFIXES):
                yield _whole_file(path, label or name_of(path), tolerant=in_folder)
                continue
            names = (*columns.KNOWN, *filter(None, (self.text, self.id)), *self.required)
            with read_table(path, names, sheet=self.sheet) as table:
                yield from self._entries(table, {"file": label} if label else {}, numbers)

    def _entries(self, table: Table, origin: dict[str, str], numbers: Iterator[int]) -> Iterator[Entry]:
        if not table.sample:
            return
        if all(row.fault for row in table.sample):
            raise InputError(f"{table.place(table.sample[0])}: {table.sample[0].fault}")
        if set(table.columns) >= _RECORD_FIELDS and table.format in ("json", "jsonl"):
            yield from (_saved_record(row, table.place(row)) for row in table.all_rows())
            return
        text = table.require(self.text) if self.text else columns.text_column(table)
        identifier = table.require(self.id) if self.id else table.find(*columns.ID)
        for name in self.required:
            if column_key(name) not in origin:
                table.require(name.partition(".")[0] if table.find(name) is None else name)
        # The record has fields of these names; a column such as *tweet_id* stays under its own name too.
        taken = (text, identifier if identifier and column_key(identifier) == "id" else None)
        for row, number in zip(table.all_rows(), numbers, strict=False):
            meta = origin | {name: cell for name, cell in row.cells.items() if name not in taken}
            fault = row.fault or ("" if text in row.cells else f"it has no field {text!r}")
            meta.pop(ERROR, None)  # It is there if the table is an earlier run's output.
            if fault:
                meta[ERROR] = fault
            given = row.cells.get(identifier) if identifier else row.number if table.format == "lines" else number
            document = Document(_text_of(row.cells.get(text)), _identifier(given), meta)
            remark = "it has fewer cells than the table has columns" if row.short else ""
            yield Entry(document, table.place(row), remark)


def _visible_files(folder: Path) -> list[Path]:
    # Names with ~$ are the locks that Excel puts beside an open workbook.
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(each for each in paths if not any(p.startswith((".", "~$")) for p in each.relative_to(folder).parts))


def _is_readable(path: Path) -> bool:
    return suffix_of(path) in ("", *_PLAIN_SUFFIXES, *_TABLE_SUFFIXES)


def _text_of(cell: Any) -> str:
    if isinstance(cell, list):  # Telegram's export splits a post at each link and emphasis.
        return "".join(cell_text(part.get("text") if isinstance(part, dict) else part) for part in cell)
    return cell_text(cell)


def _identifier(cell: Any) -> str | int | None:
    return cell if cell is None or type(cell) is int else cell_text(cell).strip()


def _whole_file(path: Path, label: str, tolerant: bool) -> Entry:
    meta = {"folder": folder} if (folder := label.rpartition("/")[0]) else {}
    try:
        return Entry(Document(read_text(path), label, meta), name_of(path))
    except InputError as error:
        if not tolerant:
            raise
        return Entry(Document("", label, {**meta, ERROR: str(error).replace(str(path), "it")}), name_of(path))


def _saved_record(row: Row, place: str) -> Entry:
    if row.fault:
        return Entry(Document("", None, {ERROR: row.fault}), place)
    try:
        saved = Analysis.from_dict(row.cells)
        spans: tuple[Any, ...] = (
            *saved.cues,
            *saved.portrayals,
            *(cue for each in saved.portrayals for cue in each.cues),
        )
        if not all(0 <= span.start <= span.end <= len(saved.text) for span in spans):
            raise ValueError("its offsets do not fit its text")
        return Entry(Document(saved.text + "", saved.id, dict(saved.meta)), place, saved=saved)
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{place}: not a record as `kippwort analyze` writes it: {error}") from error
