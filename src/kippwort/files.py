"""Reading users' files as text, and writing files so that they are complete or absent."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

from kippwort.errors import InputError

STDIN = Path("-")
PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
LONGEST_LINE = 500_000_000

# Unrestricted detection takes short Western texts for Central European ones.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "cp850", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Exports cut posts in the middle of an emoji or umlaut. The rest of the file is still UTF-8.
_CUT_CHARACTER = re.compile(rb"(?:\xf0\x9f[\x80-\xbf]?|\xe2\x80|\xc3)(?![\x80-\xbf])")
_BLOCK = 1 << 16
# German text has an umlaut long before this. JSON may have none at all, and its dumps take hours to unpack.
_ASCII_BLOCKS = 512


def name_of(path: Path) -> str:
    """What messages call this file."""
    return "standard input" if path == STDIN else str(path)


def suffix_of(path: Path) -> str:
    """The extension that tells the format: *csv* for `Posts.CSV.gz`."""
    name = path.stem if path.suffix.lower() in PACKED_SUFFIXES else path.name
    return Path(name.lower()).suffix.removeprefix(".")


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A seekable stream of a file's content, unpacked if it is gzip, bzip2, xz or Zstandard. `-` is standard input."""
    with _seekable(path) as source, decompressed(source, name_of(path)) as stream:
        yield stream


@contextmanager
def decompressed(source: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    """The stream itself, or its content if it is compressed."""
    stream, errors = _decompressor(source)
    try:
        yield stream
    except errors as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(f"{name} is cut off or damaged: {error}") from error


def _decompressor(source: IO[bytes]) -> tuple[Any, tuple[type[Exception], ...]]:
    """The content, and the errors by which it reports damage."""
    mark = source.read(10)
    source.seek(0)
    if mark.startswith(b"\x1f\x8b"):
        import gzip
        import zlib

        return gzip.GzipFile(fileobj=source, mode="rb"), (EOFError, zlib.error, gzip.BadGzipFile)
    if mark.startswith(b"BZh") and mark.endswith(b"1AY&SY"):
        import bz2

        return bz2.BZ2File(source), (EOFError, OSError)
    if mark.startswith(b"\xfd7zXZ\0"):
        import lzma

        return lzma.LZMAFile(source), (EOFError, lzma.LZMAError)
    if mark.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        # Reddit's dumps have a window of 2 GiB, which is refused unless it is asked for.
        options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
        return zstd.ZstdFile(source, options=options), (EOFError, zstd.ZstdError)
    return source, ()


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
    for _ in range(_ASCII_BLOCKS):
        if not sample.isascii() or b"\0" in sample or not (block := stream.read(_BLOCK)):
            break
        sample = block
    sample += stream.read(_BLOCK)
    stream.seek(0)
    encoding = chardet.detect(_CUT_CHARACTER.sub(b"", sample), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file")
    is_ascii = sample.isascii() and b"\0" not in sample
    return io.TextIOWrapper(stream, "utf-8" if is_ascii else encoding, errors="replace", newline="")


def lines_of(text: TextIO, name: str) -> Iterator[str]:
    """The lines with their ends. One that would fill the memory is an error."""
    for line in iter(partial(text.readline, LONGEST_LINE), ""):
        if len(line) == LONGEST_LINE:
            raise InputError(f"{name} has a line of more than {LONGEST_LINE:,} characters")
        yield line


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
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield unfinished
        if target.exists():
            shutil.copymode(target, unfinished)  # A file that was private stays private.
        unfinished.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(unfinished)):
            error.filename = str(path)
        raise
    finally:
        unfinished.unlink(missing_ok=True)
