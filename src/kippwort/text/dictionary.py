"""simplemma's full-form dictionary of German."""

from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from kippwort.errors import ResourceError
from kippwort.resources.cache import cached
from kippwort.text.spelling import capitalised
from kippwort.text.tries import mapped_trie

# The sizes of the caches that every word passes, and of those that only new words reach. They bound the memory.
CACHED_FORMS = 60_000
CACHED_LOOKUPS = 20_000


@cache
def _dictionary() -> tuple[Trie, NDArray[np.int32]]:
    """All words, and for each the number of its lemma or -1. Unpacking the original takes a second in every process."""
    try:
        folder = cached(f"dictionary-{version('simplemma')}", _save)
    except ResourceError:
        return _build()
    return mapped_trie(folder / "words.trie"), np.asarray(np.load(folder / "lemmas.npy", mmap_mode="r"))


def _build() -> tuple[Trie, NDArray[np.int32]]:
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

    original = dict(DEFAULT_DICTIONARY_FACTORY.get_dictionary("de"))
    words = Trie([*original, *original.values()])
    numbers = np.full(len(words), -1, np.int32)
    numbers[[words[form] for form in original]] = [words[lemma] for lemma in original.values()]
    return words, numbers


def _save(scratch: Path) -> Path:
    words, numbers = _build()
    (folder := scratch / "dictionary").mkdir()
    words.save(str(folder / "words.trie"))
    np.save(folder / "lemmas.npy", numbers)
    return folder


@lru_cache(CACHED_LOOKUPS)
def dictionary_lemma(form: str) -> str | None:
    """The lemma of exactly this spelling, if the dictionary has it."""
    words, numbers = _dictionary()
    number = words.get(form) if form.isprintable() else None
    if number is None or (lemma := numbers.item(number)) < 0:
        return None
    return form if lemma == number else str(words.restore_key(lemma))


def is_noun_form(form: str) -> bool:
    """Whether the dictionary has this spelling as a form of a noun or name."""
    return (dictionary_lemma(form) or "")[:1].isupper()


@lru_cache(CACHED_LOOKUPS)
def is_verb(lemma: str) -> bool:
    """Whether this is an infinitive. The dictionary has no parts of speech, so the paradigm tells."""
    if not lemma.endswith("n") or not lemma.islower() or dictionary_lemma(lemma) is None:
        return False
    stem = lemma.removesuffix("n").removesuffix("e")
    forms = (stem + "t", stem + "et", stem + "st", stem + "est")
    if lemma == "sein" or lemma.endswith("ieren") or lemma in map(dictionary_lemma, forms):
        return True
    return dictionary_lemma(lemma + "d") is not None


@lru_cache(CACHED_LOOKUPS)
def is_adjective(lemma: str) -> bool:
    """Whether this word inflects as an adjective."""
    dative = lemma.removesuffix("e") + "em"
    is_listed = dictionary_lemma(dative) not in (None, dative, capitalised(dative))
    return lemma.islower() and (is_listed or (lemma.endswith("isch") and dictionary_lemma(lemma) == lemma))
