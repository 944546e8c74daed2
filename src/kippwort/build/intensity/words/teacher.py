"""The teacher: it scores each word of the vocabulary from its vector, its parts and its relatives.

No feature of a word depends on the word's own label, so labelled and unlabelled words look alike to it.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from kippwort.build.intensity.networks import fit_for_epochs
from kippwort.build.intensity.words.kernel import smooth
from kippwort.build.intensity.words.strength import strengths
from kippwort.build.intensity.words.vocabulary import LemmaVocabulary, Rows
from kippwort.build.vectors import Matrix
from kippwort.models.scores import Kind
from kippwort.models.spellings import stem

# Rare words are labelled only if they are polar. A sample of unlabelled ones, taken as neutral, keeps rarity and
# foreign names from passing for polarity.
_RARE = 90_000
_BACKGROUND_SHARE = 0.3
_BACKGROUND_WEIGHT = 0.5
# The last columns of `smoothed`. Those before them are the public sources.
_BLAME, _INSULT = -2, -1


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
    expected: Matrix
    load: Matrix
    smoothed: Matrix


def teach(vocabulary: LemmaVocabulary, sources: dict[str, dict[str, float]]) -> Taught:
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
    smoothed = smooth(vocabulary, vocabulary.embed, targets)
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
    manner = np.nan_to_num(np.column_stack([blame, insult]))[polar]
    regressor = MLPRegressor(hidden_layer_sizes=(96,), alpha=0.5, batch_size=64, random_state=0)
    manners = fit_for_epochs(regressor, 12, features.of(polar), manner)

    scores = [
        np.column_stack([polarity.predict_proba(each), actors.predict_proba(each)[:, 1], manners.predict(each)])
        for each in map(features.of, vocabulary.chunks("Scoring words"))
    ]
    negative, positive, group, is_actor, *rest = np.concatenate(scores).T
    strength = strengths(vocabulary, smoothed, rows, weights)
    sizes = np.where(negative > positive, -strength.if_negative, strength.if_positive)
    blames, insults = ((np.column_stack(rest) + smoothed[:, [_BLAME, _INSULT]]) / 2).clip(0, 1).T
    shares = blames, insults * negative, is_actor * vocabulary.is_noun, group
    return Taught(negative, positive, sizes, *shares, strength.expected, strength.load, smoothed)


def _classifier(width: int) -> MLPClassifier:
    return MLPClassifier(hidden_layer_sizes=(width,), alpha=0.03, batch_size=128, random_state=0)


def _source_column(vocabulary: LemmaVocabulary, scores: dict[str, float]) -> Matrix:
    return np.array([scores.get(word, np.nan) for word in vocabulary.words], dtype=np.float32)


class _Features:
    """Builds the teacher's input for any rows. `told` has what the labels say of each row, or NaN."""

    def __init__(self, vocabulary: LemmaVocabulary, smoothed: Matrix, told: Matrix) -> None:
        self._vocabulary = vocabulary
        standard = (smoothed - smoothed.mean(axis=0)) / smoothed.std(axis=0)
        known = ~np.isnan(told[:, :1])
        told = np.column_stack([np.nan_to_num(told), known]).astype(np.float32)
        parts = vocabulary.part_rows.astype(np.intp)
        reduced = vocabulary.space.reduce(vocabulary.embed(parts))
        self._parts = np.column_stack([2 * reduced, standard[parts] / 4, told[parts]])
        kin = [vocabulary.of_relatives(stem, told)]
        kin += [vocabulary.of_relatives(partial(_ending, length), told)[:, [0, 5]] * 2 for length in (2, 3, 4)]
        opposites = told[vocabulary.opposites][:, 1:3]
        self._own = np.column_stack([standard / 2, *kin, opposites, vocabulary.parts_of_speech])

    def of(self, rows: Rows) -> Matrix:
        modifiers, heads = self._vocabulary.modifiers[rows], self._vocabulary.heads[rows]
        columns = [4 * self._vocabulary.embed(rows), self._own[rows], self._parts[modifiers], self._parts[heads]]
        return np.concatenate(columns, axis=1, dtype=np.float32)


def _ending(length: int, key: str) -> str:
    return key[:1] + key[-length:]
