"""The lines of a resource file, packed or not."""

import gzip
import unicodedata
import zlib
from pathlib import Path
from xml.etree import ElementTree

from kippwort.errors import InputError
from kippwort.files import decode, split_lines


def read_lines(path: Path) -> list[str]:
    """The lines of a text file, which may be gzipped, with composed umlauts."""
    try:
        data = path.read_bytes()
        if data.startswith(b"\x1f\x8b"):
            data = gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    return split_lines(unicodedata.normalize("NFC", decode(data, str(path))))


def read_xml(path: Path) -> ElementTree.Element:
    """The root of an XML file."""
    try:
        return ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError) as error:
        raise InputError(f"cannot read {path} as XML: {error}") from error
