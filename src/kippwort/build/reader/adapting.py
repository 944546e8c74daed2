"""Adapting a reader to a user's own labelled passages."""

import random
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kippwort.analysis.analyzer import Analyzer
from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader.calibration import calibrated
from kippwort.build.reader.distilling import distil
from kippwort.build.reader.export import export, read_student
from kippwort.build.reader.labels import labelled
from kippwort.build.reader.targets import lessons
from kippwort.build.reader.teaching import train_teacher
from kippwort.errors import InputError
from kippwort.reader.loading import Reader
from kippwort.reader.teacher import Teacher
from kippwort.reader.units import Cutter
from kippwort.study.findings import tally
from kippwort.study.passages import Passage

_FEWEST_PASSAGES = 20
_HELD_BACK = 5
_PASSES, _PACE, _UNITS_PER_BATCH = 4, 0.15, 400


class Trial(NamedTuple):
    """Target precision and recall of one reader on the passages that were held back."""

    reader: str
    passages: int
    precision: float
    recall: float


def adapt(reader: Reader, passages: list[Passage], output: Path) -> list[Trial]:
    """Write the adapted reader to a folder, and compare it with its origin on a fifth of the passages."""
    # Of several people's labels for a text, the first are the most typical.
    passages = list({each.text: each for each in reversed(passages)}.values())
    if len(passages) < _FEWEST_PASSAGES:
        raise InputError(f"there are {len(passages)} labelled passages; training needs at least {_FEWEST_PASSAGES}")
    shuffled = random.Random(0).sample(passages, len(passages))
    held_back, taught = shuffled[: len(shuffled) // _HELD_BACK], shuffled[len(shuffled) // _HELD_BACK :]
    cutter, own = Cutter(LearntLexicon()), labelled("own-1")
    # Our own sentences keep it from forgetting the cues and modifiers, which users' labels need not have.
    mixed = (taught + random.Random(seed).sample(own, min(len(own), 2 * len(taught))) for seed in range(_PASSES))
    passes = [[lesson for passage in each for lesson in lessons(cutter, passage)] for each in mixed]
    adapted = replace(reader, folder=output)
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = Path(scratch, "checkpoint")
        if reader.kind == "small":
            student = read_student(reader.weights)
            distil(student, None, [((), each) for each in passes], checkpoint, _PACE, _UNITS_PER_BATCH)
            export(student, [lesson.rows for lesson in passes[0]], adapted.weights)
        else:
            teacher = Teacher(reader.weights)
            train_teacher(teacher, passes, checkpoint, _PACE)
            teacher.save(adapted.weights)
    trials = [_trial(name, each, held_back) for name, each in (("before", reader), ("after", adapted))]
    calibrated(adapted, held_back).save()
    return trials


def _trial(name: str, reader: Reader, passages: list[Passage]) -> Trial:
    analyzer = Analyzer(reader=reader)
    counts = (tally([each.findings], analyzer.analyze(each.text), "target") for each in passages)
    right, claimed, found, wanted = map(sum, zip(*counts, strict=True))
    return Trial(name, len(passages), round(right / max(claimed, 1), 3), round(found / max(wanted, 1), 3))
