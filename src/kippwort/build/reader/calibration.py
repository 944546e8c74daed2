"""Fitting a reader's confidence to how often its findings are right."""

from collections.abc import Sequence
from dataclasses import replace

from sklearn.linear_model import LogisticRegression

from kippwort.analysis.analyzer import Analyzer
from kippwort.progress import track
from kippwort.reader.loading import Reader, log_odds
from kippwort.reader.outputs import ROLES
from kippwort.study.findings import verdicts
from kippwort.study.passages import Passage

UNCALIBRATED = dict.fromkeys(ROLES, (1.0, 0.0))
_LEAST_PROBABILITY = 0.1
# A role with fewer right or wrong findings than this keeps the calibration that it had.
_FEWEST = 20


def calibrated(reader: Reader, passages: Sequence[Passage]) -> Reader:
    """Platt's scaling for each role, on passages that the reader has not learnt from."""
    analyzer = Analyzer(reader=replace(reader, calibration=UNCALIBRATED), min_confidence=_LEAST_PROBABILITY)
    analyses = list(analyzer.pipe(track((each.text for each in passages), "Calibrating", len(passages))))
    calibration = dict(reader.calibration)
    for role in ROLES:
        judged = [
            verdict
            for passage, analysis in zip(passages, analyses, strict=True)
            for verdict in verdicts([passage.findings], analysis, role)
        ]
        right = [is_right for _, is_right in judged]
        if min(sum(right), len(right) - sum(right)) >= _FEWEST:
            line = LogisticRegression().fit([[log_odds(each.confidence or 0)] for each, _ in judged], right)
            if (slope := round(float(line.coef_[0, 0]), 3)) > 0:
                calibration[role] = slope, round(float(line.intercept_[0]), 3)
    return replace(reader, calibration=calibration)
