"""How strong each word is: boosted trees over regressions on its vector, and over the values of related words.

Strength is learnt among words of one sign. One regression over all words spends itself on telling polar from neutral.
"""

from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from kippwort.build.intensity.words.kernel import smooth
from kippwort.build.intensity.words.links import Links
from kippwort.build.intensity.words.vocabulary import LemmaVocabulary, Rows
from kippwort.build.shifters.matrices import Labels, Sparse, row_sums
from kippwort.build.vectors import Matrix
from kippwort.models.scores import Kind
from kippwort.models.spellings import stem

_TREES: dict[str, Any] = {
    "max_iter": 150,
    "learning_rate": 0.07,
    "min_samples_leaf": 40,
    "max_features": 0.3,
    "early_stopping": False,
    "random_state": 0,
}


class Strengths(NamedTuple):
    """For each row, its value if it is negative, if it is positive, and all things considered.

    `load` is by the paper's formula: an adjective's if it is polar, and a noun's if it names an actor.
    """

    if_negative: Matrix
    if_positive: Matrix
    expected: Matrix
    load: Matrix


def strengths(vocabulary: LemmaVocabulary, smoothed: Matrix, rows: Rows, weights: Matrix) -> Strengths:
    """Learn from the labelled words. `rows` and `weights` are those that polarity is learnt from."""
    value, load = vocabulary.column("value"), vocabulary.column("load")
    features = _features(vocabulary, smoothed, value, load)

    def regression(target: Matrix, among: Labels) -> Matrix:
        taught = among & vocabulary.has_vector & ~np.isnan(target)
        usable = features.compress(~np.isnan(features[taught]).all(axis=0), axis=1)  # The trees fail on an empty one.
        trees = HistGradientBoostingRegressor(**_TREES).fit(usable[taught], target[taught])
        return np.asarray(trees.predict(usable), dtype=np.float32)

    signs = np.sign(np.where(vocabulary.column("kind") == Kind.OF_ACTORS, 0, np.nan_to_num(value)))
    polarity = HistGradientBoostingClassifier(**_TREES).fit(features[rows], signs[rows], weights)
    negative, _, positive = polarity.predict_proba(features).T
    if_negative, if_positive = regression(value, value < 0), regression(value, value > 0)
    loads = regression(load, vocabulary.column("actor") == 1), regression(load, load != 0)
    expected = negative * if_negative + positive * if_positive
    return Strengths(if_negative, if_positive, expected, np.where(vocabulary.is_noun, *loads))


def _features(vocabulary: LemmaVocabulary, smoothed: Matrix, value: Matrix, load: Matrix) -> Matrix:
    links = Links(vocabulary)
    negative_value, polar_load = np.where(value < 0, value, np.nan), np.where(load != 0, load, np.nan)
    targets = [value, negative_value, polar_load, np.where(load < 0, load, np.nan)]
    regressions = smooth(vocabulary, links.embed, targets)
    guess = np.where(vocabulary.has_vector, regressions[:, 0], np.nan)
    told = np.column_stack([np.nan_to_num(value), np.nan_to_num(load), ~np.isnan(value)])
    parts = vocabulary.part_rows[vocabulary.modifiers], vocabulary.part_rows[vocabulary.heads], vocabulary.opposites
    columns = [
        smoothed,
        regressions,
        vocabulary.of_relatives(stem, told),
        *(each[rows] for each in (value, load, guess) for rows in parts),
        *(_mean(matrix, each) for matrix in links.matrices for each in (*targets[:3], guess)),
        *(matrix.sign().multiply(told[:, 0]).tocsr().min(axis=1).toarray() for matrix in links.matrices),
        *(each for matrix in links.matrices for each in (matrix @ (value < 0), row_sums(matrix))),
        vocabulary.ranks,
        vocabulary.parts_of_speech,
    ]
    return np.column_stack([np.asarray(each, dtype=np.float32) for each in columns])


def _mean(links: Sparse, values: Matrix) -> Matrix:
    """The mean over each row's links that have a value, and NaN if none has."""
    weights = links @ ~np.isnan(values)
    return np.asarray(links @ np.nan_to_num(values) / np.where(weights > 0, weights, np.nan))
