"""Files to read, whether they lie on the disk or in a zip archive, and what kind each is."""

import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from io import BufferedRandom, BufferedReader
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Literal, NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from kippwort.errors import InputError
from kippwort.files import decompressed, name_of, open_bytes, suffix_of

Kind = Literal["text", "workbook", "parquet", "docx", "pdf", "zip"]

DAMAGED_ZIP = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)
WORKBOOK_SUFFIXES = ("xlsx", "xls", "xlsm", "xlsb", "ods")

_ZIP, _PARQUET, _PDF, _OLD_OFFICE = b"PK\x03\x04", b"PAR1\x15", b"%PDF-", b"\xd0\xcf\x11\xe0"
_AS_TABLE, _AS_DOCUMENT, _UNPACK = "Save it as CSV or Parquet.", "Save it as .docx or plain text.", "Unpack it first."
# What it is, what to do, its extensions, and how it starts.
_REFUSED = (
    ("an SPSS file", _AS_TABLE, ("sav", "zsav", "por"), (b"$FL2", b"$FL3")),
    ("a Stata file", _AS_TABLE, ("dta",), (b"<stata_dta>",)),
    ("a SAS file", _AS_TABLE, ("sas7bdat", "xpt"), ()),
    ("an R data file", _AS_TABLE, ("rds", "rda", "rdata"), (b"RDX2\n", b"RDX3\n")),
    ("a pickle or Arrow file", _AS_TABLE, ("pkl", "pickle", "feather", "arrow"), (b"ARROW1",)),
    ("an SQLite database", _AS_TABLE, ("sqlite",), (b"SQLite format",)),
    ("XML", "Save its texts as a table or plain text.", ("xml",), ()),
    ("a formatted document", _AS_DOCUMENT, ("doc", "rtf", "odt", "pages", "pptx", "epub", "eml", "msg"), (b"{\\rtf",)),
    ("an archive other than zip", _UNPACK, ("tar", "tgz", "7z", "rar"), (b"7z\xbc\xaf", b"Rar!\x1a")),
)


class InputFile(NamedTuple):
    """`name` is for messages, and `path` is its place in its archive or on the disk."""

    name: str
    path: Path
    opener: Callable[[], AbstractContextManager[IO[bytes]]]

    @classmethod
    def at(cls, path: Path) -> Self:
        """The file at a path; `-` is standard input."""
        return cls(name_of(path), path, partial(open_bytes, path))

    @contextmanager
    def open(self) -> Iterator["OpenFile"]:
        """The content. A zip archive around a single file stands for that file."""
        with self._open_outermost() as file:
            if file.kind == "zip" and len(inside := members(file)) == 1:
                with inside[0]._open_outermost() as only:
                    yield only
            else:
                yield file

    @contextmanager
    def _open_outermost(self) -> Iterator["OpenFile"]:
        suffix = suffix_of(self.path)
        with self.opener() as stream:
            mark = stream.read(16)
            stream.seek(0)
            for what, remedy, suffixes, marks in _REFUSED:
                if suffix in suffixes or mark.startswith(marks):
                    raise InputError(f"{self.name} is {what}, which kippwort does not read. {remedy}")
            is_packed = not isinstance(stream, BufferedReader | BufferedRandom)
            if not is_packed or not mark.startswith((_ZIP, _PARQUET, _PDF, _OLD_OFFICE)):
                yield OpenFile(self.name, suffix, _kind(stream, mark, self.name, suffix), stream)
                return
            with TemporaryFile() as copy:  # These formats are read in jumps, and each jump back would unpack anew.
                shutil.copyfileobj(stream, copy)
                yield OpenFile(self.name, suffix, _kind(copy, mark, self.name, suffix), copy)


class OpenFile(NamedTuple):
    """A file's unpacked content, which is seekable and at its start."""

    name: str
    suffix: str
    kind: Kind
    stream: IO[bytes]


def _kind(stream: IO[bytes], mark: bytes, name: str, suffix: str) -> Kind:
    kind: Kind = "text"
    if mark.startswith(_OLD_OFFICE) and suffix == "docx":
        raise InputError(f"{name} is locked with a password. Save it without one.")
    if mark.startswith(_OLD_OFFICE) or (mark.startswith(_ZIP) and suffix in WORKBOOK_SUFFIXES):
        kind = "workbook"
    elif mark.startswith((_ZIP, b"PK\x05\x06")):
        with reporting_damage(name):
            names = set(ZipFile(stream).namelist())
        is_workbook = names & {"xl/workbook.xml", "xl/workbook.bin"} or names >= {"mimetype", "content.xml"}
        kind = "workbook" if is_workbook else "docx" if "word/document.xml" in names else "zip"
    elif mark.startswith(_PDF):
        kind = "pdf"
    elif mark.startswith(_PARQUET) or suffix == "parquet":
        kind = "parquet"
    stream.seek(0)
    return kind


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turn the errors of a damaged zip archive into one that names it."""
    try:
        yield
    except DAMAGED_ZIP as error:
        raise InputError(f"{name} is cut off or damaged: {error}") from error


def is_hidden(path: Path | PurePosixPath) -> bool:
    """Whether a relative path is hidden, or one of the files that Excel and macOS put beside others."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def members(file: OpenFile) -> list[InputFile]:
    """The visible files in a zip archive, by name. They can be read while it is open."""
    archive = ZipFile(file.stream)
    found = [
        each for each in archive.infolist() if not each.filename.endswith("/") and not is_hidden(Path(each.filename))
    ]
    names = {each: f"{file.name}/{each.filename}" for each in sorted(found, key=lambda each: each.filename)}
    return [InputFile(name, Path(at.filename), partial(open_member, archive, at, name)) for at, name in names.items()]


@contextmanager
def open_member(archive: ZipFile, member: ZipInfo, name: str) -> Iterator[IO[bytes]]:
    """The content of one file in an archive."""
    if member.flag_bits & 1:
        raise InputError(f"{name} is locked with a password. Unpack it first.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{name} is packed by an unusual method. {_UNPACK}")
    if member.header_offset < 0:
        raise InputError(f"{name} is cut off or damaged")
    with reporting_damage(name), archive.open(member) as source, decompressed(source, name) as stream:
        yield stream
