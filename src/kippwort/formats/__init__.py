"""Users' tables in and out: CSV, TSV, Excel, JSON, JSON Lines and Parquet, also compressed or piped.

with read_table(path, names=("word", "wort", "value")) as table:
    word = table.require("word", "wort")
    words = [row.text(word) for row in table]

write_table(path, ("word", "value"), [("Lügner", -2.0)])
"""

from kippwort.formats.reading import read_table
from kippwort.formats.table import ERROR, Row, Table, cell_text, column_key, renamed_apart
from kippwort.formats.writing import FORMATS, json_line, open_output, output_format, write_json_lines, write_table

__all__ = [
    "ERROR",
    "FORMATS",
    "Row",
    "Table",
    "cell_text",
    "column_key",
    "json_line",
    "open_output",
    "output_format",
    "read_table",
    "renamed_apart",
    "write_json_lines",
    "write_table",
]
