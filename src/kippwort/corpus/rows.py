"""From a row of a table to a document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kippwort.corpus import columns
from kippwort.errors import InputError
from kippwort.formats import ERROR, Row, Table, cell_text, column_key
from kippwort.formats.exports import Export
from kippwort.formats.paths import MISSING, follow
from kippwort.results import Analysis, Document

_SHEET_ERRORS = frozenset("#NAME? #N/A #VALUE! #REF! #DIV/0! #NUM! #NULL! #SPILL! #NV #WERT! #BEZUG! #ZAHL!".split())
_ROUNDED = re.compile(r"\d[.,]\d+[Ee]\+\d\d")


@dataclass(frozen=True)
class PlacedDocument:
    """A document, where it came from, what is odd about its row, and its analysis if that was saved with it."""

    document: Document
    place: str
    remark: str = ""
    saved: Analysis | None = None


class Fields:
    """Where a table has the text, the identifier and the other fields that the user named."""

    def __init__(
        self, table: Table, text: str | None, id: str | None, required: Sequence[str], origin: dict[str, str]
    ) -> None:
        self._table, self._origin = table, origin
        is_export = isinstance(table, Export)
        self.text = "text" if is_export and not text else columns.text_field(table, text)
        usual = ("id",) if is_export else columns.ID
        self._id = columns.named_field(table, id) if id else table.find(*usual)
        required = [columns.named_field(table, name) for name in required if column_key(name) not in origin]
        self._nested = [path for path in required if path not in table.columns]
        # The record has fields of these names; a column such as *tweet_id* stays under its own name too.
        is_taken = self._id and column_key(self._id) == "id" and self._id not in required
        self._taken = (self.text, self._id if is_taken else None, ERROR)

    def entry(self, row: Row, number: int) -> PlacedDocument:
        """The document in a row, which is the source's `number`-th."""
        meta = self._origin | row.cells
        for name in self._taken:
            meta.pop(name, None)  # type: ignore[arg-type]
        for path in self._nested:
            meta[path] = self._value(row, path)
        cell = follow(row.cells, self.text)
        text = "" if cell is MISSING else columns.text_in(cell)
        if fault := row.fault or self._fault(cell, text):
            meta[ERROR] = fault
        given = self._value(row, self._id) if self._id else row.number if self._table.format == "lines" else number
        identifier = given if given is None or type(given) is int else cell_text(given).strip()
        remark = "it has fewer cells than the table has columns" if row.short else ""
        if isinstance(identifier, str) and _ROUNDED.fullmatch(identifier):
            remark = f"the id {identifier} has lost digits, because it was saved as a number. Export ids as text"
        return PlacedDocument(Document(text or "", identifier, meta), self._table.place(row), remark)

    def _fault(self, cell: Any, text: str | None) -> str:
        if cell is MISSING:
            return f"it has no field {self.text!r}"
        if text is None:
            return f"its field {self.text!r} holds an object, not a text"
        return f"a spreadsheet has put {text} in place of its text" if text in _SHEET_ERRORS else ""

    @staticmethod
    def _value(row: Row, path: str) -> Any:
        if (value := follow(row.cells, path)) is MISSING:
            value = follow(row.entry, path)
        return None if value is MISSING else value


def saved_record(row: Row, place: str) -> PlacedDocument:
    """The record that an earlier run wrote."""
    if row.fault:
        return PlacedDocument(Document("", None, {ERROR: row.fault}), place)
    try:
        saved = Analysis.from_dict(row.cells)
        spans: list[Any] = [*saved.cues]
        for each in saved.portrayals:
            spans += each, *each.cues
        for span in spans:
            if not 0 <= span.start <= span.end <= len(saved.text):
                raise ValueError("its offsets do not fit its text")
        return PlacedDocument(Document(saved.text, saved.id, saved.meta), place, saved=saved)
    except (ValueError, TypeError) as error:
        raise InputError(f"{place}: not a record as `kippwort analyze` writes it: {error}") from error
