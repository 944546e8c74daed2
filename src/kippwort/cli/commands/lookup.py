"""`kippwort lookup`."""

from pathlib import Path
from typing import Annotated

import typer

from kippwort.cli.options import LexiconFiles

app = typer.Typer()

_COLUMNS = ("word", "wort", "lemma")


@app.command()
def lookup(
    words: Annotated[list[str] | None, typer.Argument(help="Words in any inflection.", show_default=False)] = None,
    file: Annotated[
        Path | None, typer.Option(help="One word per line, or a table with a column 'word'; - is standard input.")
    ] = None,
    lexicon: LexiconFiles = None,
) -> None:
    """Print each word's value, and how likely it is a shifter and an actor, as TSV."""
    from kippwort.analysis.learnt import LearntLexicon
    from kippwort.analysis.lookup import WordScores, look_up
    from kippwort.errors import InputError
    from kippwort.formats import read_table, write_table

    if not words and file is None:
        raise InputError("name some words, or a file of them with --file")
    known, wanted = LearntLexicon(lexicon or ()), list(words or ())
    if file is not None:
        with read_table(file, _COLUMNS) as table:
            column = table.require(*_COLUMNS) if len(table.columns) > 1 else next(iter(table.columns), None)
            wanted += [row.text(column) for row in table]
    write_table(None, WordScores._fields, (look_up(known, word) for word in wanted), "tsv")
