"""`kippwort reader`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from kippwort.cli.options import ReaderName
from kippwort.errors import InputError, missing_extra

app = typer.Typer(name="reader", no_args_is_help=True, help="Rebuild the readers, or adapt one to your own labels.")


@app.callback()
def _needs_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise missing_extra("training a reader", "bert")


@app.command()
def rebuild(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Gets the folders small and large.")],
    stage: Annotated[Literal["teacher", "readings", "student"] | None, typer.Option(help="[default: all]")] = None,
    teacher_passes: Annotated[int, typer.Option(min=1, help="Passes over the labels.")] = 2,
    shards: Annotated[int, typer.Option(min=0, help="Helpings of 230,000 words for the teacher to read.")] = 40,
    student_passes: Annotated[int, typer.Option(min=1, help="Passes over those, each with half of the labels.")] = 4,
    passages: Annotated[int | None, typer.Option(min=1, help="Only so many of each kind, for a trial.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="NAME", help="A small reader for the student to go on from.")
    ] = None,
) -> None:
    """Train both readers from the project's labels. It takes hours; the same command goes on where it stopped."""
    from kippwort.build.reader.rebuilding import Effort, Rebuild
    from kippwort.reader.loading import Reader

    if (origin := Reader.open(start) if start else None) and origin.kind != "small":
        raise InputError(f"--start takes a small reader, but {start} is a large one")
    job = Rebuild(output / "work", output, Effort(teacher_passes, shards, student_passes, passages, origin))
    for name in [stage] if stage else ["teacher", "student"]:
        getattr(job, name)()


@app.command()
def train(
    labels: Annotated[Path, typer.Argument(help="A task of `annotate new portrayals`, or its export.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder, for --reader.")],
    reader: ReaderName = "small",
) -> None:
    """Adapt a reader to your own labelled passages, and print what that gains on a fifth of them."""
    from kippwort.build.reader.adapting import Trial, adapt
    from kippwort.formats import write_table
    from kippwort.reader.loading import Reader
    from kippwort.study.validation import read_marked

    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"{output} exists already. Name a new folder.")
    write_table(
        None, Trial._fields, adapt(Reader.open(reader), [each for _, each in read_marked(labels)], output), "tsv"
    )


@app.command()
def draw(
    count: Annotated[int, typer.Argument(min=1, help="How many passages of each genre.")],
    reader: ReaderName = "small",
) -> None:
    """Print the unlabelled public passages of which a reader is least sure, as TSV, for a new round of labels."""
    from kippwort.build.reader.drawing import most_doubtful
    from kippwort.formats import write_table
    from kippwort.reader.loading import Reader

    write_table(None, ("genre", "text"), most_doubtful(Reader.open(reader), count), "tsv")
