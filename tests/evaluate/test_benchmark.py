import os

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from kippwort.evaluate.measures import MEASURES, auc, score
from kippwort.evaluate.run import run
from kippwort.evaluate.sets import Example


def test_auc_agrees_with_scikit_learn_where_scores_tie():
    rows = np.random.default_rng(0).integers(0, (2, 5), (200, 2)).astype(float)
    assert auc(rows) == pytest.approx(roc_auc_score(*rows.T))


def test_shift_f1_needs_both_the_expression_and_its_shifter(analyzer):
    text = "Das ist nicht gut."
    right, wrong = (([(14, 17)], [(8, 13)]),), (([(14, 17)], [(0, 3)]),)
    examples = [Example(text, "1", False, shifts=right), Example(text, "2", False, shifts=wrong)]
    measure = next(each for each in MEASURES if each.set == "negation")
    assert score(measure, examples, list(analyzer.pipe([text, text]))) == (0.5, 0, 1)


@pytest.mark.skipif("KIPPWORT_MIRROR" not in os.environ, reason="needs the public sets")
def test_the_documented_figures_hold(documented_table):
    documented = {(row["Set"], row["Measure"]): float(row["Score"]) for row in documented_table("accuracy.md", "Score")}
    measured = {(each.set, each.measure): each.score for each in run((), held_out=True, ablations=False)}
    assert measured == pytest.approx(documented, abs=0.005)
