"""Joining a window's castings and cues into portrayals."""

from collections.abc import Iterable
from dataclasses import replace

from kippwort.analysis.concession import conceded
from kippwort.analysis.cues import as_cue, offsets
from kippwort.lexicon.entry import UNKNOWN
from kippwort.reader.castings import Casting, castings
from kippwort.reader.identities import NAMES
from kippwort.reader.loading import Reader
from kippwort.reader.outputs import ROLES, Prediction, Run
from kippwort.reader.spots import Spot, spot_at, spots
from kippwort.reader.units import Unit, Window
from kippwort.results import Cue, Portrayal, Speaker
from kippwort.text.dictionary import dictionary_lemma
from kippwort.text.function_words import WORDS
from kippwort.text.spelling import capitalised, fold

_EVIDENCE, _ONLY_EVIDENCE = 0.35, 0.08


class Portrayer:
    """Finds the cues and portrayals of windows."""

    def __init__(self, reader: Reader, min_confidence: float) -> None:
        self._reader = reader
        self._least = {role: reader.probability(role, min_confidence) for role in ROLES}

    def read(self, text: str, window: Window, prediction: Prediction) -> tuple[list[Cue], list[Portrayal]]:
        """What lies in the window's own part. A portrayal belongs to the window that holds its cues."""
        units = window.units
        found = spots(units, prediction)
        cast = [(each, _evidence(each, found, units, prediction)) for each in castings(units, prediction, self._least)]
        cues = {spot.core: as_cue(units, prediction, spot) for spot in found if spot.core >= window.first}
        cues |= conceded(units, cues)
        for casting, cores in reversed(cast):
            for core in cues.keys() & cores:
                cues[core] = (
                    replace(cues[core], voice=casting.voice) if cues[core].voice != casting.voice else cues[core]
                )
        portrayals = [
            self._portrayal(text, units, casting, own)
            for casting, cores in cast
            if (own := tuple(cues[core] for core in sorted(cores) if core in cues))
        ]
        return list(cues.values()), portrayals

    def _portrayal(self, text: str, units: list[Unit], casting: Casting, cues: tuple[Cue, ...]) -> Portrayal:
        speaker = casting.speaker and Speaker(_name(text, units, casting.speaker), *offsets(units, casting.speaker))
        return Portrayal(
            _name(text, units, casting.name),
            *offsets(units, casting.mention),
            casting.construction,
            casting.role,
            casting.voice,
            _total(cues),
            cues,
            round(self._reader.confidence(casting.role, casting.probability), 3),
            speaker or None,
        )


def joined(portrayals: Iterable[Portrayal]) -> list[Portrayal]:
    """One for each mention, role, voice and speaker, in order. Two windows may both hold cues for the same mention."""
    found: dict[object, Portrayal] = {}
    for each in sorted(portrayals, key=lambda each: (each.start, each.role, each.voice)):
        key = each.start, each.role, each.voice, each.speaker and each.speaker.actor
        if other := found.get(key):
            cues = tuple(sorted({*other.cues, *each.cues}, key=lambda cue: cue.start))
            each = replace(max(other, each, key=lambda one: one.confidence or 0), cues=cues, value=_total(cues))
        found[key] = each
    return list(found.values())


def _total(cues: Iterable[Cue]) -> float:
    return round(sum(cue.value for cue in cues), 4)


def _evidence(casting: Casting, found: list[Spot], units: list[Unit], prediction: Prediction) -> list[int]:
    """The cores of the spots that do the casting. If there is none, the likeliest word is added to `found` as one."""
    likely, is_negative = casting.evidence.tolist(), casting.role != "praised"

    def support(spot: Spot) -> float:
        return float(max(likely[place] for run in (spot.run, *(each.run for each in spot.changes)) for place in run))

    fitting = [(support(spot), spot.core) for spot in found if (spot.is_negative != spot.is_flipped) == is_negative]
    best = int(casting.evidence.argmax())
    least = min(_EVIDENCE, max(likely[best] * 0.6, _ONLY_EVIDENCE))
    if cores := [core for probability, core in fitting if probability >= least]:
        return cores
    holder = next((spot for spot in found if best in spot.run or any(best in each.run for each in spot.changes)), None)
    spot = holder or spot_at(units, prediction, best)
    if spot and (spot.is_negative != spot.is_flipped) != is_negative:
        # Praise in a reproach is irony, but a denied charge stays denied, and a user's value binding.
        is_irony = is_negative and not spot.is_flipped and not spot.entry.has_own_value
        is_doubtful = not holder and not spot.entry.source and not spot.is_flipped
        spot = spot._replace(is_negative=is_negative, entry=UNKNOWN) if is_irony or is_doubtful else None
    if spot is None or any(each is not holder and set(each.run) & set(spot.run) for each in found):
        return [core for probability, core in fitting if probability >= _ONLY_EVIDENCE]
    found[:] = [each for each in found if each is not holder] + [spot]
    return [spot.core]


def _name(text: str, units: list[Unit], run: Run) -> str:
    """The words as they stand, but for shouting and the genitive's *-s*. A pronoun is in lower case, unless polite."""
    start, end = offsets(units, run)
    sense, written = units[run.start].sense, " ".join(text[start:end].split()).removeprefix("#")
    if len(run) > 1 or sense.kind == "handle" or " " in written:
        return written
    if sense.lower in WORDS["pronouns"]:
        is_polite = sense.lower.startswith(("sie", "ih")) and written[0].isupper()
        return written if is_polite else sense.lower
    lemma = sense.entry.lemma or ("" if sense.mask else dictionary_lemma(sense.form) or "")
    if lemma[:1].isupper() and fold(sense.form) in {fold(lemma) + ending for ending in ("", "s", "es")}:
        return lemma
    return written if sense.mask in NAMES and not written.isupper() else capitalised(sense.form)
