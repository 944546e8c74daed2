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
    table: Annotated[Literal["documents", "portrayals", "actors"], typer.Option(help="What a row is.")] = "documents",
    format: Annotated[
        Literal["jsonl", "json", "csv", "tsv", "xlsx", "parquet"] | None,
        typer.Option(help="[default: the output's extension, or jsonl]"),
    ] = None,
) -> None:
    """Analyse many texts: one record for each, in order, or a table of portrayals or actors.

    A run that was interrupted goes on where it stopped when the same command is given again.
    """
    from kippwort.files import is_stream
    from kippwort.formats import output_format, write_json_lines, write_table

    run, chosen = job.run(output), format or output_format(output, "jsonl")
    if table == "documents" and chosen in ("jsonl", "json"):
        if output is None or is_stream(output):
            write_json_lines(output, run.lines(), chosen)
        else:
            with run.records(output) as records:
                write_json_lines(output, records.lines(), chosen)
        return
    from kippwort.study.listings import actor_listing, document_listing, portrayal_listing

    study = job.study(find_columns=False)
    with run.records(output) as records:
        if table == "documents":
            listing = document_listing(records)
        else:
            listing = (actor_listing if table == "actors" else portrayal_listing)(study(records))
        write_table(output, *listing, chosen)
