"""A document's polarity and hostility, from the evidence in its record alone."""

from collections.abc import Sequence
from math import exp, tanh

from kippwort.results import Cue, Portrayal


def polarity(cues: Sequence[Cue]) -> float:
    """From -1 to 1. It is a mean, so length does not push it outwards."""
    if not cues:
        return 0.0
    return round(tanh(sum(cue.value for cue in cues) / (len(cues) + 0.5)), 4)


def hostility(cues: Sequence[Cue], portrayals: Sequence[Portrayal]) -> float:
    """From 0 to 1."""
    loads = sorted(
        (-each.value for each in portrayals if each.role == "target" and each.voice == "writer"), reverse=True
    )
    return round(1 - exp(-sum(load * 0.5**rank for rank, load in enumerate(loads)) / 3), 4)
