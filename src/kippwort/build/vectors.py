"""Word vectors from a spaCy pipeline, or from a word2vec or fastText file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kippwort.errors import InputError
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
    """Load a spaCy pipeline's vectors (by name or folder), or a word2vec or fastText file (`.bin` is binary)."""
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
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    try:
        with path.open("rb") as file:
            is_fasttext_model = file.read(4) == _FASTTEXT_MAGIC
        if is_fasttext_model:
            loaded = load_facebook_vectors(str(path))
        else:
            loaded = KeyedVectors.load_word2vec_format(str(path), binary=".bin" in path.suffixes)
    except (ValueError, EOFError, IndexError) as error:
        raise InputError(f"{path} is not a word2vec or fastText file: {error}") from error
    return vectors_of(loaded.index_to_key, loaded.vectors)
