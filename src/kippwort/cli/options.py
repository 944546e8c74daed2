"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

LexiconFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--lexicon",
        metavar="FILE",
        help="Add or override entries: our TSV, PolArt, or a published shifter list. Repeatable; the last one wins.",
    ),
]
ReaderName = Annotated[
    str, typer.Option("--reader", metavar="NAME", help="small, large, or a folder from `kippwort reader train`.")
]
MinConfidence = Annotated[
    float, typer.Option("--min-confidence", min=0, max=1, metavar="0..1", help="Leave out less certain portrayals.")
]
ParserName = Annotated[
    str | None,
    typer.Option(
        "--parser", metavar="NAME", help="A German spaCy pipeline's name or folder.  [default: de_core_news_md]"
    ),
]
Posts = Annotated[str | None, typer.Option(metavar="PATH", help="The list of posts in JSON, such as data.items.")]
Sheet = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook that has several.")]
Whole = Annotated[bool, typer.Option("--whole", help="A text file is one text, not one text a line.")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Worker processes.  [default: all cores]")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Send the texts to this Dask scheduler.")]
