"""Telling text that is not German, in which *Mist*, *Gift* and *die* mean something else.

Function words decide. A language identifier takes a second to load in every worker, and is unsure of short posts.
"""

from collections.abc import Sequence

from kippwort.text.function_words import WORDS
from kippwort.text.respelling import in_dictionary

_FEWEST_WORDS = 3
# Without any function word, a text is foreign if the dictionary has at most this share of its words.
_HARDLY_ANY = 0.15


def is_foreign(words: Sequence[str]) -> bool:
    """Whether these words, in lower case and without names, are surely in another language."""
    if len(words) < _FEWEST_WORDS:
        return False
    german = len(WORDS["german"].intersection(words))
    foreign = len(WORDS["foreign"].intersection(words))
    if german:
        return foreign > 2 * german + 2
    if foreign:
        return foreign >= min(max(len(words) / 4, 2), 3)
    return len(words) > _FEWEST_WORDS and sum(map(in_dictionary, words)) <= _HARDLY_ANY * len(words)
