"""Sending a task out as a spreadsheet, and reading the answers back."""

import re
import unicodedata
from functools import cache
from itertools import islice
from pathlib import Path

from kippwort.annotate.tasks.base import SKIP, Task
from kippwort.errors import InputError
from kippwort.formats import Row, Table, read_table, write_table
from kippwort.formats.task_file import Answer, TaskFile, check_target, is_task_file

_MOST_FAULTS_NAMED = 10
_SHEET_ID = re.compile(r"k[0-9a-f]{6}-\d+", re.IGNORECASE)


def write_sheet(task: Task, output: Path | None, annotator: str | None, size: int | None) -> None:
    """Write the annotator's next items, or without one the task's, with empty cells for the answers."""
    _check_has_sheets(task)
    if output:
        check_target(output)
        if output.is_file():
            raise InputError(f"{output} exists already, and may hold someone's answers. Choose another name.")
    annotator = task.store.known_as(annotator) if annotator else ""
    items = list(islice(task.waiting(task.store.judged(annotator)), size))
    if not items:
        raise InputError(f"nothing in {task.store.path} is left for {annotator} to judge")
    answers = [field.name for field in task.fields(items[0])]
    columns = ["id", task.shown_column, *answers, *task.context(items[0]), "how to answer", "annotator"]
    rows = (
        [
            _sheet_id(task, item),
            task.text(item),
            *[""] * len(answers),
            *task.context(item).values(),
            _instructions(task, item),
            annotator,
        ]
        for item in items
    )
    write_table(output, columns, rows)


def _check_has_sheets(task: Task) -> None:
    if not task.fields(0):
        raise InputError(f"a {task.kind} task has no sheets. Send a copy of the task file, and import that.")


def may_hold_answers(path: Path) -> bool:
    """Whether a file is the sheet of any task, or cannot be read to tell."""
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with read_table(path, ["id"]) as table:
            return any(_SHEET_ID.fullmatch(row.text(table.find("id"))) for row in table.sample)
    except InputError:
        return True


def _sheet_id(task: Task, item: int) -> str:
    return f"{task.store.name}-{item + 1}"


def _instructions(task: Task, item: int) -> str:
    def listed(value: str, label: str) -> str:
        return value if value == label else f"{value} = {label}"

    return " ".join(
        f"{field.name}{' (optional)' * field.optional}: "
        + "; ".join(listed(choice.value, choice.label) for choice in field.choices if choice.key)
        + ("; or a preposition." if field.several else "." if field.optional else f"; or {SKIP}.")
        for field in task.fields(item)
    )


def import_file(task: Task, path: Path, annotator: str | None) -> int:
    """Record the judgements of a sheet or of a copy of the task file, and count those that are new."""
    if not is_task_file(path):
        return task.store.record_sheet(read_sheet(task, path, annotator))
    if annotator:
        raise InputError(f"{path} is a task file and names its own annotators. Leave out --annotator.")
    return task.store.merge(TaskFile(path))


def read_sheet(task: Task, path: Path, annotator: str | None = None) -> list[tuple[str, int, Answer]]:
    """The filled rows as annotator, item and answer. Any faulty row is an error that names it."""
    _check_has_sheets(task)
    fields = task.fields(0)
    with read_table(path, ["id", "annotator", task.shown_column, *(field.name for field in fields)]) as table:
        reader = _RowReader(task, table, annotator)
        faults = []
        for row in table:
            try:
                reader.read(row)
            except InputError as error:
                faults.append(f"{table.place(row)}: {error}")
    if faults:
        more = [f"and {len(faults) - _MOST_FAULTS_NAMED} more"] if len(faults) > _MOST_FAULTS_NAMED else []
        raise InputError("\n".join(["nothing was imported.", *islice(faults, _MOST_FAULTS_NAMED), *more]))
    if not reader.answers:
        raise InputError(f"{table.name} has no answers: its column {fields[0].name!r} is empty")
    return [(name, item, answer) for (name, item), answer in reader.answers.items()]


class _RowReader:
    def __init__(self, task: Task, table: Table, annotator: str | None) -> None:
        self.task = task
        self.answers: dict[tuple[str, int], Answer] = {}
        self._id = table.require("id")
        self._shown = table.find(task.shown_column)
        self._columns = {
            field.name: table.find(field.name) if field.optional else table.require(field.name)
            for field in task.fields(0)
        }
        self._given_name = annotator
        self._name_column = table.find("annotator")
        self._name_above = ""
        spellings: dict[str, str] = {}
        self._known_as = cache(lambda name: spellings.setdefault(name.casefold(), task.store.known_as(name)))
        self._items = {_sheet_id(task, item): item for item in range(len(task.items))}
        self._texts = {_plain(task.text(item)) for item in range(len(task.items))}

    def read(self, row: Row) -> None:
        # People write their name once, in the first row.
        self._name_above = row.text(self._name_column) or self._name_above
        given = {name: row.text(column) for name, column in self._columns.items()}
        if not any(given.values()):
            return
        item = self._item(row)
        if not (name := self._given_name or self._name_above):
            raise InputError("whose answer is this? Fill in the column annotator, or give --annotator NAME")
        answer = self.task.read_answer(item, given)
        if self.answers.setdefault((self._known_as(name), item), answer) != answer:
            raise InputError("an earlier row has the same id and another answer")

    def _item(self, row: Row) -> int:
        if (item := self._items.get(row.text(self._id).lower())) is None:
            raise InputError(f"the id {row.text(self._id)[:40]!r} is not from {self.task.store.path}")
        shown = _plain(row.text(self._shown))
        # Text that an encoding has damaged is harmless; another item's text is not.
        if shown != _plain(self.task.text(item)) and shown in self._texts:
            raise InputError("the id belongs to another row. Was one column sorted without the others?")
        return item


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
