"""`kippwort annotate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kippwort.cli.commands.shifters import ProfileName, Resources, Without
from kippwort.cli.figures import Format, show_table
from kippwort.cli.options import LexiconFiles, Posts, Sheet, Whole

if TYPE_CHECKING:
    from kippwort.formats.task_file import TaskFile

app = typer.Typer(
    name="annotate", no_args_is_help=True, help="Collect people's judgements on a local page or in sheets."
)
new = typer.Typer(name="new", no_args_is_help=True, help="Make a task file.")
app.add_typer(new)

TaskPath = Annotated[Path, typer.Argument(metavar="TASK", help="The task's SQLite file, such as verbs.db.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Its extension sets the format.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed draws the same sample.")]
Annotator = Annotated[str | None, typer.Option(metavar="NAME", help="Whose sheet it is.")]
WordsToRate = Annotated[
    Path | None,
    typer.Option("--words", metavar="FILE", help="Words or phrases.  [default: the lexicon's negative adjectives]"),
]
SampleSize = Annotated[
    int | None, typer.Option("--size", min=1, help="How many to draw, evenly by value.  [default: 200, or all --words]")
]


def _made(store: "TaskFile") -> None:
    from kippwort.progress import console, printable

    console.print(printable(f"Items: {len(store.items):,}. Start with: kippwort annotate serve {store.path}"))


@new.command()
def shifters(
    task: TaskPath,
    words: Annotated[Path | None, typer.Option(metavar="FILE", help="The verbs.  [default: all known verbs]")] = None,
    random: Annotated[int, typer.Option(metavar="N", min=0, help="Set N verbs aside as a random sample.")] = 0,
    labels: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Labels that exist already.")] = None,
    corpus: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Texts for example sentences.")] = None,
    profile: ProfileName = "de",
    resource: Resources = None,
    without: Without = None,
    seed: Seed = 0,
) -> None:
    """Label verbs as shifters, the most likely first, or on a random sample for a gold standard."""
    from kippwort.annotate.verbs import create_shifter_task, knowledge_of
    from kippwort.formats.task_file import check_new

    check_new(task)
    knowledge = knowledge_of(profile, resource, without)
    _made(create_shifter_task(task, knowledge, words, labels or (), corpus or (), random, seed))


@new.command()
def ratings(
    task: TaskPath, words: WordsToRate = None, size: SampleSize = None, lexicon: LexiconFiles = None, seed: Seed = 0
) -> None:
    """Rate negativity on a five-point scale."""
    from kippwort.annotate.tasks.ratings import Ratings
    from kippwort.annotate.words import words_to_rate

    _made(Ratings.create(task, words_to_rate(words, lexicon or (), size, seed)))


@new.command()
def best_worst(
    task: TaskPath,
    words: WordsToRate = None,
    size: SampleSize = None,
    rounds: Annotated[int, typer.Option(min=1, max=100, help="How often each word comes up.")] = 8,
    lexicon: LexiconFiles = None,
    seed: Seed = 0,
) -> None:
    """Scale negativity by choosing the most and the least negative of four."""
    from kippwort.annotate.tasks.best_worst import BestWorst
    from kippwort.annotate.words import words_to_rate

    _made(BestWorst.create(task, words_to_rate(words, lexicon or (), size, seed), rounds, seed))


@new.command()
def misplacements(
    task: TaskPath, ranking: Annotated[Path, typer.Argument(help="Phrases in order, as `kippwort rank` writes them.")]
) -> None:
    """Mark the phrases of a ranking that do not fit among their neighbours."""
    from kippwort.annotate.tasks.misplacements import Misplacements
    from kippwort.annotate.words import read_entries

    _made(Misplacements.create(task, list(read_entries(ranking))))


@new.command()
def check(
    task: TaskPath,
    results: Annotated[list[Path], typer.Argument(help="The JSON Lines that `kippwort analyze` saved.")],
    unit: Annotated[
        Literal["targets", "portrayals", "cues"],
        typer.Option(help="Actors whom the writer blames or insults, all portrayals, or polar words."),
    ] = "targets",
    size: Annotated[int, typer.Option(min=1, help="How many findings to draw.")] = 100,
    seed: Seed = 0,
) -> None:
    """Check a random sample of your results, for their precision and for corrections to the lexicon."""
    from kippwort.annotate.tasks.check import Check, saved_records
    from kippwort.formats.task_file import check_new

    check_new(task)
    _made(Check.create(task, saved_records(results), unit, size, seed))


@new.command()
def portrayals(
    task: TaskPath,
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT", help="Exports, tables, documents, folders or records.")
    ],
    size: Annotated[int, typer.Option(min=1, help="How many texts to draw.")] = 300,
    text: Annotated[str | None, typer.Option(metavar="COLUMN", help="The texts, as in `analyze`.")] = None,
    id: Annotated[str | None, typer.Option(metavar="COLUMN", help="The identifiers, as in `analyze`.")] = None,
    posts: Posts = None,
    sheet: Sheet = None,
    whole: Whole = False,
    seed: Seed = 0,
) -> None:
    """Mark all portrayals in a random sample of your texts, to measure, correct or train the analyser."""
    from kippwort.annotate.tasks.portrayals import Portrayals
    from kippwort.corpus.documents import Inputs
    from kippwort.formats.task_file import check_new

    check_new(task)
    _made(Portrayals.create(task, Inputs(inputs, text=text, id=id, sheet=sheet, whole=whole, posts=posts), size, seed))


@app.command()
def serve(
    task: TaskPath,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8642,
    split: Annotated[bool, typer.Option("--split", help="Give each item to one annotator, not to all.")] = False,
) -> None:
    """Serve the task's page to this machine only, and print its address."""
    from kippwort.annotate import server
    from kippwort.annotate.tasks import open_task

    server.serve(open_task(task), port, split, typer.echo)


