"""The user's own knowledge of actors: which names are one actor, and whom to watch."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from unicodedata import normalize

from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.study.names import parse_name
from kippwort.study.register import register
from kippwort.study.words import WORD, read_word
from kippwort.text.spelling import fold

_ACTOR = ("actor", "akteur", "canonical", "name", "watchlist")
_ALIAS = ("alias", "aliases", "aliase", "variant", "variante", "varianten")
# A spreadsheet saves *Habeck, Robert* in quotation marks, even as plain text.
_QUOTED = re.compile(r'^"([^"]*)"$')
_WILDCARD = re.compile(r"\*(?![iI]n(?:nen)?$)")  # The star in *Bürger*innen* is spelling.


@dataclass(frozen=True)
class Lists:
    """`aliases` gives each name or pattern its actor. The actors on the `watchlist` are listed in any case."""

    aliases: Mapping[str, str] = field(default_factory=dict)
    watchlist: Sequence[str] = ()

    @property
    def names(self) -> list[str]:
        """All that is listed, but for patterns."""
        return [each for each in dict.fromkeys((*self.aliases, *self.watchlist)) if not is_pattern(each)]

    def news(self) -> tuple[str, ...]:
        """The names that the analyser must be told of, because its lexicon does not have them as actors."""
        return tuple(parse_name(each).label if " " in each else each for each in self.names if not _is_known(each))


def _is_known(written: str) -> bool:
    name = parse_name(written)
    word = read_word(name.label.split()[0] if name.first else name.label)
    is_listed = bool(word.actor) or word.listed not in ("", "place")
    return written[0] in "@#" or name.titled or not WORD.search(written) or (is_listed and not name.before)


def is_pattern(written: str) -> bool:
    """Whether a listed name has a wildcard."""
    return bool(_WILDCARD.search(written))


def fits(pattern: str, name: str) -> bool:
    """Whether a name fits a pattern, in any letter case. `*` stands for any letters."""
    first, *middle, last = map(fold, _WILDCARD.split(pattern))
    name, position = fold(name), len(first)
    for part in middle:
        if (position := name.find(part, position)) < 0:
            return False
        position += len(part)
    return name.startswith(first) and name[position:].endswith(last)


def read_aliases(path: Path) -> dict[str, str]:
    """Each name in an alias file, with the name of its actor. A row holds names of one actor, that name first."""
    with read_table(path, _ACTOR + _ALIAS) as table:
        main = table.find(*_ACTOR)
        columns = sorted(table.columns, key=lambda column: column != main)
        if table.find(*_ALIAS) and main:
            columns = [each for each in columns if each == main or each.lower().startswith((*_ALIAS, *"123456789"))]
        rows = [(table.place(row), _names(row.text(each) for each in columns or row.cells)) for row in table]
    # With no header, a name that recurs in the second column is the actor's.
    counts = Counter(name for _, names in rows for name in set(names))
    actors: dict[str, str] = {}
    by_key: dict[str, str] = {}
    for place, names in rows:
        actor = names[0] if main else max(names, key=counts.__getitem__, default="")
        for name in names:
            if name == actor:
                actors.setdefault(name, name)
                continue
            actors[name] = actor
            key = fold(name) if is_pattern(name) else parse_name(name).key
            if by_key.setdefault(key, actor) != actor:
                raise InputError(f"{place}: {name!r} already stands for {by_key[key]!r}")
    return actors


def read_watchlist(path: Path) -> list[str]:
    """The names in a watchlist: one a line, or in a column called *actor* or *name*."""
    with read_table(path, _ACTOR) as table:
        if column := table.find(*_ACTOR):
            return _names(row.text(column) for row in table)
        rows = [[row.text(each) for each in table.columns or row.cells] for row in table]
    # A list of nothing but *Habeck, Robert* looks like a table of two columns.
    return _names(", ".join(row[:2]) if len(row) > 1 and _is_inverted(*row[:2]) else row[0] for row in rows if row)


def _names(cells: Iterable[str]) -> list[str]:
    names: list[str] = []
    for cell in cells:
        for piece in re.split("[;|\t]", normalize("NFC", _QUOTED.sub(r"\1", cell))):
            parts = [part.strip() for part in piece.split(",")]
            names += [" ".join(parts[::-1])] if len(parts) == 2 and _is_inverted(*parts) else filter(None, parts)
    return names


def _is_inverted(surname: str, given: str) -> bool:
    """Whether these are one person's names in the order of an index: *Habeck, Robert* or *Leyen, Ursula von der*."""
    if f"{given} {surname}" in register().names:
        return True
    is_first_name = bool(given) and read_word(given.split()[0]).listed == "first"
    is_whole = bool(parse_name(surname).first) or bool(
        parse_name(given).first and read_word(given.split()[-1]).listed != "first"
    )
    return is_first_name and not is_whole
