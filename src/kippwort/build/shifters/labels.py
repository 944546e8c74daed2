"""Reading labels: the published lists, kippwort's lexicons, and sheets with a column of verdicts."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kippwort.errors import InputError
from kippwort.formats import Table, read_table
from kippwort.formats.verdicts import SHIFTER_VERDICTS
from kippwort.lexicon.readers import read_lexicon
from kippwort.lexicon.validation import NONE

WORD_COLUMNS = ("lemma", "word", "wort", "verb")
VERDICT_COLUMNS = ("verdict", "label", "urteil", "shifter")


class ShifterLabel(NamedTuple):
    """Whether a verb shifts and, if the file says so, what and which way."""

    is_shifter: bool
    scope: str = ""
    direction: str = ""


def spelt(word: str) -> str:
    """A verb as the resources spell it. Capitals from a spreadsheet go; those of *SMSen* stay."""
    parts = unicodedata.normalize("NFC", word).replace("_", " ").split()
    return " ".join(part.lower() if part.istitle() or part.isupper() else part for part in parts)


def read_labels(paths: Iterable[Path]) -> dict[str, ShifterLabel]:
    """The labelled verbs of these files. A later file overrides an earlier one; rows without a verdict are skipped."""
    labels: dict[str, ShifterLabel] = {}
    for path in paths:
        own: dict[str, ShifterLabel] = {}
        for word, label in _labels_in(path):
            if own.setdefault(spelt(word), label).is_shifter != label.is_shifter:
                raise InputError(f"{path} labels {word} both as a shifter and as none")
        if not own:
            raise InputError(f"{path} has no labels yet. Write yes or no in its column 'verdict'.")
        labels |= own
    return labels


def read_words(path: Path) -> list[str]:
    """The words of a list, or of a table's column of lemmas."""
    with read_table(path, WORD_COLUMNS) as table:
        column = table.require(*WORD_COLUMNS) if len(table.columns) != 1 else table.columns[0]
        return list(dict.fromkeys(word for row in table if (word := spelt(row.text(column)))))


def has_verdicts(path: Path) -> bool:
    """Whether this is a sheet in which someone has filled in a verdict."""
    try:
        with read_table(path, (*WORD_COLUMNS, "verdict")) as table:
            column = table.find("verdict")
            return any(row.text(column) for row in table.all_rows())
    except InputError:
        return False


def _labels_in(path: Path) -> Iterator[tuple[str, ShifterLabel]]:
    # A bare list comes first: its lines "word,NONSHIFTER" and "abandon,SHIFTER" would pass for a header.
    with read_table(path, header=False) as table:
        if _is_bare_list(table) and table.sample[0].text("1").lower() not in WORD_COLUMNS:
            yield from _sheet(table, *table.columns)
            return
    with read_table(path, (*WORD_COLUMNS, *VERDICT_COLUMNS, "scope", "direction")) as table:
        if (word := table.find(*WORD_COLUMNS)) and (verdict := table.find(*VERDICT_COLUMNS)):
            yield from _sheet(table, word, verdict)
            return
    rows = [row for row in read_lexicon(path) if row["pos"] == "verb" and {"scope", "default scope"} & set(row)]
    if not rows:
        raise InputError(
            f"{path} labels no verb. It needs the columns lemma and verdict, or lines like 'lindern SHIFTER'."
        )
    for row in rows:
        scope = row.get("scope", "")
        yield (
            row["lemma"],
            ShifterLabel(False) if scope == NONE else ShifterLabel(True, scope, row.get("direction", "")),
        )


def _is_bare_list(table: Table) -> bool:
    return (
        len(table.columns) == 2
        and {row.text("2").lower() for row in table.sample} - {"", "?"} <= SHIFTER_VERDICTS.keys()
    )


def _sheet(table: Table, word: str, verdict: str) -> Iterator[tuple[str, ShifterLabel]]:
    scope, direction, pos = table.find("scope"), table.find("direction"), table.find("pos")
    for row in table:
        answer = row.text(verdict).lower()
        if answer in ("", "?") or not row.text(word) or row.text(pos).lower()[:1] not in ("", "v"):
            continue
        if answer not in SHIFTER_VERDICTS:
            raise InputError(f"{table.place(row)}: the verdict {answer!r} is neither yes nor no")
        yield (
            row.text(word),
            ShifterLabel(SHIFTER_VERDICTS[answer], row.text(scope).lower(), row.text(direction).lower()),
        )
