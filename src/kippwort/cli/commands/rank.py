"""`kippwort rank`."""

from pathlib import Path
from typing import Annotated

import typer

from kippwort.cli.options import LexiconFiles, ReaderName

app = typer.Typer()


@app.command()
def rank(
    file: Annotated[
        Path, typer.Argument(help="One phrase per line, or a table with a column 'phrase'; - is standard input.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Its extension gives the format.  [default: TSV on the screen]"),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Use a regressor from `intensity train`, not the analyser.")
    ] = None,
    lexicon: LexiconFiles = None,
    reader: ReaderName = "small",
) -> None:
    """Sort phrases, the most negative actor first."""
    from kippwort.errors import InputError
    from kippwort.files import check_output
    from kippwort.progress import track
    from kippwort.ranking import Load, actor_loads, read_phrase_list, write_ranking

    if model and (lexicon or reader != "small"):
        raise InputError("a regressor uses no lexicon and no reader. Leave out --model, or --lexicon and --reader.")
    if output:
        check_output(output, file, *(lexicon or ()))
    listed = read_phrase_list(file)
    if model:
        from kippwort.build.intensity.regressors.store import load_regressor

        values = load_regressor(model).predict(listed.phrases)
        write_ranking(output, listed, ("value",), [(round(value, 3),) for value in values])
    else:
        from kippwort.analysis.analyzer import Analyzer

        loads = actor_loads(Analyzer(lexicon, reader), listed.phrases)
        write_ranking(output, listed, Load._fields, list(track(loads, "Phrases", len(listed.phrases))))
