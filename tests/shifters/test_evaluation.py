import csv
import os
import random

import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_score, recall_score

from kippwort.build.shifters import table7
from kippwort.build.shifters.classifier import Classifier
from kippwort.build.shifters.evaluation import PAPERS_BEST, TABLE_5, Experiment, p_value
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.metrics import measure
from kippwort.build.shifters.profile import load_profile
from kippwort.errors import InputError
from kippwort.resources.fetch import at_hand
from kippwort.resources.index import Resource, resource_index


def table(result):
    return {row["classifier"]: row for row in csv.DictReader(result.stdout.splitlines(), delimiter="\t")}


@pytest.mark.parametrize("seed", range(5))
def test_measures_agree_with_scikit_learn(seed):
    truth, predicted = np.random.default_rng(seed).random((2, 60)) < 0.3
    precision, recall, macro = (
        100 * f(truth, predicted, average="macro") for f in (precision_score, recall_score, f1_score)
    )
    expected = (100 * np.mean(truth == predicted), precision, recall, 2 / (1 / precision + 1 / recall), macro)
    assert measure(truth, predicted) == pytest.approx(expected)


def test_the_majority_baseline_has_the_papers_figures():
    assert measure(np.arange(2000) < 224, np.zeros(2000, bool))[1:4] == pytest.approx((44.4, 50, 47.0), abs=0.05)


def test_paired_t_test():
    assert p_value([2, 4, 6], [1, 2, 3]) == pytest.approx(0.0742, abs=1e-4)
    assert p_value([1, 2, 3], [1, 2, 3]) == 1


def test_every_row_and_figure_in_a_new_language(invoke, toy, tmp_path, monkeypatch):
    monkeypatch.setattr("kippwort.build.shifters.studies.SHARES", (0.1,))
    options = "--format", "tsv", "--shuffles", 1, "--plots", tmp_path / "plots"
    rows = table(invoke("shifters", "evaluate", "--profile", toy.profile, *options))
    assert set(rows) == {*TABLE_5, "embedding_identical", "kippwort_zero_label", "kippwort"}
    assert float(rows["embedding_identical"]["precision"]) > 90
    assert float(rows["embedding"]["f1"]) == 100  # The two spaces are rotations of each other.
    assert float(rows["dictionary"]["precision"]) > 95 > float(rows["dictionary"]["recall"])
    assert float(rows["kippwort"]["f1"]) > 95
    assert rows["kippwort"]["paper_f1"] == rows["majority"]["paper_f1"] == ""
    assert [path.read_bytes()[1:4] for path in (tmp_path / "plots").glob("*.png")] == [b"PNG"] * 3


def test_a_missing_resource_drops_its_rows_and_says_so(invoke, toy, monkeypatch):
    monkeypatch.setitem(resource_index(), "test/glosses", Resource("test/glosses", "glosses", "CC0", "us"))
    options = "--resource", "glosses=test/glosses", "--without", "vectors", "--shuffles", 1
    result = invoke("shifters", "evaluate", "--profile", toy.profile, "--format", "tsv", *options)
    assert "need the resource `glosses`" in result.stderr
    assert "lack of their resources: sim, lp, embedding" in result.stderr
    assert {"dictionary", "kippwort"} <= set(table(result))


def test_random_labels_cannot_be_learnt(toy):
    """If a test label leaked into training or into a feature, they could."""
    choose = random.Random(1)
    (toy.folder / "gold.txt").write_text("".join(f"{word} {choose.choice(['', 'NON'])}SHIFTER\n" for word in toy.truth))
    experiment = Experiment(Knowledge(toy.profile), shuffles=1)
    assert max(each.measures.f1 for each in experiment.run(experiment.learners).values()) < 62


def test_english_never_reads_english_labels(toy):
    toy.profile.write_text(toy.profile.read_text().replace('"xx"', '"en"'))
    knowledge = Knowledge(toy.profile)
    features = features_of(knowledge)
    assert knowledge.english_lexicon == {}
    assert features.prior is None
    assert not features.transfers.size


