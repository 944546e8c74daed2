"""Fitting the weights of `hostility` on those practice texts of two sets that the reader has not learnt from."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from kippwort.analysis.analyzer import Analyzer
from kippwort.analysis.scores import AIMED, UNAIMED, evidence, squeezed
from kippwort.build.reader.labels import gist, learnt
from kippwort.evaluate.sets import examples
from kippwort.progress import track

_SETS = ("germeval", "gahd")
_KINDS = (*AIMED, *UNAIMED)
# Blame for a stated target is what hostility means, so the data may raise its weight but not take it away.
_BOUNDS = {"blame": (0.3, 1.0), "force": (0.1, 1.5), "negativity": (0.05, 0.25), "stray_force": (0.1, 3.0)}
_PAIRS = 200_000
_SHARPNESS = 20


def fit_weights() -> str:
    """The weights that rank offensive texts above the others most often, as TOML."""
    analyzer, rng = Analyzer(), np.random.default_rng(0)
    data = []
    for name in _SETS:
        chosen = [each for each in examples(name, held_out=False) if gist(each.text) not in learnt()]
        analyses = analyzer.pipe(track((each.text for each in chosen), name, len(chosen)))
        amounts = np.array([list(evidence(each.cues, each.portrayals).values()) for each in analyses])
        labels = np.array([each.label for each in chosen])
        data.append((amounts, rng.choice(np.flatnonzero(labels), _PAIRS), rng.choice(np.flatnonzero(~labels), _PAIRS)))

    def misranked(weights: NDArray[np.float64]) -> float:
        total = 0.0
        for amounts, offensive, other in data:
            aimed, unaimed = (part.sum(axis=1) for part in np.split(amounts * weights, [len(AIMED)], axis=1))
            scores = squeezed(aimed, unaimed)
            total += expit(_SHARPNESS * (scores[other] - scores[offensive])).mean()
        return total

    bounds = [_BOUNDS[kind] for kind in _KINDS]
    weights = minimize(misranked, np.mean(bounds, axis=1), bounds=bounds).x
    lines = [f"{kind} = {weight:.2f}" for kind, weight in zip(_KINDS, weights, strict=True)]
    return "\n".join(["# Written by `kippwort benchmark --fit`.", *lines, ""])
