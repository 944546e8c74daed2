"""A workbench task's file: one SQLite database with its items and a log of judgements that only grows."""

import json
import secrets
import sqlite3
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from kippwort.errors import InputError
from kippwort.files import check_output, replacing

FORMAT = 1
LONGEST_NAME = 60

Item = dict[str, Any]
Answer = dict[str, str]
"""The value given for each of a task's fields. An empty answer is a skip."""

_APPLICATION_ID = int.from_bytes(b"kipp")
_SECONDS_TO_WAIT_FOR_A_LOCK = 30
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE task (kind TEXT NOT NULL, name TEXT NOT NULL, secret TEXT NOT NULL, settings TEXT NOT NULL);
CREATE TABLE items (id INTEGER PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE arrays (name TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY,
    item INTEGER NOT NULL REFERENCES items,
    annotator TEXT NOT NULL,
    answer TEXT NOT NULL,
    via TEXT NOT NULL,
    time TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (annotator, item, time, answer)
);
CREATE INDEX by_time ON judgements (annotator, time);
"""


@dataclass(frozen=True, slots=True)
class Judgement:
    """One person's answer to one item. `via` is *page* or *sheet*."""

    id: int
    item: int
    annotator: str
    answer: Answer
    via: str
    time: str


class TaskFile:
    """An open task file. Each call has its own connection, so threads and processes can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"there is no task file {path}. Make one with: kippwort annotate new")
        if not is_task_file(path):
            raise InputError(f"{path} is not a task file. Make one with: kippwort annotate new")
        with self._connection() as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise InputError(f"{path} has format {version}, but this kippwort reads format {FORMAT}. Update it.")
            kind, name, secret, settings = database.execute("SELECT kind, name, secret, settings FROM task").fetchone()
            contents = database.execute("SELECT content FROM items ORDER BY id")
            self.items: list[Item] = [json.loads(content) for (content,) in contents]
        self.kind: str = kind
        self.name: str = name
        self.secret: str = secret
        self.settings: dict[str, Any] = json.loads(settings)

    @classmethod
    def create(
        cls,
        path: Path,
        kind: str,
        items: Sequence[Item],
        settings: Mapping[str, Any] | None = None,
        arrays: Mapping[str, bytes] | None = None,
    ) -> Self:
        """Make a task file. It appears whole or not at all, and never replaces another."""
        check_new(path)
        # The letter keeps a spreadsheet from reading the name as a number.
        task = kind, f"k{secrets.token_hex(3)}", secrets.token_urlsafe(16), json.dumps(settings or {})
        try:
            with replacing(path) as unfinished, closing(_connect(unfinished)) as database:
                database.executescript(_SCHEMA)
                database.execute("INSERT INTO task VALUES (?, ?, ?, ?)", task)
                database.executemany("INSERT INTO items VALUES (?, ?)", enumerate(map(json.dumps, items)))
                database.executemany("INSERT INTO arrays VALUES (?, ?)", (arrays or {}).items())
                database.commit()
        except sqlite3.Error as error:
            raise InputError(f"cannot write {path}: {error}") from error
        return cls(path)

    @contextmanager
    def _connection(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        if not self.path.is_file():  # Connecting would leave an empty file in its place.
            raise InputError(f"cannot use {self.path}: it is gone")
        try:
            with closing(_connect(self.path)) as database, database:
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
        except sqlite3.Error as error:
            raise InputError(f"cannot use {self.path}: {error}") from error

    def array(self, name: str) -> bytes:
        """An array that was stored with the task."""
        with self._connection() as database:
            return bytes(database.execute("SELECT content FROM arrays WHERE name = ?", (name,)).fetchone()[0])

    def annotators(self) -> list[str]:
        """Everyone whose judgements stand, in the order in which they came into this file."""
        query = "SELECT annotator FROM judgements GROUP BY annotator HAVING min(undone) = 0 ORDER BY min(id)"
        with self._connection() as database:
            return [name for (name,) in database.execute(query)]

    def known_as(self, name: str) -> str:
        """An annotator's name as the file spells it, so that *anna* goes on with *Anna*'s work."""
        name = " ".join(unicodedata.normalize("NFC", name).split())
        if not name or len(name) > LONGEST_NAME or not name.isprintable():
            raise InputError(f"an annotator needs a name of 1 to {LONGEST_NAME} printable characters")
        return next((known for known in self.annotators() if known.casefold() == name.casefold()), name)

    def record(self, annotator: str, item: int, answer: Answer) -> Judgement | None:
        """Put a judgement from the page on disk. Returns the annotator's earlier one, if this one overrules it."""
        with self._connection(write=True) as database:
            last = _latest(database, "annotator = ?", annotator)
            if last and (last.item, last.answer) == (item, answer):
                return None  # Sent twice, by a second tab or after a lost reply.
            # An older answer that is confirmed is logged again, since that is what the next undo must take back.
            earlier = _latest(database, "annotator = ? AND item = ?", annotator, item)
            _insert(database, annotator, item, answer, "page")
        return earlier if earlier and earlier.answer != answer else None

    def record_sheet(self, rows: Iterable[tuple[str, int, Answer]]) -> int:
        """Record all of a spreadsheet's answers or none, and count the new ones.

        A row that came in before, even if it was undone, does not overrule what its annotator has said since.
        """
        new, query = 0, "SELECT answer FROM judgements WHERE annotator = ? AND item = ? AND via = 'sheet'"
        with self._connection(write=True) as database:
            for annotator, item, answer in rows:
                standing = _latest(database, "annotator = ? AND item = ?", annotator, item)
                imported = database.execute(f"{query} ORDER BY time DESC LIMIT 1", (annotator, item)).fetchone()
                if standing and imported and json.loads(imported[0]) == answer:
                    continue
                # A row that only repeats the standing answer is logged as undone: it is known, and changes nothing.
                repeats = standing is not None and standing.answer == answer
                _insert(database, annotator, item, answer, "sheet", undone=repeats)
                new += not repeats
        return new

    def merge(self, copy: "TaskFile") -> int:
        """Take in the judgements made in a copy of this file, and count the new ones."""
        if copy.name != self.name:
            raise InputError(f"{copy.path} is another task, not a copy of {self.path}")
        with copy._connection() as database:
            rows = database.execute("SELECT annotator, item, answer, via, time, undone FROM judgements").fetchall()
        names = {name: self.known_as(name) for name in {row[0] for row in rows}}
        with self._connection(write=True) as database:
            before = _count(database)
            database.executemany(
                "INSERT INTO judgements (annotator, item, answer, via, time, undone) VALUES (?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (annotator, item, time, answer) DO UPDATE SET undone = max(undone, excluded.undone)",
                ((names[name], *rest) for name, *rest in rows),
            )
            return _count(database) - before

    def undo(self, annotator: str, judgement: int) -> int | None:
        """Withdraw one of the annotator's judgements, and return its item. What it overruled stands again."""
        with self._connection(write=True) as database:
            whose = "WHERE id = ? AND annotator = ?"
            database.execute(f"UPDATE judgements SET undone = 1 {whose}", (judgement, annotator))
            row = database.execute(f"SELECT item FROM judgements {whose}", (judgement, annotator)).fetchone()
        return int(row[0]) if row else None

    def latest(self, annotator: str, item: int | None = None) -> Judgement | None:
        """The annotator's last judgement, of any item or of this one."""
        with self._connection() as database:
            if item is None:
                return _latest(database, "annotator = ?", annotator)
            return _latest(database, "annotator = ? AND item = ?", annotator, item)

    def judged(self, annotator: str | None = None) -> set[int]:
        """The items that this annotator, or anyone, has judged or skipped."""
        return set(self._gathered("item", annotator))

    def withdrawn(self, annotator: str) -> list[int]:
        """The items that the annotator has undone and not judged again, in the order in which they first came."""
        query = (
            "SELECT item FROM judgements WHERE annotator = ? GROUP BY item HAVING min(undone) = 1 ORDER BY min(time)"
        )
        with self._connection() as database:
            return [item for (item,) in database.execute(query, (annotator,))]

    def standing(self) -> list[Judgement]:
        """Each annotator's current judgement of each item, in the order in which they were first made."""
        rows = self._gathered("json_array(id, item, annotator, json(answer), via, time)")
        log = sorted((Judgement(*row) for row in rows), key=lambda each: (each.time, each.id))
        return list({(each.item, each.annotator): each for each in log}.values())

    def _gathered(self, value: str, annotator: str | None = None) -> list[Any]:
        # As one cell: fetching row by row gives up the interpreter's lock each time, which crawls during retraining.
        whose = "annotator = ifnull(?, annotator)"
        query = f"SELECT json_group_array({value}) FROM judgements WHERE undone = 0 AND {whose}"
        with self._connection() as database:
            (gathered,) = database.execute(query, (annotator,)).fetchone()
        return list(json.loads(gathered))

    def revision(self) -> tuple[int, int]:
        """A value that changes with every judgement and every undo, whichever process made it."""
        with self._connection() as database:
            count, undone = database.execute("SELECT count(*), total(undone) FROM judgements").fetchone()
        return count, int(undone)


def by_item(judgements: Iterable[Judgement]) -> dict[int, list[Judgement]]:
    """The judgements of each item."""
    grouped = defaultdict(list)
    for judgement in judgements:
        grouped[judgement.item].append(judgement)
    return dict(grouped)


def is_task_file(path: Path) -> bool:
    """Whether a file begins as a task file does."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(72)
    return head.startswith(b"SQLite format 3") and int.from_bytes(head[68:]) == _APPLICATION_ID


def check_new(path: Path) -> None:
    """Refuse a place for a new task that is taken or cannot be written."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name, or go on with: kippwort annotate serve {path}")
    check_output(path)


