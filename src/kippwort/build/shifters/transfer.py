"""The paper's two ways to carry English labels into another language (section 4.2)."""

from collections.abc import Container, Mapping, Sequence

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import scale

from kippwort.build.shifters.knowledge import Knowledge, lemma_table
from kippwort.build.shifters.mapping import LanguageSpace, align, nearest
from kippwort.build.shifters.matrices import Labels, Scores, numbered, pooled_forms
from kippwort.build.shifters.refined_mapping import Pair, aligned, similarities
from kippwort.build.shifters.sources.dictionaries import Translations
from kippwort.build.shifters.zero_label import SHIFTER_SHARE
from kippwort.build.vectors import Vectors

_NEAREST = 3


def by_dictionary(
    words: Sequence[str], dictionary: Translations, english: Mapping[str, bool], allowed: Container[str] | None = None
) -> tuple[Labels, Labels]:
    """The majority label of each word's translations, and whether it has any.

    A tie makes a shifter and no translation makes none. `allowed` limits the English verbs, as in section 5.2.
    """
    shifters, translations = dictionary_votes(words, dictionary, english, allowed)
    return (translations > 0) & (2 * shifters >= translations), translations > 0


def dictionary_votes(
    words: Sequence[str], dictionary: Translations, english: Mapping[str, bool], allowed: Container[str] | None = None
) -> tuple[Scores, Scores]:
    """For each word, how many of its translations shift, and how many it has."""
    usable = english if allowed is None else allowed
    votes = [[english[each] for each in dictionary.get(word, ()) if each in usable] for word in words]
    return np.array([sum(each) for each in votes], float), np.array([len(each) for each in votes], float)


def by_embedding(
    words: Sequence[str], own: Vectors, foreign: Vectors, english: Mapping[str, bool], cut_off: int
) -> Labels:
    """The label of each word's nearest English verb once the vectors are aligned. No vector makes no shifter."""
    verbs = [verb for verb in english if verb in foreign]
    if not verbs:
        return np.zeros(len(words), bool)
    source, target = LanguageSpace(own, cut_off), LanguageSpace(foreign, cut_off)
    mapped = source.of(words) @ align(source, target).rotation
    partners, _ = nearest(mapped, target.of(verbs))
    return np.asarray(np.array([english[verb] for verb in verbs])[partners] & mapped.any(axis=1))


def by_refined_embedding(words: Sequence[str], knowledge: Knowledge, own: Vectors, foreign: Vectors) -> Scores:
    """How much each word's English neighbours shift. Positive for the top 12% of verbs; 0 without a vector."""
    english, cut_off = knowledge.english_lexicon, knowledge.profile.cut_off
    verbs = numbered([*words, *knowledge.verbs])
    tables = pooled_forms(own, verbs, knowledge.lemma_of), pooled_forms(foreign, english, lemma_table("en"))
    has_vector, is_usable = (np.asarray(table.any(axis=1)) for table in tables)
    shifts, scores = np.fromiter(english.values(), bool)[is_usable], np.zeros(len(verbs))
    if has_vector.any() and min(shifts.sum(), (~shifts).sum()) >= _NEAREST:
        usable = Pair(tables[0][has_vector], tables[1][is_usable])
        found = _neighbours_votes(aligned(LanguageSpace(own, cut_off), LanguageSpace(foreign, cut_off), usable), shifts)
        scores[has_vector] = found - np.quantile(found, 1 - SHIFTER_SHARE)
    return scores[[verbs[word] for word in words]]


def _neighbours_votes(verbs: Pair, shifts: Labels) -> Scores:
    """Two opinions of equal weight: the nearest shifters against the nearest others, and a regression over all."""
    alike = similarities(verbs)
    shifters, others = (np.partition(alike[:, side], -_NEAREST)[:, -_NEAREST:] for side in (shifts, ~shifts))
    regression = KernelRidge(kernel="rbf", gamma=1).fit(verbs.target, (shifts - shifts.mean()).astype(np.float32))
    opinions = shifters.mean(axis=1) - others.mean(axis=1), regression.predict(verbs.source)
    return np.asarray(scale(np.column_stack(opinions).astype(float)).sum(axis=1))
