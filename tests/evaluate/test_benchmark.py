import os

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from kippwort import Analysis, Portrayal
from kippwort.build.reader.notation import read_labels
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
    assert score(measure, examples, analyzer.analyze) == (0.5, 0, 1)


TEXT = "Herr Lang, Sie lügen. Anna sagt, der Wirt stiehlt."
LINES = ["Tw|Sie;Lang*|lügen", "Tr|Wirt*|stiehlt|Anna"]


def observed(name, portrayals, *labellings):
    labellings = [read_labels(TEXT, lines, with_cues=False).findings for lines in labellings]
    found = [
        Portrayal(actor, TEXT.index(word), TEXT.index(word) + len(word), "agent", "target", voice, -1, (), 0.9)
        for word, actor, voice in portrayals
    ]
    measure = next(each for each in MEASURES if each.name == name)
    example = Example(TEXT, "", True, labellings=labellings)
    return tuple(measure.observe(example, lambda text: Analysis(None, text, {}, 0, 0, (), tuple(found))))


def test_what_one_labelling_holds_counts_neither_for_nor_against():
    found = [("Lang", "Lang", "writer"), ("Wirt", "Wirt", "reported"), ("Anna", "Anna", "writer")]
    assert observed("target F1", found, LINES, LINES) == (2, 3, 2, 2)
    assert observed("target F1", found, LINES, LINES[:1]) == (1, 2, 1, 1)


def test_names_voices_and_victims_are_counted():
    assert observed("name right", [("Sie", "Lang", "writer")], LINES) == (1, 1)
    assert observed("name right", [("Sie", "Sie", "writer")], LINES) == (0, 1)
    assert observed("quotation kept apart", [("Wirt", "Wirt", "writer")], LINES) == (0, 1)
    assert observed("speaker right", [("Wirt", "Wirt", "reported")], LINES) == (0, 1)
    assert observed("victims called targets", [("Anna", "Anna", "writer")], ["Vw|Anna|stiehlt"]) == (1, 1)


@pytest.mark.skipif("KIPPWORT_MIRROR" not in os.environ, reason="needs the public sets")
def test_the_documented_figures_hold(documented_table):
    measured = {(e.set, e.genre, e.measure, e.variant): e.score for e in run((), ["small"], held_out=True)}
    documented = {
        ("passages", row["Genre"], row["Measure"], variant): float(row[variant].split()[0])
        for row in documented_table("accuracy.md", "Genre")
        for variant in ("small", "word values")
        if row[variant]
    } | {
        (row["Set"], "all", row["Measure"], variant): float(row[variant].split()[0])
        for row in documented_table("accuracy.md", "Set")
        for variant in ("small", "word values", "character n-grams")
        if row[variant]
    }
    assert len(documented) > 40
    assert {key: measured[key] for key in documented} == pytest.approx(documented, abs=0.015)
