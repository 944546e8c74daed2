"""A map from strings to whole numbers that opens without being read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from kippwort.text.tries import mapped_trie


def mapped(path: Path) -> NDArray[Any]:
    """An array on disk, paged in as it is used. As a plain array it is indexed ten times as fast as a memmap."""
    return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


class Keyed:
    """A trie of keys, and for each key a number."""

    def __init__(self, trie: marisa_trie.Trie, numbers: NDArray[Any]) -> None:
        self._trie = trie
        self._numbers = numbers

    @classmethod
    def of(cls, numbers: Mapping[str, int]) -> Self:
        """Build the map."""
        trie = marisa_trie.Trie(numbers)
        array = np.zeros(len(numbers), dtype=np.min_scalar_type(max(numbers.values(), default=0)))
        array[[trie[key] for key in numbers]] = list(numbers.values())
        return cls(trie, array)

    @classmethod
    def load(cls, stem: Path) -> Self:
        """Open what `save` wrote."""
        return cls(mapped_trie(stem.with_suffix(".trie")), mapped(stem.with_suffix(".npy")))

    def save(self, stem: Path) -> None:
        """Write two files whose names start with `stem`."""
        self._trie.save(str(stem.with_suffix(".trie")))
        np.save(stem.with_suffix(".npy"), self._numbers)

    def get(self, key: str) -> int | None:
        """The key's number, if it has one."""
        index = self._trie.get(key)
        return None if index is None else int(self._numbers.item(index))
