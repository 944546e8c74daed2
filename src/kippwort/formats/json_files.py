"""A file of JSON or JSON Lines as a series of values, and the lists within those."""

import re
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from kippwort.files import lines_of
from kippwort.formats.json_stream import DECODER, LISTS, OBJECTS, TOO_DEEP, JsonStream, LargeList, LargeObject, whole
from kippwort.formats.table import SAMPLE_ROWS

# X's archive wraps its lists in a script.
_ASSIGNMENT = re.compile(r"\s*window\.YTD\.[\w.]+\s*=")
_LONGEST_PROBE = 1 << 20
_LONGEST_HEAD = 1 << 22

_Entry = tuple[Any, dict[str, Any]]


class JsonPiece(NamedTuple):
    """A post or a page of posts: a line's value, an item of the file's list, or the file's one object."""

    line: int
    value: Any
    fault: str = ""
    length: int = 0  # Of a sound line.


class JsonFile:
    """A text in the `format` *json* or *jsonl*, which can be read several times."""

    def __init__(self, text: TextIO, name: str, format: str, is_list: bool = False, start: int = 0) -> None:
        self._text, self._is_list, self._start = text, is_list, start
        self.name, self.format = name, format
        self._stream: JsonStream | None = None

    def units(self) -> Iterator[JsonPiece]:
        """The units, from the start. One that is large can be read only until the next is asked for."""
        self._text.seek(0)
        self._text.read(self._start)
        if self.format == "jsonl":
            lines = enumerate(lines_of(self._text, self.name), 1)
            return chain.from_iterable(_line_units(number, line) for number, line in lines if not line.isspace())
        self._stream = JsonStream(self._text, self.name)
        return (
            JsonPiece(0, item) for value in self._stream for item in (value if isinstance(value, LISTS) else [value])
        )

    @cached_property
    def head(self) -> list[Any]:
        """The first units, as far as they lie in the first few megabytes."""

        def goes_on() -> bool:
            return (self._stream.position if self._stream else length) < _LONGEST_HEAD

        found, length = [], 0
        for unit in islice(self.units(), SAMPLE_ROWS):
            found += [] if unit.fault else [_outline(unit.value, goes_on)]
            length += unit.length
            if not goes_on():
                break
        return found

    @property
    def is_one_object(self) -> bool:
        """Whether the whole file is one object."""
        return self.format == "json" and not self._is_list and len(self.head) == 1

    def first_outline(self) -> Any:
        """The first unit with all its fields, but with only the start of each long list."""
        if not self.is_one_object:
            return self.head[0] if self.head else None
        return _outline(next(self.units()).value, lambda: True)


def _outline(value: Any, goes_on: Callable[[], bool]) -> Any:
    if isinstance(value, LargeObject):
        fields = {}
        for key, each in value.items():
            fields[key] = _outline(each, goes_on)
            if not goes_on():
                break
        return fields
    if not isinstance(value, LargeList):
        return value
    items = []
    for index, each in enumerate(value):  # Its end is sought here, where the search can be given up.
        items += [_outline(each, goes_on)] if index < SAMPLE_ROWS else []
        if not goes_on():
            break
    return items


def as_json(text: TextIO, name: str, suffix: str) -> JsonFile | None:
    """The text as JSON or JSON Lines if it is either, by its extension and else by how it starts."""
    probe = text.read(_LONGEST_PROBE)
    text.seek(0)
    if assignment := _ASSIGNMENT.match(probe):
        return JsonFile(text, name, "json", True, assignment.end())
    first, _, rest = probe.lstrip().partition("\n")
    opening = "".join(probe.lstrip()[:200].split())
    is_list = opening.startswith("[")
    if suffix in ("jsonl", "ndjson"):
        is_lines = first.strip() not in ("[", "{") and not opening.startswith("[{")
        return JsonFile(text, name, "jsonl" if is_lines else "json", is_list)
    if (
        first.startswith("{")
        and rest.lstrip().startswith("{")
        and not any(each.fault for each in _line_units(1, first))
    ):
        return JsonFile(text, name, "jsonl")
    is_json = suffix == "json" or opening.startswith(('{"', '[{"', '["', '[[{"', '[["')) or opening == "[]"
    return JsonFile(text, name, "json", is_list) if is_json else None


def _line_units(number: int, line: str) -> Sequence[JsonPiece]:
    try:
        return [JsonPiece(number, DECODER.decode(line), "", len(line))]
    except RecursionError:
        return [JsonPiece(number, None, TOO_DEEP)]
    except ValueError as error:
        return [JsonPiece(number, None, f"it is not valid JSON ({getattr(error, 'msg', 'a number is too long')})")]


def entries(value: Any, lists: Collection[str]) -> Iterator[_Entry]:
    """Each item of the lists at these paths, with the object around its list. An object without them is an item."""
    if isinstance(value, LISTS):
        yield from (entry for each in value for entry in entries(each, lists))
    elif not isinstance(value, OBJECTS) or not lists:
        yield whole(value), {}
    else:
        around: dict[str, Any] = {}
        if not (yield from _entries_in(value, lists, around)):
            yield value if isinstance(value, dict) else around, {}


def _entries_in(value: Any, lists: Collection[str], around: dict[str, Any]) -> Generator[_Entry, None, bool]:
    """It returns whether the object has one of the lists. Of a large one, the other fields are put into `around`."""
    is_small, is_page = isinstance(value, dict), False
    for key, inner in [(key, value[key]) for key in value if _below(key, lists)] if is_small else value.items():
        if not (below := _below(key, lists)):
            around[key] = whole(inner)
            continue
        is_page = True
        for item in inner if isinstance(inner, LISTS) else [] if inner is None else [inner]:
            if "" in below:
                yield whole(item), value if is_small else around
            elif isinstance(item, OBJECTS):
                yield from _entries_in(item, below, {})
    return is_page


def _below(key: str, lists: Iterable[str]) -> list[str]:
    return [path[len(key) + 1 :] for path in lists if path.startswith(key) and path[len(key) : len(key) + 1] in "."]
