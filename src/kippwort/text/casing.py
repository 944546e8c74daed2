"""The usual letter case of a word, out of context."""

import re
from functools import lru_cache
from typing import Literal

from kippwort.text.dictionary import CACHED_LOOKUPS, dictionary_lemma, is_adjective, is_noun_form
from kippwort.text.function_words import PATTERNS, WORDS
from kippwort.text.lemmas import uninflected
from kippwort.text.spelling import capitalised

DETERMINER = re.compile(PATTERNS["determiner"])
_NO_NOUN_SHAPE = re.compile(
    r".*(ig|lich|[^f]isch|los|haft|sam|bar|voll|frei|[^i]st|iert|end|ge.{2,5}t)(?<!schaft)(?<!gesicht)"
)
_NEVER_NOUNS = WORDS["prepositions"] | WORDS["never_nouns"]
_LONGEST_ACRONYM = 4


def standard_case(form: str) -> str:
    """A lone word in its usual case: *IDIOT* and *idiot* give *Idiot*."""
    if form.isupper() and not is_acronym(form):
        form = form.lower()
    return capitalised(form) if form.islower() and word_class(form) == "noun" else form


def has_no_noun_shape(lower: str) -> bool:
    """Whether an unknown word ends as adjectives and participles do."""
    return bool(_NO_NOUN_SHAPE.fullmatch(lower))


def is_acronym(form: str) -> bool:
    """Whether a word in capitals is always written so."""
    lower = form.lower()
    if lower in _NEVER_NOUNS or DETERMINER.fullmatch(lower):
        return False
    return dictionary_lemma(form) == form or (len(form) <= _LONGEST_ACRONYM and word_class(lower) == "unknown")


@lru_cache(maxsize=CACHED_LOOKUPS)
def word_class(lower: str) -> Literal["noun", "either", "unknown", "other"]:
    """Whether a word in lower case is a noun, may be one, is none, or is not in the dictionary."""
    if lower in _NEVER_NOUNS or not lower[0].isalpha() or len(lower) < 3 or DETERMINER.fullmatch(lower):
        return "other"
    lemma, is_noun = dictionary_lemma(lower), is_noun_form(capitalised(lower))
    if is_adjective(uninflected(lower)):
        return "either" if is_noun or (lemma or "").istitle() else "other"
    if lemma is None:
        return "noun" if is_noun else "unknown"
    if lemma[0].isupper():
        return "noun"
    return "either" if is_noun else "other"
