"""simplemma's full-form dictionary of German."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import simplemma
from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY, TrieDictionaryFactory

from kippwort.errors import ResourceError
from kippwort.morphology.spelling import capitalised
from kippwort.resources.cache import cached


@cache
def _dictionary() -> Mapping[str, str]:
    # As a trie on disk it opens in milliseconds; unpacking the original takes a second in every process.
    try:
        return _trie_in(cached(f"dictionary-{simplemma.__version__}", _build_trie))
    except ResourceError:
        return DEFAULT_DICTIONARY_FACTORY.get_dictionary("de")


def _trie_in(folder: Path) -> Mapping[str, str]:
    return TrieDictionaryFactory(disk_cache_dir=str(folder)).get_dictionary("de")


def _build_trie(scratch: Path) -> Path:
    _trie_in(scratch / "trie")
    return scratch / "trie"


@lru_cache(maxsize=200_000)
def dictionary_lemma(form: str) -> str | None:
    """The lemma of exactly this spelling, if the dictionary has it."""
    return _dictionary().get(form) if form.isprintable() else None


def is_noun_form(form: str) -> bool:
    """Whether the dictionary has this spelling as a form of a noun or name."""
    return (dictionary_lemma(form) or "")[:1].isupper()


@lru_cache(maxsize=200_000)
def is_verb(lemma: str) -> bool:
    """Whether this is an infinitive. The dictionary has no parts of speech, so the paradigm tells."""
    if not lemma.endswith("n") or not lemma.islower() or dictionary_lemma(lemma) is None:
        return False
    stem = lemma.removesuffix("n").removesuffix("e")
    forms = (stem + "t", stem + "et", stem + "st", stem + "est")
    if lemma == "sein" or lemma.endswith("ieren") or lemma in map(dictionary_lemma, forms):
        return True
    return dictionary_lemma(lemma + "d") is not None


@lru_cache(maxsize=200_000)
def is_adjective(lemma: str) -> bool:
    """Whether this word inflects as an adjective."""
    dative = lemma.removesuffix("e") + "em"
    return lemma.islower() and dictionary_lemma(dative) not in (None, dative, capitalised(dative))