@app.command()
def status(task: TaskPath, format: Format = "text") -> None:
    """Show the task's figures and the annotators' agreement."""
    from kippwort.annotate.measures import Statistic
    from kippwort.annotate.results import figures
    from kippwort.annotate.tasks import open_task

    opened = open_task(task)
    show_table(Statistic._fields, figures(opened, opened.store.standing()), format)


@app.command()
def disagreements(task: TaskPath, format: Format = "text") -> None:
    """List the items on which annotators differ."""
    from kippwort.annotate import results
    from kippwort.annotate.tasks import open_task

    opened = open_task(task)
    show_table(*results.disagreement_table(opened), format)


@app.command()
def export(
    task: TaskPath,
    output: Output = None,
    part: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only the `random` or `model` labels, or one annotator's marks."),
    ] = None,
    judgements: Annotated[bool, typer.Option("--judgements", help="Write each single judgement instead.")] = False,
) -> None:
    """Write the outcome as `shifters`, `intensity`, `reader train` or --lexicon reads it."""
    from kippwort.annotate import exports
    from kippwort.annotate.tasks import open_task

    exports.export(open_task(task), output, part, judgements)


@app.command()
def sheet(
    task: TaskPath,
    output: Output = None,
    annotator: Annotator = None,
    size: Annotated[int | None, typer.Option(min=1, help="Only the next so many items.")] = None,
) -> None:
    """Write what the annotator has not judged yet as a spreadsheet to fill in."""
    from kippwort.annotate.sheets import write_sheet
    from kippwort.annotate.tasks import open_task

    write_sheet(open_task(task), output, annotator, size)


@app.command("import")
def import_(
    task: TaskPath,
    file: Annotated[Path, typer.Argument(help="A filled-in sheet, or someone's copy of the task file.")],
    annotator: Annotator = None,
) -> None:
    """Take judgements in from a sheet or from a copy of the task file."""
    from kippwort.annotate.sheets import import_file
    from kippwort.annotate.tasks import open_task
    from kippwort.progress import console

    console.print(f"New or changed judgements: {import_file(open_task(task), file, annotator):,}")


@app.command()
def simulate(
    seeds: Annotated[int, typer.Option(min=1, help="How many runs to average.")] = 10,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the curves as PNG, SVG or PDF.")] = None,
    format: Format = "text",
    profile: ProfileName = "de",
    resource: Resources = None,
    without: Without = None,
) -> None:
    """Measure how soon shifters are found, with the gold standard as the annotator."""
    from kippwort.annotate import simulation
    from kippwort.annotate.verbs import knowledge_of

    if plot:
        simulation.check_picture(plot)
    points = simulation.simulate(knowledge_of(profile, resource, without), seeds)
    show_table(simulation.Milestone._fields, points, format)
    if plot:
        simulation.plot(points, plot)
