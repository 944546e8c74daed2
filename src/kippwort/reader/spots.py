"""From a window's probabilities to its spots: where the cues are, and what modifies each."""

from typing import NamedTuple

import numpy as np

from kippwort.lexicon import Entry
from kippwort.lexicon.entry import UNKNOWN
from kippwort.reader.outputs import LINK, MODIFIERS, TAG, Prediction, Run, run_around
from kippwort.reader.senses import WordSense
from kippwort.reader.units import Unit
from kippwort.results import ModifierKind
from kippwort.text.function_words import WORDS

# The lexicon speaks for a listed word, so less certainty will do.
_LISTED, _UNLISTED = 0.2, 0.45
_CONSIDERED = 0.1
_CLAUSE = 10
_FORCEFUL = 3
_FIRST_MODIFIER = TAG[MODIFIERS[0]]
FLIPS = ("negation", "shifter")


class Change(NamedTuple):
    """A modifier of a spot."""

    kind: ModifierKind
    run: Run
    probability: float


class Spot(NamedTuple):
    """A cue. `core` is the unit whose tags describe it, and `entry` is UNKNOWN unless the lexicon bears it out."""

    run: Run
    core: int
    entry: Entry
    is_negative: bool
    changes: list[Change]

    @property
    def is_flipped(self) -> bool:
        """Whether its modifiers turn it round."""
        return sum(change.kind in FLIPS for change in self.changes) % 2 == 1


def spots(units: list[Unit], prediction: Prediction) -> list[Spot]:
    """The likely cues, and every word to which a user gave a value. A word that modifies a cue is none itself."""
    tags = prediction.tags
    # An offensive word is worth showing even if it is less certain.
    likely = (tags[:, TAG["cue"]] * (1 + _FORCEFUL * tags[:, TAG["force"]])).tolist()
    places = [
        place
        for place, (unit, probability) in enumerate(zip(units, likely, strict=True))
        if probability >= _UNLISTED or (unit.sense.entry.value and (probability >= _LISTED or is_binding(unit.sense)))
    ]
    found: list[Spot] = []
    taken: set[int] = set()
    for place in sorted(places, key=lambda place: -likely[place]):
        spot = None if place in taken else spot_at(units, prediction, place)
        if spot and taken.isdisjoint(spot.run) and not _is_remnant(units, spot, found):
            found.append(spot)
            taken.update(spot.run)
    spent: set[int] = set()
    for spot in sorted(found, key=lambda spot: -max((each.probability for each in spot.changes), default=0)):
        if spot.core not in spent:
            spent.update(place for change in spot.changes for place in change.run)
    return [spot for spot in found if spot.core not in spent]


def spot_at(units: list[Unit], prediction: Prediction, place: int) -> Spot | None:
    """The cue that a unit is part of, if it is taken for one. None where no cue may be."""
    run = run_around(prediction.tags[:, TAG["continues_cue"]], place)
    core = max((each for each in run if units[each].sense.entry.value), key=lambda each: each == place, default=place)
    entry = units[core].sense.entry
    is_negative = (
        entry.value < 0 if is_binding(units[core].sense) else bool(prediction.tags[core, TAG["negative"]] > 0.5)
    )
    if entry.value and (entry.value < 0) == is_negative:
        run = _expression_around(units, core)
    else:
        senses = [units[each].sense for each in run]
        # A user said that the word is neutral, or it only names someone.
        if any(sense.entry.has_own_value for sense in senses) or all(map(_only_names, senses)):
            return None
        core, entry = place, UNKNOWN
    return Spot(run, core, entry, is_negative, _changes(units, prediction, core, run))


def is_binding(sense: WordSense) -> bool:
    """A user's value holds in any context, and so does an emoji's, which the networks cannot read."""
    entry = sense.entry
    is_conditional = entry.only_negated or entry.only_of_actors
    return bool(entry.value) and (entry.has_own_value or sense.kind == "emoji") and not is_conditional


def _only_names(sense: WordSense) -> bool:
    is_plain_actor = sense.entry.source == "lexicon" and sense.entry.actor and not sense.entry.value
    return bool(sense.mask or sense.entry.group or is_plain_actor) or sense.kind == "punctuation"


def _is_remnant(units: list[Unit], spot: Spot, found: list[Spot]) -> bool:
    """Whether it is only a function word, a further part of an idiom, or an emoji over again."""
    sense = units[spot.core].sense
    if not spot.entry.source:
        return len(spot.run) == 1 and sense.lower in WORDS["german"]
    repeats = sense.kind == "emoji" or spot.entry.is_idiom
    return repeats and any(each.entry == spot.entry and abs(each.core - spot.core) < _CLAUSE for each in found)


def _expression_around(units: list[Unit], core: int) -> Run:
    """The neighbours that share the unit's entry, as the words of an idiom do."""
    entry, start, stop = units[core].sense.entry, core, core + 1
    if entry.is_idiom:
        while start and units[start - 1].sense.entry == entry:
            start -= 1
        while stop < len(units) and units[stop].sense.entry == entry:
            stop += 1
    return range(start, stop)


def _changes(units: list[Unit], prediction: Prediction, core: int, own: Run) -> list[Change]:
    """Shifters come before negations, so that stacked shifts are listed from the inside out."""
    linked, tags = prediction.links[LINK["modified_by"], core], prediction.tags
    considered: list[Change] = []
    for place in np.flatnonzero(linked >= _CONSIDERED).tolist():
        kind, entry = MODIFIERS[tags[place, _FIRST_MODIFIER:][: len(MODIFIERS)].argmax()], units[place].sense.entry
        is_own = place in own or (entry.is_idiom and entry == units[core].sense.entry)
        is_polar = kind not in FLIPS and entry.value < 0 and not entry.degree  # *grausame Lügnerin* has two cues.
        if (
            is_own
            or is_polar
            or units[place].sense.mask
            or (entry.source == "user" and kind in FLIPS and not entry.can_flip)
        ):
            continue
        change = Change(kind, range(place, place + 1), float(linked[place]))
        if considered and (last := considered[-1]).kind == kind and last.run.stop == place:
            if min(last.probability, change.probability) > 0.5:
                change = Change(kind, range(last.run.start, place + 1), max(last.probability, change.probability))
            considered[-1] = max(change, last, key=lambda each: each.probability)
        else:
            considered.append(change)
    kept = {change for change in considered if change.probability > 0.5}
    # A listed degree word right before an adjective scales it, whatever the network thinks.
    before = own.start - 1
    degree = units[before].sense.entry.degree if own.start and units[core].sense.entry.pos == "adj" else 0
    if degree and not any(before in change.run for change in kept):
        kept.add(Change("intensifier" if degree > 1 else "diminisher", range(before, own.start), 1.0))
    # The network also says outright whether the cue is flipped. Where it is surer of that, the weakest link gives way.
    flipped, flips = float(tags[core, TAG["flipped"]]), [change for change in considered if change.kind in FLIPS]
    if flips and sum(change in kept for change in flips) % 2 != (flipped > 0.5):
        weakest = min(flips, key=lambda change: abs(change.probability - 0.5))
        if abs(weakest.probability - 0.5) < abs(flipped - 0.5):
            kept ^= {weakest}
    return sorted(kept, key=lambda change: (change.kind == "negation", change.kind == "shifter", change.run.start))
