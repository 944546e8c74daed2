"""Which column of a user's table holds the text, the identifier, the date and the source."""

from kippwort.errors import InputError
from kippwort.formats import Table, cell_text, column_key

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


def text_column(table: Table) -> str:
    """The column with a usual name for text, or else the only one of running text."""
    if len(table.columns) == 1:
        return table.columns[0]
    words = {column: _mean_words(table, column) for column in table.columns}
    running = [each for each in words if words[each] >= _WORDS_OF_RUNNING_TEXT and column_key(each) not in _NOT_TEXT]
    plain = [column for name in _PLAIN_TEXT if (column := table.find(name))]
    if plain:
        return next((column for column in plain if words[column]), plain[0])
    named = list(dict.fromkeys(column for name in _TEXT if (column := table.find(name))))
    candidates = [each for each in named if each in running] or running or named
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise InputError(f"{table.name} has several columns of text: {', '.join(candidates)}. Name one with --text.")
    raise InputError(f"{table.name} has no column of running text. Name one with --text: {', '.join(table.columns)}.")


def _mean_words(table: Table, column: str) -> float:
    cells = (row.cells.get(column) for row in table.sample)
    texts = [text for cell in cells if isinstance(cell, str) and (text := cell_text(cell).strip())]
    # Only words count, or a time stamp would be running text.
    words = sum(not any(map(str.isdigit, word)) for text in texts for word in text[:500].split())
    return words / len(texts) if texts else 0
