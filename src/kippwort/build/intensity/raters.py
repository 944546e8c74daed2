"""The metric against human raters (section 2.2)."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kippwort.build.agreement import rho
from kippwort.build.intensity.metric import Metric, word_value
from kippwort.build.intensity.phrases import number_in
from kippwort.errors import InputError
from kippwort.formats import Row, Table, column_key, read_table
from kippwort.progress import console
from kippwort.ranking import rows_with_text

# By rater and word.
Ratings = dict[str, dict[str, float]]

_WORD = ("word", "wort", "lemma", "adjective", "adjektiv")
_RATER = ("rater", "annotator", "participant")
_RATING = ("rating", "score", "bewertung")
_NO_RATERS = ("id", "nr", "no", "number", "#", "pos", "mean", "mittel", "mittelwert", "average", "sd", "value", "")
_CLASSES = ("neutral", "just a bit negative", "negative", "strongly negative", "extremely negative")
_UNRATED = ("", "na", "n/a", "-")
_NUMBER = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")


class Correlation(NamedTuple):
    """Spearman's rho of two orderings, over the words that both have. A summary row has only `rho`."""

    first: str
    second: str
    words: int | None
    rho: float | None
    p: float | None = None


def read_ratings(path: Path) -> Ratings:
    """A table with `word` and a column for each rater, or with `word`, `rater` and `rating`."""
    ratings: Ratings = {}
    with read_table(path, (*_WORD, *_RATER, *_RATING)) as table:
        word, rater = table.require(*_WORD), table.find(*_RATER)
        columns = [table.require(*_RATING)] if rater else _rater_columns(table, word)
        for text, row in rows_with_text(table, word):
            for column in (each for each in columns if row.text(each).lower() not in _UNRATED):
                name, rating = row.text(rater) or column, _rating(table, row, column)
                if ratings.setdefault(name, {}).setdefault(text, rating) != rating:
                    raise InputError(f"{table.place(row)}: {name} has rated {text!r} differently before")
    if not ratings:
        raise InputError(f"{path} has no ratings. It needs a column of numbers for each rater.")
    return ratings


def compare(ratings: Ratings, metric: Metric, valence: bool = False) -> list[Correlation]:
    """Each pair of raters, each rater against the metric, and their mean against it (formula 2).

    Higher ratings mean more negative, as in the paper, or more positive if `valence` is set.
    """
    words = list(dict.fromkeys(word for given in ratings.values() for word in given))
    sign = 1 if valence else -1
    values = {word: sign * value for word in words if (value := _value(metric, word))}
    if len(values) < len(words):
        console.print(f"{len(words) - len(values):,} of {len(words):,} words are not polar in the lexicon.")
    mean = {word: fmean(given[word] for given in ratings.values() if word in given) for word in words}
    pairs = [_correlation(one, ratings[one], other, ratings[other]) for one, other in combinations(ratings, 2)]
    each = [_correlation(rater, given, "metric", values) for rater, given in ratings.items()]
    summaries = [*_summary(pairs, "raters"), *_summary(each, "metric")]
    return [*pairs, *each, *summaries, _correlation("mean rating", mean, "metric", values)]


def _rater_columns(table: Table, word: str) -> list[str]:
    def is_rating(cell: str) -> bool:
        return cell.lower() in _CLASSES or _NUMBER.fullmatch(cell) is not None

    named = [column for column in table.columns if column != word and column_key(column) not in _NO_RATERS]
    # A column without a single rating holds remarks.
    return [
        column
        for column in named
        if any(is_rating(row.text(column)) for row in table.sample) or not any(row.text(column) for row in table.sample)
    ]


def _rating(table: Table, row: Row, column: str) -> float:
    cell = row.text(column).lower()
    return _CLASSES.index(cell) if cell in _CLASSES else number_in(table, row, column)


def _value(metric: Metric, word: str) -> float:
    order = ("noun", "adj", "verb") if word.istitle() else ("adj", "verb", "noun")
    return next(filter(None, (word_value(metric.facts(word, pos)) for pos in order)), 0.0)


def _correlation(first: str, one: Mapping[str, float], second: str, other: Mapping[str, float]) -> Correlation:
    value, shared, p = rho(one, other)
    return Correlation(first, second, shared, value and round(value, 3), p and float(f"{p:.2g}"))


def _summary(rows: list[Correlation], against: str) -> Iterator[Correlation]:
    if len(rhos := [row.rho for row in rows if row.rho is not None]) > 1:
        for name, summary in (("lowest", min(rhos)), ("average", fmean(rhos)), ("highest", max(rhos))):
            yield Correlation(f"raters, {name}", against, None, round(summary, 3))
