"""Dotted paths into nested JSON, such as `record.text`."""

from collections.abc import Iterator, Mapping
from typing import Any

from kippwort.formats.table import column_key

MISSING: Any = object()


def follow(value: Any, path: str) -> Any:
    """What lies at a path that a user typed, or MISSING. Case does not matter, and a number picks from a list."""
    if (found := _step(value, path)) is not MISSING or "." not in path:
        return found
    first, _, rest = path.partition(".")
    inner = _step(value, first)
    return inner if inner is MISSING or inner is None else follow(inner, rest)


def _step(value: Any, name: str) -> Any:
    if isinstance(value, list):
        return value[int(name)] if name.isdecimal() and int(name) < len(value) else MISSING
    if not isinstance(value, dict):
        return MISSING
    if name in value:
        return value[name]
    key = column_key(name)
    return next((each for field, each in value.items() if column_key(field) == key), MISSING)


def leaves(cells: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The path and value of each field that is no object. Lists are not entered."""
    for name, value in cells.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
