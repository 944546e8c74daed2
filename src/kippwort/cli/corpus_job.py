"""The options that `analyze` and `report` share, and the run and the study that they describe."""

import sys
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option
from typer.core import TyperCommand

from kippwort.cli.options import Cluster, Jobs, LexiconFiles, MinConfidence, Posts, ReaderName, Sheet, Whole
from kippwort.errors import InputError
from kippwort.results import MIN_CONFIDENCE

if TYPE_CHECKING:
    from kippwort.corpus.run import Run
    from kippwort.study.design import Design

SAMPLE = Path(__file__).parents[1] / "sample.csv"


def _column(help: str) -> Any:
    return Option(metavar="COLUMN", help=help)


@dataclass(repr=False, eq=False)
class Job:
    """One field for each shared option. A command adds its own, and `execute`."""

    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="INPUT", help="Exports, tables, documents, folders or records; - is standard input."),
    ] = None
    sample: Annotated[bool, Option("--sample", help="Use the bundled sample of posts.")] = False
    text: Annotated[str | None, _column("The texts.  [default: found by name or content]")] = None
    id: Annotated[str | None, _column("The identifiers.  [default: found by name, or a running number]")] = None
    date: Annotated[str | None, _column("The dates, for counts over time.")] = None
    by: Annotated[str | None, _column("The source, party or other group to compare.")] = None
    context: Annotated[str | None, _column("Neighbouring rows with one value here are one speech or thread.")] = None
    posts: Posts = None
    sheet: Sheet = None
    whole: Whole = False
    dates: Annotated[Literal["day-first", "month-first"] | None, Option(help="How to read 01/02/2024.")] = None
    period: Annotated[
        Literal["day", "week", "month", "year"] | None, Option(help="The step of time.  [default: by the span]")
    ] = None
    as_of: Annotated[
        str | None, Option(metavar="DATE", help="The day that tells who holds office in undated texts.")
    ] = None
    roll_up: Annotated[
        Literal["party", "government"] | None,
        Option(help="Count persons and ministries for their party or government."),
    ] = None
    validated: Annotated[
        Path | None, Option(metavar="TASK", help="A portrayals task or its export, to correct the shares by.")
    ] = None
    aliases: Annotated[Path | None, Option(metavar="FILE", help="Rows of names that mean one actor.")] = None
    watchlist: Annotated[Path | None, Option(metavar="FILE", help="Actors to list in any case, one a line.")] = None
    lexicon: LexiconFiles = None
    reader: ReaderName = "small"
    min_confidence: MinConfidence = MIN_CONFIDENCE
    jobs: Jobs = None
    cluster: Cluster = None
    fresh: Annotated[bool, Option("--fresh", help="Reuse neither saved records nor an unfinished run.")] = False
    strict: Annotated[bool, Option("--strict", help="Stop at the first broken row.")] = False

    def run(self, output: Path | None, design: "Design") -> "Run":
        """The run over the inputs, once it is clear that `output` can be written and is none of them."""
        from kippwort.corpus.batches import Settings
        from kippwort.corpus.documents import Inputs
        from kippwort.corpus.run import Run
        from kippwort.files import check_output

        source = Inputs(
            self._paths(),
            self.text,
            self.id,
            [*filter(None, (self.date, self.by, self.context))],
            self.sheet,
            self.whole,
            self.posts,
        )
        if output:
            lists = filter(None, (self.aliases, self.watchlist, self.validated, *(self.lexicon or ())))
            check_output(output, *source.files(), *lists)
        settings = Settings(tuple(self.lexicon or ()), self.reader, self.min_confidence)
        return Run(
            source, replace(settings, names=design.lists.news()), self.jobs, self.cluster, self.fresh, self.strict
        )

    def _paths(self) -> list[Path]:
        if self.sample and self.inputs:
            raise InputError("name an input or use --sample, but not both")
        if not self.sample and not self.inputs and sys.stdin.isatty():
            raise InputError("name a file or folder to read, or try --sample")
        return [SAMPLE] if self.sample else self.inputs or [Path("-")]

    def design(self) -> "Design":
        """What is asked of the study. The user's files are read now, so that a fault in one costs no run."""
        from kippwort.study.design import Design, read_day
        from kippwort.study.lists import Lists, read_aliases, read_watchlist
        from kippwort.study.validation import read_marked

        lists = Lists(
            read_aliases(self.aliases) if self.aliases else {}, read_watchlist(self.watchlist) if self.watchlist else ()
        )
        marked = read_marked(self.validated) if self.validated else ()
        day = read_day(self.as_of, self.dates)
        return Design(self.by, self.date, self.dates, self.period, self.context, lists, self.roll_up, day, marked)


class JobCommand(TyperCommand):
    """The command of a `Job` class: Typer fills in the fields, and the job is executed."""

    def get_params(self, ctx: Any) -> list[Any]:
        """The command's own options before the shared ones."""
        shared = {each.name for each in fields(Job)} | {"help"}
        return sorted(super().get_params(ctx), key=lambda parameter: parameter.name in shared)

    def invoke(self, ctx: Any) -> None:
        """Make the job and do it."""
        super().invoke(ctx).execute()
