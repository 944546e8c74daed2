"""Turning the shifter classifier's features into the few dense columns that the active learner refits quickly."""

import numpy as np
from scipy.special import logit

from kippwort.annotate.learner import Array, WordEvidence, shrinkage
from kippwort.build.shifters.features import Features
from kippwort.build.shifters.zero_label import SHIFTER_SHARE

_LANDMARKS = 800
_DIMENSIONS = 256
# The cross-lingual odds are too sure of the top and too hopeful for the bottom, where most words are.
_TOP_SLOPE, _BOTTOM_SLOPE, _SHIFT = 0.5, 1.3, -0.6
# How far, in standard deviations of log odds, labels are expected to move each part of the score.
_MEANING, _TRANSFERS, _STEEPNESS, _LEVEL = 1.25, 0.3, 0.3, 0.5
_MEANING_ALONE, _LEVEL_ALONE = 5.0, 1.5


def evidence_of(features: Features, seed: int) -> WordEvidence:
    """The learner's view of the words. Without a link to English, all words start out equally likely."""
    meaning, level = _meaning(features, seed), np.ones(len(features.words))
    if features.prior is None:
        alone = np.column_stack([_MEANING_ALONE * meaning, _LEVEL_ALONE * level])
        # The spread of the scores raises their mean chance, so they start lower to come out at the usual share.
        return WordEvidence(level * logit(SHIFTER_SHARE) / shrinkage(alone).mean(), alone)
    top, bottom = np.maximum(features.prior, 0, dtype=float), np.minimum(features.prior, 0, dtype=float)
    columns = [
        _MEANING * meaning,
        _TRANSFERS * features.transfers,
        _STEEPNESS * top,
        _STEEPNESS * bottom,
        _LEVEL * level,
    ]
    return WordEvidence(_TOP_SLOPE * top + _BOTTOM_SLOPE * bottom + _SHIFT, np.column_stack(columns))


def _meaning(features: Features, seed: int) -> Array:
    """Coordinates whose products approximate the classifier's similarity (Nyström's method), around their mean."""
    landmarks = np.random.default_rng(seed).permutation(len(features.words))[:_LANDMARKS].tolist()
    similarity = features.similarity(landmarks).astype(float)
    sizes, axes = np.linalg.eigh(similarity[landmarks])
    kept = np.flatnonzero(sizes > 1e-4)[-_DIMENSIONS:]
    coordinates = similarity @ (axes[:, kept] / np.sqrt(sizes[kept]))
    return np.asarray(coordinates - coordinates.mean(axis=0))
