"""JSON of no known layout as a table: each object is a row, and a bare string is a row with one cell."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, zip_longest
from typing import Any

from kippwort.errors import InputError
from kippwort.formats.header import GridRow, grid_table, is_blank
from kippwort.formats.json_files import JsonFile, JsonPiece, entries
from kippwort.formats.json_stream import TOO_DEEP, is_too_deep, whole
from kippwort.formats.paths import follow, leaves
from kippwort.formats.table import SAMPLE_ROWS, Row, Table, column_key

_WORDS_OF_A_POST = 3


def read_objects(file: JsonFile, keys: Collection[str], header: bool | None, lists: Collection[str] = ()) -> Table:
    """The items of the `lists`; else those of the one list that an API's answer wraps; else the units themselves."""
    first = None if lists else file.first_outline()
    if isinstance(first, list) and not any(isinstance(cell, dict) for cell in first):
        return _grid((whole(unit.value) for unit in file.units()), file, keys, header)  # pandas' *values*
    if isinstance(first, dict) and file.is_one_object:
        if isinstance(first.get("columns"), list) and isinstance(first.get("data"), list):  # pandas' *split*
            rows = (row for unit in file.units() for row, _ in entries(unit.value, ["data"]))
            return _grid(chain([first["columns"]], rows), file, keys, header=True)
        if _unfolded(first, keys) is not None:
            values = (whole(unit.value) for unit in file.units())
            rows = (row for value in values for row in _unfolded(value, keys) or [value])
            return Table(file.name, "json", (), (_row(*each) for each in enumerate(rows, 1)), has_header=True)
    lists = lists or _likely_lists(first, file, keys)
    return Table(file.name, file.format, (), _rows(file.units(), lists), has_header=True)


def _rows(units: Iterable[JsonPiece], lists: Collection[str]) -> Iterator[Row]:
    count = 0
    for line, value, fault, _ in units:
        for item, _ in [(value, None)] if type(value) is dict and not lists else entries(value, lists):
            count += 1
            yield Row(line, {}, fault) if fault else _row(line or count, item)


def _row(number: int, value: Any) -> Row:
    if isinstance(value, dict):
        return Row(number, {}, TOO_DEEP) if is_too_deep(value) else Row(number, value)
    if value is None or isinstance(value, str):
        return Row(number, {"1": value})
    return Row(number, {}, "it is neither a JSON object nor a string")


def _grid(rows: Iterable[Any], file: JsonFile, keys: Collection[str], header: bool | None) -> Table:
    def lines() -> Iterator[GridRow]:
        for number, cells in enumerate(rows, 1):
            if not isinstance(cells, list) or is_too_deep(cells):
                raise InputError(f"{file.name}, row {number}: it is not a list of cells like the first row")
            if not is_blank(cells):
                yield GridRow(number, cells)

    return grid_table(lines(), file.name, "json", keys, header)


def _unfolded(value: Any, keys: Collection[str]) -> list[Any] | None:
    """The rows of a table that pandas and R write column by column, and others as an object of rows."""
    if not isinstance(value, dict) or not value or is_too_deep(value):
        return None
    columns = list(value.values())
    has_names = any(column_key(name) in keys for name in value)
    if all(isinstance(each, list) and not any(isinstance(cell, dict) for cell in each) for each in columns):
        is_table = has_names and len({min(len(each), SAMPLE_ROWS) for each in columns}) == 1
        return [dict(zip(value, row, strict=True)) for row in zip_longest(*columns)] if is_table else None
    if not all(isinstance(each, dict) for each in columns):
        return None
    shared = set(columns[0]).intersection(columns[1]) if len(columns) > 1 else filter(str.isdigit, columns[0])
    if not any(shared):
        return None  # One post or page, whose fields all are objects.
    if has_names:
        labels = dict.fromkeys(chain.from_iterable(columns))
        return [{name: cells.get(label) for name, cells in value.items()} for label in labels]
    return [{"id": name, **cells} for name, cells in value.items()]


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _likely_lists(first: Any, file: JsonFile, keys: Collection[str]) -> list[str]:
    """The path of the list of posts in a page, or none if `first` is a post itself."""
    if not isinstance(first, dict) or is_too_deep(first):
        return []
    fields = dict(leaves(first))
    lists = {path: _holds_posts(path, value, keys) for path, value in fields.items() if isinstance(value, list)}
    likely = [path for path in lists if lists[path]] or (list(lists) if file.is_one_object else [])
    texts = {path: value for path, value in fields.items() if isinstance(value, str)}
    if file.is_one_object:
        texts = {path: value for path, value in texts.items() if column_key(path) in keys}
    elif any(column_key(path) in keys for path, value in fields.items() if not _is_list_of_objects(value)):
        return []
    if any(len(text.split()) >= _WORDS_OF_A_POST or column_key(path) == "text" for path, text in texts.items()):
        return []
    shallowest = min((path.count(".") for path in likely), default=0)
    likely = [path for path in likely if path.count(".") == shallowest]
    if len(likely) > 1:
        raise InputError(
            f"{file.name} holds several lists that could be meant: {', '.join(likely[:20])}. Name one with --posts."
        )
    return likely


def _holds_posts(path: str, items: list[Any], keys: Collection[str]) -> bool:
    names = (name for item in items[:SAMPLE_ROWS] if isinstance(item, dict) for name, _ in leaves(item))
    has_known = any(
        not keys or column_key(name) in keys or column_key(name.rpartition(".")[2]) in keys for name in names
    )
    return has_known or column_key(path).removesuffix("s") in keys


def named_list(file: JsonFile, path: str) -> list[str]:
    """The list that the user named, once it is clear that it exists."""
    first = file.first_outline()
    if any(around for _, around in entries([first, *file.head], [path])) or follow(first, path) == []:
        return [path]
    raise InputError(
        f"{file.name} has no list {path!r}. Its lists are: {', '.join(list_paths([first])[:20]) or 'none'}."
    )


def list_paths(values: Iterable[Any], prefix: str = "") -> list[str]:
    """The paths of the lists of objects within these objects, as `--posts` takes them."""
    found: dict[str, list[Any]] = {}
    for value in values:
        for path, items in leaves(value, prefix) if isinstance(value, dict) and not is_too_deep(value) else ():
            if _is_list_of_objects(items):
                found.setdefault(path, []).extend(items[:SAMPLE_ROWS])
    return [each for path, items in found.items() for each in (path, *list_paths(items, f"{path}."))]
