"""The keys under which words are stored, and those under which related spellings meet."""

import re

from kippwort.text.spelling import fold

SHORTEST_MISSPELT = 7
SHORTEST_STEM = 4

_SUFFIXES = re.compile(
    r"(?:ung|heit|keit|schaft|tum|ismus|ist|erei|ler|lich|haft|isch|ig|ier|end|er|en|in|e|n|t){1,3}$"
)
_CLEARLY_DERIVED = re.compile(r"(ung|heit|keit|ei|tum|ismus|haft|isch|lich|ig)(e[mnrs]?)?$")
_ENDINGS = ("e", "n", "s", "en", "er", "es", "em", "nen", "in", "innen")


def word_key(word: str, pos: str) -> str:
    """*Böse* as an `adj` gives *aboese*."""
    return pos[0] + fold(word)


def stem(key: str) -> str:
    """What the keys of *heucheln*, *Heuchelei* and *Heuchler* start with, give or take."""
    return key[1:4] + _SUFFIXES.sub("", key[4:].removesuffix("ei"))


def is_derived(key: str) -> bool:
    """Whether sharing its stem with a known word means anything. With a short stem, *Hassler* may be a mere name."""
    return len(stem(key)) > SHORTEST_STEM + 1 or _CLEARLY_DERIVED.search(key) is not None


def is_agent_noun(key: str) -> bool:
    """Whether a derived word's suffix makes it name a person."""
    return key[0] == "n" and key.removesuffix("nen").removesuffix("in").endswith(("er", "ist"))


def without_ending(key: str) -> list[str]:
    """The keys of which this one may be an inflected form."""
    return [key.removesuffix(ending) for ending in _ENDINGS if key.endswith(ending) and len(key) > len(ending) + 5]


def near_keys(key: str) -> list[str]:
    """The key itself and with each letter but the first left out. Words that are one slip apart share one of these."""
    if len(key) <= SHORTEST_MISSPELT:
        return []
    return [key, *(key[:index] + key[index + 1 :] for index in range(2, len(key)))]
