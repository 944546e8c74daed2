"""`kippwort report`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kippwort.cli.corpus_job import Job, takes_job

app = typer.Typer()


@app.command()
@takes_job
def report(
    job: Job,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The page.")] = Path("report.html"),
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The page's heading.")] = None,
    language: Annotated[Literal["en", "de"], typer.Option(help="The page's language.")] = "en",
) -> None:
    """Write one HTML file that shows who is cast negatively, in which words, by whom and when.

    It is made from texts, or from the JSON Lines that `analyze` saved. Date and group columns with usual names are
    found without options.
    """
    from kippwort.errors import InputError
    from kippwort.files import is_stream, name_of
    from kippwort.formats import open_output, output_format
    from kippwort.progress import console, printable
    from kippwort.report.page import render_page
    from kippwort.study.observations import Observations

    if output_format(output, "html") != "html":
        raise InputError(f"the report is a web page, so {output} should end in .html. Tables come from `analyze`.")
    design = job.design()
    run = job.run(output, design)
    with run.analyses(output) as records:
        study = Observations(records, design)
        source = ", ".join(Path(name_of(path)).resolve().name for path in run.source.paths[:3])
        with open_output(output) as stream:
            stream.write(render_page(study, title, source + " …" * (len(run.source.paths) > 3), language))
    if not is_stream(output):
        console.print(printable(f"Wrote {output}: {len(study.texts):,} texts, {len(study.actors):,} actors."))
