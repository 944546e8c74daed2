"""`kippwort resources`."""

from typing import Annotated, Literal

import typer

app = typer.Typer(name="resources", help="List the outside data, its licences, and how to get it.")


@app.callback(invoke_without_command=True)
def resources(
    context: typer.Context,
    format: Annotated[Literal["text", "tsv", "json"], typer.Option(help="How to print the list.")] = "text",
) -> None:
    """List the outside data, its licences, whether it is here, and how to get it."""
    if context.invoked_subcommand:
        return
    from kippwort.formats import write_table
    from kippwort.resources.fetch import at_hand, how_to_get
    from kippwort.resources.index import resource_index

    rows = []
    for name, each in resource_index().items():
        path = at_hand(name)
        status = "here" if path else "fetched when needed" if each.has_address else "missing"
        rows.append((name, status, each.licence, each.use, each.what, each.credit, str(path or ""), how_to_get(each)))
    if format != "text":
        write_table(None, ("name", "status", "licence", "use", "what", "credit", "path", "how"), rows, format)
        return
    for name, status, licence, _, what, credit, place, how in rows:
        typer.echo(f"{name}  [{status}]\n    {what} ({credit}; licence: {licence})\n    {place or how}")


@app.command()
def fetch(names: Annotated[list[str], typer.Argument(help="Names from the list.", show_default=False)]) -> None:
    """Download resources that are not here, check them, and print their paths."""
    from kippwort.resources.fetch import fetch, lookup

    for resource in [lookup(name) for name in names]:
        typer.echo(fetch(resource.name))
