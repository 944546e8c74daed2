"""The user's own knowledge of actors: which names are one actor, and whom to watch."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.study.names import parse_name

_ACTOR = ("actor", "akteur", "canonical", "name", "watchlist")
_ALIAS = ("alias", "aliases", "aliase", "variant", "variante", "varianten")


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
            actors[name] = actor
            if by_key.setdefault(parse_name(name).key, actor) != actor:
                raise InputError(f"{place}: {name!r} already stands for {by_key[parse_name(name).key]!r}")
    return actors


def read_watchlist(path: Path) -> list[str]:
    """The names in a watchlist: one a line, or in a column called *actor* or *name*."""
    with read_table(path, _ACTOR) as table:
        column = table.find(*_ACTOR, *table.columns)
        return _names(row.text(column) for row in table)


def _names(cells: Iterable[str]) -> list[str]:
    return [name for cell in cells for part in re.split("[,;|\t]", cell) if (name := normalize("NFC", part).strip())]
