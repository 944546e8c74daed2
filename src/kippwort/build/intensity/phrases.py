"""Actor phrases with a value: their words, and files of them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kippwort.errors import InputError
from kippwort.formats import Row, Table, read_table, write_table
from kippwort.models.spellings import stem, word_key
from kippwort.ranking import PHRASE_COLUMNS, rows_with_text
from kippwort.text.lemmas import lemmas
from kippwort.text.spelling import without_umlaut

_ARTICLE = re.compile(r"^\s*(d(er|ie|as|en|em|es)|ein(e[mnrs]?)?)\s+(?=\S)", re.IGNORECASE)
_WORD = re.compile(r"\w+(?:-\w+)*")
_VALUE_COLUMNS = ("value", "wert", "load", "score", "strength")


class Phrase(NamedTuple):
    """A phrase and its load. A composed one was put together by us and not found in a corpus."""

    text: str
    value: float
    composed: bool = False


class PhraseWord(NamedTuple):
    """A word of a phrase, as it stands there."""

    form: str
    pos: str

    @property
    def lemma(self) -> str:
        """The likeliest lemma."""
        return lemmas(self.form, self.pos)[0]


def without_article(text: str) -> str:
    """The phrase without the article that it starts with, which says nothing of its load."""
    return _ARTICLE.sub("", unicodedata.normalize("NFC", text))


def words_of(text: str) -> list[PhraseWord]:
    """The words of a noun phrase. The last is taken for its head noun, as is any later one with a capital."""
    forms = _WORD.findall(without_article(text))
    is_noun = [index == len(forms) - 1 or (index > 0 and form.istitle()) for index, form in enumerate(forms)]
    return [PhraseWord(form, "noun" if noun else "adj") for form, noun in zip(forms, is_noun, strict=True)]


def family(lemma: str) -> str:
    """A key that *Lüge*, *Lügnerin* and *lügnerisch* share."""
    return stem(word_key(without_umlaut(lemma.removesuffix("in")), "noun"))


def number_in(table: Table, row: Row, column: str) -> float:
    """A cell's number, written with a point or a comma."""
    try:
        number = float(row.text(column).replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{table.place(row)}: {row.text(column)!r} in the column {column!r} is not a number")
    return number


def read_phrases(path: Path) -> list[Phrase]:
    """A table with the columns `phrase` and `value`. Rows whose `origin` is *composed* never enter a test set."""
    with read_table(path, (*PHRASE_COLUMNS, *_VALUE_COLUMNS, "origin")) as table:
        text, value, origin = table.require(*PHRASE_COLUMNS), table.require(*_VALUE_COLUMNS), table.find("origin")
        phrases = []
        for phrase, row in rows_with_text(table, text):
            if not _WORD.search(phrase):
                raise InputError(f"{table.place(row)}: there is no phrase in the column {text!r}")
            phrases.append(Phrase(phrase, number_in(table, row, value), row.text(origin).lower() == "composed"))
    if not phrases:
        raise InputError(f"{path} has no phrases")
    return phrases


def write_phrases(path: Path | None, phrases: Iterable[Phrase]) -> None:
    """Write what `read_phrases` reads."""
    rows = ((each.text, each.value, "composed" if each.composed else "mined") for each in phrases)
    write_table(path, ("phrase", "value", "origin"), rows)
