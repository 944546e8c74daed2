"""`kippwort intensity`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kippwort.cli.figures import Format, show_table
from kippwort.cli.options import Cluster, Jobs, LexiconFiles, ParserName

if TYPE_CHECKING:
    from kippwort.build.intensity.metric import Metric
    from kippwort.build.intensity.phrases import Phrase
    from kippwort.lexicon.entry import Facts

app = typer.Typer(name="intensity", help="Learn and evaluate the load of words and phrases.", no_args_is_help=True)


class Model(StrEnum):
    """The regressors."""

    DEFAULT = "default"
    MLP = "mlp"
    BERT = "bert"


Output = Annotated[Path | None, typer.Option("--output", "-o", help="Its extension gives the format.  [default: TSV]")]
Corpus = Annotated[
    list[Path] | None,
    typer.Argument(help="Text, CoNLL-U or a table of texts.  [default: public debates, posts and news]"),
]
Phrases = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A table with 'phrase' and 'value'.  [default: our silver standard]")
]
Composed = Annotated[
    int, typer.Option(min=0, max=1_000_000, metavar="N", help="Also train on N phrases composed from the lexicon.")
]
Vectors = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For the MLP: a spaCy pipeline, or a fastText file.  [default: de_core_news_lg]"),
]
Base = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For BERT: a hub name or folder.  [default: google-bert/bert-base-german-cased]"),
]
Epochs = Annotated[int | None, typer.Option(min=1, max=10_000, help="For the MLP and BERT: passes over the phrases.")]


@app.command()
def metric(output: Output = None, lexicon: LexiconFiles = None) -> None:
    """List each polar word's value by the paper's formula, and what it adds to an actor's load."""
    from kippwort.build.intensity.metric import TABLE_COLUMNS, Metric
    from kippwort.files import check_output
    from kippwort.formats import write_table

    if output:
        check_output(output, *(lexicon or ()))
    write_table(output, TABLE_COLUMNS, Metric(lexicon or ()).table())


@app.command()
def raters(
    ratings: Annotated[Path, typer.Argument(help="'word' and a column per rater, or 'word', 'rater' and 'rating'.")],
    valence: Annotated[bool, typer.Option("--valence", help="Higher ratings mean more positive.")] = False,
    lexicon: LexiconFiles = None,
    format: Format = "text",
) -> None:
    """Correlate raters with each other and with the formula. Higher ratings mean more negative."""
    from kippwort.build.intensity.metric import Metric
    from kippwort.build.intensity.raters import Correlation, compare, read_ratings

    show_table(Correlation._fields, compare(read_ratings(ratings), Metric(lexicon or ()), valence), format)


