"""Replaying a shifter task with gold labels in place of the annotator."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from kippwort.annotate.evidence import evidence_of
from kippwort.annotate.learner import Learner, WordEvidence
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import read_labels
from kippwort.errors import InputError
from kippwort.files import check_output, replacing
from kippwort.progress import track

# The page retrains after every label. Longer steps keep the replay quick.
_STEP, _LATE_STEP, _LATE = 10, 50, 600


class Milestone(NamedTuple):
    """The state after some labels. `covered` is how often the estimate's interval held the truth."""

    labels: int
    recall: float
    recall_lowest: float
    recall_highest: float
    recall_without_retraining: float
    unfound: float
    estimate: float
    estimate_low: float
    estimate_high: float
    covered: float


def simulate(knowledge: Knowledge, seeds: int) -> list[Milestone]:
    """The mean curve on the profile's gold verbs, starting from no label."""
    gold = read_labels(knowledge.paths("gold"))
    if not any(label.is_shifter for label in gold.values()):
        raise InputError(
            "the simulation needs gold labels with at least one shifter. Name them with --resource gold=FILE."
        )
    features = features_of(knowledge, gold)
    truth = [label.is_shifter for label in gold.values()]
    with threadpool_limits(1):  # On matrices this small, more threads only cost time.
        runs = np.array(
            [replay(evidence_of(features, seed), truth, seed) for seed in track(range(seeds), "Seeds", seeds)]
        )
    recall = runs[:, :, Milestone._fields.index("recall")]
    return [
        Milestone(int(labels), *rest)._replace(recall_lowest=float(lowest), recall_highest=float(highest))
        for (labels, *rest), lowest, highest in zip(
            runs.mean(axis=0).tolist(), recall.min(0), recall.max(0), strict=True
        )
    ]


def replay(evidence: WordEvidence, truth: Sequence[bool], seed: int) -> list[Milestone]:
    """One run. The learner sees a word's label only after it has asked for it."""
    learner, total, points = Learner(evidence, seed), sum(truth), []
    first_ranking = learner.fit({}).ranking()
    labels: dict[int, float] = {}
    while True:
        found, estimate = sum(labels.values()), learner.fit(labels).unfound()
        recall, untrained = found / total, sum(truth[row] for row in first_ranking[: len(labels)]) / total
        covered = estimate.low <= total - found <= estimate.high
        points.append(Milestone(len(labels), recall, recall, recall, untrained, total - found, *estimate, covered))
        if len(labels) == len(truth):
            return points
        labels |= {row: truth[row] for row in learner.ranking()[: _STEP if len(labels) < _LATE else _LATE_STEP]}


def check_picture(path: Path) -> None:
    """Refuse, before any work, a place that the plot cannot go to."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"cannot draw {path}: use the extension .png, .svg or .pdf")
    check_output(path)


def plot(points: Sequence[Milestone], path: Path) -> None:
    """Draw the curve, and the estimate of unfound shifters against the truth."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    curve = dict(zip(Milestone._fields, np.array(points).T, strict=True))
    labels = curve["labels"]
    figure = Figure(figsize=(10, 3.8), dpi=110, layout="constrained")
    found, left = figure.subplots(1, 2)
    found.fill_between(labels, curve["recall_lowest"], curve["recall_highest"], alpha=0.25, linewidth=0)
    found.plot(labels, curve["recall"], label="most likely first")
    found.plot(labels, curve["recall_without_retraining"], ":", color="C1", label="the same, never retrained")
    found.plot(labels, labels / labels[-1], "--", color="grey", label="random order")
    found.set(title="Shifters found", ylim=(0, 1.02), yticks=np.linspace(0, 1, 11))
    found.yaxis.set_major_formatter(PercentFormatter(1))
    left.fill_between(
        labels, curve["estimate_low"], curve["estimate_high"], alpha=0.2, linewidth=0, label="95% interval"
    )
    left.plot(labels, curve["estimate"], label="estimate")
    left.plot(labels, curve["unfound"], color="black", label="truth")
    left.set_yscale("symlog", linthresh=10)
    left.yaxis.set_major_formatter("{x:.0f}")
    left.set(title="Shifters still unfound", ylim=(0, None))
    for axes in (found, left):
        axes.set(xlabel="labels", xlim=(0, labels[-1]))
        axes.grid(alpha=0.3)
        axes.legend()
    with replacing(path) as unfinished:
        figure.savefig(unfinished, format=path.suffix.lower().removeprefix("."))
