"""The rows of the embedded tables and of users' lexicons, merged per word when it is first asked for."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from kippwort.lexicon.entry import NEW_VALUE, OWN_VALUE, Facts
from kippwort.lexicon.validation import NONE
from kippwort.text.spelling import fold

DATA = Path(__file__).with_name("data")
TABLES = ("polar", "roles", "shifters", "degree", "classes", "actors", "groups", "names")
_POLAR_COLUMNS = "polarity strength appraisal emotion behaviour bearer register only patient slot size".split()
_SIZE_COLUMNS = frozenset("size strength appraisal emotion behaviour category".split())

# A table's columns and one of its lines. Splitting all lines up front would triple the time to start.
_Line = tuple[list[str], str]


@cache
def _embedded() -> dict[str, list[_Line]]:
    lines: dict[str, list[_Line]] = {}
    for table in TABLES:
        header, *rows = _read(table)
        columns = header.split("\t")
        keys = fold("\n".join(row.partition("\t")[0] for row in rows)).split("\n")
        for key, row in zip(keys, rows, strict=True):
            lines.setdefault(key, []).append((columns, row))
    return lines


@cache
def _neutral() -> frozenset[str]:
    return frozenset(_read("neutral"))


def _read(table: str) -> list[str]:
    return (DATA / f"{table}.tsv").read_text(encoding="utf-8").splitlines()


def embedded_rows(table: str) -> Iterator[Facts]:
    """The rows of one embedded table."""
    header, *rows = _read(table)
    return (dict(zip(header.split("\t"), row.split("\t"), strict=True)) for row in rows)


def strong_negatives() -> list[str]:
    """The single words that people disguise: abuse first, then whatever is more than mildly negative."""
    header, *lines = _read("polar")
    register, strength = map(header.split("\t").index, ("register", "strength"))
    rows = [line.split("\t") for line in lines if "\tnegative\t" in line]
    rows.sort(key=lambda row: (not row[register], -float(row[strength])))
    return [row[0] for row in rows if row[0].isalpha() and (row[register] or row[strength] != "0.5")]


def judged_neutral(lemma: str, pos: str) -> bool:
    """Whether the labelling looked at this word and found it neither polar nor an actor."""
    return f"{lemma}\t{pos}" in _neutral()


class Store:
    """Facts by folded lemma and part of speech. Users' rows override the embedded ones, later files earlier ones."""

    def __init__(self, rows: Sequence[Facts] = ()) -> None:
        self._lines = _embedded()
        self._overrides: dict[str, list[Facts]] = {}
        for row in rows:
            self._overrides.setdefault(fold(row["lemma"]), []).append(row)
        self.keys = self._lines.keys() | self._overrides.keys() if rows else self._lines.keys()

    def facts(self, key: str, pos: str) -> dict[str, str]:
        """What all tables say of a word. Empty if none lists it."""
        facts: dict[str, str] = {}
        for columns, line in self._lines.get(key, ()):
            if (cells := line.split("\t"))[1] == pos:
                facts.update(zip(columns, cells, strict=True))
        for row in self._overrides.get(key, ()):
            if row["pos"] == pos:
                facts = _overridden(facts, row)
        return facts

    def fingerprint(self) -> str:
        """A hash of the users' rows."""
        return hashlib.sha256(repr(self._overrides).encode()).hexdigest()


def _overridden(facts: dict[str, str], row: Facts) -> dict[str, str]:
    if _only_confirms(facts, row):
        return facts
    if row.get("polarity", facts.get("polarity")) != facts.get("polarity"):
        facts = {column: cell for column, cell in facts.items() if column not in _POLAR_COLUMNS}
        # People add a negative word because they want to see at whom it is aimed.
        facts |= {"bearer": "blamed" if row["polarity"] == "negative" else "", NEW_VALUE: "yes"}
    if _SIZE_COLUMNS & row.keys():
        facts[NEW_VALUE] = "yes"
    if NEW_VALUE in facts or "polarity" in row:
        facts[OWN_VALUE] = "yes"
    if "strength" in row:
        facts.pop("size", None)
    if "default scope" in row:
        facts["scope"] = facts.get("scope") or row["default scope"]
    cells = {column: "" if cell == NONE else cell for column, cell in row.items()}
    return {**facts, **cells, "lemma": facts.get("lemma") or row["lemma"], "source": "user"}


def _only_confirms(facts: Facts, row: Facts) -> bool:
    """Whether the row says no more than that a listed shifter is one."""
    return bool(facts.get("scope")) and row.keys() - {"format"} == {"lemma", "pos", "default scope"}
