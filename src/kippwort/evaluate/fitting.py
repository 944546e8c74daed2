"""Fitting the weights of `hostility` on the practice parts of the two training sets."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from kippwort.analysis.analyzer import Analyzer
from kippwort.analysis.scores import AIMED, UNAIMED, evidence, squeezed
from kippwort.evaluate.sets import examples
from kippwort.progress import track

_SETS = ("germeval", "gahd")
_KINDS = (*AIMED, *UNAIMED)
# Blame for a stated target is what hostility means, so the data may raise these weights but not take them away.
_LOWEST = {"target": 0.1, "blame": 0.3, "naming": 0.05}
# An insult must not outweigh the gravest charge, nor a gloomy text a hostile one.
_HIGHEST = {"abuse": 0.65, "negativity": 0.25}
_PAIRS = 200_000
_SHARPNESS = 20


def fit_weights() -> str:
    """The weights that rank offensive texts above the others most often, as TOML."""
    analyzer, rng = Analyzer(), np.random.default_rng(0)
    data = []
    for name in _SETS:
        chosen = examples(name, held_out=False)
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

    bounds = [(_LOWEST.get(kind, 0.01), _HIGHEST.get(kind, 1.5)) for kind in _KINDS]
    weights = minimize(misranked, np.full(len(_KINDS), 0.2), bounds=bounds).x
    lines = [f"{kind} = {weight:.2f}" for kind, weight in zip(_KINDS, weights, strict=True)]
    return "\n".join(["# Written by `kippwort benchmark --fit`.", *lines, ""])
