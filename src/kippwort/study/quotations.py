"""Quotations: the part of a text that holds the evidence, cut into pieces that are marked as actor, cue or shifter."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kippwort.results import Cue, Portrayal

Piece = tuple[str, str]

_CONTEXT = 160
_MOST_PORTRAYALS = 6
_FLIPPING = ("negation", "shifter")
_SENTENCE_END = re.compile(r"(?<!\bDr)(?<!\bProf)(?<!\d)(?<!\b\w)[.!?…]+[\"“”«»]?(?=\s)|\n")


def cue_label(cue: Cue) -> str:
    """A cue with what flips it, as lists of words show it: *nicht + ehrlich*, *Hilfe + verweigern*."""
    flips = [(each.start, each.lemma) for each in cue.modifiers if each.kind in _FLIPPING]
    return " + ".join(lemma for _, lemma in sorted([*flips, (cue.start, cue.lemma)]))


def quotation(text: str, portrayals: Sequence[Portrayal], whole_up_to: int = 280) -> list[Piece]:
    """A short text whole, or the sentences of a long one that hold the portrayals. A piece is a text and its mark."""
    marks = _marks(portrayals[:_MOST_PORTRAYALS])
    windows = [(0, len(text))] if len(text) <= whole_up_to else _windows(text, marks)
    pieces: list[Piece] = []
    for start, end in windows:
        if pieces or text[max(0, start - _CONTEXT) : start].strip():
            pieces.append((" … " if pieces else "… ", ""))
        inside = [mark for mark in marks if start <= mark[0] and mark[1] <= end]
        edges = sorted({start, end, *(edge for mark in inside for edge in mark[:2])})
        for left, right in pairwise(edges):
            kind = next((kind for first, last, kind in inside if first <= left and right <= last), "")
            pieces.append((text[left:right][: max(whole_up_to, 4 * _CONTEXT)], kind))
    if windows and text[windows[-1][1] : windows[-1][1] + _CONTEXT].strip():
        pieces.append((" …", ""))
    return pieces


def _marks(portrayals: Iterable[Portrayal]) -> list[tuple[int, int, str]]:
    """Spans with their kinds. Where they overlap, the earlier in the list counts."""
    portrayals = list(portrayals)
    cues = [cue for portrayal in portrayals for cue in portrayal.cues[:_MOST_PORTRAYALS]]
    actors = [(each.start, each.end) for each in portrayals]
    return [
        *((cue.start, cue.end, "actor cue" if (cue.start, cue.end) in actors else "cue") for cue in cues),
        *((start, end, "actor") for start, end in actors),
        *(
            (each.start, each.end, "shifter" if each.kind in _FLIPPING else "degree")
            for cue in cues
            for each in cue.modifiers
        ),
    ]


def _windows(text: str, marks: Iterable[tuple[int, int, str]]) -> list[tuple[int, int]]:
    windows: list[tuple[int, int]] = []
    for first, last, _ in sorted(marks):
        low, high = max(0, first - _CONTEXT), min(len(text), last + _CONTEXT)
        before = [match.end() for match in _SENTENCE_END.finditer(text, low, first)]
        start = before[-1] if before else low and max(low, text.find(" ", low, first))
        after = _SENTENCE_END.search(text, last, high)
        end = after.end() if after else high if high == len(text) else max(last, text.rfind(" ", last, high))
        start += len(text[start:first]) - len(text[start:first].lstrip())
        if windows and start <= windows[-1][1] + _CONTEXT // 4:
            windows[-1] = (windows[-1][0], max(end, windows[-1][1]))
        else:
            windows.append((start, end))
    return windows
