"""The words and phrases that a rating or ranking task is about."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from kippwort.annotate.sampling import even_sample, stream_sample
from kippwort.build.intensity.metric import Metric, actor_load, word_value
from kippwort.build.intensity.phrases import number_in
from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.ranking import PHRASE_COLUMNS

_TEXT_COLUMNS = (*PHRASE_COLUMNS, "word", "wort", "lemma", "adjective", "adjektiv")
_VALUE_COLUMNS = ("value", "wert")
_PAPER_SAMPLE = 200


def read_entries(path: Path) -> dict[str, float | None]:
    """The words or phrases of a list or table in order, each once, with their values if it has any."""
    entries: dict[str, float | None] = {}
    with read_table(path, (*_TEXT_COLUMNS, *_VALUE_COLUMNS, "rank")) as table:
        value = table.find(*_VALUE_COLUMNS)
        column = table.columns[0] if len(table.columns) == 1 and not value else table.require(*_TEXT_COLUMNS)
        for row in table:
            if text := unicodedata.normalize("NFC", row.text(column)):
                entries.setdefault(text, number_in(table, row, value) if value and row.text(value) else None)
    if not entries:
        raise InputError(f"{path} lists nothing")
    return entries


def words_to_rate(path: Path | None, lexicons: Sequence[Path], size: int | None, seed: int) -> dict[str, float | None]:
    """A sample in random order, with how negative each word is held to be, as a positive number.

    It is drawn from the file, or else from the adjectives that load an actor negatively, and is even over the values.
    """
    metric = Metric(lexicons)
    if path is None:
        adjectives = (facts for facts in metric.entries() if facts["pos"] == "adj")
        values: Mapping[str, float | None] = {
            each["lemma"]: load for each in adjectives if (load := actor_load(each)) < 0
        }
    else:
        values = read_entries(path)
        if all(value is None for value in values.values()):
            values = {word: _listed_value(metric, word) for word in values}
    known = {word: value for word, value in values.items() if value is not None}
    # The paper writes strengths without a sign.
    sign = -1 if any(value < 0 for value in known.values()) else 1
    size = size or (len(values) if path else _PAPER_SAMPLE)
    is_even = len(known) == len(values)
    sample = even_sample(known, size, seed) if is_even else stream_sample(values, size, seed)[0]
    return {word: sign * known[word] if word in known else None for word in sample}


def _listed_value(metric: Metric, word: str) -> float | None:
    kinds = ("noun",) if word[:1].isupper() else ("adj", "verb")
    return next((value for pos in kinds if (value := word_value(metric.facts(word, pos))) < 0), None)
