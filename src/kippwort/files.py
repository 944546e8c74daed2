"""Reading users' files as text, and writing files so that they are complete or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kippwort.errors import InputError

# Unrestricted detection takes short Western texts for Central European ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The text in the bytes of the file called `name`."""
    from charset_normalizer import from_bytes

    # Posts are full of symbols, so the measure of "chaos" must not rule an encoding out.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, language_threshold=1).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252")
    return text.removeprefix("\ufeff")


def read_text(path: Path) -> str:
    """The text of a file that a user named."""
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def split_lines(text: str) -> list[str]:
    """The lines of a file. Unlike `str.splitlines`, it leaves the separators that occur inside posts alone."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that becomes `path` only if the block succeeds."""
    if path.exists() and not path.is_file():
        yield path  # A device or named pipe must be written to, not replaced.
        return
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
