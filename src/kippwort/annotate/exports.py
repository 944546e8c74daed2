"""Writing a task's judgements to files."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kippwort.annotate.results import answered
from kippwort.annotate.store import Judgement, check_target
from kippwort.annotate.tasks.base import Task
from kippwort.errors import InputError
from kippwort.files import STDIN, is_stream
from kippwort.formats import write_table
from kippwort.progress import console, printable


def export(task: Task, output: Path | None, part: str | None = None, singly: bool = False) -> None:
    """Write what the rest of kippwort reads, or each judgement. Several parts get a file each: `labels.random.tsv`."""
    if output:
        check_target(output)
    standing = task.store.standing()
    if not (judgements := standing if singly else answered(standing)):
        raise InputError(f"nothing in {task.store.path} is judged yet")
    write = partial(_write_judgements, task) if singly else task.export
    parts = task.parts(judgements)
    if part is not None:
        chosen = {name: its for name, its in parts.items() if name.casefold() == part.casefold()}
        if not chosen:
            raise InputError(f"there is no part {part!r}. The parts are: {', '.join(parts) or 'none'}")
        parts = chosen
    if len(parts) == 1:
        write(next(iter(parts.values())), output)
        return
    if output is None or output == STDIN or is_stream(output):
        raise InputError(f"each part ({', '.join(parts)}) needs its own file. Give -o FILE, or choose with --part.")
    stem, dot, suffixes = output.name.partition(".")
    taken: Counter[str] = Counter()
    for name, its in parts.items():
        tag = re.sub(r"\W+", "-", name.lower()).strip("-")
        taken[tag] += 1
        path = output.with_name(f"{stem}.{tag}{f'.{taken[tag]}' * (taken[tag] > 1)}{dot}{suffixes}")
        check_target(path)
        write(its, path)
        console.print(printable(f"Wrote {path}"))


def _write_judgements(task: Task, judgements: Sequence[Judgement], output: Path | None) -> None:
    rows = (
        (
            each.item + 1,
            task.text(each.item),
            each.annotator,
            task.describe(each.item, each.answer),
            each.via,
            each.time,
        )
        for each in judgements
    )
    write_table(output, ("item", task.shown_column, "annotator", "answer", "via", "time"), rows)
