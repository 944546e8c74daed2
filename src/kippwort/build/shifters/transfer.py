"""The paper's two ways to carry English labels into another language (section 4.2)."""

from collections.abc import Container, Mapping, Sequence

import numpy as np

from kippwort.build.shifters.mapping import Space, align, nearest
from kippwort.build.shifters.matrices import Labels
from kippwort.build.shifters.sources.dictionaries import Translations
from kippwort.build.vectors import Vectors


def by_dictionary(
    words: Sequence[str], dictionary: Translations, english: Mapping[str, bool], allowed: Container[str] | None = None
) -> tuple[Labels, Labels]:
    """The majority label of each word's translations, and whether it has any.

    A tie makes a shifter and no translation makes none. `allowed` limits the English verbs, as in section 5.2.
    """
    usable = english if allowed is None else allowed
    votes = [[english[each] for each in dictionary.get(word, ()) if each in usable] for word in words]
    covered = np.array([bool(each) for each in votes])
    return covered & np.array([2 * sum(each) >= len(each) for each in votes]), covered


def by_embedding(
    words: Sequence[str], own: Vectors, foreign: Vectors, english: Mapping[str, bool], cut_off: int
) -> Labels:
    """The label of each word's nearest English verb once the vectors are aligned. No vector makes no shifter."""
    verbs = [verb for verb in english if verb in foreign]
    if not verbs:
        return np.zeros(len(words), bool)
    source, target = Space(own, cut_off), Space(foreign, cut_off)
    mapped = source.of(words) @ align(source, target).rotation
    partners, _ = nearest(mapped, target.of(verbs))
    return np.asarray(np.array([english[verb] for verb in verbs])[partners] & mapped.any(axis=1))
