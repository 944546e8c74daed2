"""The paper's Table 7: its 595 checked candidates, in the order of a classifier that never learnt from them."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import roc_auc_score

from kippwort.build.shifters.classifier import Classifier
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import read_labels
from kippwort.build.shifters.matrices import Labels, Scores
from kippwort.resources.fetch import fetch

COLUMNS = ("order", "1-150", "151-300", "301-450", "451-595", "auc")
TITLE = "Table 7: confirmed shifters by rank, in percent"

_CANDIDATES = "shifters-de/verbal_shifters.bootstrapping.txt"
_PAPER = (97.3, 83.3, 70.0, 53.1)
_BAND_ENDS = (150, 300, 450)


def candidate_rows(knowledge: Knowledge) -> Iterator[tuple[object, ...]]:
    """Chance, the paper as printed, and our classifier without and with the gold labels."""
    checked = {word: label.is_shifter for word, label in read_labels([fetch(_CANDIDATES)]).items()}
    gold = {word: each.is_shifter for word, each in read_labels(knowledge.paths("gold")).items() if word not in checked}
    truth = np.fromiter(checked.values(), bool)
    yield "chance", *[round(100 * float(truth.mean()), 1)] * len(_PAPER), 0.5
    yield "paper", *_PAPER, None  # Its published list is in alphabetical order, so there is no AUC.
    classifier = Classifier(features_of(knowledge, [*checked, *gold]))
    if (prior := classifier.features.prior) is not None:
        yield "kippwort_zero_label", *_by_rank(truth, prior[: len(truth)])
    yield "kippwort", *_by_rank(truth, classifier.fit(gold).log_odds_[: len(truth)])


def _by_rank(truth: Labels, scores: Scores) -> list[float]:
    bands = np.split(truth[np.argsort(-scores, kind="stable")], _BAND_ENDS)
    return [*(round(100 * float(band.mean()), 1) for band in bands), round(float(roc_auc_score(truth, scores)), 3)]
