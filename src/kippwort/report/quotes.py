"""Which portrayals the page quotes. It counts all of them, but holds only so many quotations."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest, nsmallest
from math import log2
from typing import Any, NamedTuple

from kippwort.study.observations import KeyedPortrayal, Observation, Observations, Stance
from kippwort.study.quotations import quotation

MOST_QUOTATIONS = 12_000

_MOST_HOSTILE_TEXTS = 1_000
_SHOWN_WHOLE = 500
_LONGEST_ID = 100

# The hash of a text, and whom it casts how. Reposts share it, and so share a quotation.
Quoted = tuple[int, str, Stance]


class Quotes(NamedTuple):
    """The quotations as the number and identifier of their text with their pieces, and which is whose."""

    rows: list[list[Any]]
    numbers: dict[Quoted, int]


def choose_quotes(study: Observations) -> Quotes:
    """The strongest quotations of each actor, group and period, then the second strongest, up to the limit.

    So a filter finds quotations even for a small group or a quiet month. The most hostile texts are always quoted.
    """
    hostile = nlargest(_MOST_HOSTILE_TEXTS, (text for text in study.texts if text.hostility), lambda t: t.hostility)
    chosen = {quoted(text, each) for text in hostile for each in text.castings[:3] if each.stance == "attacked"}
    for _, _, each in nsmallest(2 * MOST_QUOTATIONS, _ranked(study)):
        if len(chosen) < MOST_QUOTATIONS:
            chosen.add(each)
    quotes = Quotes([], {})
    for number, (text, source) in enumerate(zip(study.texts, study.sources(), strict=True)):
        for casting in text.castings:
            if (key := quoted(text, casting)) in chosen and key not in quotes.numbers:
                alike = (
                    each for each, its in zip(source.portrayals, text.castings, strict=True) if its[:2] == casting[:2]
                )
                pieces = quotation(source.text, sorted(alike, key=lambda each: -abs(each.value)), _SHOWN_WHOLE)
                quotes.numbers[key] = len(quotes.rows)
                quotes.rows.append([number, "" if source.id is None else str(source.id)[:_LONGEST_ID], pieces])
    return quotes


def quoted(text: Observation, casting: KeyedPortrayal) -> Quoted:
    """What a quotation shows."""
    return text.checksum, casting.actor, casting.stance


def _ranked(study: Observations) -> Iterator[tuple[float, float, Quoted]]:
    cells: defaultdict[tuple[Any, ...], list[tuple[float, int]]] = defaultdict(list)
    sizes: Counter[tuple[str, Stance]] = Counter()
    period = study.facets.calendar.period
    for text in study.texts:
        for each in text.castings:
            sizes[each.actor, each.stance] += 1
            cell = each.actor, each.stance, each.speaker, text.group, text.day and period(text.day)
            cells[cell].append((-each.strength, text.checksum))
    for (actor, stance, *_), found in cells.items():
        # Attacks on named actors are what the report is for, and those often attacked are looked at most.
        weight = log2(1 + sizes[actor, stance]) * (4 if stance == "attacked" else 1)
        weight *= 4 if study.actors[actor].kind == "named" else 1
        for place, (strength, checksum) in enumerate(sorted(set(found)), 1):
            yield place / weight, strength, (checksum, actor, stance)
