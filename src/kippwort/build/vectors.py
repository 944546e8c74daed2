"""Word vectors from a spaCy pipeline, or from a word2vec or fastText file."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from kippwort.build.unpacking import unpacked
from kippwort.errors import InputError, ResourceError
from kippwort.files import open_bytes
from kippwort.progress import track
from kippwort.resources.pipelines import locate_pipeline

Matrix = NDArray[np.float32]

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")


@dataclass(frozen=True, eq=False)
class Vectors:
    """A table of vectors. `rows` lists the words from the most frequent down; several may share a row."""

    rows: dict[str, int]
    table: Matrix

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    @cached_property
    def words(self) -> list[str]:
        """The vocabulary, the most frequent word first."""
        return list(self.rows)

    def matrix(self, words: Iterable[str]) -> Matrix:
        """One row per word; zeros for a word without a vector."""
        rows = np.array([self.rows.get(word, -1) for word in words], dtype=np.int64)
        found = np.zeros((len(rows), self.table.shape[1]), dtype=np.float32)
        found[rows >= 0] = self.table[rows[rows >= 0]]
        return found

    def unit(self, words: Iterable[str]) -> Matrix:
        """As `matrix`, with rows of length 1, so that their products are cosines."""
        return unit_rows(self.matrix(words))


def unit_rows(matrix: Matrix) -> Matrix:
    """The rows scaled to length 1. Zero rows stay zero."""
    scaled: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
    return scaled


def vectors_of(words: Sequence[str], table: Matrix) -> Vectors:
    """Vectors from words and their rows."""
    return Vectors({word: row for row, word in enumerate(words)}, table)


def load_vectors(source: str | Path) -> Vectors:
    """Load a spaCy pipeline's vectors (by name or folder), or a word2vec or fastText file, gzipped or not."""
    if Path(source).is_file():
        return _from_file(Path(source))
    if Path(source).suffix and not Path(source).is_dir():
        raise InputError(f"there is no file {source}")
    return _from_pipeline(locate_pipeline(source))


def _from_pipeline(folder: Path) -> Vectors:
    # Reading the three files takes a tenth of the time that loading the pipeline does, and maps the table lazily.
    import srsly
    from spacy.strings import get_string_id

    vocab = folder / "vocab"
    row_of = srsly.read_msgpack(vocab / "key2row") if (vocab / "key2row").exists() else {}
    if not row_of:
        raise InputError(f"the pipeline {folder} has no word vectors")
    strings = srsly.read_json(vocab / "strings.json")
    word_of = {get_string_id(word): word for word in strings}
    rows = {word_of[key]: row for key, row in row_of.items() if key in word_of}
    return Vectors(rows, np.load(vocab / "vectors", mmap_mode="r"))


def _from_file(path: Path) -> Vectors:
    try:
        with open_bytes(path) as stream:
            header = stream.readline(100)
            if not header.startswith(_FASTTEXT_MAGIC):
                count, width = map(int, header.removeprefix(BOM_UTF8).split())
                return _from_word2vec(stream, count, width)
        load = gensim_models().fasttext.load_facebook_vectors
        with unpacked(path) as plain:
            loaded = load(str(plain))
    except (ValueError, EOFError, IndexError, AssertionError, NotImplementedError) as error:
        raise InputError(f"{path} is not a word2vec or fastText file, or is cut off: {error}") from error
    return vectors_of(loaded.index_to_key, loaded.vectors)


def _from_word2vec(stream: IO[bytes], count: int, width: int) -> Vectors:
    start = stream.tell()
    is_text = re.fullmatch(rb"[^ ]*( +[-+.\deE]+){%d}\s*" % width, stream.readline()) is not None
    stream.seek(start)
    words, numbers = list[str](), bytearray()
    for _ in track(range(count), "Reading word vectors", count):
        word = b"".join(takewhile(b" ".__ne__, iter(partial(stream.read, 1), b"")))
        row = np.array(stream.readline().split(), "<f4").tobytes() if is_text else stream.read(4 * width)
        if len(row) != 4 * width:
            raise ValueError(f"word {len(words) + 1:,} of {count:,} has no vector of {width} numbers")
        words.append(word.lstrip(b"\n").decode(errors="replace"))
        numbers += row
    return vectors_of(words, np.frombuffer(numbers, "<f4").reshape(count, width))


def gensim_models() -> Any:
    """`gensim.models`, which trains word2vec and reads whole fastText models."""
    try:
        return import_module("gensim.models")
    except ImportError as error:
        raise ResourceError(
            "training word2vec and reading a fastText model need gensim, which the extra `build` installs only up to "
            "Python 3.13. Run: pip install gensim. fastText's .vec files and word2vec files are read without it."
        ) from error
