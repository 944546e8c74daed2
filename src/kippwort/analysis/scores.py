"""A document's polarity and hostility, from the evidence in its record alone."""

import tomllib
from collections.abc import Sequence
from functools import cache
from math import copysign, e, sqrt, tanh
from pathlib import Path
from typing import Any

from kippwort.results import Cue, Portrayal
from kippwort.text.function_words import WORDS

WEIGHTS_FILE = Path(__file__).with_name("hostility.toml")
# Evidence that someone is vilified, and evidence of a harsh tone whose target, if any, was not found.
AIMED = ("blame", "force")
UNAIMED = ("negativity", "stray_force")
# Without a target, hostility stays below this, however harsh the tone.
UNAIMED_CEILING = 0.3

_VOICE_WEIGHTS = {"writer": 1.0, "reported": 0.7, "hypothetical": 0.5}


def polarity(cues: Sequence[Cue]) -> float:
    """From -1 to 1. It is a mean, so length does not push it outwards."""
    # The root keeps one grave subject, such as *Krieg*, from drowning what the writer says about it.
    total = sum(copysign(sqrt(abs(cue.value)), cue.value) * _VOICE_WEIGHTS[cue.voice] * _certainty(cue) for cue in cues)
    return round(tanh(1.5 * total / (sum(map(_certainty, cues)) + 0.5)), 4)


def hostility(cues: Sequence[Cue], portrayals: Sequence[Portrayal]) -> float:
    """From 0 to 1: a weighted sum of the amounts of evidence, squeezed."""
    if not cues:
        return 0.0
    amounts, weights = evidence(cues, portrayals), _weights()
    aimed, unaimed = (sum(weights[kind] * amounts[kind] for kind in kinds) for kinds in (AIMED, UNAIMED))
    return round(float(squeezed(aimed, unaimed)), 4)


def squeezed(aimed: Any, unaimed: Any) -> Any:
    """Hostility from the two weighted sums. They are numbers, or arrays while the weights are being fitted."""
    return 1 - e**-aimed * (1 - UNAIMED_CEILING * (1 - e**-unaimed))


def evidence(cues: Sequence[Cue], portrayals: Sequence[Portrayal]) -> dict[str, float]:
    """How much there is of each kind. Only the writer's own negative cues count, and who is named plays no part."""
    aimed: dict[int, float] = {}
    for portrayal in portrayals:
        if portrayal.role == "target" and portrayal.voice == "writer":
            certainty = 0.0 if portrayal.actor in WORDS["first_person"] else _certainty(portrayal)
            aimed |= {cue.start: max(certainty, aimed.get(cue.start, 0.0)) for cue in portrayal.cues}
    loads: dict[str, list[float]] = {kind: [] for kind in (*AIMED, *UNAIMED)}
    for cue in cues:
        if cue.value < 0 and cue.voice == "writer" and (certainty := aimed.get(cue.start, _certainty(cue))):
            size, force = AIMED if cue.start in aimed else UNAIMED
            loads[size].append(sqrt(-cue.value) * certainty)
            loads[force].append((cue.force or 0.0) * _certainty(cue))
    return {kind: _amount(values) for kind, values in loads.items()}


def _certainty(finding: Cue | Portrayal) -> float:
    return 1.0 if finding.confidence is None else finding.confidence


def _amount(loads: list[float]) -> float:
    """The strongest counts in full and each further one half as much, so that length alone does not add up."""
    return sum(load / 2**rank for rank, load in enumerate(sorted(loads, reverse=True)[:8]))


@cache
def _weights() -> dict[str, float]:
    return tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
