"""From a labelled passage to the tags and links that a network should give its windows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kippwort.reader.outputs import CONSTRUCTIONS, LINK, LINKS, MODIFIERS, ROLES, TAG, TAGS
from kippwort.reader.units import Cutter
from kippwort.study.passages import Finding, MarkedCue, Passage, Span
from kippwort.text.markup import cleaned

_CUE_TAGS = [TAG[name] for name, needs in TAGS.items() if {name, needs} & {"cue", "modifier"}]
_VOICES = ("reported", "hypothetical")


class Lesson(NamedTuple):
    """One window. `links` lists (link, from, to); `known_tags` and `known_links` weigh what the labels speak of."""

    rows: NDArray[np.int64]
    tags: NDArray[np.bool_]
    links: NDArray[np.int16]
    known_tags: NDArray[np.float32]
    known_links: NDArray[np.float32]
    offensive: bool | None = None


def lessons(cutter: Cutter, passage: Passage) -> Iterator[Lesson]:
    """One for each window."""
    clean = cleaned(passage.text)
    for window in cutter.windows(clean.text):
        sheet = _Sheet([clean.original_span(unit.start, unit.end) for unit in window.units])
        for is_anchor in (False, True):
            for finding in passage.findings:
                sheet.add_finding(finding, is_anchor)
        for cue in passage.cues or ():
            sheet.add_cue(cue)
        known_tags, known_links = np.ones(len(TAGS), np.float32), np.ones(len(LINKS), np.float32)
        known_tags[TAG["force"]] = 0
        if passage.cues is None:
            known_tags[_CUE_TAGS] = 0
            # Such evidence is whole phrases rather than cues.
            known_links[[LINK[f"{role}_evidence"] for role in ROLES]] = 0.3
        if not all(finding.construction for finding in passage.findings):
            known_tags[[TAG[name] for name in CONSTRUCTIONS]] = 0
        links = np.argwhere(sheet.links).astype(np.int16)
        yield Lesson(window.rows(), sheet.tags, links, known_tags, known_links)


class _Sheet:
    """A window's tags and links while they are filled in."""

    def __init__(self, units: list[Span]) -> None:
        self._units, size = units, len(units)
        self.tags = np.zeros((size, len(TAGS)), bool)
        self.links = np.zeros((len(LINKS), size, size), bool)

    def add_finding(self, finding: Finding, only_anchor: bool) -> None:
        """Anchors are added last: where an actor has two voices, each anchor keeps its own."""
        role, mentions = finding.role, self._at(finding.anchor, *finding.mentions)
        own = self._at(finding.anchor) if only_anchor else mentions
        self.tags[mentions, TAG[role]] = True
        self.tags[self._at(finding.name), TAG["name"]] = True
        for span in (*finding.mentions, finding.speaker):
            self._mark("mention", span)
        for voice in _VOICES:
            self.tags[own, TAG[f"{role}_{voice}"]] = finding.voice == voice
        if only_anchor:
            self.tags[own, TAG[f"{role}_anchor"]] = True
            if finding.construction:
                self.tags[own, TAG[finding.construction]] = True
            self.links[LINK[f"{role}_evidence"], own] = False
        self._link(f"{role}_evidence", own, self._at(*finding.evidence))
        self._link("same_actor", own, mentions)
        self._link("speaker", own, self._at(finding.speaker))

    def add_cue(self, cue: MarkedCue) -> None:
        own = self._mark("cue", cue.span)
        flips = sum(kind in ("negation", "shifter") for kind, _, _ in cue.modifiers)
        holds = {"negative": cue.force < 0, "clear": abs(cue.force) > 1, "extreme": abs(cue.force) > 2}
        holds |= {"abusive": cue.abusive, "flipped": flips % 2 == 1} | {voice: cue.voice == voice for voice in _VOICES}
        for name, value in holds.items():
            self.tags[own, TAG[name]] = value
        for kind, start, end in cue.modifiers:
            words = self._at((start, end))
            self.tags[words, TAG["modifier"]] = True
            for other in MODIFIERS:
                self.tags[words, TAG[other]] = other == kind
            self._link("modified_by", own, words)

    def _at(self, *spans: Span | None) -> list[int]:
        return [
            place
            for start, end in filter(None, spans)
            for place, (unit_start, unit_end) in enumerate(self._units)
            if unit_start < end and start < unit_end
        ]

    def _mark(self, tag: str, span: Span | None) -> list[int]:
        own = self._at(span)
        self.tags[own, TAG[tag]] = True
        self.tags[own[1:], TAG[f"continues_{tag}"]] = True
        return own

    def _link(self, link: str, starts: list[int], goals: list[int]) -> None:
        self.links[LINK[link]][np.ix_(starts, goals)] = True
