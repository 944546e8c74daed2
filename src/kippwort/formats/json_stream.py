"""JSON of any size in flat memory, and as leniently as JSON Lines.

Streaming libraries refuse what real exports hold: NaN, raw tabs, long integers, half an emoji, Telegram's escapes. So
Python's decoder reads every value that fits the buffer, and a larger list or object is handed out piece by piece.
"""

import json
import re
from collections import deque
from collections.abc import Iterator
from typing import Any, TextIO

from kippwort.errors import InputError
from kippwort.files import LONGEST_LINE

DEEPEST = 100
TOO_DEEP = f"it is nested more than {DEEPEST} levels deep"
# Python writes NaN for an empty cell.
DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)

_BUFFER = 1 << 19
_SPACE = re.compile(r"\s*")
# Telegram writes a control character as \x0C. The first branch steps over an escaped backslash.
_BYTE_ESCAPE = re.compile(r"\\\\|\\x(?=[0-9A-Fa-f]{2})")


class LargeList:
    """A list whose items can be read once, in order."""

    def __init__(self, items: Iterator[Any]) -> None:
        self.rest = items

    def __iter__(self) -> Iterator[Any]:
        return self.rest


class LargeObject:
    """An object whose fields can be read once, in order."""

    def __init__(self, fields: Iterator[tuple[str, Any]]) -> None:
        self.rest = fields

    def items(self) -> Iterator[tuple[str, Any]]:
        """The names and values."""
        return self.rest


LISTS, OBJECTS = (list, LargeList), (dict, LargeObject)


def whole(value: Any) -> Any:
    """The value in plain types, however large."""
    if isinstance(value, LargeObject):
        return {key: whole(each) for key, each in value.items()}
    return list(map(whole, value)) if isinstance(value, LargeList) else value


def is_too_deep(value: Any, levels: int = DEEPEST) -> bool:
    """Whether a value is nested so deeply that writing it or sending it to a worker could fail."""
    for each in value.values() if type(value) is dict else value:
        if type(each) in (dict, list) and (levels == 1 or (each and is_too_deep(each, levels - 1))):
            return True
    return False


class JsonStream:
    """The values of a text, from where it stands. A large one is skipped when the next is asked for."""

    def __init__(self, text: TextIO, name: str) -> None:
        self._text, self._name = text, name
        self._buffer, self._at, self._line, self._is_read = "", 0, 1, False
        self.position = 0

    def __iter__(self) -> Iterator[Any]:
        while self._peek():
            yield from self._visit(0)
            if self._peek() == ";":  # It ends the script that X's archive makes of a list.
                self._at += 1

    def _visit(self, depth: int) -> Iterator[Any]:
        yield (value := self._value(depth))
        if isinstance(value, LargeList | LargeObject):
            deque(value.rest, 0)

    def _value(self, depth: int) -> Any:
        if depth > DEEPEST:
            raise InputError(f"{self._name} cannot be read: {TOO_DEEP}")
        opening = self._peek()
        while True:
            try:
                value, self._at = DECODER.raw_decode(self._buffer, self._at)
                return value
            except (ValueError, RecursionError) as error:
                if opening in ("[", "{"):
                    return LargeList(self._items(depth + 1)) if opening == "[" else LargeObject(self._fields(depth + 1))
                reason = getattr(error, "msg", "a number is too long")
                is_cut = reason.startswith("Unterminated") or getattr(error, "pos", 0) > len(self._buffer) - 12
                if self._is_read or not is_cut or len(self._buffer) > LONGEST_LINE:
                    raise self._error(reason.removesuffix(" at").removesuffix(" starting")) from error
                self._read(len(self._buffer))

    def _items(self, depth: int) -> Iterator[Any]:
        for _ in self._slots("]"):
            yield from self._visit(depth)

    def _fields(self, depth: int) -> Iterator[tuple[str, Any]]:
        for _ in self._slots("}"):
            key = self._value(depth) if self._peek() == '"' else None
            if key is None or self._peek() != ":":
                raise self._error("Expecting a name in quotation marks, and a colon")
            self._at += 1
            yield from ((key, value) for value in self._visit(depth))

    def _slots(self, closing: str) -> Iterator[None]:
        """Step over the brackets and commas, and stop where each item starts."""
        self._at += 1
        while self._peek() != closing:
            yield
            if (after := self._peek()) == ",":
                self._at += 1
            elif after != closing:
                raise self._error(f"Expecting ',' or '{closing}'")
        self._at += 1

    def _peek(self) -> str:
        """The next character that is no space. Afterwards a buffer's worth lies ahead, or all the rest."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._is_read or len(self._buffer) - self._at >= _BUFFER:
                return self._buffer[self._at : self._at + 1]
            self._read(_BUFFER)

    def _read(self, size: int) -> None:
        parts = [self._text.read(size)]
        while "\\" in parts[-1][-3:] and (more := self._text.read(64)):  # An escape must not be cut in two.
            parts.append(more)
        if "\\x" in (block := "".join(parts)):
            block = _BYTE_ESCAPE.sub(lambda match: match[0].replace("x", "u00"), block)
        self._line += self._buffer.count("\n", 0, self._at)
        self._buffer, self._at, self._is_read = self._buffer[self._at :] + block, 0, not block
        self.position += len(block)

    def _error(self, reason: str) -> InputError:
        line = self._line + self._buffer.count("\n", 0, self._at)
        return InputError(f"{self._name} is cut off or not valid JSON: line {line}: {reason}")
