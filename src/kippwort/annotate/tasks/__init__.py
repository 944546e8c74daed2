"""The kinds of task, one to a file."""

from pathlib import Path

from kippwort.annotate.tasks.base import Task
from kippwort.annotate.tasks.best_worst import BestWorst
from kippwort.annotate.tasks.check import Check
from kippwort.annotate.tasks.misplacements import Misplacements
from kippwort.annotate.tasks.portrayals import Portrayals
from kippwort.annotate.tasks.ratings import Ratings
from kippwort.annotate.tasks.shifters import Shifters
from kippwort.errors import InputError
from kippwort.formats.task_file import TaskFile

_KINDS = {kind.kind: kind for kind in (Shifters, Ratings, BestWorst, Misplacements, Check, Portrayals)}


def open_task(path: Path) -> Task:
    """The task in a task file."""
    store = TaskFile(path)
    if store.kind not in _KINDS:
        raise InputError(f"{path} holds a kind of task that this kippwort does not know. Update it.")
    return _KINDS[store.kind](store)
