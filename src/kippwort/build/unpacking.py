"""A plain file for libraries that cannot read a gzipped one."""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kippwort.files import open_bytes


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """The file itself, or if it is gzipped, a temporary copy of its content."""
    with open_bytes(path) as stream, TemporaryDirectory() as scratch:
        if isinstance(stream, gzip.GzipFile):
            with (path := Path(scratch, "unpacked")).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        yield path
