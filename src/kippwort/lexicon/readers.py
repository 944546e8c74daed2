"""Reading users' lexicons: our tables, PolArt's lines, and the published shifter lists."""

import re
from collections.abc import Iterator
from pathlib import Path

from kippwort.errors import InputError, LexiconError
from kippwort.files import read_text, split_lines
from kippwort.lexicon.validation import COLUMNS, NONE, PARTS_OF_SPEECH, faults

Row = dict[str, str]

_POLART = re.compile(r"(\S+?)[\s,;]+(POS|NEG|NEU|SHI|INT)[= ]([\d.]\S*?)(?:[\s,;]+([a-z]+))?[\s,;]*", re.IGNORECASE)
_SHIFTER_LIST = re.compile(
    r"(?:(verb|noun|adj)[,;\t])?(.+?)[\s,;]+((?:NON)?SHIFTER)(?:[,;\t](?:AFFECTS_)?(\w*).*)?", re.IGNORECASE
)
_HEADER = re.compile(r'"?(lemma|word|wort)\b', re.IGNORECASE)
_POS_NAMES = {"nomen": "noun", "substantiv": "noun", "verben": "verb", "adjektiv": "adj", "adjective": "adj"}
_POS_NAMES |= {"adv": "adj", "adverb": "adj", "neg": "other"}
_LEMMA_NAMES = ("lemma", "word", "wort")
_VERDICT_NAMES = ("verdict", "shifter")
# No verdict: an open question, or a score as `kippwort lookup` prints it.
_UNDECIDED = re.compile(r"\??|skip|0[.,]\d+")
_DEFAULT_SCOPE = "object,clause"
_MOST_FAULTS = 10


def read_lexicon(path: Path) -> list[Row]:
    """The rows of a lexicon file in our columns, checked. The format is told from the content."""
    try:
        lines = [line.strip() for line in split_lines(read_text(path))]
        is_list = any(_POLART.fullmatch(line) or _is_shifter_line(line) for line in lines[:100] if len(line) < 200)
        rows = list(_listed_rows(path, lines) if is_list else _table_rows(path))
    except InputError as error:
        raise LexiconError(str(error)) from error
    found = [f"{place}: {fault}" for place, row in rows for fault in faults(row)]
    if found:
        more = [f"… and {len(found) - _MOST_FAULTS} more"] * (len(found) > _MOST_FAULTS)
        raise LexiconError("\n".join(found[:_MOST_FAULTS] + more))
    if not rows:
        raise LexiconError(f"{path} has no entries")
    return [each for _, row in rows for each in _completed(row)]


def _is_shifter_line(line: str) -> bool:
    return bool(_SHIFTER_LIST.fullmatch(line)) and not _HEADER.match(line)


def _table_rows(path: Path) -> Iterator[tuple[str, Row]]:
    from kippwort.formats import read_table

    with read_table(path, (*COLUMNS, *_LEMMA_NAMES, *_VERDICT_NAMES)) as table:
        lemma = table.require(*_LEMMA_NAMES)
        columns = {name: column for name in COLUMNS[1:] if (column := table.find(name))}
        verdict = table.find(*_VERDICT_NAMES)
        if not verdict and not set(columns) - {"pos", "format"}:
            raise LexiconError(f"{path} says nothing about its words. Add a column such as polarity, value or scope.")
        for row in table:
            cells = {name: cell.lower() for name, column in columns.items() if (cell := row.text(column))}
            numbers: Row = {
                name: cells[name].replace(",", ".").replace("−", "-")
                for name in ("strength", "value", "degree")
                if name in cells
            }
            pos = cells.get("pos", "")
            cells = _verdict(table.place(row), row.text(verdict).lower()) | cells
            yield table.place(row), {**cells, **numbers, "lemma": row.text(lemma), "pos": _POS_NAMES.get(pos, pos)}


def _verdict(place: str, cell: str) -> Row:
    from kippwort.formats.verdicts import SHIFTER_VERDICTS

    if cell in SHIFTER_VERDICTS:
        return {"shifter": "yes"} if SHIFTER_VERDICTS[cell] else {"scope": NONE}
    if not _UNDECIDED.fullmatch(cell):
        raise LexiconError(f"{place}: the verdict {cell[:60]!r} is neither yes nor no")
    return {}


def _listed_rows(path: Path, lines: list[str]) -> Iterator[tuple[str, Row]]:
    started = False
    for number, line in enumerate(lines, 1):
        place = f"{path}, line {number}"
        if line.startswith(("%", "#")) or not line.strip(",;\t "):
            continue
        if match := _POLART.fullmatch(line):
            yield place, _polart_row(place, *match.groups(""))
        elif (started or _is_shifter_line(line)) and (match := _SHIFTER_LIST.fullmatch(line)):
            yield place, _shifter_row(*match.groups(""))
        elif started:
            raise LexiconError(f"{place}: expected 'word NEG=0.7 adj' or 'word SHIFTER', but found {line[:60]!r}")
        else:
            continue  # A title or header.
        started = True


def _polart_row(place: str, word: str, label: str, number: str, pos: str) -> Row:
    row = {"lemma": word.replace("_", " "), "pos": _POS_NAMES.get(pos.lower(), pos.lower())}
    label, number = label.upper(), number.replace(",", ".")
    if label == "SHI":
        return row | ({"class": "negator"} if row["pos"] == "other" else {"shifter": "yes"})
    if label == "NEU":
        return row | {"polarity": "neutral"}
    row |= {"degree": number} if label == "INT" else {"polarity": "negative" if label == "NEG" else "positive"}
    column = "degree" if label == "INT" else "strength"
    if any(faults({"lemma": word, column: number})):
        from kippwort.progress import console, printable

        # The published file has a few such slips, and its polarity is still good.
        console.print(printable(f"{place}: {number!r} is no {column}; {word} gets the default"))
        return {**row, "degree": "1"} if label == "INT" else row
    return row | {column: number}


def _shifter_row(pos: str, lemma: str, label: str, direction: str) -> Row:
    row = {"lemma": lemma.strip('"').replace("_", " "), "pos": pos.lower() or "verb"}
    if label.upper() == "NONSHIFTER":
        return row | {"scope": NONE}
    return (
        row
        | {"shifter": "yes"}
        | ({"direction": direction.lower()} if direction.upper() in ("POSITIVE", "NEGATIVE") else {})
    )


def _completed(row: Row) -> list[Row]:
    """The row with a signed value split into polarity and size, once per part of speech that it may be."""
    if not row.keys() - {"lemma", "pos", "format"}:
        return []  # A word that nobody has judged yet.
    row = dict(row)
    if "value" in row:
        value = float(row.pop("value"))
        row.setdefault("polarity", "negative" if value < 0 else "positive" if value else "neutral")
        row["size"] = str(abs(value))
    if row.pop("shifter", None) or ("direction" in row and "scope" not in row):
        row["default scope"] = "subject" if row["pos"] == "adj" else _DEFAULT_SCOPE
    if row["pos"]:
        return [row]
    is_noun = row["lemma"][0].isupper() and " " not in row["lemma"]
    return [row | {"pos": pos} for pos in (("noun",) if is_noun else PARTS_OF_SPEECH)]
