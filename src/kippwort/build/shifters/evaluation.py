"""Cross-validating every classifier on a gold standard: the paper's Table 5, and ours below it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np
from scipy.stats import ttest_rel
from sklearn.model_selection import StratifiedKFold

from kippwort.build.shifters.classifier import Classifier
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import read_labels
from kippwort.build.shifters.matrices import Labels, side_by_side
from kippwort.build.shifters.metrics import Measures, measure
from kippwort.build.shifters.paper import PaperFeatures, svm_predictions
from kippwort.errors import InputError
from kippwort.progress import console, track

FOLDS = 10
OURS, OURS_WITHOUT_LABELS = "kippwort", "kippwort_zero_label"
PAPERS_BEST = "svm_data+resource+dict+embed"
# Accuracy, precision, recall and F1 as the paper prints them.
TABLE_5 = {
    "majority": (88.1, 44.4, 50.0, 47.0),
    "sim": (70.7, 58.0, 67.6, 62.4),
    "lp": (87.1, 67.2, 65.0, 66.1),
    "embedding": (85.1, 67.6, 74.6, 70.9),
    "dictionary": (86.5, 69.2, 77.3, 73.0),
    "svm_data": (74.6, 60.8, 72.6, 66.2),
    "svm_resource": (91.3, 79.4, 73.9, 76.4),
    "svm_data+resource": (91.4, 79.0, 76.7, 77.7),
    "svm_data+resource+embed": (91.6, 79.6, 78.9, 79.2),
    "svm_data+resource+dict": (91.3, 78.0, 80.9, 79.4),
    PAPERS_BEST: (92.1, 80.3, 82.0, 81.0),
}
# The paper tests against the first four.
RIVALS = ("lp", "dictionary", "svm_data", "svm_data+resource", PAPERS_BEST)
_SIGNIFICANCE = 0.05
_PAPERS_GOLD = "shifters-de/verbal_shifters.gold_standard.txt"

Learner = Callable[[list[int], Labels], Labels]
"""From the rows to train on and their labels, to predictions for all rows. It never sees another label."""


@dataclass(frozen=True)
class ClassifierResult:
    """The mean over the shuffles, the spread of their F1, and the F1 on each fold of the first."""

    measures: Measures
    deviation: float
    fold_f1: list[float]


class Experiment:
    """A gold standard with its folds and classifiers."""

    def __init__(self, knowledge: Knowledge, shuffles: int = 5, seed: int = 0) -> None:
        self.knowledge = knowledge
        if not (paths := knowledge.paths("gold")):
            raise InputError("there is no gold standard to evaluate on. Name one with: --resource gold=FILE")
        gold = read_labels(paths)
        self.words = sorted(gold)
        self.truth = np.array([gold[word].is_shifter for word in self.words], bool)
        if min(self.truth.sum(), (~self.truth).sum()) < FOLDS:
            raise InputError(f"{FOLDS}-fold cross-validation needs at least {FOLDS} shifters and {FOLDS} other verbs")
        self.is_the_papers = knowledge.profile.resources["gold"] == (_PAPERS_GOLD,)
        self.seeds = range(seed, seed + shuffles)
        self.paper = PaperFeatures(knowledge, self.words)

    @cached_property
    def learners(self) -> dict[str, Learner]:
        """Every classifier whose resources are here, in the order of the table."""
        learners: dict[str, Learner] = {"majority": lambda _, truth: np.full(len(self.words), truth.mean() > 0.5)}
        learners |= {name: fixed(votes) for name, votes in self.paper.votes.items()}
        for name in (name for name in TABLE_5 if name.startswith("svm_")):
            if set(groups := name.removeprefix("svm_").split("+")) <= set(self.paper.groups):
                learners[name] = partial(svm_predictions, side_by_side(self.paper.groups[each] for each in groups))
        if missing := [name for name in TABLE_5 if name not in learners]:
            console.print(f"Left out for lack of their resources: {', '.join(missing)}")
        classifier = Classifier(features_of(self.knowledge, self.words))
        if classifier.features.prior is not None:
            learners[OURS_WITHOUT_LABELS] = fixed(classifier.fit({}).predictions())
        learners[OURS] = lambda train, truth: classifier.fit(
            {self.words[row]: label for row, label in zip(train, truth, strict=True)}
        ).predictions()
        return learners

    def run(
        self, learners: Mapping[str, Learner], share: float = 1.0, title: str = "Cross-validating"
    ) -> dict[str, ClassifierResult]:
        """Stratified cross-validation. `share` trains on only that part of each training set."""
        predicted = {name: np.zeros((len(self.seeds), len(self.words)), bool) for name in learners}
        folds = list(self._folds())
        for shuffle, train, test in track(folds, title, len(folds)):
            rows = self._part(train, share, self.seeds[shuffle])
            for name, learner in learners.items():
                predicted[name][shuffle, test] = learner(rows, self.truth[rows])[test]
        results = {}
        for name, shuffles in predicted.items():
            table = np.array([measure(self.truth, each) for each in shuffles])
            fold_f1 = [measure(self.truth[test], shuffles[0, test]).f1 for _, _, test in folds[:FOLDS]]
            results[name] = ClassifierResult(Measures(*table.mean(axis=0).tolist()), float(table[:, 3].std()), fold_f1)
        return results

    def _folds(self) -> Iterator[tuple[int, list[int], list[int]]]:
        for shuffle, seed in enumerate(self.seeds):
            for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(self.truth, self.truth):
                yield shuffle, train.tolist(), test.tolist()

    def _part(self, train: list[int], share: float, seed: int) -> list[int]:
        shuffled = np.random.default_rng(seed).permutation(train)
        classes = (shuffled[self.truth[shuffled] == label] for label in (True, False))
        return sorted(row for rows in classes for row in rows[: max(1, round(share * len(rows)))].tolist())


def fixed(predictions: Labels) -> Learner:
    """A classifier that does not learn."""
    return lambda _train, _truth: predictions


def p_value(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided paired t-test over folds."""
    if np.ptp(differences := np.subtract(first, second)) < 1e-9:
        return float(abs(differences[0]) < 1e-9)
    return float(ttest_rel(first, second).pvalue)


def significantly_worse(results: Mapping[str, ClassifierResult]) -> dict[str, list[str]]:
    """For each classifier, which of the reference classifiers it beats at p < 0.05."""
    beaten: dict[str, list[str]] = {name: [] for name in results}
    for name, rival in product(results, (rival for rival in RIVALS if rival in results)):
        own, other = results[name].fold_f1, results[rival].fold_f1
        if sum(own) > sum(other) and p_value(own, other) < _SIGNIFICANCE:
            beaten[name].append(rival)
    return beaten
