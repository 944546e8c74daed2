"""`kippwort report`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from kippwort.cli.corpus_job import Job, JobCommand

app = typer.Typer()


@app.command("report", cls=JobCommand)
@dataclass(repr=False, eq=False)
class ReportJob(Job):
    """Write one HTML file that shows who is cast negatively, in which words, by whom and when.

    It is made from texts, or from the JSON Lines that `analyze` saved. Date and group columns with usual names are
    found without options.
    """

    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The page.")] = Path("report.html")
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The page's heading.")] = None
    language: Annotated[Literal["en", "de"], typer.Option(help="The page's language.")] = "en"

    def execute(self) -> None:
        """Write the page."""
        from kippwort.errors import InputError
        from kippwort.files import is_stream, name_of
        from kippwort.formats import open_output, output_format
        from kippwort.progress import console, printable
        from kippwort.report.page import render_page
        from kippwort.study.observations import Observations

        if output_format(self.output, "html") != "html":
            raise InputError(
                f"the report is a web page, so {self.output} should end in .html. Tables come from `analyze`."
            )
        design = self.design()
        run = self.run(self.output, design)
        with run.analyses(self.output) as records:
            study = Observations(records, design)
            source = ", ".join(Path(name_of(path)).resolve().name for path in run.source.paths[:3])
            with open_output(self.output) as stream:
                stream.write(render_page(study, self.title, source + " …" * (len(run.source.paths) > 3), self.language))
        if not is_stream(self.output):
            console.print(printable(f"Wrote {self.output}: {len(study.texts):,} texts, {len(study.actors):,} actors."))
