"""Making both readers, in stages that each leave their result in a work folder and go on from there."""

import random
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader.calibration import UNCALIBRATED, calibrated
from kippwort.build.reader.distilling import distil, new_student
from kippwort.build.reader.drawing import portion, unlabelled
from kippwort.build.reader.export import export, read_student
from kippwort.build.reader.labels import ROUNDS, TRAINING, germeval, labelled
from kippwort.build.reader.readings import Lecturer, Shard
from kippwort.build.reader.targets import Lesson, lessons
from kippwort.build.reader.teaching import train_teacher
from kippwort.errors import ResourceError
from kippwort.progress import console
from kippwort.reader.layers import DEVICE
from kippwort.reader.loading import Reader
from kippwort.reader.teacher import Teacher
from kippwort.reader.units import Cutter
from kippwort.text.markup import cleaned

# The passages of one shard: about 230,000 units, while all pools last.
_SHARD = {"posts": 3000, "chat": 700, "politicians": 1200, "debates": 1600, "news": 300, "headlines": 3500}


class Effort(NamedTuple):
    """How much work goes into the readers. `passages` limits each round of labels, for a trial.

    With a `start`, the student goes on from that small reader, on other passages than a first run reads.
    """

    teacher_passes: int = 2
    shards: int = 40
    student_passes: int = 4
    passages: int | None = None
    start: Reader | None = None


class Rebuild:
    """`work` holds checkpoints and the teacher's readings; `output` gets the folders `small` and `large`."""

    def __init__(self, work: Path, output: Path, recipe: Effort) -> None:
        self._work, self._recipe = work, recipe
        self._large, self._small = (Reader(output / kind, kind, UNCALIBRATED) for kind in ("large", "small"))
        for folder in (work, self._large.folder, self._small.folder):
            folder.mkdir(parents=True, exist_ok=True)
        self._cutter = Cutter(LearntLexicon())
        offensive = {}
        with suppress(ResourceError):
            offensive = {text: label for text, label, is_held_out in germeval() if not is_held_out}
        self._rounds = [
            [
                lesson._replace(offensive=offensive.get(passage.text))
                for name in names
                for passage in labelled(name)[: recipe.passages]
                for lesson in lessons(self._cutter, passage)
            ]
            for names in ROUNDS
        ]
        self._lessons: list[Lesson] = [lesson for each in self._rounds for lesson in each]

    def teacher(self) -> None:
        """The large reader. Its first pass takes the labels round by round, as they were drawn; the last cools down."""
        passes = self._rounds + ([self._lessons] * (self._recipe.teacher_passes - 1) or [[]])
        teacher = Teacher()
        train_teacher(teacher, passes, self._work / "teacher")
        teacher.save(self._large.weights)
        self._finish(self._large)

    def readings(self) -> list[Shard]:
        """The teacher's states for our own sentences, and then for unlabelled passages."""
        folders = [self._work / f"shard-{number}" for number in range(self._recipe.shards + 1)]
        if missing := [number for number, folder in enumerate(folders) if not folder.exists()]:
            known = [lesson.rows for lesson in self._lessons]
            lecturer = Lecturer(Teacher(self._large.weights), random.Random(0).sample(known, len(known)))
            pools = unlabelled(self._recipe.start.fingerprint if self._recipe.start else "")
            own = [passage.text for name in TRAINING if name.startswith("own") for passage in labelled(name)]
            for number in missing:
                console.print(f"Shard {number} of {self._recipe.shards}")
                texts = list(portion(pools, _SHARD, number - 1) if number else own)[: self._recipe.passages]
                if windows := [window.rows() for text in texts for window in self._cutter.windows(cleaned(text).text)]:
                    lecturer.read(windows).save(folders[number])
        return [Shard.open(folder) for folder in folders if folder.exists()]

    def student(self) -> None:
        """The small reader."""
        teacher = Teacher(self._large.weights)
        student = read_student(start.weights) if (start := self._recipe.start) else new_student(teacher)
        shards = self.readings()
        # Half of the labels in each pass: a small network soon has them by heart.
        passes = [(shards, self._lessons[number % 2 :: 2]) for number in range(self._recipe.student_passes)]
        distil(student, teacher.heads.to(DEVICE), passes, self._work / "student")
        export(student, self._small.weights)
        self._finish(self._small)

    def _finish(self, reader: Reader) -> None:
        calibrated(reader, labelled("practice")[: self._recipe.passages]).save()
        console.print(f"The {reader.kind} reader is in {reader.folder}.")