def test_the_classifier_takes_any_number_of_labels(toy):
    features = features_of(Knowledge(toy.profile), toy.truth)
    classifier, truth = Classifier(features), np.array(list(toy.truth.values()))
    for count in (0, 1, 5, 12, 40):
        probabilities = classifier.fit({word: toy.truth[word] for word in toy.gold[:count]}).probabilities()
        assert probabilities[truth].mean() > probabilities[~truth].mean() + 0.3


def test_a_changed_resource_is_not_served_from_the_cache(toy):
    before = features_of(Knowledge(toy.profile)).prior
    english = toy.folder / "english.txt"
    english.write_text(english.read_text().replace(" NON", "?").replace(" ", " NON").replace("?", " "))
    assert np.corrcoef(before, features_of(Knowledge(toy.profile)).prior)[0, 1] < 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("language = 3", "must be a string"),
        ('language = "nl"\nprefixes = "ont"', "list of strings"),
        ('language = "nl"\nprefix = []', "unknown key"),
        ('language = "nl"\n[resources]\ngold = "absent.txt"', "no such file"),
        ('language = "nl"\n[resources]\nwordbook = "ding"', "no resource role"),
        ('language = "nl"\nverb_pattern = "("', "regular expression"),
        ("format = 2", "Update kippwort"),
        ("language", "not valid TOML"),
        ("", "names no language"),
    ],
)
def test_faulty_profiles(tmp_path, text, message):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_profile(tmp_path / "p.toml")


@pytest.mark.skipif(not os.environ.get("KIPPWORT_MIRROR"), reason="needs the outside data")
def test_every_german_sense_link_leads_to_a_sense():
    knowledge = Knowledge("de")
    linked = [each for senses in knowledge.sense_links.values() for each in senses]
    assert len(linked) == 3562
    assert set(linked) <= set(knowledge.english_wordnet.senses)


def test_a_wordnet_with_other_offsets_is_refused(toy):
    (toy.folder / "links.tab").write_text("00000018-v\txxx:lemma\tbdi\n99000018-v\txxx:lemma\tbdi\n")
    profile = load_profile(toy.profile).changed([f"sense_links={toy.folder / 'links.tab'}"])
    with pytest.raises(InputError, match="1 of the 2 sense links"):
        features_of(Knowledge(profile))


@pytest.mark.skipif(
    not (os.environ.get("KIPPWORT_MIRROR") and at_hand("ding") and at_hand("openthesaurus")),
    reason="needs the outside data",
)
def test_the_documented_figures():
    experiment = Experiment(Knowledge("de"))
    names = ("dictionary", "embedding_identical", PAPERS_BEST, "kippwort_zero_label", "kippwort")
    learners = {name: experiment.learners[name] for name in names}
    f1 = {name: result.measures.f1 for name, result in experiment.run(learners).items()}
    assert (len(experiment.truth), experiment.truth.sum()) == (2000, 224)
    assert set(experiment.learners) > set(TABLE_5)
    assert f1["kippwort"] >= 83
    assert f1["kippwort_zero_label"] >= 81
    assert f1["dictionary"] >= 73
    assert f1["embedding_identical"] >= 73
    assert f1[PAPERS_BEST] >= 78.5  # The dictionary's edition and the processor move it by up to a point.


def test_the_candidates_are_ranked_without_their_own_labels(toy, monkeypatch):
    """Here the candidates' verdicts are the wrong way round, so learning from them would show."""
    others = [word for word in toy.truth if word not in toy.gold]
    (path := toy.folder / "checked.txt").write_text("".join(f"{w} {'NON' * toy.truth[w]}SHIFTER\n" for w in others))
    monkeypatch.setattr(table7, "fetch", lambda _: path)
    monkeypatch.setattr(table7, "_BAND_ENDS", (10, 40, 70))
    profile = load_profile(toy.profile).changed([f"gold={toy.folder / 'gold.txt'}", f"gold={path}"])
    rows = {name: figures for name, *figures in table7.candidate_rows(Knowledge(profile))}
    assert rows["chance"][0] == round(100 * np.mean([not toy.truth[word] for word in others]), 1)
    assert (rows["kippwort"][0], rows["kippwort"][3]) == (0, 100)
    assert rows["kippwort"][4] < 0.05
