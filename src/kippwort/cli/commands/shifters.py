"""`kippwort shifters`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kippwort.cli.figures import Format, show_table
from kippwort.cli.options import Cluster, Jobs

if TYPE_CHECKING:
    from kippwort.build.shifters.knowledge import Knowledge

app = typer.Typer(name="shifters", help="Build and evaluate lexicons of polarity shifters.", no_args_is_help=True)

ProfileName = Annotated[str, typer.Option("--profile", metavar="NAME", help="de, de-own, en, fr, or a TOML file.")]
Resources = Annotated[
    list[str] | None,
    typer.Option("--resource", metavar="ROLE=FILE", help="Use your own resource: dictionary=dictcc.txt. Repeatable."),
]
Without = Annotated[
    list[str] | None, typer.Option("--without", metavar="ROLE", help="Do without a resource: vectors. Repeatable.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="A table's file.  [default: standard output]")]
Corpus = Annotated[
    list[Path] | None,
    typer.Argument(help="Text, CoNLL-U or a table of texts.  [default: the profile's corpus, or public German texts]"),
]


@app.command()
def evaluate(
    profile: ProfileName = "de",
    resource: Resources = None,
    without: Without = None,
    format: Format = "text",
    shuffles: Annotated[int, typer.Option(min=1, max=1000, help="How often to repeat the 10 folds.")] = 5,
    seed: Annotated[int, typer.Option(min=0, max=10**9, help="The first shuffle's seed.")] = 0,
    plots: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also draw Figures 1 to 3 there.")] = None,
) -> None:
    """Cross-validate the paper's classifiers and ours: its Tables 2, 3 and 5, and its figures."""
    from kippwort.build.shifters import studies, table5
    from kippwort.build.shifters.evaluation import Experiment

    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    experiment = Experiment(_for_features(profile, resource, without), shuffles, seed)
    rows = list(table5.result_rows(experiment.run(experiment.learners), experiment.is_the_papers))
    if format == "text":
        show_table(studies.DISTRIBUTION_COLUMNS, studies.label_distribution(experiment), format, "Tables 2 and 3")
        show_table(*table5.for_terminal(rows), format, table5.TITLE)
    else:
        show_table(table5.COLUMNS, rows, format, table5.TITLE)
    if plots:
        from kippwort.build.shifters.plots import draw

        draw([*studies.learning_curve(experiment), *studies.dictionary_sizes(experiment)], plots)


@app.command()
def candidates(resource: Resources = None, without: Without = None, format: Format = "text") -> None:
    """Rank the paper's 595 checked candidates, which no classifier here learns from: its Table 7."""
    from kippwort.build.shifters import table7

    show_table(table7.COLUMNS, table7.candidate_rows(_for_features("de", resource, without)), format, table7.TITLE)


@app.command()
def bootstrap(
    profile: ProfileName = "de",
    labels: Annotated[
        list[Path] | None, typer.Option(help="Labelled verbs to learn from. Repeatable.  [default: the profile's gold]")
    ] = None,
    words: Annotated[Path | None, typer.Option(help="The verbs to rank.  [default: all that are known]")] = None,
    verdicts: Annotated[
        list[Path] | None, typer.Option(help="An earlier ranking with yes or no under 'verdict'. Repeatable.")
    ] = None,
    output: Output = None,
    top: Annotated[int | None, typer.Option(min=1, help="Keep only the best candidates.")] = None,
    export: Annotated[Path | None, typer.Option(help="Write all shifters as a file for --lexicon.")] = None,
    resource: Resources = None,
    without: Without = None,
) -> None:
    """Rank unlabelled verbs with their evidence; given verdicts, report precision by rank and learn from them."""
    from kippwort.build.shifters import bootstrap as steps
    from kippwort.build.shifters.labels import read_labels, read_words
    from kippwort.formats import write_table
    from kippwort.progress import console

    knowledge = _for_features(profile, resource, without)
    labels, verdicts = labels or knowledge.paths("gold"), verdicts or []
    steps.check_outputs(output, export, [*labels, *verdicts, *filter(None, [words])])
    known, judged = read_labels(labels), read_labels(verdicts)
    lexicon = steps.lexicon_rows(known, judged) if export else []
    run = steps.Bootstrap(knowledge, [*known, *judged], read_words(words) if words else None)
    if judged:
        console.print(steps.describe_verdicts(run.ranking(known), judged))
    write_table(output, steps.SHEET_COLUMNS, list(run.sheet(known | judged, top)))
    if export:
        write_table(export, steps.LEXICON_COLUMNS, lexicon)


@app.command()
def count(
    corpus: Corpus = None,
    profile: ProfileName = "de",
    output: Output = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    resource: Resources = None,
    without: Without = None,
) -> None:
    """Count the patterns ANY, CLASH and ANTI in a corpus. Use the table with --resource counts=FILE."""
    from kippwort.build.shifters.counts import count_patterns, write_counts

    knowledge = _knowledge(profile, resource, without)
    shards = _shards(knowledge, corpus, output, jobs, cluster)
    write_counts(output, count_patterns(shards, knowledge.profile, knowledge.polarity, knowledge.is_attested))


@app.command()
def vectors(
    output: Annotated[Path, typer.Option("--output", "-o", help="A word2vec file; .bin is binary.")],
    corpus: Corpus = None,
    profile: ProfileName = "de",
    epochs: Annotated[int, typer.Option(min=1, help="Rounds over the corpus.")] = 5,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Train word2vec on a corpus's lemmas, as the paper does. Use the file with --resource vectors=FILE."""
    from kippwort.build.corpus_pass import LemmaSentences
    from kippwort.build.shifters.word2vec import train_vectors
    from kippwort.build.vectors import gensim_models

    gensim_models()  # Before the corpus is parsed.
    train_vectors(LemmaSentences(_shards(_knowledge(profile), corpus, output, jobs, cluster)), output, epochs, jobs)


@app.command()
def scores(
    verdicts: Annotated[Path | None, typer.Option(help="Checks: yes, ? or no.  [default: those that ship]")] = None,
    output: Output = None,
    resource: Resources = None,
    without: Without = None,
) -> None:
    """Rebuild the table of German verbs behind the shifter column of `kippwort lookup`."""
    from kippwort.build.shifters.scores import COLUMNS, read_checks, score_rows
    from kippwort.files import check_output
    from kippwort.formats import write_table
    from kippwort.models.shifter_scores import TABLE

    if output:
        check_output(output, *filter(None, [verdicts]))
    write_table(
        output, COLUMNS, list(score_rows(_for_features("de", resource, without), read_checks(verdicts or TABLE)))
    )


def _knowledge(profile: str, resources: list[str] | None = None, without: list[str] | None = None) -> "Knowledge":
    from kippwort.build.shifters.knowledge import Knowledge
    from kippwort.build.shifters.profile import load_profile

    return Knowledge(load_profile(profile).changed(resources or (), without or ()))


def _for_features(profile: str, resources: list[str] | None, without: list[str] | None) -> "Knowledge":
    knowledge = _knowledge(profile, resources, without)
    knowledge.announce_downloads()
    return knowledge


def _shards(
    knowledge: "Knowledge", corpus: list[Path] | None, output: Path | None, jobs: int | None, cluster: str | None
) -> list[Path]:
    from kippwort.build.shifters.counts import corpus_files, corpus_shards
    from kippwort.files import check_output

    files = corpus_files(corpus or knowledge.paths("corpus"), knowledge.profile)
    if output:
        check_output(output, *files)
    return corpus_shards(files, knowledge.profile, jobs, cluster)
