"""`kippwort explain`."""

from typing import Annotated

import typer

from kippwort.cli.options import LexiconFiles, MinConfidence, ReaderName
from kippwort.results import MIN_CONFIDENCE

app = typer.Typer()


@app.command()
def explain(
    text: Annotated[str, typer.Argument(help="German text, in quotes; - reads standard input.")],
    lexicon: LexiconFiles = None,
    reader: ReaderName = "small",
    min_confidence: MinConfidence = MIN_CONFIDENCE,
) -> None:
    """Show how a text was read: its cues, what flips them, and whom they cast how."""
    from rich.console import Console

    from kippwort.analysis.analyzer import Analyzer
    from kippwort.cli.explanation import explanation
    from kippwort.files import STDIN, read_text

    analysis = Analyzer(lexicon, reader, min_confidence).analyze(read_text(STDIN) if text == "-" else text)
    Console(highlight=False).print(explanation(analysis))
