"""The data that the page holds: a few numbers for every portrayal, so that it can count them under any filter."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import chain
from typing import Any

from kippwort.report.quotes import choose_quotes, quoted
from kippwort.study.intervals import FEWEST_MARKED
from kippwort.study.labels import KINDS
from kippwort.study.observations import STANCES, Observation, Observations
from kippwort.study.provenance import all_made_with
from kippwort.study.words import naming

MOST_GROUPS = 200

_NONE, _UNNAMED = -1, -2
_MOST_FORMS = 40


class Overview:
    """Actors, groups, days, periods, stances, words and quotations are indexes in the rows, and -1 is none.

    Long tables are flat lists of numbers:

    - `texts`, for each that portrays someone: its number, group, day, hostility in percent, and number of castings;
    - `castings`, in that order: actor, stance, strength and confidence in percent, speaker, words, quotation;
    - `totals` and `mentions`: an actor (only in the latter), a group, a period, and their number of texts.
    """

    def __init__(self, study: Observations) -> None:
        self._study = study
        groups, calendar = study.facets.groups, study.facets.calendar
        self._groups = _indexed(groups if len(groups) <= MOST_GROUPS else groups[: MOST_GROUPS - 1])
        self._periods = _indexed(calendar.periods())
        self._days: dict[date | None, int] = _indexed(sorted({text.day for text in study.texts if text.day}))
        self._period_of = {day: self._periods.get(calendar.period(day), _NONE) for day in self._days if day}
        self._actors = _indexed(sorted(study.actors, key=lambda key: study.actors[key].name))

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain JSON types."""
        study, facets = self._study, self._study.facets
        actors = map(study.actors.__getitem__, self._actors)
        return {
            "size": len(study.texts),
            "skipped": study.skipped,
            "undated": sum(not text.day for text in study.texts) if self._days else 0,
            "strays": sum(self._period_of[text.day] == _NONE for text in study.texts if text.day),
            "by": facets.group_column.found if len(facets.groups) > 1 else None,
            "groups": [*self._groups, *[None] * (len(facets.groups) > MOST_GROUPS)],
            "unit": facets.calendar.unit,
            "periods": [period.isoformat() for period in self._periods],
            "days": [[day.isoformat(), period] for day, period in self._period_of.items()],
            "span": [day.isoformat() for day in facets.calendar.days[:1] + facets.calendar.days[-1:]],
            "actors": [
                [each.name, KINDS.index(each.kind), int(each.watched), each.forms[:_MOST_FORMS]] for each in actors
            ],
            "titles": sorted(
                chain(*map(naming, ("articles", "titles", "masculine_titles", "feminine_titles", "offices")))
            ),
            "madeWith": all_made_with(study.made_by),
            "fewestMarked": FEWEST_MARKED,
            "marked": [self._marked(number) for number in study.marked],
            **self._denominators(),
            **self._castings(),
        }

    def _cell(self, text: Observation) -> tuple[int, int]:
        return self._groups.get(text.group, len(self._groups)), self._period_of[text.day] if text.day else _NONE

    def _denominators(self) -> dict[str, list[int]]:
        totals: Counter[tuple[int, ...]] = Counter()
        mentions: Counter[tuple[int, ...]] = Counter()
        for text in self._study.texts:
            totals[cell := self._cell(text)] += 1
            for key in text.mentioned:
                if key in self._actors:
                    mentions[self._actors[key], *cell] += 1
        tables = {"totals": totals, "mentions": mentions}
        return {
            name: [each for cell, count in table.items() for each in (*cell, count)] for name, table in tables.items()
        }

    def _castings(self) -> dict[str, Any]:
        quotes, words = choose_quotes(self._study), dict[tuple[str, ...], int]()
        texts: list[int] = []
        castings: list[int] = []
        has_confidence = False
        for number, text in enumerate(self._study.texts):
            if text.castings:
                day = self._days.get(text.day, _NONE)
                texts += number, self._cell(text)[0], day, round(100 * text.hostility), len(text.castings)
            for each in text.castings:
                has_confidence |= each.confidence is not None
                confidence = 100 if each.confidence is None else int(round(100 * each.confidence, 6))
                speaker = _NONE if each.speaker is None else self._actors.get(each.speaker, _UNNAMED)
                castings += self._actors[each.actor], STANCES.index(each.stance), round(100 * each.strength), confidence
                castings += (
                    speaker,
                    words.setdefault(each.words, len(words)),
                    quotes.numbers.get(quoted(text, each), _NONE),
                )
        return {
            "texts": texts,
            "castings": castings,
            "words": list(words),
            "quotes": quotes.rows,
            "hasConfidence": has_confidence,
        }

    def _marked(self, number: int) -> list[Any]:
        """A text of the sample: its number, group and period, whom it mentions, and whom people found cast how."""
        text = self._study.texts[number]
        found = sorted(
            (self._actors.get(key, _NONE), STANCES.index(stance)) for key, stance in self._study.marked[number]
        )
        return [number, *self._cell(text), [self._actors[key] for key in text.mentioned if key in self._actors], found]


def _indexed(items: Iterable[Any]) -> dict[Any, int]:
    return {item: index for index, item in enumerate(items)}
