"""Opening a trie on disk without reading it."""

import mmap
from pathlib import Path

from marisa_trie import Trie


class _MappedTrie(Trie):  # type: ignore[misc]
    pages: mmap.mmap  # `map` keeps no reference to its buffer.


def mapped_trie(path: Path) -> Trie:
    """A saved trie, paged in as it is used. `Trie.mmap` finds no path with an umlaut on Windows."""
    trie = _MappedTrie()
    with path.open("rb") as file:
        trie.pages = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return trie.map(trie.pages)
