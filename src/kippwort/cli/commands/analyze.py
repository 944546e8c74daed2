"""`kippwort analyze`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from kippwort.cli.corpus_job import Job, JobCommand

app = typer.Typer()


@app.command("analyze", cls=JobCommand)
@dataclass(repr=False, eq=False)
class AnalyzeJob(Job):
    """Analyse many texts: one record for each, in order, or a table of portrayals, actors, groups or attacks.

    A run that was interrupted goes on where it stopped when the same command is given again.
    """

    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="[default: standard output]")
    ] = None
    table: Annotated[
        Literal["documents", "portrayals", "actors", "groups", "attacks"], typer.Option(help="What a row is.")
    ] = "documents"
    format: Annotated[
        Literal["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "graphml"] | None,
        typer.Option(help="[default: the output's extension, or jsonl]"),
    ] = None

    def execute(self) -> None:
        """Write the records or the table."""
        from kippwort.errors import InputError
        from kippwort.files import is_stream, suffix_of
        from kippwort.formats import open_output, output_format, write_json_lines, write_table

        is_graph = self.output and suffix_of(self.output) == "graphml"
        chosen = self.format or output_format(self.output, "graphml" if is_graph else "jsonl")
        if chosen == "graphml" and self.table != "attacks":
            raise InputError("GraphML holds who attacks whom. Add --table attacks.")
        design = self.design()
        run = self.run(self.output, design)
        if self.table == "documents" and chosen in ("jsonl", "json"):
            if self.output is None or is_stream(self.output):
                write_json_lines(self.output, run.lines(), chosen)
            else:
                with run.records(self.output) as records:
                    write_json_lines(self.output, records.lines(), chosen)
            return
        from kippwort.study.graph import write_graph
        from kippwort.study.listings import LISTINGS, document_listing
        from kippwort.study.observations import Observations

        if self.table == "documents":
            with run.records(self.output) as records:
                write_table(self.output, *document_listing(records), chosen)
            return
        with run.analyses(self.output) as analyses:
            study = Observations(analyses, design)
            if chosen == "graphml":
                with open_output(self.output) as stream:
                    write_graph(stream, study)
            else:
                write_table(self.output, *LISTINGS[self.table](study), chosen)
