"""Reading users' files as text, and writing files so that they are complete or absent."""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from kippwort.errors import InputError

STDIN = Path("-")

# Unrestricted detection takes short Western texts for Central European ones.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "cp850", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Exports cut posts in the middle of an emoji or umlaut. The rest of the file is still UTF-8.
_CUT_CHARACTER = re.compile(rb"(?:\xf0\x9f[\x80-\xbf]?|\xe2\x80|\xc3)(?![\x80-\xbf])")
_BLOCK = 1 << 16


def name_of(path: Path) -> str:
    """What messages call this file."""
    return "standard input" if path == STDIN else str(path)


def suffix_of(path: Path) -> str:
    """The extension that tells the format: *csv* for `Posts.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A seekable stream of a file's content, unpacked if it is gzip. `-` is standard input."""
    try:
        with _seekable(path) as stream:
            packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb")) if packed else stream
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name_of(path)} is cut off or damaged: {error}") from error


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    try:
        source = open(sys.stdin.fileno(), "rb", closefd=False) if path == STDIN else path.open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot read {name_of(path)}: {error.strerror or error}") from error
    with source:
        if source.seekable() and path != STDIN:
            yield source
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy


def as_text(stream: IO[bytes], name: str) -> TextIO:
    """The stream decoded, with its line ends as they are. A byte that fits no character becomes U+FFFD."""
    import chardet

    sample = stream.read(_BLOCK)
    # Plain ASCII fits every encoding, so the first umlaut decides, however late it comes.
    while sample.isascii() and b"\0" not in sample and (block := stream.read(_BLOCK)):
        sample = block
    sample += stream.read(_BLOCK)
    stream.seek(0)
    encoding = chardet.detect(_CUT_CHARACTER.sub(b"", sample), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file")
    return io.TextIOWrapper(stream, encoding, errors="replace", newline="")


def decode(data: bytes, name: str) -> str:
    """The text in the bytes of the file called `name`."""
    return as_text(io.BytesIO(data), name).read()


def read_text(path: Path) -> str:
    """The text of a file that a user named."""
    with open_bytes(path) as stream:
        return as_text(stream, name_of(path)).read()


def split_lines(text: str) -> list[str]:
    """The lines of a file. Unlike `str.splitlines`, it leaves the separators that occur inside posts alone."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def is_stream(path: Path) -> bool:
    """Whether this is `-`, a device, a pipe or an open descriptor, which must be written to and not replaced."""
    return path == STDIN or (
        path.exists() and (not path.is_file() or path.absolute().parent.as_posix() in ("/dev", "/dev/fd"))
    )


def check_output(output: Path, *inputs: Path) -> None:
    """Refuse, before any work, an output that cannot be written or that would replace an input."""
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")
    if is_stream(output):
        return
    folder = output.resolve().parent
    if not folder.is_dir():
        raise InputError(f"cannot write {output}: the folder {output.parent} does not exist")
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {output}: the folder {output.parent} is read-only")
    for source in (Path("/dev/stdin") if each == STDIN else each for each in inputs):
        if output.exists() and source.exists() and output.samefile(source):
            raise InputError(f"{output} is also an input and would be overwritten. Choose another output file.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that becomes `path` only if the block succeeds."""
    if is_stream(path):
        yield path
        return
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield partial
        if target.exists():
            shutil.copymode(target, partial)  # A file that was private stays private.
        partial.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
