"""In *schön, aber teuer* and *obwohl es schön ist, …* the writer's point is the other part."""

from collections.abc import Mapping
from dataclasses import replace

from kippwort.reader.units import Unit
from kippwort.results import Cue, Modifier

CONCEDED = 0.15
_ENDS = frozenset(".!?;")


def conceded(units: list[Unit], cues: Mapping[int, Cue]) -> dict[int, Cue]:
    """Of the cues by their places, those that the rest of their sentence outweighs, with that word as a diminisher."""
    weakened: dict[int, Cue] = {}
    if len({cue.value < 0 for cue in cues.values()}) < 2:
        return weakened
    for place, (start, end, sense) in enumerate(units):
        if sense.entry.classes.isdisjoint(("contrast", "conceding")):
            continue
        first = next((at + 1 for at in reversed(range(place)) if units[at].sense.form in _ENDS), 0)
        stop = next((at for at in range(place, len(units)) if units[at].sense.form in _ENDS), len(units))
        if "conceding" in sense.entry.classes:
            part = range(place, next((at for at in range(place, stop) if units[at].sense.form == ","), place + 4))
        else:
            part = range(
                first, next((at for at in range(max(place - 3, first), place) if units[at].sense.form == ","), 0)
            )
        point = sum(cue.value for at, cue in cues.items() if first <= at < stop and at not in part)
        modifier = Modifier("diminisher", start, end, sense.entry.lemma)
        for at, cue in cues.items():
            if at in part and cue.value * point < 0:
                weakened[at] = replace(cue, value=round(cue.value * CONCEDED, 4), modifiers=(*cue.modifiers, modifier))
    return weakened
