"""Data frames in and out, of whatever library the user works with."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from importlib.util import find_spec
from math import isfinite
from typing import Any

import narwhals.stable.v2 as nw

from kippwort.errors import InputError, ResourceError
from kippwort.formats import cell_text
from kippwort.results import Analysis, Document
from kippwort.study.listings import Listing

_LIBRARIES = ("pandas", "polars")


def as_frame(data: Any) -> nw.DataFrame[Any] | None:
    """A frame, lazy frame or series as an eager frame. None for anything else."""
    wrapped = nw.from_native(data, pass_through=True, allow_series=True)
    if isinstance(wrapped, nw.Series):
        return wrapped.alias("text").to_frame()
    if isinstance(wrapped, nw.LazyFrame):
        return wrapped.collect()
    return wrapped if isinstance(wrapped, nw.DataFrame) else None


def json_rows(items: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """Records, documents, rows or texts as plain JSON objects."""
    for item in items:
        if isinstance(item, Analysis):
            item = item.to_dict()
        elif isinstance(item, Document):
            item = {**({} if item.id is None else {"id": item.id}), **item.meta, "text": item.text}
        elif not isinstance(item, Mapping):
            if not isinstance(item, str) and _plain(item) is not None:
                raise InputError(f"a text must be a string, not {type(item).__name__}")
            item = {"text": item}
        yield _plain(item)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values, without importing it.
        return None
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    return value.isoformat() if isinstance(value, date) else str(value)


def to_frame(listing: Listing, library: Any) -> Any:
    """A table as a frame of a library: the module, its name, or None for the first that is installed."""
    backend: Any = library or next(filter(find_spec, _LIBRARIES), None)
    if not backend:
        raise ResourceError("tables in Python are data frames. Install pandas or Polars.")
    columns = list(zip(*listing.rows, strict=True)) or [()] * len(listing.columns)
    return nw.from_dict(dict(zip(listing.columns, map(_uniform, columns), strict=True)), backend=backend).to_native()


def _uniform(values: tuple[Any, ...]) -> list[Any]:
    """A column's values in one type, which Polars needs."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {int, float}:
        return [None if each is None else float(each) for each in values]
    if len(kinds) > 1 or kinds & {list, dict}:
        return [None if each is None else cell_text(each) for each in values]
    return list(values)
