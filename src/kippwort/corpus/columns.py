"""Which column of a user's table holds the text, the identifier, the date and the source."""

import re
from collections.abc import Iterable
from typing import Any

from kippwort.errors import InputError
from kippwort.formats import Table, cell_text, column_key
from kippwort.formats.exports.platforms import joined
from kippwort.formats.objects import list_paths
from kippwort.formats.paths import MISSING, follow, leaves

# Names that leave no doubt, then names that do: *content* may be the post, or its kind.
_PLAIN_TEXT = ("full text", "volltext", "text")
_TEXT = (
    *("tweet", "tweet text", "post", "post text", "posting", "content", "raw content", "body", "message", "comment"),
    *("comment text", "paragraph", "sentence", "article", "review", "speech", "caption", "snippet", "texts", "tweets"),
    *("inhalt", "beitrag", "beitragstext", "nachricht", "kommentar", "kommentartext", "absatz", "satz", "artikel"),
    *("artikeltext", "rede", "meldung", "wortlaut", "texte"),
)
ID = (
    "id",
    "id str",
    "tweet id",
    "post id",
    "doc id",
    "document id",
    "message id",
    "comment id",
    "kennung",
    "nr",
    "nr.",
)
DATE = (
    *("date", "datum", "created at", "published", "published at", "publication date", "datetime", "timestamp"),
    *("created", "created utc", "created time", "post created", "posted at", "erstellt", "erstellt am"),
    *("veröffentlicht", "veröffentlicht am", "erscheinungsdatum", "zeitstempel", "zeitpunkt", "time", "zeit"),
)
GROUP = (
    *("party", "partei", "fraktion", "source", "quelle", "medium", "outlet", "platform", "plattform", "channel"),
    *("kanal", "group", "gruppe", "author", "autor", "verfasser", "speaker", "redner", "user", "username"),
    *("screen name", "nutzer", "benutzer", "account", "from"),
)
KNOWN = (*_PLAIN_TEXT, *_TEXT, *ID, *DATE, *GROUP)

_WORDS_OF_RUNNING_TEXT = 3
_NOT_TEXT = frozenset(map(column_key, (*ID, *DATE, *GROUP)))
# Fields that read like prose but are never the post.
_ABOUT_THE_POST = re.compile(r"useragent|browser|url$|^(?:user|author|account|owner|profile|quoted)\w*\.|^bio$")
_MOST_CANDIDATES, _SAMPLE_LENGTH = 12, 50


def named_field(table: Table, name: str) -> str:
    """The column or dotted path that the user named, once it is clear that it exists."""
    if column := table.find(name):
        return column
    if any(follow(each, name) is not MISSING for row in table.sample for each in (row.cells, row.entry)):
        return name
    if nested := [path for path in _fields(table) if path not in table.columns]:
        shown = [path for path in nested if path.startswith(name.partition(".")[0])] or list(_fields(table))
        raise InputError(f"{table.name} has no column {name!r}. Its fields are: {', '.join(shown[:40])}.")
    return table.require(name)


def text_in(cell: Any) -> str | None:
    """A cell as a text to analyse, or None if it is an object, whose source is no text."""
    if not isinstance(cell, dict | list):
        return cell_text(cell)
    if isinstance(cell, list) and all(isinstance(part, str) for part in cell):
        return "\n\n".join(cell)
    if isinstance(cell, dict) or not all(isinstance(part, str) or _is_piece(part) for part in cell):
        return None
    return joined(cell)


def _is_piece(part: Any) -> bool:
    return isinstance(part, dict) and "type" in part and isinstance(part.get("text"), str)


def text_field(table: Table, named: str | None) -> str:
    """The field that was `named`; else the one with a usual name for text; else the only one of running text."""
    if named:
        path = named_field(table, named)
        cells = [cell for row in table.sample if (cell := follow(row.cells, path)) not in (None, MISSING)]
        if cells and all(text_in(cell) is None for cell in cells):
            raise _uncertain(table, f"the field {path!r} in {table.name} holds objects, not texts", _fields(table))
        return path
    fields = _fields(table)
    columns = [each for each in table.columns if each in fields]
    is_flat = len(columns) == len(fields) == len(table.columns)
    if is_flat and len(columns) == 1:
        return columns[0]
    words = {path: _mean_words(texts) for path, texts in fields.items()}
    if plain := _with_names(columns, _PLAIN_TEXT):
        return next((column for column in plain if words[column]), plain[0])
    running = [each for each in fields if words[each] >= _WORDS_OF_RUNNING_TEXT and _may_be_text(each)]
    usual = _with_names(columns, _TEXT)
    candidates = [each for each in usual if each in running] or running or usual
    # In nested JSON a lone field of prose may be a title or a profile, so its name must agree.
    if len(candidates) == 1 and (is_flat or _with_names([candidates[0].rpartition(".")[2]], (*_PLAIN_TEXT, *_TEXT))):
        return candidates[0]
    if is_flat and candidates:
        raise _uncertain(
            table, f"{table.name} has several columns of text", {each: fields[each] for each in candidates}
        )
    raise _uncertain(table, f"it is not certain which field of {table.name} is the text", fields)


def _with_names(columns: Iterable[str], names: Iterable[str]) -> list[str]:
    by_key = {column_key(column): column for column in reversed(list(columns))}
    return list(dict.fromkeys(by_key[key] for key in map(column_key, names) if key in by_key))


def _may_be_text(path: str) -> bool:
    return column_key(path) not in _NOT_TEXT and not _ABOUT_THE_POST.search(column_key(path))


def _fields(table: Table) -> dict[str, list[str]]:
    """The strings that the sample has at each path that can hold a text."""
    found: dict[str, list[str]] = {}
    for row in table.sample:
        for path, cell in leaves(row.cells):
            if (text := text_in(cell)) is not None and cell != []:
                found.setdefault(path, []).extend(
                    [text.strip()] if isinstance(cell, str | list) and text.strip() else []
                )
    return found


def _mean_words(texts: list[str]) -> float:
    # Only words count, or a time stamp would be running text.
    words = sum(not any(map(str.isdigit, word)) for text in texts for word in text[:500].split())
    return words / len(texts) if texts else 0


def _uncertain(table: Table, problem: str, fields: dict[str, list[str]]) -> InputError:
    likeliest = sorted(fields, key=lambda path: (not _may_be_text(path), -_mean_words(fields[path])))
    lines = [f"{problem}. Name one with --text:"]
    for path in likeliest[:_MOST_CANDIDATES]:
        sample = " ".join("".join(fields[path][:1])[: 4 * _SAMPLE_LENGTH].split())
        lines.append(f"  {path[:200]}: {sample[:_SAMPLE_LENGTH]}{'…' * (len(sample) > _SAMPLE_LENGTH)}")
    if table.format in ("json", "jsonl") and (lists := list_paths(row.cells for row in table.sample)):
        lines.append(f"If the posts are in a list, end --posts with its path: {', '.join(lists[:_MOST_CANDIDATES])}")
    return InputError("\n".join(lines))
