"""A text that is rewritten step by step, and remembers where each part came from."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import NamedTuple

from kippwort.results import Speaker


class Piece(NamedTuple):
    """A span of the text so far, and what it becomes. Without a `replacement` it is copied."""

    start: int
    end: int
    replacement: str | None = None


class OtherVoice(NamedTuple):
    """A span of the original in which someone else than the writer speaks."""

    start: int
    end: int
    speaker: Speaker | None


class _Origins:
    """For each piece of one step's result: where it starts, and its span in that step's input."""

    def __init__(self) -> None:
        self.positions, self.starts, self.ends = array("q"), array("q"), array("q")
        self.is_copy = bytearray()

    def of_character(self, position: int) -> tuple[int, int]:
        piece = bisect_right(self.positions, position) - 1
        if not self.is_copy[piece]:
            return self.starts[piece], self.ends[piece]
        start = self.starts[piece] + position - self.positions[piece]
        return start, start + 1


class CleanText:
    """`text` is what the writer meant. `voices` are in the original's offsets, and may lie inside each other."""

    __slots__ = ("_steps", "text", "voices")

    def __init__(self, text: str) -> None:
        self.text = text
        self.voices: list[OtherVoice] = []
        self._steps: list[_Origins] = []

    @property
    def is_original(self) -> bool:
        """Whether there is nothing to map back."""
        return not self._steps and not self.voices

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `text`, which must not be empty, stands in the original."""
        for step in reversed(self._steps):
            first, last = step.of_character(start), step.of_character(end - 1)
            start, end = min(first[0], last[0]), max(first[1], last[1])
        return start, end

    def mark_voice(self, start: int, end: int, speaker: tuple[int, int] | None = None) -> None:
        """Note that a span of the present `text` is someone else's, and which span names them."""
        if start < end:
            who = speaker and Speaker(" ".join(self.text[slice(*speaker)].split()), *self.original_span(*speaker))
            self.voices.append(OtherVoice(*self.original_span(start, end), who))

    def replace(self, edits: Iterable[Piece]) -> None:
        """Apply edits that are in order and do not overlap, and keep what lies between them."""
        edits = iter(edits)
        if (first := next(edits, None)) is not None:
            self.assemble(self._with_gaps(first, edits))

    def _with_gaps(self, first: Piece, rest: Iterator[Piece]) -> Iterator[Piece]:
        yield from (Piece(0, first.start), first)
        done = first.end
        for edit in rest:
            yield from (Piece(done, edit.start), edit)
            done = edit.end
        yield Piece(done, len(self.text))

    def assemble(self, pieces: Iterable[Piece]) -> None:
        """Make the text anew from pieces in any order."""
        origins, result, length = _Origins(), StringIO(newline=""), 0
        for start, end, replacement in pieces:
            if part := self.text[start:end] if replacement is None else replacement:
                origins.positions.append(length)
                origins.starts.append(start)
                origins.ends.append(end)
                origins.is_copy.append(replacement is None)
                length += result.write(part)
        self.text = result.getvalue()
        self._steps.append(origins)
