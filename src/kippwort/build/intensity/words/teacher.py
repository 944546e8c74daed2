"""The teacher: it scores each word of the vocabulary from its vector, its parts and its relatives.

No feature of a word depends on the word's own label, so labelled and unlabelled words look alike to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier, MLPRegressor

from kippwort.build.intensity.networks import fit_for_epochs
from kippwort.build.intensity.words.kernel import Kernel
from kippwort.build.intensity.words.vocabulary import Vocabulary
from kippwort.build.vectors import Matrix
from kippwort.models.scores import Kind
from kippwort.models.spellings import stem
from kippwort.progress import track

Rows = NDArray[np.intp]

_CHUNK = 10_000
# Rare words are labelled only if they are polar. A sample of unlabelled ones, taken as neutral, keeps rarity and
# foreign names from passing for polarity.
_RARE = 90_000
_BACKGROUND_SHARE = 0.3
_BACKGROUND_WEIGHT = 0.5
# The last columns of `smoothed`. Those before them are the public sources.
_LEAN, _SIZE, _BLAME, _INSULT = range(-4, 0)


@dataclass(frozen=True)
class Taught:
    """The teacher's scores, one per row. `smoothed` has a column for each kernel regression."""

    negative: Matrix
    positive: Matrix
    size: Matrix
    blame: Matrix
    insult: Matrix
    actor: Matrix
    group: Matrix
    smoothed: Matrix

    @property
    def lean(self) -> Matrix:
        """The signed value that each word would have if it were polar."""
        return self.smoothed[:, _LEAN]


def teach(vocabulary: Vocabulary, sources: dict[str, dict[str, float]]) -> Taught:
    """Fit the teacher to the vocabulary's labels and the public sources, and score every row."""
    value, actor, kind = map(vocabulary.column, ("value", "actor", "kind"))
    blame, insult = (np.where(value < 0, vocabulary.column(name), np.nan) for name in ("blame", "insult"))
    size = np.where(value != 0, abs(value), np.nan)
    # The neutral sense of *Schwein* is the one that its vector shows.
    plain = np.where(kind == Kind.OF_ACTORS, 0, value)
    actor[(kind == Kind.OF_ACTORS) | ~vocabulary.is_noun] = np.nan

    targets = [
        *(_source_column(vocabulary, scores) for scores in sources.values()),
        size * np.sign(value),
        size,
        blame,
        insult,
    ]
    smoothed = _smooth(vocabulary, targets)
    told = np.column_stack([np.sign(plain), plain / 2, size / 2, blame, insult, actor, kind == Kind.GROUP])
    features = _Features(vocabulary, smoothed, told)

    labelled = np.flatnonzero(~np.isnan(value) & vocabulary.has_vector)
    unlabelled = np.flatnonzero(np.isnan(value) & vocabulary.has_vector & (vocabulary.ranks > _RARE))
    background = np.random.default_rng(0).permutation(unlabelled)[: int(_BACKGROUND_SHARE * len(labelled))]
    rows = np.concatenate([labelled, background])
    classes = np.column_stack([plain < 0, plain > 0, kind == Kind.GROUP])
    weights = np.where(np.isnan(value[rows]), _BACKGROUND_WEIGHT, 1)
    polarity = fit_for_epochs(_classifier(192), 8, features.of(rows), classes[rows], weights)

    nouns = labelled[~np.isnan(actor[labelled])]
    actors = fit_for_epochs(_classifier(128), 10, features.of(nouns), actor[nouns] > 0)

    polar = labelled[value[labelled] != 0]
    manner = np.nan_to_num(np.column_stack([size - 1, blame, insult]))[polar]
    regressor = MLPRegressor(hidden_layer_sizes=(96,), alpha=0.5, batch_size=64, random_state=0)
    manners = fit_for_epochs(regressor, 12, features.of(polar), manner)

    scores = [
        np.column_stack([polarity.predict_proba(each), actors.predict_proba(each)[:, 1], manners.predict(each)])
        for each in map(features.of, _chunks(vocabulary, "Scoring words"))
    ]
    negative, positive, group, is_actor, *rest = np.concatenate(scores).T
    sizes = (rest[0] + 1 + smoothed[:, _SIZE]) / 2
    blames, insults = ((np.column_stack(rest[1:]) + smoothed[:, [_BLAME, _INSULT]]) / 2).clip(0, 1).T
    return Taught(negative, positive, sizes, blames, insults * negative, is_actor * vocabulary.is_noun, group, smoothed)


