"""Writing a task's judgements to files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from kippwort.annotate.results import answered
from kippwort.annotate.sheets import may_hold_answers
from kippwort.annotate.tasks.base import Task
from kippwort.errors import InputError
from kippwort.files import is_stream
from kippwort.formats import write_table
from kippwort.formats.task_file import Judgement, check_target
from kippwort.progress import console, printable


def export(task: Task, output: Path | None, part: str | None = None, singly: bool = False) -> None:
    """Write what the rest of kippwort reads, or each judgement. Parts get a file each: `labels.random.tsv`."""
    if output:
        check_target(output)
    standing = task.store.standing()
    judgements: Sequence[Judgement] = standing if singly else answered(standing)
    if not judgements:
        raise InputError(f"nothing in {task.store.path} is judged yet")
    parts = task.parts(judgements)
    if part is not None:
        chosen = next((its for name, its in parts.items() if name.casefold() == part.casefold()), None)
        if not chosen:
            judged = ", ".join(name for name, its in parts.items() if its)
            raise InputError(f"there is no judged part {part!r}. The parts are: {judged or 'none'}")
        judgements = chosen
    if singly or part is not None or not task.exports_parts:
        _check_replaceable(output)
        write = partial(_write_judgements, task) if singly else task.export
        write(judgements, output)
    elif output is None or is_stream(output):
        if sum(map(bool, parts.values())) > 1:
            raise InputError(f"each part ({', '.join(parts)}) needs its own file. Give -o FILE, or choose with --part.")
        task.export(judgements, output)
    else:
        for path, its in zip(_paths(output, parts), parts.values(), strict=True):
            task.export(its, path)
            console.print(printable(f"Wrote {path}" + ("" if its else ", which is empty so far")))


def _paths(output: Path, parts: Iterable[str]) -> list[Path]:
    stem, dot, suffixes = output.name.partition(".")
    taken: Counter[str] = Counter()
    paths = []
    for name in parts:
        tag = re.sub(r"\W+", "-", name.lower()).strip("-")
        taken[tag] += 1
        paths.append(output.with_name(f"{stem}.{tag}{f'.{taken[tag]}' * (taken[tag] > 1)}{dot}{suffixes}"))
        _check_replaceable(paths[-1])
    return paths


def _check_replaceable(path: Path | None) -> None:
    if path:
        check_target(path)
        if not is_stream(path) and may_hold_answers(path):
            raise InputError(f"{path} exists already, and may hold someone's answers. Choose another name.")


def _write_judgements(task: Task, judgements: Sequence[Judgement], output: Path | None) -> None:
    drawn = ["drawn"] if task.orders else []
    rows = (
        (
            each.item + 1,
            *task.identity(each.item).values(),
            each.annotator,
            task.describe(each.item, each.answer),
            each.via,
            each.time,
            *(task.order_of(each.item) for _ in drawn),
        )
        for each in judgements
    )
    write_table(output, ("item", *task.identity(0), "annotator", "answer", "via", "time", *drawn), rows)
