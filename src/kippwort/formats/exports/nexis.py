"""Newspaper articles as Nexis delivers them in a Word document."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from kippwort.formats.dates import parse_date
from kippwort.formats.table import Row

# Enough for a cover that lists 1,000 articles, and for the first of them.
PARAGRAPHS_TO_TELL = 20_000

_BODY, _END = "Body", "End of Document"
_AFTER_BODY = re.compile(r"(?:Graphic|Classification|Link zum PDF-Dokument)\Z|Load-Date:")
_LABELLED = re.compile(r"([A-Z][A-Za-z-]{2,20}):\s*(.*)", re.DOTALL)
_ON_COVER = re.compile(
    r"(?:Date and Time|Job Number|Client/Matter|Search Terms|Search Type):|Narrowed by|Documents? \(\d+\)"
)
_COLUMNS = {"Section": "section", "Length": "length"}


def is_export(paragraphs: list[str]) -> bool:
    """Whether a document that starts with these paragraphs comes from Nexis."""
    return _END in paragraphs and _BODY in paragraphs


def articles(paragraphs: Iterable[str]) -> Iterator[Row | None]:
    """A row for each article, with its headline and highlight before its body."""
    held: list[str] = []
    number = 0
    for paragraph in paragraphs:
        if paragraph == _END:
            yield _article(number := number + 1, held)
            held = []
        else:
            held.append(paragraph)
    if _BODY in held:
        yield _article(number + 1, held)


def _article(number: int, paragraphs: list[str]) -> Row | None:
    if _BODY not in paragraphs:
        return None
    split = paragraphs.index(_BODY)
    head = _without_cover(paragraphs[:split])
    labelled = {match[1]: match[2] for each in head[3:] if (match := _LABELLED.fullmatch(each))}
    body = takewhile(lambda each: not _AFTER_BODY.match(each), paragraphs[split + 1 :])
    headline, source, written = (*head, "", "", "")[:3]
    day = parse_date(written, "day-first")
    cells = {
        "text": "\n\n".join(filter(None, (headline, labelled.get("Highlight"), *body))),
        "date": day.isoformat() if day else written,
        "author": labelled.get("Byline", ""),
        "source": source,
    }
    return Row(number, cells | {column: labelled[label] for label, column in _COLUMNS.items() if label in labelled})


def _without_cover(head: list[str]) -> list[str]:
    """The cover has no end mark, but the article starts two paragraphs before its date."""
    cover = max((index + 1 for index, each in enumerate(head) if _ON_COVER.match(each)), default=0)
    if not cover:
        return head
    # Searched from the end, because the cover may name a span of dates.
    places = (at for at in reversed(range(cover + 2, len(head))) if not _LABELLED.match(head[at]))
    dated = (at for at in places if not head[at].startswith("Copyright") and parse_date(head[at], "day-first"))
    return head[next(dated, cover + 2) - 2 :]
