"""Printing a table of results."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

import typer

Format = Annotated[Literal["text", "tsv", "json"], typer.Option(help="How to print the table.")]


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], format: str, title: str = "") -> None:
    """Print for programs, or with the format *text* for reading."""
    from kippwort.formats import cell_text, write_table
    from kippwort.progress import printable

    rounded = [[round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows]
    if format != "text":
        write_table(None, columns, rounded, format)
        return
    cells = [[printable(" ".join(cell_text(cell).split())) for cell in row] for row in (columns, *rounded)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    typer.echo("\n".join([title, "", *lines, ""] if title else lines))
