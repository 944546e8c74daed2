"""Learnt values for the lexicon's negative words.

The formula has 13 steps and puts *Krebs* level with *Depp*. A regression on a word's columns, its vector and its
entries in public lists, fitted to a graded sample, orders words more as people do.
"""

from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from kippwort.build.intensity.words.labels import Lessons, WordLabel
from kippwort.build.intensity.words.vocabulary import FormSpace
from kippwort.models.scores import LARGEST, SMALLEST

_LOWEST_GRADE, _HIGHEST_GRADE = 1, 7


def with_learnt_values(space: FormSpace, lessons: Lessons) -> dict[str, WordLabel]:
    """The labels, with a learnt value for each negative word."""
    negative = {key: label for key, label in lessons.labels.items() if label.value < 0}
    grades = np.array([label.grade for label in negative.values()], dtype=float)
    graded = np.flatnonzero(grades)
    if not len(graded):
        return lessons.labels
    traits = DictVectorizer(sparse=False).fit_transform([_traits(label, lessons) for label in negative.values()])
    vectors = space.embed([label.word for label in negative.values()])
    has_vector = np.linalg.norm(vectors, axis=1) > 0
    kernel = 2 * rbf_kernel(vectors, vectors[graded], gamma=1) * np.outer(has_vector, has_vector[graded])
    kernel += 0.3 * traits @ traits[graded].T + 10
    predicted = KernelRidge(alpha=1, kernel="precomputed").fit(kernel[graded], grades[graded]).predict(kernel)
    predicted[graded] = (predicted[graded] + grades[graded]) / 2
    # Equal ratios between grades spread the values as the formula's are spread.
    steps = ((predicted - _LOWEST_GRADE) / (_HIGHEST_GRADE - _LOWEST_GRADE)).clip(0, 1)
    sizes = (SMALLEST * (LARGEST / SMALLEST) ** steps).tolist()
    return lessons.labels | {
        key: replace(negative[key], value=-size) for key, size in zip(negative, sizes, strict=True)
    }


def _traits(label: WordLabel, lessons: Lessons) -> dict[str, float]:
    traits = dict.fromkeys((label.pos, *label.traits), 1.0) | {"formula": label.value}
    for source, scores in lessons.sources.items():
        if label.word in scores:
            traits |= {source: scores[label.word], f"in {source}": 1.0}
    return traits
