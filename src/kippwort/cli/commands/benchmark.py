"""`kippwort benchmark`."""

from typing import Annotated

import typer

from kippwort.cli.options import ParserName

app = typer.Typer()


@app.command()
def benchmark(
    sets: Annotated[
        list[str] | None, typer.Argument(help="germeval, gahd, hatecheck, negation, potts, mlsa.  [default: all]")
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Score the practice parts, not the held-out ones.")
    ] = False,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Also without shifters, negation, and learnt values.")
    ] = False,
    fit: Annotated[bool, typer.Option("--fit", help="Print the weights of hostility, fitted anew, instead.")] = False,
    parser: ParserName = None,
) -> None:
    """Score the analyser on public human-labelled sets, with 95% intervals, as TSV."""
    from kippwort.evaluate.fitting import fit_weights
    from kippwort.evaluate.run import Result, run
    from kippwort.formats import write_table

    if fit:
        typer.echo(fit_weights(), nl=False)
    else:
        write_table(None, Result._fields, list(run(sets or (), not practice, ablations, parser)), "tsv")
