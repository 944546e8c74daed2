"""The documented figures, on the public data."""

import os

import pytest

from kippwort.build.intensity import evaluation
from kippwort.build.intensity.benchmark import as_shipped, benchmark
from kippwort.build.intensity.phrases import read_phrases, words_of
from kippwort.build.intensity.silver import SILVER
from kippwort.build.intensity.splits import exclusive
from kippwort.build.intensity.words.rebuild import small_space
from kippwort.resources.fetch import at_hand

pytestmark = pytest.mark.skipif(
    not (os.environ.get("KIPPWORT_MIRROR") and at_hand("openthesaurus")), reason="needs the public data"
)


def test_the_default_model_on_the_exclusive_split(run, monkeypatch):
    taught = set()

    class Watched(evaluation.Training):
        def __init__(self, space, lessons):
            taught.update(word.lower() for word in lessons.words())
            super().__init__(space, lessons)

    monkeypatch.setattr(evaluation, "Training", Watched)
    default, mlp = run("intensity", "evaluate", "--split", "exclusive", "--format", "tsv")
    assert (default["model"], mlp["model"]) == ("default", "mlp")
    assert float(default["rho"]) > max(float(mlp["rho"]), float(default["rho_sign_alone"]))
    assert float(default["rho_negative"]) >= 0.6
    assert float(mlp["r2"]) > float(mlp["paper_r2"])
    tested = {word.lemma.lower() for each in exclusive(read_phrases(SILVER)).test for word in words_of(each.text)}
    assert len(taught) > 30_000
    assert taught.isdisjoint(tested)


def test_the_word_model_on_words_that_it_was_not_taught():
    figures = {(each.data, each.measure): each.value for each in benchmark(["ours"], small_space)}
    assert figures["Wiegand compounds", "AUC of insult"] >= 0.73
    assert figures["Schröder", "F1 of actor"] >= 0.92  # A rebuild moves it by about 0.01.
    assert figures["held-out lexicon", "precision of a value"] >= 0.9
    assert figures["held-out lexicon", "group terms with a value"] <= 0.01
    for norms in ("Schauenburg", "VulGer"):
        learnt, formula = (figures[norms, f"rho of {how}, listed as negative"] for how in ("learnt value", "formula"))
        assert learnt > formula


def test_the_shipped_values_order_negative_words_as_people_do():
    figures = {each.measure: each.value for each in as_shipped()}
    assert figures["rho of value, words rated negative"] >= 0.68  # A rebuild moves it by about 0.01.
