"""Finding the header in a grid of cells, under any title rows, and naming the cells by it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from kippwort.formats.table import SAMPLE_ROWS, Row, Table, cell_text, column_key

MOST_TITLE_ROWS = 30
# With nothing to set them off, a title and a subtitle.
_UNMARKED_TITLE_ROWS = 2

_LABEL = re.compile(r"[^\W\d][^.!?]{0,59}\.?|\w+(\.\w+)+|#")
_NUMERIC = re.compile(r"[-+−]?\d[\d\s.,:/TZe+-]*")


class GridRow(NamedTuple):
    """A row of cells that have no names yet."""

    number: int
    cells: list[Any]
    fault: str = ""


def is_blank(cells: Iterable[Any]) -> bool:
    """Whether a row holds nothing."""
    return not any(map(str.strip, map(cell_text, cells)))


def known_names(cells: Iterable[Any], keys: Collection[str]) -> int:
    """How many of the expected column names a row holds."""
    return len({column_key(cell) for cell in cells if isinstance(cell, str) and len(cell) < 80}.intersection(keys))


def find_header(head: Sequence[GridRow], keys: Collection[str], header: bool | None) -> int | None:
    """The header's index among the first lines, none of which is blank."""
    if header is False or not head:
        return None
    widths = [sum(bool(cell_text(cell).strip()) for cell in line.cells) for line in head]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    reach = min(_rows_that_may_be_the_header(head, widths, usual), MOST_TITLE_ROWS)
    named = [
        index
        for index, line in enumerate(head[:reach])
        if _names_a_column(line, head[index + 1 :], keys)
        and (2 * widths[index] >= usual or (index == 0 and len(line.cells) == 1))
    ]
    if named:
        return max(named, key=lambda at: (_is_labels(head[at].cells), known_names(head[at].cells, keys), widths[at]))
    start = next(index for index, width in enumerate(widths) if width >= usual)
    return start if header or _stands_out(head[start].cells, head[start + 1 :]) else None


def _rows_that_may_be_the_header(head: Sequence[GridRow], widths: Sequence[int], usual: int) -> int:
    """How many, from the top. None lies below the data, so a post that says only "Text" is not taken for one."""
    data = (index for index, line in enumerate(head) if widths[index] >= usual and not _is_labels(line.cells))
    down_to_the_data = next(data, len(head)) + 1
    if usual > 2:  # Title rows are narrower than such a table.
        return down_to_the_data
    if usual == 2:  # A title row such as "Datum: | 1.3.2024" looks like data.
        return max(down_to_the_data, _down_to_the_table(head))
    return _down_to_the_table(head)


def _names_a_column(line: GridRow, below: Sequence[GridRow], keys: Collection[str]) -> bool:
    # *Tweet* over more of *Tweet* and *Kommentar* is a value in a column of kinds.
    positions = (position for position, cell in enumerate(line.cells) if known_names([cell], keys))
    return any(2 * sum(known_names(each.cells[at : at + 1], keys) for each in below) <= len(below) for at in positions)


def _down_to_the_table(head: Sequence[GridRow]) -> int:
    """The number of rows up to the first after an export's details, which an empty row or hashes set off."""
    after_gaps = (index for index in range(1, min(len(head), 10)) if head[index].number > head[index - 1].number + 1)
    comments = sum(1 for _ in takewhile(lambda line: cell_text(line.cells[0]).startswith("# "), head))
    return max(next(after_gaps, _UNMARKED_TITLE_ROWS), comments) + 1


def _is_labels(cells: Iterable[Any]) -> bool:
    texts = filter(None, (cell_text(cell).strip() for cell in cells))
    return all(_LABEL.fullmatch(text) and len(text.split()) <= 4 for text in texts)


def _stands_out(cells: Sequence[Any], below: Sequence[GridRow]) -> bool:
    """Whether a row of labels stands over numbers or running text, so that it cannot be data itself."""
    if not _is_labels(cells):
        return False
    for position, cell in enumerate(cells):
        texts = [cell_text(line.cells[position]).strip() for line in below if position < len(line.cells)]
        label = cell_text(cell).strip()
        is_name = len(label.split()) <= min(2, len(cells)) and not label.endswith(".")
        unlike = sum(bool(_NUMERIC.fullmatch(text)) or (is_name and len(text.split()) > 3) for text in texts)
        if label and 2 * unlike > len(texts):
            return True
    return False


def column_names(cells: Sequence[Any], below: Sequence[GridRow]) -> list[str]:
    """Distinct names for the columns. A nameless one is called by its number, and dropped if it is last and empty."""
    labels = [cell_text(cell).strip() for cell in cells]
    while labels and not labels[-1] and all(is_blank(line.cells[len(labels) - 1 : len(labels)]) for line in below):
        labels.pop()
    names: dict[str, None] = {}
    for position, label in enumerate(labels, 1):
        name = label or str(position)
        while name in names:
            name += f"_{position}"
        names[name] = None
    return list(names)


def named_rows(lines: Iterable[GridRow], columns: Sequence[str], fixed_width: bool) -> Iterator[Row]:
    """The lines as rows. With `fixed_width`, a cell beyond the last column is a fault; else it is a new column."""
    width = len(columns)
    for number, cells, fault in lines:
        named = dict(zip(columns, cells, strict=False))
        if len(cells) < width:
            named |= dict.fromkeys(columns[len(cells) :], "")
        elif len(cells) > width and not is_blank(cells[width:]):
            named |= {str(position): cell for position, cell in enumerate(cells[width:], width + 1)}
            if fixed_width:
                fault = fault or f"it has {len(cells)} cells, but the table has {width} columns"
        yield Row(number, named, fault, short=len(cells) < width)


def grid_table(lines: Iterator[GridRow], name: str, format: str, keys: Collection[str], header: bool | None) -> Table:
    """A table from lines that are already split into cells, none of which is blank."""
    head = list(islice(lines, SAMPLE_ROWS))
    index = find_header(head, keys, header)
    start = 0 if index is None else index + 1
    labels = [""] * max((len(line.cells) for line in head), default=0) if index is None else head[index].cells
    columns = column_names(labels, head[start:])
    rows = named_rows(chain(head[start:], lines), columns, fixed_width=False)
    return Table(name, format, columns, rows, index is not None)
