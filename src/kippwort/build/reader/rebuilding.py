"""Making both readers, in stages that each leave their result in a work folder and go on from there."""

import random
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader.calibration import UNCALIBRATED, calibrated
from kippwort.build.reader.distilling import distil, new_student
from kippwort.build.reader.drawing import DRAWN_PER_CHOSEN, doubtful_share, unlabelled, windows_of
from kippwort.build.reader.export import export, read_student
from kippwort.build.reader.labels import ROUNDS, TRAINING, labelled, offensive
from kippwort.build.reader.readings import Lecturer, Shard
from kippwort.build.reader.targets import Lesson, lessons
from kippwort.build.reader.teaching import train_teacher
from kippwort.progress import console
from kippwort.reader.layers import DEVICE
from kippwort.reader.loading import Reader
from kippwort.reader.teacher import Teacher
from kippwort.reader.units import Cutter

# The passages of one shard: about 230,000 units, while all pools last.
_SHARD = {"posts": 2600, "chat": 600, "politicians": 1300, "debates": 1600, "news": 300, "headlines": 2500}


class Effort(NamedTuple):
    """How much work goes into the readers. `passages` limits each round of labels, for a trial.

    With a `start`, the student goes on from that small reader, on the passages that it is least sure of.
    """

    teacher_passes: int = 2
    shards: int = 40
    student_passes: int = 4
    passages: int | None = None
    start: Reader | None = None


class Rebuild:
    """`work` holds checkpoints and the teacher's readings; `output` gets the folders `small` and `large`."""

    def __init__(self, work: Path, output: Path, effort: Effort) -> None:
        self._work, self._effort = work, effort
        self._large, self._small = (Reader(output / kind, kind, UNCALIBRATED) for kind in ("large", "small"))
        for folder in (work, self._large.folder, self._small.folder):
            folder.mkdir(parents=True, exist_ok=True)
        self._cutter = Cutter(LearntLexicon())
        self._rounds = [
            [
                lesson._replace(offensive=offensive(passage))
                for name in names
                for passage in labelled(name)[: effort.passages]
                for lesson in lessons(self._cutter, passage)
            ]
            for names in ROUNDS
        ]
        self._lessons: list[Lesson] = [lesson for each in self._rounds for lesson in each]

    def teacher(self) -> None:
        """The large reader. Its first pass takes the labels round by round, as they were drawn; the last cools down."""
        passes = self._rounds + ([self._lessons] * (self._effort.teacher_passes - 1) or [[]])
        teacher = Teacher()
        train_teacher(teacher, passes, self._work / "teacher")
        teacher.save(self._large.weights)
        self._finish(self._large)

    def readings(self) -> list[Shard]:
        """The teacher's states. Several processes can share this stage: each skips what another is at, then waits."""
        folders = [self._work / f"shard-{number}" for number in range(self._effort.shards + 1)]
        for patience in (0, -1):
            for number, folder in enumerate(folders):
                with suppress(Timeout), FileLock(folder.with_suffix(".lock"), patience):
                    if not folder.exists() and (windows := self._shard(number)):
                        console.print(f"Shard {number} of {self._effort.shards}")
                        self._lecturer.read(windows).save(folder)
        return [Shard.open(folder) for folder in folders if folder.exists()]

    def student(self) -> None:
        """The small reader."""
        shards = self.readings()
        teacher = Teacher(self._large.weights)
        student = read_student(start.weights) if (start := self._effort.start) else new_student(teacher)
        # Half of the labels in each pass: a small network soon has them by heart.
        passes = [(shards, self._lessons[number % 2 :: 2]) for number in range(self._effort.student_passes)]
        distil(student, teacher.heads.to(DEVICE), passes, self._work / "student")
        export(student, [lesson.rows for lesson in self._lessons], self._small.weights)
        self._finish(self._small)

    @cached_property
    def _lecturer(self) -> Lecturer:
        known = [lesson.rows for lesson in self._lessons]
        return Lecturer(Teacher(self._large.weights), random.Random(0).sample(known, len(known)))

    @cached_property
    def _pools(self) -> dict[str, list[str]]:
        return unlabelled(self._effort.start.fingerprint if self._effort.start else "")

    def _shard(self, number: int) -> list[NDArray[np.int64]]:
        """The first holds the labelled texts of kinds that the pools are short of."""
        _, shards, _, limit, start = self._effort
        if not number:
            scarce = [each.text for name in TRAINING for each in labelled(name) if each.genre in ("own", "news")]
            return windows_of(self._cutter, scarce[:limit])
        windows = []
        for name, pool in self._pools.items():
            size = limit or _SHARD[name]
            chooser = start if len(pool) >= DRAWN_PER_CHOSEN * size * shards else None
            size *= DRAWN_PER_CHOSEN if chooser else 1
            texts = pool[(number - 1) * size : number * size]
            windows += windows_of(self._cutter, doubtful_share(chooser, self._cutter, texts) if chooser else texts)
        return windows

    def _finish(self, reader: Reader) -> None:
        calibrated(reader, labelled("practice")[: self._effort.passages]).save()
        console.print(f"The {reader.kind} reader is in {reader.folder}.")
