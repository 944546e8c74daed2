"""Quotations: the part of a text that holds the evidence, cut into pieces that are marked as actor, cue or shifter."""

import re
from collections.abc import Iterable, Sequence

from kippwort.highlight import Mark, Piece, pieces
from kippwort.results import FLIPPING, Cue, Portrayal, marks_of

_CONTEXT = 160
_MOST_PORTRAYALS = 6
_SENTENCE_END = re.compile(r"(?<!\bDr)(?<!\bProf)(?<!\d)(?<!\b\w)[.!?…]+[\"“”«»]?(?=\s)|\n")


def cue_label(cue: Cue) -> str:
    """A cue with what flips it, as lists of words show it: *nicht + ehrlich*, *Hilfe + verweigern*."""
    if not cue.modifiers:
        return cue.lemma
    flips = [(each.start, each.lemma) for each in cue.modifiers if each.kind in FLIPPING]
    return " + ".join(lemma for _, lemma in sorted([*flips, (cue.start, cue.lemma)]))


def quotation(text: str, portrayals: Sequence[Portrayal], whole_up_to: int = 280) -> list[Piece]:
    """A short text whole, or the sentences of a long one that hold the portrayals. A piece is a text and its mark."""
    shown = portrayals[:_MOST_PORTRAYALS]
    marks = marks_of(shown, [cue for each in shown for cue in each.cues[:_MOST_PORTRAYALS]])
    windows = [(0, len(text))] if len(text) <= whole_up_to else _windows(text, marks)
    quoted: list[Piece] = []
    for start, end in windows:
        if quoted or text[max(0, start - _CONTEXT) : start].strip():
            quoted.append((" … " if quoted else "… ", ""))
        cut = pieces(text, marks, start, end)
        quoted += [(piece[: max(whole_up_to, 4 * _CONTEXT)], kind) for piece, kind in cut]
    if windows and text[windows[-1][1] : windows[-1][1] + _CONTEXT].strip():
        quoted.append((" …", ""))
    return quoted


def _windows(text: str, marks: Iterable[Mark]) -> list[tuple[int, int]]:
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
