"""The kinds of task, one to a file."""

from pathlib import Path

from kippwort.build.annotate.store import Store
from kippwort.build.annotate.tasks.base import Task
from kippwort.build.annotate.tasks.best_worst import BestWorst
from kippwort.build.annotate.tasks.check import Check
from kippwort.build.annotate.tasks.misplacements import Misplacements
from kippwort.build.annotate.tasks.ratings import Ratings
from kippwort.build.annotate.tasks.shifters import Shifters
from kippwort.errors import InputError

_KINDS = {kind.kind: kind for kind in (Shifters, Ratings, BestWorst, Misplacements, Check)}


def open_task(path: Path) -> Task:
    """The task in a task file."""
    store = Store(path)
    if store.kind not in _KINDS:
        raise InputError(f"{path} holds a kind of task that this kippwort does not know. Update it.")
    return _KINDS[store.kind](store)
