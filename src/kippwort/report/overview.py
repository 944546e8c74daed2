"""The figures and quotations that the page holds. Its size has a limit, whatever the corpus's.

Counts are kept for each actor, group and period, so that the page can add them up under any filter.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Sequence
from typing import Any, NamedTuple

from kippwort.formats import ERROR
from kippwort.results import Portrayal
from kippwort.study.quotations import Piece, cue_label, quotation
from kippwort.study.study import STANCES, Counts, Observation, Stance, Study

MOST_ACTORS = 500
MOST_GROUPS = 24
MOST_QUOTATIONS = 12_000
MOST_HOSTILE_TEXTS = 1_000
MOST_WORD_COUNTS = 150_000

_UNDATED = -1
_SHOWN_WHOLE = 700


class _Quote(NamedTuple):
    actor: str
    stance: int
    strength: float
    id: str
    group: int
    period: int
    day: str
    words: tuple[int, ...]
    pieces: tuple[Piece, ...]


class _Strongest:
    """Keeps the strongest quotation of each cell, then the second strongest, and so on up to a limit.

    So a filter finds quotations even for a small group or a quiet month.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._quotes: list[_Quote] = []

    def add(self, quote: _Quote) -> None:
        self._quotes.append(quote)
        if len(self._quotes) > 3 * self._limit:
            self._quotes = self.best(2 * self._limit)

    def best(self, limit: int, actors: Container[str] | None = None) -> list[_Quote]:
        """The quotations to keep, the strongest first. Retweets count once."""
        seen: defaultdict[Hashable, set[tuple[Piece, ...]]] = defaultdict(set)
        ranked = []
        for quote in sorted(self._quotes, key=lambda each: -each.strength):
            texts = seen[quote.actor, quote.stance, quote.group, quote.period]
            if quote.pieces not in texts and (actors is None or quote.actor in actors):
                texts.add(quote.pieces)
                # Attacks are what the report is for, so they get four places to another stance's one.
                ranked.append((len(texts) * (4 if quote.stance else 1), quote))
        kept = sorted(ranked, key=lambda pair: pair[0])[:limit]
        return sorted((quote for _, quote in kept), key=lambda each: -each.strength)


class Overview:
    """Counts a study for the page."""

    def __init__(self, study: Study) -> None:
        self._study = study
        groups = study.facets.groups
        self._groups = groups if len(groups) <= MOST_GROUPS else groups[: MOST_GROUPS - 1]
        self._group_index = {group: index for index, group in enumerate(self._groups)}
        self._periods = {period: index for index, period in enumerate(study.facets.calendar.periods())}
        self._candidates = study.roster.prominent(2 * MOST_ACTORS)
        self._cells: defaultdict[tuple[str, int, int], Counts] = defaultdict(Counts)
        self._totals: defaultdict[tuple[int, int], Counts] = defaultdict(Counts)
        self._words: Counter[tuple[str, int, int, int, int]] = Counter()
        self._vocabulary: dict[str, int] = {}
        self._quotes = _Strongest(MOST_QUOTATIONS)
        self._hostile = _Strongest(MOST_HOSTILE_TEXTS)
        self._portrayed: set[str] = set()
        self._skipped = 0
        for seen in study:
            if ERROR in seen.record.meta:
                self._skipped += 1
            elif seen.record.text.strip():
                self._count(seen)

    def _count(self, seen: Observation) -> None:
        record = seen.record
        group = self._group_index.get(seen.group, len(self._groups))
        period = self._periods[self._study.facets.calendar.period(seen.day)] if seen.day else _UNDATED

        def quote(actor: str, stance: int, strength: float, words: Sequence[int], pieces: Sequence[Piece]) -> _Quote:
            identifier = "" if record.id is None else str(record.id)[:100]
            return _Quote(
                actor,
                stance,
                round(strength, 3),
                identifier,
                group,
                period,
                str(seen.day or ""),
                tuple(words),
                tuple(pieces),
            )

        self._portrayed.update(seen.portrayed)
        self._totals[group, period].mentions += 1
        for key in seen.mentioned & self._candidates:
            self._cells[key, group, period].mentions += 1
        strongest: dict[Stance, Portrayal] = {}
        for (key, stance), portrayals in seen.castings().items():
            strongest.setdefault(stance, portrayals[0])
            if key in self._candidates:
                index = STANCES.index(stance)
                self._cells[key, group, period].add(stance, portrayals[0])
                labels = dict.fromkeys(cue_label(cue) for each in portrayals for cue in each.cues)
                words = [self._vocabulary.setdefault(label, len(self._vocabulary)) for label in labels]
                self._words.update((key, index, group, period, word) for word in words)
                self._quotes.add(quote(key, index, abs(portrayals[0].value), words, quotation(record.text, portrayals)))
        for stance, portrayal in strongest.items():
            self._totals[group, period].add(stance, portrayal)
        if record.hostility > 0 and record.targets:
            targets = sorted(record.targets, key=lambda each: each.value)
            self._hostile.add(quote("", 0, record.hostility, (), quotation(record.text, targets, _SHOWN_WHOLE)))

    def _chosen(self) -> list[str]:
        """The watched actors, and those most often portrayed; an attack weighs most."""
        weights: Counter[str] = Counter()
        for (key, _, _), counts in self._cells.items():
            weights[key] += 9 * counts.texts[0] + sum(counts.texts)
        ranked = sorted(+weights, key=lambda key: (-weights[key], key))
        return list(dict.fromkeys((*ranked[:MOST_ACTORS], *sorted(self._study.roster.watched))))

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain JSON types. Actors, groups, periods, stances and words are indexes in the rows."""
        facets, index = self._study.facets, {key: number for number, key in enumerate(self._chosen())}
        words = Counter({cell: count for cell, count in self._words.items() if cell[0] in index})
        return {
            "texts": sum(counts.mentions for counts in self._totals.values()),
            "skipped": self._skipped,
            "portrayed": len(self._portrayed),
            "by": facets.group_column.found if len(facets.groups) > 1 else None,
            "groups": self._groups + [None] * (len(facets.groups) > MOST_GROUPS),
            "unit": facets.calendar.unit,
            "periods": [period.isoformat() for period in self._periods],
            "span": [day.isoformat() for day in facets.calendar.days[:1] + facets.calendar.days[-1:]],
            "actors": [vars(self._study.roster.actor(key)) for key in index],
            "totals": [[*cell, *_figures(counts)] for cell, counts in sorted(self._totals.items())],
            "cells": sorted([index[k], *cell, *_figures(n)] for (k, *cell), n in self._cells.items() if k in index),
            "words": [[index[key], *cell, count] for (key, *cell), count in words.most_common(MOST_WORD_COUNTS)],
            "vocabulary": list(self._vocabulary),
            "quotes": [[index[quote.actor], *quote[1:]] for quote in self._quotes.best(MOST_QUOTATIONS, index)],
            "hostile": [[-1, *quote[1:]] for quote in self._hostile.best(MOST_HOSTILE_TEXTS)],
        }


def _figures(counts: Counts) -> list[Any]:
    return [counts.mentions, *counts.texts, *(round(total, 2) or 0 for total in counts.strength)]
