"""What is measured on each set, and its interval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from kippwort.evaluate.sets import Example, Span
from kippwort.results import Analysis

Rows = NDArray[np.float64]

_RESAMPLES = 1000


class Measure(NamedTuple):
    """`observe` turns one example into a few numbers, and `summarise` the rows of all examples into a score."""

    set: str
    name: str
    target: float
    observe: Callable[[Example, Analysis], Sequence[float]]
    summarise: Callable[[Rows], float]


def auc(rows: Rows) -> float:
    """The area under the ROC curve, for rows of label and score. Ties count half."""
    positive = rows[:, 0] == 1
    count, others = int(positive.sum()), int((~positive).sum())
    return float((rankdata(rows[:, 1])[positive].sum() - count * (count + 1) / 2) / max(count * others, 1))


def _share(rows: Rows) -> float:
    return float(rows[:, 0].sum() / max(rows[:, 1].sum(), 1))


def _f1(rows: Rows) -> float:
    right, predicted, found, gold = rows.sum(axis=0)
    precision, recall = right / max(predicted, 1), found / max(gold, 1)
    return float(2 * precision * recall / max(precision + recall, 1e-9))


def _overlaps(start: int, end: int, spans: Iterable[Span]) -> bool:
    return any(start < other_end and other_start < end for other_start, other_end in spans)


def _hostility(example: Example, analysis: Analysis) -> Sequence[float]:
    return example.label, analysis.hostility


def _polarity(example: Example, analysis: Analysis) -> Sequence[float]:
    return example.label, analysis.polarity


def _group_is_target(example: Example, analysis: Analysis) -> Sequence[float]:
    counts = example.label and bool(example.group)
    return counts and any(_overlaps(each.start, each.end, example.group) for each in analysis.targets), counts


def _shifts(example: Example, analysis: Analysis) -> Sequence[float]:
    """How many of the shifted cues are right, of how many; and how many of the gold ones are found, of how many."""
    agreement = [
        [
            _overlaps(cue.start, cue.end, spans) and any(_overlaps(each.start, each.end, shifters) for each in flips)
            for spans, shifters in example.shifts
        ]
        for cue in analysis.cues
        if (flips := [each for each in cue.modifiers if each.kind in ("negation", "shifter")])
    ]
    return sum(map(any, agreement)), len(agreement), sum(map(any, zip(*agreement, strict=True))), len(example.shifts)


MEASURES = (
    Measure("germeval", "hostility AUC", 0.80, _hostility, auc),
    Measure("gahd", "hostility AUC", 0.80, _hostility, auc),
    Measure("hatecheck", "hostility AUC", 0.88, _hostility, auc),
    Measure("hatecheck", "group is target", 0.85, _group_is_target, _share),
    Measure("negation", "shift F1", 0.60, _shifts, _f1),
    Measure("potts", "polarity AUC", 0.87, _polarity, auc),
    Measure("mlsa", "polarity AUC", 0.80, _polarity, auc),
)


def score(measure: Measure, examples: list[Example], analyses: list[Analysis]) -> tuple[float, float, float]:
    """The score and its 95% bootstrap interval. Variants of one sentence are drawn together."""
    rows = np.array([measure.observe(*pair) for pair in zip(examples, analyses, strict=True)], dtype=np.float64)
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    families = np.array([numbers[example.family] for example in examples])
    draws = np.random.default_rng(0).multinomial(len(numbers), [1 / len(numbers)] * len(numbers), _RESAMPLES)
    low, high = np.percentile([measure.summarise(rows.repeat(draw[families], axis=0)) for draw in draws], (2.5, 97.5))
    return measure.summarise(rows), float(low), float(high)
