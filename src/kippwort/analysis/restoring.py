"""From findings in the clean text to findings in the original: its offsets, and whose voice each stands in."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from kippwort.results import Cue, Modifier, Portrayal, Speaker
from kippwort.text.markup import CleanText, OtherVoice

_Spanning = TypeVar("_Spanning", Cue, Modifier, Portrayal, Speaker)


def restored(
    clean: CleanText, cues: Iterable[Cue], portrayals: Iterable[Portrayal]
) -> tuple[list[Cue], list[Portrayal]]:
    """The findings with the original's offsets. Those in a quoted line or an interjection become `reported`."""
    if clean.is_original:
        return list(cues), list(portrayals)
    original = _Original(clean)
    return (
        sorted(map(original.cue, cues), key=lambda cue: cue.start),
        sorted((each for found in portrayals for each in original.portrayals(found)), key=lambda each: each.start),
    )


class _Original:
    def __init__(self, clean: CleanText) -> None:
        self._clean = clean
        # The innermost voice from each edge to the next.
        self._edges: list[int] = [0]
        self._voices: list[OtherVoice | None] = [None]
        around: list[OtherVoice] = []
        for voice in (*sorted(clean.voices, key=lambda voice: (voice.start, -voice.end)), None):
            while around and (voice is None or around[-1].end <= voice.start):
                self._edges.append(max(around.pop().end, self._edges[-1]))
                self._voices.append(around[-1] if around else None)
            if voice:
                around.append(voice)
                self._edges.append(voice.start)
                self._voices.append(voice)

    def _voice_at(self, position: int) -> OtherVoice | None:
        return self._voices[bisect_right(self._edges, position) - 1]

    def _placed(self, found: _Spanning) -> _Spanning:
        start, end = self._clean.original_span(found.start, found.end)
        return replace(found, start=start, end=end)

    def cue(self, found: Cue) -> Cue:
        cue = replace(self._placed(found), modifiers=tuple(map(self._placed, found.modifiers)))
        return replace(cue, voice="reported") if self._voice_at(cue.start) else cue

    def portrayals(self, found: Portrayal) -> Iterator[Portrayal]:
        """One portrayal for each voice that its evidence stands in, wherever the actor is mentioned."""
        placed = replace(self._placed(found), speaker=found.speaker and self._placed(found.speaker))
        evidence: dict[OtherVoice | None, list[Cue]] = {} if found.cues else {self._voice_at(placed.start): []}
        for cue in map(self.cue, found.cues):
            evidence.setdefault(self._voice_at(cue.start), []).append(cue)
        for voice, cues in evidence.items():
            value = found.value if len(evidence) == 1 else round(sum(cue.value for cue in cues), 4)
            portrayal = replace(placed, cues=tuple(cues), value=value)
            if voice:
                # An interjection may itself report someone: *(Zuruf von der SPD: Ihr Chef nennt Sie unfähig!)*
                is_nested = placed.speaker and self._voice_at(placed.speaker.start) == voice
                speaker = placed.speaker if is_nested else voice.speaker or placed.speaker
                portrayal = replace(portrayal, voice="reported", speaker=speaker)
            yield portrayal
