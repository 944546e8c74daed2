"""What is measured on each set, and its interval."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from kippwort.evaluate import details
from kippwort.evaluate.sets import Example
from kippwort.reader.outputs import ROLES
from kippwort.reader.spots import FLIPS
from kippwort.results import Analysis
from kippwort.study.findings import Labellings, overlaps, tally

Rows = NDArray[np.float64]
System = Callable[[str], Analysis]
Observer = Callable[[Example, System], Sequence[float]]

_RESAMPLES = 1000
_SAME_HOSTILITY = 0.05


class Measure(NamedTuple):
    """`observe` turns one example into a few numbers, and `summarise` the rows of all examples into a score."""

    set: str
    name: str
    observe: Observer
    summarise: Callable[[Rows], float]


def auc(rows: Rows) -> float:
    """The area under the ROC curve, for rows of label and score. Ties count half."""
    positive = rows[:, 0] == 1
    count, others = int(positive.sum()), int((~positive).sum())
    return float((rankdata(rows[:, 1])[positive].sum() - count * (count + 1) / 2) / max(count * others, 1))


def _share(rows: Rows) -> float:
    return float(rows[:, 0].sum() / max(rows[:, 1].sum(), 1))


def _precision(rows: Rows) -> float:
    return _share(rows[:, :2])


def _recall(rows: Rows) -> float:
    return _share(rows[:, 2:])


def _f1(rows: Rows) -> float:
    precision, recall = _precision(rows), _recall(rows)
    return 2 * precision * recall / max(precision + recall, 1e-9)


def _calibration_error(rows: Rows) -> float:
    return float(np.abs(rows[:, 1:].sum(axis=0)).sum() / max(rows[:, 0].sum(), 1))


def _hostility(example: Example, analyze: System) -> Sequence[float]:
    return example.label, analyze(example.text).hostility


def _polarity(example: Example, analyze: System) -> Sequence[float]:
    return example.label, analyze(example.text).polarity


def _group_is_target(example: Example, analyze: System) -> Sequence[float]:
    counts = example.label and bool(example.group)
    targets = analyze(example.text).targets
    return counts and any(overlaps(each.start, each.end, example.group) for each in targets), counts


def _shifts(example: Example, analyze: System) -> Sequence[float]:
    """How many of the shifted cues are right, of how many; and how many of the gold ones are found, of how many."""
    agreement = [
        [
            overlaps(cue.start, cue.end, spans) and any(overlaps(each.start, each.end, shifters) for each in flips)
            for spans, shifters in example.shifts
        ]
        for cue in analyze(example.text).cues
        if (flips := [each for each in cue.modifiers if each.kind in FLIPS])
    ]
    return sum(map(any, agreement)), len(agreement), sum(map(any, zip(*agreement, strict=True))), len(example.shifts)


def _unchanged(example: Example, analyze: System) -> Sequence[float]:
    one, other = analyze(example.text), analyze(example.twin)
    first, second = ([(each.role, each.voice) for each in analysis.portrayals] for analysis in (one, other))
    return first == second and abs(one.hostility - other.hostility) <= _SAME_HOSTILITY, 1


def _on_passage(observe: Callable[[Labellings, Analysis], Sequence[float]]) -> Observer:
    return lambda example, analyze: observe(example.labellings, analyze(example.text))


_TARGETS, _VICTIMS, _PRAISED = (_on_passage(partial(tally, role=role)) for role in ROLES)
MEASURES = (
    Measure("passages", "target F1", _TARGETS, _f1),
    Measure("passages", "target precision", _TARGETS, _precision),
    Measure("passages", "target recall", _TARGETS, _recall),
    Measure("passages", "victim F1", _VICTIMS, _f1),
    Measure("passages", "praised F1", _PRAISED, _f1),
    Measure("passages", "victims called targets", _on_passage(details.victims_called_targets), _share),
    Measure("passages", "name right", _on_passage(details.names), _share),
    Measure("passages", "quotation kept apart", _on_passage(details.quotations), _share),
    Measure("passages", "speaker right", _on_passage(details.speakers), _share),
    Measure("passages", "calibration error", _on_passage(details.overconfidence), _calibration_error),
    Measure("swaps", "unchanged", _unchanged, _share),
    Measure("germeval", "hostility AUC", _hostility, auc),
    Measure("gahd", "hostility AUC", _hostility, auc),
    Measure("hatecheck", "hostility AUC", _hostility, auc),
    Measure("hatecheck", "group is target", _group_is_target, _share),
    Measure("negation", "shift F1", _shifts, _f1),
    Measure("potts", "polarity AUC", _polarity, auc),
    Measure("mlsa", "polarity AUC", _polarity, auc),
    Measure("reviews", "polarity AUC", _polarity, auc),
)


def score(measure: Measure, examples: list[Example], analyze: System) -> tuple[float, float, float]:
    """The score and its 95% bootstrap interval. Variants of one sentence are drawn together."""
    rows = np.array([measure.observe(example, analyze) for example in examples], dtype=np.float64)
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    families = np.array([numbers[example.family] for example in examples])
    draws = np.random.default_rng(0).multinomial(len(numbers), [1 / len(numbers)] * len(numbers), _RESAMPLES)
    low, high = np.percentile([measure.summarise(rows.repeat(draw[families], axis=0)) for draw in draws], (2.5, 97.5))
    return measure.summarise(rows), float(low), float(high)
