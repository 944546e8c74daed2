import csv
import io
import os
from itertools import count

import numpy as np
import pytest
from scipy.special import expit

from kippwort.annotate.learner import Learner, WordEvidence
from kippwort.annotate.simulation import plot, replay
from kippwort.annotate.tasks import open_task


def world(seed, words=600):
    """Words whose labels follow the learner's own model, from a prior that knows nothing about them."""
    chance = np.random.default_rng(seed)
    evidence = WordEvidence(np.full(words, -3.5), chance.standard_normal((words, 12)) * 0.7)
    return evidence, (chance.random(words) < expit(evidence.prior + evidence.features @ chance.standard_normal(12)))


def test_retraining_beats_a_prior_that_knows_nothing(tmp_path):
    evidence, truth = world(0)
    points = replay(evidence, truth.tolist(), seed=0)
    assert points[15].labels == 150
    assert points[15].recall > 0.6 > 0.4 > points[15].recall_without_retraining
    assert (points[-1].recall, points[-1].estimate_high) == (1, 0)
    plot(points, tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_interval_holds_the_truth_although_the_model_chose_the_labels():
    covered, errors = 0, []
    for seed in range(60):
        evidence, truth = world(seed)
        learner, labels = Learner(evidence, seed), {}
        for _ in range(10):
            labels |= {row: truth[row] for row in learner.fit(labels).ranking()[:15]}
        estimate, unfound = learner.fit(labels).unfound(), truth.sum() - sum(labels.values())
        covered += estimate.low <= unfound <= estimate.high
        errors.append(np.log((estimate.expected + 1) / (unfound + 1)))
    assert covered >= 52
    assert abs(np.median(errors)) < 0.15


def test_labels_that_defy_a_confident_prior_still_converge():
    learner = Learner(WordEvidence(np.full(400, 15.0), np.full((400, 1), 5.0))).fit(dict.fromkeys(range(300), 0.0))
    assert learner.unfound().expected <= 2


def test_a_step_that_never_helps_is_given_up(monkeypatch):
    losses = count()  # As if rounding made each evaluation worse than the last.
    monkeypatch.setattr(np, "logaddexp", lambda *_: np.array([1e6 * next(losses)]))
    assert Learner(WordEvidence(np.zeros(2), np.ones((2, 1)))).fit({0: 1.0}).weights_.tolist() == [0]


def test_a_task_from_the_users_own_resources(annotate, tmp_path):
    files = {
        "words.txt": "aufgeben\ngeben\nbacken\nlindern\n",
        "known.txt": "backen NONSHIFTER\nmildern SHIFTER\n",
        "pairs.tsv": "aufgeben\tto give up\nlindern\tto ease\ngeben\tto give\n",
        "glosses.tsv": "aufgeben\tnicht weitermachen | zur Post bringen\n",
        "texts.txt": "Nach drei Jahren gab sie die Hoffnung auf. Er gibt uns jeden Morgen ein frisches Brot.\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    annotate(
        *("new", "shifters", tmp_path / "verbs.db", "--profile", "de-own", "--without", "counts"),
        *("--words", tmp_path / "words.txt", "--labels", tmp_path / "known.txt", "--corpus", tmp_path / "texts.txt"),
        *("--resource", f"dictionary={tmp_path / 'pairs.tsv'}", "--resource", f"glosses={tmp_path / 'glosses.tsv'}"),
    )
    task = open_task(tmp_path / "verbs.db")
    assert [item["text"] for item in task.items] == ["aufgeben", "geben", "lindern"]
    assert task.card(0)["notes"] == [
        ("Glosses", ["nicht weitermachen", "zur Post bringen"]),
        ("Translations", ["give up"]),
        ("Sentences", ["Nach drei Jahren gab sie die Hoffnung auf."]),
    ]
    assert task.items[1]["sentences"] == ["Er gibt uns jeden Morgen ein frisches Brot."]
    assert sorted(task.queue()) == [0, 1, 2]


@pytest.mark.skipif(not os.environ.get("KIPPWORT_MIRROR"), reason="needs the published data")
def test_nine_in_ten_gold_shifters_are_found_within_500_labels(annotate):
    rows = csv.DictReader(io.StringIO(annotate("simulate", "--seeds", 2, "--format", "tsv")), delimiter="\t")
    points = {int(row["labels"]): {name: float(cell) for name, cell in row.items()} for row in rows}
    assert (points[0]["unfound"], points[2000]["recall"]) == (224, 1)
    assert points[500]["recall"] >= 0.9
    assert points[500]["estimate_low"] <= points[500]["unfound"] <= points[500]["estimate_high"]
