"""JSON and JSON Lines: each object is a row, and a bare string is a row with one cell."""

import json
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any, TextIO

from kippwort.errors import InputError
from kippwort.formats.table import Row, Table, column_key

# Python writes NaN for an empty cell, and other readers of JSON refuse it.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_LONGEST_PROBE = 1 << 20


def json_kind(text: TextIO, suffix: str) -> str | None:
    """*json* or *jsonl* if the text is one of them, by its extension and else by how it starts."""
    start = text.read(_LONGEST_PROBE).lstrip()
    text.seek(0)
    opening = "".join(start[:200].split())
    if suffix in ("jsonl", "ndjson"):
        return "json" if opening.startswith("[{") else "jsonl"
    first, _, rest = start.partition("\n")
    if first.startswith("{") and rest.lstrip().startswith("{") and not _line_row(1, first).fault:
        return "jsonl"
    return "json" if suffix == "json" or opening.startswith(('{"', '[{"', '["')) or opening == "[]" else None


def read_json_lines(lines: Iterable[str], name: str) -> Table:
    """One row for each line that is not blank."""
    rows = (_line_row(number, line) for number, line in enumerate(lines, 1) if line.strip())
    return Table(name, "jsonl", (), rows, has_header=True)


def _line_row(number: int, line: str) -> Row:
    try:
        return _row(number, _DECODER.decode(line))
    except (ValueError, RecursionError) as error:
        return Row(number, {}, f"it is not valid JSON ({getattr(error, 'msg', error)})")


def _row(number: int, value: Any) -> Row:
    if isinstance(value, dict):
        return Row(number, value)
    if value is None or isinstance(value, str):
        return Row(number, {"1": value})
    return Row(number, {}, "it is neither a JSON object nor a string")


class _Utf8:
    """A text stream as the bytes that ijson takes."""

    def __init__(self, text: TextIO) -> None:
        text.seek(0)
        self._text = text

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode()


def read_json(text: TextIO, name: str, keys: Collection[str]) -> Table:
    """The items of a list, which may be wrapped in an object as an API's answer is; or else the one object."""
    import ijson

    def rows() -> Iterator[Row]:
        try:
            prefix = _list_prefix(ijson.parse(_Utf8(text), multiple_values=True), name, keys)
            items = ijson.items(_Utf8(text), prefix, use_float=True, multiple_values=True)
            if not prefix:
                items = chain.from_iterable(_unfolded(item, keys) for item in items)
            yield from (_row(number, item) for number, item in enumerate(items, 1))
        except (ijson.JSONError, UnicodeError) as error:
            raise InputError(f"{name} is cut off or not valid JSON: {' '.join(str(error).split())[:200]}") from error

    return Table(name, "json", (), rows(), has_header=True)


def _unfolded(value: Any, keys: Collection[str]) -> list[Any]:
    """The rows in an object of objects, which pandas writes column by column, and others row by row."""
    if not isinstance(value, dict) or not value or not all(isinstance(each, dict) for each in value.values()):
        return [value]
    if not any(column_key(name) in keys for name in value):
        return [{"id": name, **cells} for name, cells in value.items()]
    labels = dict.fromkeys(chain.from_iterable(value.values()))
    return [{name: cells.get(label) for name, cells in value.items()} for label in labels]


def _list_prefix(events: Iterable[tuple[str, str, Any]], name: str, keys: Collection[str]) -> str:
    lists: dict[str, bool] = {}  # Whether the items have an expected column.
    is_row = False
    for prefix, event, value in events:
        if event == "start_array" and not any(prefix.startswith(each) for each in lists):
            if not prefix:
                return "item"
            lists[f"{prefix}.item"] = column_key(prefix).removesuffix("s") in keys
        elif event == "map_key" and prefix in lists:
            lists[prefix] |= column_key(value) in keys or not keys
        elif event == "string" and "." not in prefix and column_key(prefix) in keys:
            is_row |= " " in value or column_key(prefix) == "text"
        elif event == "end_map" and not prefix:
            break
    likely = [prefix for prefix in lists if lists[prefix]] or list(lists)
    likely = [prefix for prefix in likely if prefix.count(".") == min(each.count(".") for each in likely)]
    if is_row or not likely:
        return ""
    if len(likely) > 1:
        candidates = ", ".join(prefix.removesuffix(".item") for prefix in likely)
        raise InputError(f"{name} holds several lists that could be meant: {candidates}. Save one of them alone.")
    return likely[0]
