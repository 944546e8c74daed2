"""The arithmetic of a cue: its value alone, and what its modifiers make of it."""

from kippwort.reader.outputs import TAG, Prediction, Run, voice_at
from kippwort.reader.spots import Change, Spot, is_binding
from kippwort.reader.units import Unit
from kippwort.results import Cue, Modifier

# *nicht gut* is nearly *schlecht*, but *nicht schlecht* is well short of *gut*.
NEGATED_POSITIVE, NEGATED_NEGATIVE = -0.75, -0.5
SHIFTED = -1.0
_DEGREES = {"intensifier": 1.5, "diminisher": 0.5}
_STRONGEST_DEGREE = 2.5
# The size of an unlisted cue rises by these steps, which match the means of listed words of the same force.
_MILD, _TO_CLEAR, _TO_EXTREME = 0.7, 0.6, 0.7


def as_cue(units: list[Unit], prediction: Prediction, spot: Spot) -> Cue:
    """The record of a spot. The lexicon gives its value where it agrees with the reader on the sign."""
    tags, entry = prediction.tags[spot.core].tolist(), spot.entry
    of_sign = tags[TAG["negative"]] if spot.is_negative else 1 - tags[TAG["negative"]]
    size = _MILD + _TO_CLEAR * tags[TAG["clear"]] + _TO_EXTREME * tags[TAG["extreme"]]
    prior = entry.value or round(-size if spot.is_negative else size, 2)
    value, degree = prior, 1.0
    for change in spot.changes:
        if change.kind in _DEGREES:
            degree *= _degree(units, change)
        else:
            value *= SHIFTED if change.kind == "shifter" else NEGATED_POSITIVE if value > 0 else NEGATED_NEGATIVE
    value *= min(degree, _STRONGEST_DEGREE)
    is_abusive = spot.is_negative and tags[TAG["abusive"]] > 0.5 and not entry.has_own_value
    return Cue(
        *offsets(units, spot.run),
        entry.lemma or wording(units, spot.run),
        prior,
        round(value, 4),
        entry.source or "reader",
        entry.register or ("insult" if is_abusive else ""),
        entry.bearer,
        voice_at(tags),
        tuple(Modifier(each.kind, *offsets(units, each.run), _lemma(units, each.run)) for each in spot.changes),
        round(tags[TAG["force"]], 3) if value < 0 else 0.0,
        1.0 if is_binding(units[spot.core].sense) else round(tags[TAG["cue"]] * of_sign, 3),
    )


def offsets(units: list[Unit], run: Run) -> tuple[int, int]:
    """Where some units stand in the text."""
    return units[run.start].start, units[run.stop - 1].end


def wording(units: list[Unit], run: Run) -> str:
    """Some units in their standard spelling."""
    return " ".join(units[place].sense.form for place in run)


def _lemma(units: list[Unit], run: Run) -> str:
    lemmas = {units[place].sense.entry.lemma for place in run}
    return (len(lemmas) == 1 and lemmas.pop()) or wording(units, run)


def _degree(units: list[Unit], change: Change) -> float:
    usual = _DEGREES[change.kind]
    listed = (units[place].sense.entry.degree for place in change.run)
    return next((degree for degree in listed if degree and (degree > 1) == (usual > 1)), usual)
