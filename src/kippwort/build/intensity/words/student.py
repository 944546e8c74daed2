"""The student: it learns to score compounds from their parts alone, as the teacher does with their vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from kippwort.build.intensity.networks import fit_for_epochs
from kippwort.build.intensity.public import Compound
from kippwort.build.intensity.words.teacher import Taught
from kippwort.build.intensity.words.vocabulary import LemmaVocabulary
from kippwort.build.vectors import Matrix
from kippwort.models.compounds import DIMENSIONS, UNKNOWN, CompoundScorer, pair_features, splits
from kippwort.models.scores import Kind
from kippwort.models.spellings import word_key

# A part that is in few compounds says little about the next one.
_FAMILY_PRIOR = 3
_ORDINARY_COMPOUNDS = 6_000
_ADDED_WEIGHT = 0.1


class Student:
    """Part features and training pairs from the teacher's scores, in which labels have replaced predictions."""

    def __init__(self, vocabulary: LemmaVocabulary, taught: Taught) -> None:
        self._vocabulary, self._taught = vocabulary, taught
        self._rows = np.flatnonzero(vocabulary.heads)
        self._roles = vocabulary.modifiers[self._rows], vocabulary.heads[self._rows]
        self._smoothed = (taught.smoothed - taught.smoothed.mean(axis=0)) / taught.smoothed.std(axis=0) / 4
        shares = taught.negative, taught.positive, taught.insult, taught.actor, self._smoothed[:, 1:4]
        self._shares = np.column_stack(shares)[self._rows]
        self._own = self._own_features()
        self._sums = [self._family_sums(parts) for parts in self._roles]
        self._features = _quantised(np.column_stack([self._own, *map(_family_features, self._sums)]))
        self._features[UNKNOWN] = 0
        self._pairs = self._training_pairs()

    def fit(self, compounds: Sequence[Compound]) -> CompoundScorer:
        """Fit the network to the teacher, and the regression for abuse to `compounds`."""
        taught = self._taught
        targets = np.column_stack([taught.size - 1, taught.negative, taught.positive, taught.blame, taught.actor])
        regressor = MLPRegressor(hidden_layer_sizes=(64,), batch_size=256, learning_rate_init=0.003, random_state=0)
        network = fit_for_epochs(regressor, 10, self._pairs, targets[self._rows].astype(np.float32))
        network.intercepts_[1][0] += 1
        shifts = self._vocabulary.column("shifts")[self._vocabulary.part_rows] == 1
        layers = network.coefs_[0], network.intercepts_[0], network.coefs_[1], network.intercepts_[1]
        return CompoundScorer(self._features, shifts, *layers, *self._fit_abuse(compounds))

    def insults(self, scorer: CompoundScorer) -> Matrix:
        """For each row that is a compound, how likely its parts alone make it a term of abuse. NaN for the rest."""
        found = np.full(len(self._vocabulary.lemmas), np.nan, dtype=np.float32)
        found[self._rows] = expit(self._pairs @ scorer.abuse + scorer.abuse_bias)
        return found

    def refit_abuse(self, scorer: CompoundScorer, compounds: Sequence[Compound]) -> CompoundScorer:
        """The scorer as it would be had `fit` been given these compounds."""
        abuse, abuse_bias = self._fit_abuse(compounds)
        return replace(scorer, abuse=abuse, abuse_bias=abuse_bias)

    def _fit_abuse(self, compounds: Sequence[Compound]) -> tuple[Matrix, Matrix]:
        # The published compounds all have a head that lends itself to abuse, so ordinary ones are added.
        read = [(splits(word_key(each.word, "noun"), self._vocabulary.parts), each.derogatory) for each in compounds]
        modifiers, heads, labels = np.array([(*found[0][:2], label) for found, label in read if found]).T
        insults = self._taught.insult[self._rows]
        sure = np.flatnonzero(insults < 0.1)
        ordinary = np.random.default_rng(0).permutation(sure)[:_ORDINARY_COMPOUNDS]
        abusive = np.flatnonzero(insults > 0.9)
        published = pair_features(self._features[modifiers], self._features[heads])
        inputs = np.concatenate([published, self._pairs[ordinary], self._pairs[abusive]])
        targets = np.concatenate([labels, np.zeros(len(ordinary)), np.ones(len(abusive))])
        weights = np.where(np.arange(len(targets)) < len(labels), 1, _ADDED_WEIGHT)
        # The scores count alike whatever their spread. The many vector dimensions count for less.
        scales = 1 / (published.std(axis=0) + 0.02)
        scales[:DIMENSIONS], scales[self._features.shape[1] :][:DIMENSIONS] = 4, 1
        regression = LogisticRegression(C=0.05, max_iter=300).fit(inputs * scales, targets, sample_weight=weights)
        return (regression.coef_[0] * scales).astype(np.float32), regression.intercept_.astype(np.float32)

    def _own_features(self) -> Matrix:
        vocabulary, taught = self._vocabulary, self._taught
        rows = vocabulary.part_rows
        vectors = vocabulary.space.reduce(vocabulary.space.embed([vocabulary.words[row] for row in rows]))
        kind = vocabulary.column("kind")[rows]
        scores = np.column_stack([taught.negative, taught.positive, taught.blame, taught.insult, taught.actor])[rows]
        return np.column_stack(
            [
                vectors,
                self._smoothed[rows],
                scores,
                (taught.size * (taught.positive - taught.negative))[rows] / 3,
                kind == Kind.OF_ACTORS,
                vocabulary.is_noun[rows],
                np.log1p(vocabulary.ranks[rows]) / 5 - 2,
            ]
        )

    def _family_sums(self, parts: NDArray[np.intp]) -> Matrix:
        columns = [*self._shares.T, None]
        return np.column_stack([np.bincount(parts, column, len(self._own)) for column in columns]).astype(np.float32)

    def _training_pairs(self) -> Matrix:
        """The features of each compound's parts, with the compound itself left out of their families."""
        itself = np.column_stack([self._shares, np.ones(len(self._rows))])
        sides = []
        for role, parts in enumerate(self._roles):
            families = [sums[parts] - (itself if each == role else 0) for each, sums in enumerate(self._sums)]
            side = _quantised(np.column_stack([self._own[parts], *map(_family_features, families)]))
            side[parts == UNKNOWN] = 0
            sides.append(side)
        return pair_features(*sides)


def _family_features(sums: Matrix) -> Matrix:
    counts = sums[:, -1:]
    return np.column_stack([sums[:, :-1] / (counts + _FAMILY_PRIOR), np.log1p(counts) / 6])


def _quantised(features: Matrix) -> NDArray[np.int8]:
    quantised: NDArray[np.int8] = np.rint(127 * features.clip(-1, 1)).astype(np.int8)
    return quantised