def _classifier(width: int) -> MLPClassifier:
    return MLPClassifier(hidden_layer_sizes=(width,), alpha=0.03, batch_size=128, random_state=0)


def _chunks(vocabulary: Vocabulary, description: str) -> Iterator[Rows]:
    chunks = np.array_split(np.arange(len(vocabulary.lemmas)), len(vocabulary.lemmas) // _CHUNK + 1)
    return track(chunks, description, len(chunks))


def _embed(vocabulary: Vocabulary, rows: Rows) -> Matrix:
    return vocabulary.space.embed([vocabulary.words[row] for row in rows])


def _source_column(vocabulary: Vocabulary, scores: dict[str, float]) -> Matrix:
    return np.array([scores.get(word, np.nan) for word in vocabulary.words], dtype=np.float32)


def _smooth(vocabulary: Vocabulary, targets: list[Matrix]) -> Matrix:
    """For each target and row, what the other rows' targets predict."""
    examples = [np.flatnonzero(~np.isnan(target) & vocabulary.has_vector) for target in targets]
    kernel = Kernel(_embed(vocabulary, np.unique(np.concatenate(examples))))
    fits = (kernel.fit(_embed(vocabulary, rows), target[rows]) for rows, target in zip(examples, targets, strict=True))
    weights, means, left_out = zip(*fits, strict=True)
    stacked = np.column_stack(weights)
    smoothed = np.concatenate(
        [kernel.basis(_embed(vocabulary, rows)) @ stacked for rows in _chunks(vocabulary, "Smoothing")]
    )
    smoothed[~vocabulary.has_vector] = 0
    smoothed += np.array(means, dtype=np.float32)
    for column, rows in enumerate(examples):
        smoothed[rows, column] = left_out[column]
    return smoothed


class _Features:
    """Builds the teacher's input for any rows. `told` has what the labels say of each row, or NaN."""

    def __init__(self, vocabulary: Vocabulary, smoothed: Matrix, told: Matrix) -> None:
        self._vocabulary = vocabulary
        standard = (smoothed - smoothed.mean(axis=0)) / smoothed.std(axis=0)
        known = ~np.isnan(told[:, :1])
        told = np.column_stack([np.nan_to_num(told), known]).astype(np.float32)
        parts = vocabulary.part_rows.astype(np.intp)
        reduced = vocabulary.space.reduce(_embed(vocabulary, parts))
        self._parts = np.column_stack([2 * reduced, standard[parts] / 4, told[parts]])
        opposites = np.array([vocabulary.rows.get(_opposite(lemma.key), 0) for lemma in vocabulary.lemmas])
        pos = np.array([[lemma.key[:1] == letter for letter in "nva"] for lemma in vocabulary.lemmas])
        keys = [lemma.key for lemma in vocabulary.lemmas]
        kin = [_of_relatives(list(map(stem, keys)), told)]
        kin += [_of_relatives([key[:1] + key[-length:] for key in keys], told)[:, [0, 5]] * 2 for length in (2, 3, 4)]
        self._own = np.column_stack([standard / 2, *kin, told[opposites][:, 1:3], pos])

    def of(self, rows: Rows) -> Matrix:
        modifiers, heads = self._vocabulary.modifiers[rows], self._vocabulary.heads[rows]
        columns = [4 * _embed(self._vocabulary, rows), self._own[rows], self._parts[modifiers], self._parts[heads]]
        return np.concatenate(columns, axis=1, dtype=np.float32)


def _opposite(key: str) -> str:
    return key[0] + key[3:] if key[1:3] == "un" else f"{key[:1]}un{key[1:]}"


def _of_relatives(names: list[str], told: Matrix) -> Matrix:
    """The mean of what is told of the other words in the family of the same name: its stem, or its ending."""
    families = np.unique(names, return_inverse=True)[1]
    sums = np.column_stack([np.bincount(families, column) for column in told.T])[families] - told
    means: Matrix = (sums / (sums[:, -1:] + 0.5)).astype(np.float32)
    return means
