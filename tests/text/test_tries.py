import gc
import os
import sys

import pytest

from kippwort.models.keyed import Keyed

# Linux shows the fault of Windows when a name is not in UTF-8.
FOLDERS = ["Jürgen", *([os.fsdecode("Jürgen".encode("cp1252"))] if sys.platform == "linux" else [])]


@pytest.mark.parametrize("folder", FOLDERS, ids=ascii)
def test_a_trie_opens_from_a_path_with_an_umlaut(folder, tmp_path):
    (tmp_path / folder).mkdir()
    Keyed.of({"Lüge": 7, "Tisch": 300}).save(tmp_path / folder / "words")
    words = Keyed.load(tmp_path / folder / "words")
    gc.collect()
    assert [words.get(word) for word in ("Lüge", "Tisch", "Stuhl")] == [7, 300, None]


def test_a_cut_off_dictionary_in_such_a_cache_is_made_again(command, tmp_path):
    cache = tmp_path / FOLDERS[-1]
    whole = command("lookup", "Lügnern", KIPPWORT_CACHE=str(cache))
    (trie,) = cache.glob("*/words.trie")
    os.truncate(trie, 1000)
    again = command("lookup", "Lügnern", KIPPWORT_CACHE=str(cache))
    assert (again.returncode, again.stdout) == (0, whole.stdout)
    assert trie.stat().st_size > 1000
