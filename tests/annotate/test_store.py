import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from kippwort import InputError
from kippwort.formats.task_file import TaskFile


def standing(store):
    return {(each.annotator, each.item): each.answer["rating"] for each in store.standing()}


def test_a_correction_overrules_and_undo_restores(ratings):
    store = ratings.store
    assert store.record("Anna", 0, {"rating": "1"}) is None
    assert store.record("Anna", 0, {"rating": "3"}).answer == {"rating": "1"}
    assert standing(store) == {("Anna", 0): "3"}
    last = store.latest("Anna").id
    assert store.undo("Ben", last) is None
    assert standing(store) == {("Anna", 0): "3"}
    assert store.undo("Anna", last) == store.undo("Anna", last) == 0
    assert standing(TaskFile(store.path)) == {("Anna", 0): "1"}


def test_an_answer_that_is_sent_twice_needs_one_undo(ratings):
    for _ in range(2):
        ratings.store.record("Anna", 0, {"rating": "1"})
    ratings.store.undo("Anna", ratings.store.latest("Anna").id)
    assert ratings.store.judged("Anna") == set()


def test_undo_after_confirming_an_older_answer_withdraws_no_other(ratings):
    store = ratings.store
    for item in (0, 1, 0):
        assert store.record("Anna", item, {"rating": "1"}) is None
    assert store.undo("Anna", store.latest("Anna").id) == 0
    assert standing(store) == {("Anna", 0): "1", ("Anna", 1): "1"}


def test_any_path_opens_and_every_write_reaches_the_drive(ratings, tmp_path):
    path = Path(shutil.copy(ratings.store.path, tmp_path / "Aufgabe #1 100%25 ü.db"))
    # Two slashes begin the path of a share. As a URI, SQLite would take what follows for a host.
    store = TaskFile(Path(f"/{path}") if path.anchor == "/" else path)
    with store._connection() as database:
        assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 3]
    path.unlink()
    with pytest.raises(InputError, match="it is gone"):
        store.record("Anna", 0, {"rating": "1"})
    assert not path.exists()


def test_writers_at_once_lose_nothing(ratings):
    work = [(f"person {number}", item) for number in range(8) for item in range(6)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda job: TaskFile(ratings.store.path).record(*job, {"rating": "2"}), work))
    assert standing(ratings.store).keys() == set(work)


def test_a_name_is_found_in_any_case_and_composition(ratings):
    ratings.store.record("Jürgen", 0, {"rating": "1"})
    assert ratings.store.known_as("  ju\u0308rgen ") == "Jürgen"
    for name in (" ", "x" * 61, "a\x1b[2J"):
        with pytest.raises(InputError, match="needs a name"):
            ratings.store.known_as(name)


def test_copies_merge_with_their_corrections_and_undos(ratings, tmp_path):
    store = ratings.store
    store.record("Anna", 0, {"rating": "1"})
    store.record("Ben", 1, {"rating": "1"})
    copy = TaskFile(shutil.copy(store.path, tmp_path / "copy.db"))
    copy.undo("Ben", copy.latest("Ben").id)
    copy.record("Ben", 2, {"rating": "2"})
    store.record("Anna", 0, {"rating": "4"})
    assert (store.merge(copy), store.merge(copy)) == (1, 0)
    assert standing(store) == {("Anna", 0): "4", ("Ben", 2): "2"}


def test_another_task_is_not_merged(ratings, misplacements):
    with pytest.raises(InputError, match="another task"):
        ratings.store.merge(misplacements.store)


def test_no_command_overwrites_a_task(ratings, misplacements, annotate, judge):
    judge(ratings, "Anna", {"müde": "1"})
    path = ratings.store.path
    for arguments in (
        ("new", "ratings", path),
        ("export", path, "-o", path),
        ("sheet", misplacements.store.path, "-o", path),
    ):
        with pytest.raises(InputError, match=r"exists already|would be overwritten"):
            annotate(*arguments)
    assert standing(TaskFile(path)) == {("Anna", 0): "1"}


def test_missing_foreign_damaged_and_newer_files_are_named(ratings, tmp_path):
    (tmp_path / "text.db").write_text("word\nmüde\n", encoding="utf-8")
    (tmp_path / "cut.db").write_bytes(ratings.store.path.read_bytes()[:5000])
    with closing(sqlite3.connect(ratings.store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    expected = {
        "none.db": "no task file",
        "text.db": "not a task file",
        "cut.db": "cannot use",
        "ratings.db": "format 2",
    }
    for name, message in expected.items():
        with pytest.raises(InputError, match=message):
            TaskFile(tmp_path / name)
    assert not (tmp_path / "none.db").exists()
