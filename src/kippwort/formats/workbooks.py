"""Excel and OpenDocument workbooks, and what a spreadsheet does to posts and their identifiers."""

import re
import warnings
from collections.abc import Collection, Iterator
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from kippwort.errors import InputError
from kippwort.formats.archives import DAMAGED_ZIP
from kippwort.formats.header import GridRow, grid_table, is_blank, known_names
from kippwort.formats.table import Table, column_key, plain

# By row and column, counted from 1.
_Formulas = dict[tuple[int, int], str]

_SHEET_DIGITS = 1e15
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ >]")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_PROSE = re.compile(r"[^\W\d_]{2}[,.!?]? +[^\W\d_]{2,}\b(?![\d(!:])|^=[>=<)]|^=[-+@]? ?[^\W\d_]+[.!?]*$")


def read_workbook(stream: IO[bytes], name: str, keys: Collection[str], header: bool | None, sheet: str | None) -> Table:
    """The sheet called `sheet`, or else the only one that has the expected columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(stream)
        titles = [each for each in workbook.sheet_names if sheet is None or column_key(each) == column_key(sheet)]
        if not titles:
            raise InputError(f"{name} has no sheet {sheet!r}. Its sheets are: {', '.join(workbook.sheet_names)}.")
        sheets = {title: workbook.get_sheet_by_name(title, load_merged_cells=False) for title in titles}
        formulas = _formulas(stream, titles)
        lines = {title: _lines(cells, formulas.get(title, {})) for title, cells in sheets.items()}
        tables = {title: grid_table(each, name, "xlsx", keys, header) for title, each in lines.items()}
    except (CalamineError, *DAMAGED_ZIP) as error:
        raise InputError(f"{name} is not a readable Excel workbook; it may be cut off or locked ({error})") from error
    merits = {title: (bool(each.sample), known_names(each.columns, keys)) for title, each in tables.items()}
    best = [title for title in tables if merits[title] == max(merits.values())]
    if len(best) > 1 and tables[best[0]].sample:
        raise InputError(f"{name} has several sheets that could be meant: {', '.join(best)}. Name one with --sheet.")
    return tables[best[0]]


def _lines(sheet: Any, formulas: _Formulas) -> Iterator[GridRow]:
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True) if sheet.start else (), 1):
        places = enumerate(cells, sheet.start[1] + 1)
        if not is_blank(values := [_cell(cell, formulas.get((number, column))) for column, cell in places]):
            yield GridRow(number, values)


def _cell(cell: Any, formula: str | None) -> Any:
    error = getattr(cell, "value", None)
    if formula and (error or not cell) and _PROSE.search(_QUOTED.sub("", formula)):
        return formula[1:] if formula[1] in "+-@" else formula  # A post that was taken for one: *=> Du Idiot*.
    if cell is None or error:
        return error or ("#N/A" if formula else "")
    if isinstance(cell, float) and cell.is_integer():
        # A sheet has only floating-point numbers: the identifier 7 arrives as 7.0, and a tweet's without its end.
        return int(cell) if abs(cell) < _SHEET_DIGITS else f"{cell:.14E}"
    return plain(cell)


def _formulas(stream: IO[bytes], titles: Collection[str]) -> dict[str, _Formulas]:
    """calamine gives only results. openpyxl is far slower, so it runs only if there are formulas."""
    if not is_zipfile(stream) or not _has_formulas(ZipFile(stream)):
        return {}
    from openpyxl import load_workbook

    found: dict[str, _Formulas] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(stream, read_only=True).worksheets:
                sheet.reset_dimensions()
                cells = (cell for row in sheet.iter_rows() for cell in row) if sheet.title in titles else ()
                found[sheet.title] = {(at.row, at.column): str(at.value) for at in cells if at.data_type == "f"}
    except Exception as error:  # openpyxl has no error class for a damaged file.
        raise InputError(f"the formulas in this workbook cannot be read ({error}). Save it as CSV.") from error
    return found


def _has_formulas(archive: ZipFile) -> bool:
    for member in archive.namelist():
        if member.startswith("xl/worksheets/") and member.endswith(".xml"):
            with archive.open(member) as sheet:
                block = b""
                while more := sheet.read(1 << 20):
                    if _FORMULA_TAG.search(block := block[-20:] + more):
                        return True
    return False
