"""The `kippwort` command: it gathers the subcommands and turns errors into messages."""

import gc
import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from kippwort.cli import commands
from kippwort.errors import KippwortError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"kippwort {version('kippwort')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Who does a German text cast negatively, how strongly, and through which words?"""


def _write_any_character() -> None:
    """Files and pipes get UTF-8, like all output; Windows would pick cp1252. A terminal keeps its encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def run() -> None:
    """Run the command line."""
    # Start-up makes a million objects that all stay; the default threshold has them searched again and again.
    gc.set_threshold(100_000, 20, 20)
    _write_any_character()
    try:
        app()
    except (KippwortError, OSError) as error:
        from kippwort.progress import console, printable

        console.print(f"kippwort: {printable(str(error))}")
        sys.exit(1)
    finally:
        gc.freeze()  # The process is about to end, so a last search is wasted.
