"""Documents from users' files and folders. No row is lost: a broken one becomes a document that says what is wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kippwort.corpus import columns
from kippwort.corpus.folders import RECORD_FIELDS, TABLE_SUFFIXES, Selection, files_in, select
from kippwort.corpus.rows import Fields, PlacedDocument, saved_record
from kippwort.errors import InputError
from kippwort.files import name_of, suffix_of
from kippwort.formats import ERROR, Table, column_key
from kippwort.formats.archives import InputFile, OpenFile, members
from kippwort.formats.contents import Request, read_contents, read_whole
from kippwort.formats.exports import Export
from kippwort.results import Document

_DEEPEST_ARCHIVE = 3


@dataclass
class Intake:
    """What was recognised and passed over while a source was read."""

    posts: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    passed_over: dict[str, list[str]] = field(default_factory=dict)

    def messages(self) -> Iterator[str]:
        """A line for each layout, and for each reason to pass over a file."""
        for layout, posts in self.posts.items():
            skipped = _counted(self.skipped[layout], "entry that is no post", "entries that are no posts")
            rest = f", and passed over {skipped}" if self.skipped[layout] else ""
            yield f"Recognised the layout {layout}: read {_counted(posts, 'post', 'posts')}{rest}."
        for reason, names in self.passed_over.items():
            yield f"Passed over {_counted(len(names), 'file,', 'files such as')} {names[0]}: {reason}."


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


class _Origin(NamedTuple):
    """`label` tells a file from the others, if there can be several. `depth` counts the folders and zips around it."""

    label: str | None
    depth: int = 0


@dataclass(frozen=True)
class Inputs:
    """Files and folders to read, and the columns that the user named. The `required` columns must exist."""

    paths: Sequence[Path]
    text: str | None = None
    id: str | None = None
    required: Sequence[str] = ()
    sheet: str | None = None
    whole: bool = False
    posts: str | None = None

    @property
    def name(self) -> str:
        """What messages call the input."""
        return ", ".join(map(name_of, self.paths))

    @cached_property
    def _folders(self) -> dict[Path, Selection]:
        return {path: select(files_in(path), is_archive=False) for path in self.paths if path.is_dir()}

    def files(self) -> Iterator[Path]:
        """The files that will be read."""
        for path in self.paths:
            yield from (path / file.path for file in self._folders[path].chosen) if path in self._folders else [path]

    def __iter__(self) -> Iterator[PlacedDocument]:
        return self.entries(Intake())

    def entries(self, tally: Intake) -> Iterator[PlacedDocument]:
        """The documents in order. One without an identifier gets its number."""
        reader = _Reader(self, tally)
        for path in self.paths:
            origin = _Origin(name_of(path) if len(self.paths) > 1 else None)
            if path in self._folders:
                yield from reader.selection(self._folders[path], f"the folder {path}", origin)
            else:
                yield from reader.file(InputFile.at(path), origin)


class _Reader:
    """One pass over a source."""

    def __init__(self, source: Inputs, tally: Intake) -> None:
        self._source, self._tally, self._numbers = source, tally, count(1)
        names = (*columns.KNOWN, *filter(None, (source.text, source.id)), *source.required)
        self._request = Request(frozenset(map(column_key, names)), source.text, source.posts, source.sheet)

    def selection(self, selection: Selection, name: str, around: _Origin) -> Iterator[PlacedDocument]:
        for reason, files in selection.passed_over.items():
            self._tally.passed_over.setdefault(reason, []).extend(file.name for file in files)
        if not selection.chosen and not around.depth:
            raise InputError(f"{name} holds no text files or tables")
        for file in selection.chosen:
            yield from self.file(file, _Origin(Path(around.label or "", file.path).as_posix(), around.depth + 1))

    def file(self, file: InputFile, origin: _Origin) -> Iterator[PlacedDocument]:
        label = origin.label or file.name
        meta = {"folder": folder} if (folder := label.rpartition("/")[0]) else {}
        is_one_of_many = origin.depth and suffix_of(file.path) not in (*TABLE_SUFFIXES, "zip", "js")
        has_started = False
        try:
            with file.open() as opened:
                content = self._content(opened, origin)
                has_started = True
                if isinstance(content, str):
                    yield PlacedDocument(Document(content, label, meta), file.name)
                elif isinstance(content, Table):
                    yield from self._table(content, {"file": origin.label} if origin.label else {})
                else:
                    yield from self.selection(content, opened.name, origin)
        except InputError as error:
            if has_started or not is_one_of_many:
                raise
            yield PlacedDocument(Document("", label, {**meta, ERROR: str(error).replace(file.name, "it")}), file.name)

    def _content(self, file: OpenFile, origin: _Origin) -> Table | Selection | str:
        if file.kind == "zip":
            if origin.depth > _DEEPEST_ARCHIVE:
                raise InputError(f"{file.name} lies in too many other archives. Unpack it first.")
            return select(members(file), is_archive=True)
        if self._source.whole:
            return read_whole(file)
        return read_contents(file, self._request, lines_are_rows=not origin.depth or file.suffix in TABLE_SUFFIXES)

    def _table(self, table: Table, origin: dict[str, str]) -> Iterator[PlacedDocument]:
        if table.sample and all(row.fault for row in table.sample):
            raise InputError(f"{table.place(table.sample[0])}: {table.sample[0].fault}")
        if RECORD_FIELDS.issubset(table.columns) and table.format in ("json", "jsonl"):
            yield from (saved_record(row, table.place(row)) for row in table.all_rows())
            return
        source, rows = self._source, 0
        if table.sample:
            fields, has_text = Fields(table, source.text, source.id, source.required, origin), False
            for row, number in zip(table.all_rows(), self._numbers, strict=False):
                yield (entry := fields.entry(row, number))
                has_text, rows = has_text or bool(entry.document.text.strip()), rows + 1
            if not has_text:
                raise InputError(f"the column {fields.text!r} in {table.name} holds no text. Name another with --text.")
        if isinstance(table, Export):
            self._tally.posts[table.layout] += rows
            self._tally.skipped[table.layout] += table.skipped
