"""Messages and progress bars. They go to standard error, so that standard output holds only data."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

T = TypeVar("T")

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)

_SECONDS_BETWEEN_UPDATES = 0.05
_SECONDS_BETWEEN_LOG_LINES = 30
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Users' text with a visible mark for each character that would steer a terminal. The length is kept."""
    return _CONTROL.sub("\ufffd", text)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the items while showing how many are done: as a bar on a terminal, else as an occasional line."""
    columns = SpinnerColumn(), TextColumn(description, markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task(description, total=total)
        logged = shown = bar.get_time()
        for done, item in enumerate(items, 1):
            yield item
            if bar.get_time() - shown < _SECONDS_BETWEEN_UPDATES:
                continue
            shown = bar.get_time()
            bar.update(task, completed=done)
            if bar.disable and bar.get_time() - logged > _SECONDS_BETWEEN_LOG_LINES:
                logged = bar.get_time()
                console.print(f"{description}: {done:,}" + (f" of {total:,}" if total else ""))
