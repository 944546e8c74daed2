"""`kippwort analyze`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kippwort.cli.corpus_job import Job, takes_job

app = typer.Typer()


@app.command()
@takes_job
def analyze(
    job: Job,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: standard output]")
    ] = None,
    table: Annotated[
        Literal["documents", "portrayals", "actors", "groups", "attacks"], typer.Option(help="What a row is.")
    ] = "documents",
    format: Annotated[
        Literal["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "graphml"] | None,
        typer.Option(help="[default: the output's extension, or jsonl]"),
    ] = None,
) -> None:
    """Analyse many texts: one record for each, in order, or a table of portrayals, actors, groups or attacks.

    A run that was interrupted goes on where it stopped when the same command is given again.
    """
    from kippwort.errors import InputError
    from kippwort.files import is_stream, suffix_of
    from kippwort.formats import open_output, output_format, write_json_lines, write_table

    chosen = format or output_format(output, "graphml" if output and suffix_of(output) == "graphml" else "jsonl")
    if chosen == "graphml" and table != "attacks":
        raise InputError("GraphML holds who attacks whom. Add --table attacks.")
    design = job.design()
    run = job.run(output, design)
    if table == "documents" and chosen in ("jsonl", "json"):
        if output is None or is_stream(output):
            write_json_lines(output, run.lines(), chosen)
        else:
            with run.records(output) as records:
                write_json_lines(output, records.lines(), chosen)
        return
    from kippwort.study.graph import write_graph
    from kippwort.study.listings import LISTINGS, document_listing
    from kippwort.study.observations import Observations

    if table == "documents":
        with run.records(output) as records:
            write_table(output, *document_listing(records), chosen)
        return
    with run.analyses(output) as analyses:
        study = Observations(analyses, design)
        if chosen == "graphml":
            with open_output(output) as stream:
                write_graph(stream, study)
        else:
            write_table(output, *LISTINGS[table](study), chosen)