@app.command()
def silver(
    corpus: Corpus = None,
    output: Output = None,
    lexicon: LexiconFiles = None,
    parser: ParserName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Mine a corpus for phrases of a polar adjective and an actor, each with the sum of their values."""
    from kippwort.build.intensity.phrases import write_phrases
    from kippwort.build.intensity.silver import mine

    write_phrases(output, mine(*_attributed_nouns(corpus, output, lexicon, parser, jobs, cluster)))


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(help="A new folder for the regressor.")],
    model: Model = Model.DEFAULT,
    phrases: Phrases = None,
    composed: Composed = 0,
    vectors: Vectors = None,
    base: Base = None,
    epochs: Epochs = None,
) -> None:
    """Train a regressor on phrases and save it, for `kippwort rank --model`."""
    from kippwort.build.intensity.regressors.store import recipes, train_into

    (recipe,) = recipes([model.value], vectors, base, epochs)
    train_into(folder, recipe, _phrases(phrases, composed))


@app.command()
def evaluate(
    model: Annotated[list[Model] | None, typer.Option(help="Repeatable.  [default: default and mlp]")] = None,
    split: Annotated[Literal["overlapping", "exclusive", "both"], typer.Option()] = "both",
    phrases: Phrases = None,
    composed: Composed = 0,
    vectors: Vectors = None,
    base: Base = None,
    epochs: Epochs = None,
    format: Format = "text",
) -> None:
    """Train and test regressors: the paper's Table 4, beside its figures."""
    from kippwort.build.intensity.evaluation import Evaluation, RegressorResult
    from kippwort.build.intensity.regressors.store import recipes

    chosen = recipes([each.value for each in model or (Model.DEFAULT, Model.MLP)], vectors, base, epochs)
    splits = ["overlapping", "exclusive"] if split == "both" else [split]
    show_table(RegressorResult._fields, Evaluation(_phrases(phrases, composed)).run(chosen, splits), format)


@app.command()
def joint(
    corpus: Corpus = None,
    output: Output = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="From `train`.  [default: the word model]")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="How many phrases to draw.")] = 670,
    lexicon: LexiconFiles = None,
    parser: ParserName = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Rank phrases whose noun only the classifier takes for an actor, as a sheet on which to mark misplaced ones."""
    from kippwort.build.intensity.joint import Line, misplaced, rank_new_actors
    from kippwort.build.intensity.regressors.store import load_regressor
    from kippwort.formats import write_table
    from kippwort.progress import console

    regressor = load_regressor(model)
    lines, by_formula = rank_new_actors(
        *_attributed_nouns(corpus, output, lexicon, parser, jobs, cluster), regressor, count
    )
    write_table(output, Line._fields, lines)
    console.print(f"{len(lines):,} phrases. By the formula, {sum(misplaced(by_formula)):,} of them are misplaced.")


@app.command()
def misplacement(
    sheets: Annotated[list[Path], typer.Argument(help="Sheets from `joint`, one per annotator, with x for misplaced.")],
    format: Format = "text",
) -> None:
    """Give each annotator's noise rate and kinds of error, and each pair's agreement and Cohen's kappa."""
    from kippwort.build.intensity.misplacement import MisplacementFigure, figures, read_sheet

    show_table(MisplacementFigure._fields, figures([read_sheet(path) for path in sheets]), format)


@app.command()
def benchmark(format: Format = "text") -> None:
    """Measure the word model on human ratings, derogatory compounds and actor nouns that it was not taught."""
    from kippwort.build.intensity.benchmark import BenchmarkFigure, as_shipped, benchmark

    show_table(BenchmarkFigure._fields, [*benchmark(), *as_shipped()], format)


@app.command()
def rebuild(
    folder: Annotated[Path | None, typer.Argument(help="[default: in place of the installed model]")] = None,
) -> None:
    """Rebuild the word model that ships, from the embedded lexicon and public lists."""
    from kippwort.build.intensity.words.rebuild import rebuild
    from kippwort.models.words import SHIPPED

    rebuild(folder or SHIPPED)


def _phrases(path: Path | None, composed: int) -> "list[Phrase]":
    from kippwort.build.intensity.metric import Metric
    from kippwort.build.intensity.phrases import read_phrases
    from kippwort.build.intensity.silver import SILVER, compose

    phrases = read_phrases(path or SILVER)
    return phrases + (compose(Metric(), composed, {phrase.text for phrase in phrases}) if composed else [])


def _attributed_nouns(
    corpus: list[Path] | None,
    output: Path | None,
    lexicons: list[Path] | None,
    parser: str | None,
    jobs: int | None,
    cluster: str | None,
) -> "tuple[list[tuple[Facts, str]], Metric]":
    from kippwort.build.corpus_pass import Reading, default_corpus
    from kippwort.build.intensity.metric import Metric
    from kippwort.build.intensity.silver import attributed_nouns
    from kippwort.files import check_output

    if output:
        check_output(output, *(corpus or ()), *(lexicons or ()))
    known = Metric(lexicons or ())
    return list(
        attributed_nouns(corpus or default_corpus(), known, Reading(parser) if parser else None, jobs, cluster)
    ), known
