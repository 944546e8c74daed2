"""`kippwort benchmark`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def benchmark(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            help="passages, swaps, germeval, gahd, hatecheck, negation, potts, mlsa, reviews.  [default: all]"
        ),
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Score the practice parts, not the held-out ones.")
    ] = False,
    ablations: Annotated[
        bool, typer.Option("--ablations", help="Also without shifters, negation, and learnt values.")
    ] = False,
    fit: Annotated[bool, typer.Option("--fit", help="Print the weights of hostility, fitted anew, instead.")] = False,
    reader: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="small, large or a folder. Repeatable.  [default: small]")
    ] = None,
) -> None:
    """Score readers and baselines on labelled sets, with 95% intervals, as TSV."""
    from kippwort.evaluate.fitting import fit_weights
    from kippwort.evaluate.run import Outcome, run
    from kippwort.formats import write_table

    if fit:
        typer.echo(fit_weights(), nl=False)
    else:
        write_table(None, Outcome._fields, list(run(sets or (), reader or ["small"], not practice, ablations)), "tsv")
