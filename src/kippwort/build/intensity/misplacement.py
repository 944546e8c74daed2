"""Noise rate and agreement from annotators' marks on a ranking (section 3.2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kippwort.build.agreement import kappa, observed
from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.formats.verdicts import VERDICTS
from kippwort.ranking import PHRASE_COLUMNS, rows_with_text

_MARKS = VERDICTS | {"": False, "-": False}


class Sheet(NamedTuple):
    """One annotator's marks by phrase, and the kinds of error that they named."""

    name: str
    marks: dict[str, bool]
    errors: Counter[str]


class MisplacementFigure(NamedTuple):
    """A share from 0 to 1, or kappa, which is None where neither annotator varies."""

    measure: str
    of: str
    phrases: int
    value: float | None


def read_sheet(path: Path) -> Sheet:
    """A table with `phrase`, `misplaced` (x, or empty) and, if wished, `error`."""
    sheet = Sheet(str(path), {}, Counter())
    with read_table(path, (*PHRASE_COLUMNS, "misplaced", "error", "rank", "value")) as table:
        phrase, column, error = table.require(*PHRASE_COLUMNS), table.require("misplaced"), table.find("error")
        for text, row in rows_with_text(table, phrase):
            if (mark := _MARKS.get(row.text(column).lower())) is None:
                raise InputError(f"{table.place(row)}: {row.text(column)!r} is no mark. Write x, or nothing.")
            if text in sheet.marks:
                raise InputError(f"{table.place(row)}: {text!r} is in the list twice")
            sheet.marks[text] = mark
            if mark and row.text(error):
                sheet.errors[row.text(error).lower()] += 1
    if not sheet.marks:
        raise InputError(f"{path} has no phrases")
    return sheet


def figures(sheets: Sequence[Sheet]) -> Iterator[MisplacementFigure]:
    """Each annotator's noise rate and kinds of error, then each pair's agreement on the phrases that both judged."""
    for sheet in sheets:
        yield MisplacementFigure("noise rate", sheet.name, len(sheet.marks), round(fmean(sheet.marks.values()), 3))
        for kind, count in sheet.errors.most_common():
            yield MisplacementFigure(f"error: {kind}", sheet.name, count, round(count / sheet.errors.total(), 3))
    for one, other in combinations(sheets, 2):
        names = f"{one.name} and {other.name}"
        for name, measure in (("observed agreement", observed), ("kappa", kappa)):
            value, shared, _ = measure(one.marks, other.marks)
            if not shared:
                raise InputError(f"{names} have no phrase in common")
            yield MisplacementFigure(name, names, shared, value and round(value, 3))