def check_target(path: Path) -> None:
    """Refuse an output that cannot be written, or that would replace a task and its judgements."""
    if is_task_file(path):
        raise InputError(f"{path} is a task file and would be overwritten. Choose another output file.")
    check_output(path)


def _connect(path: Path) -> sqlite3.Connection:
    # A plain path, since SQLite refuses the URI of a file on a Windows share.
    database = sqlite3.connect(path.absolute(), _SECONDS_TO_WAIT_FOR_A_LOCK)
    # The default journal, not WAL: a copy of the one file must hold everything, even after a kill.
    database.execute("PRAGMA synchronous = EXTRA")
    database.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves the data in the drive's cache.
    return database


def _count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM judgements").fetchone()[0])


def _latest(database: sqlite3.Connection, condition: str, *values: object) -> Judgement | None:
    query = f"SELECT id, item, annotator, answer, via, time FROM judgements WHERE undone = 0 AND {condition}"
    row = database.execute(f"{query} ORDER BY time DESC LIMIT 1", values).fetchone()
    if row is None:
        return None
    number, item, annotator, answer, via, time = row
    return Judgement(number, item, annotator, json.loads(answer), via, time)


def _insert(
    database: sqlite3.Connection, annotator: str, item: int, answer: Answer, via: str, undone: bool = False
) -> None:
    time = datetime.now(UTC)
    # Time decides between copies of a file, so a correction must be later than what it corrects, whatever the clock.
    query = "SELECT max(time) FROM judgements WHERE annotator = ?"
    if last := database.execute(query, (annotator,)).fetchone()[0]:
        time = max(time, datetime.fromisoformat(last) + datetime.resolution)
    database.execute(
        "INSERT INTO judgements (item, annotator, answer, via, time, undone) VALUES (?, ?, ?, ?, ?, ?)",
        (item, annotator, json.dumps(answer, sort_keys=True), via, time.isoformat(timespec="microseconds"), undone),
    )
