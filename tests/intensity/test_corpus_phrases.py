"""The silver standard, its splits, the joint model and its evaluation."""

import random

import pytest

from kippwort.build.intensity.joint import misplaced
from kippwort.build.intensity.metric import Metric
from kippwort.build.intensity.phrases import read_phrases, words_of
from kippwort.build.intensity.silver import SILVER, compose, phrase_text
from kippwort.build.intensity.splits import exclusive, overlapping
from kippwort.errors import InputError

CORPUS = """Wir haben den korrupten Minister gesehen.
Die korrupten Minister schweigen, und eine korrupte Ministerin redet.
Er ist ein dummer Lügner.
Der traurige Nachbar kauft einen schlechten Tisch.
Der neue Minister besucht den ehrlichen Bäcker.
Dort wohnt ein korrupter Gartenzwergsammler.
Der Richter ist dumm.
Sie kennt einen faulen Rosenzüchter.
"""
LEXICON = "lemma,pos,value\nkorrupt,adj,-2.25\ndumm,adj,-0.7\nLügner,noun,-3\nehrlich,adj,1\n"


@pytest.fixture(scope="module")
def phrases():
    mined = read_phrases(SILVER)
    return mined + compose(Metric(), 1_000, {phrase.text for phrase in mined})


def test_mining_keeps_each_polar_adjective_and_actor_once(run, write):
    rows = run("intensity", "silver", write("corpus.txt", CORPUS), "--lexicon", write("lexicon.csv", LEXICON))
    assert [tuple(row.values()) for row in rows] == [
        ("dumme Lügner", "-3.7", "mined"),
        ("dumme Richter", "-0.7", "mined"),
        ("ehrliche Bäcker", "1.0", "mined"),
        ("korrupte Minister", "-2.25", "mined"),
        ("korrupte Ministerin", "-2.25", "mined"),
    ]


def test_the_joint_model_ranks_only_actors_that_the_list_lacks(run, write):
    rows = run("intensity", "joint", write("corpus.txt", CORPUS))
    assert [row["phrase"] for row in rows] == ["korrupte Gartenzwergsammler", "faule Rosenzüchter"]


@pytest.mark.parametrize(
    ("adjective", "noun", "text"),
    [
        ("miserabel", "Lehrer", "miserable Lehrer"),
        ("feige", "Bande", "feige Bande"),
        ("faul", "Krimineller", "faule Kriminelle"),
    ],
)
def test_phrases_are_inflected(adjective, noun, text):
    assert phrase_text(adjective, noun) == text


def test_the_exclusive_split_shares_no_lemma(phrases):
    train, test = exclusive(phrases)
    seen, unseen = ({word.lemma.lower() for each in side for word in words_of(each.text)} for side in (train, test))
    assert len(unseen) > 300
    assert seen.isdisjoint(unseen)
    assert any(each.composed for each in train) and not any(each.composed for each in test)


def test_the_folds_test_each_mined_phrase_once_and_no_composed_one(phrases):
    folds = overlapping(phrases)
    assert sorted(each for fold in folds for each in fold.test) == sorted(each for each in phrases if not each.composed)
    assert all({each.text for each in fold.train}.isdisjoint(each.text for each in fold.test) for fold in folds)


def test_only_a_phrase_that_stands_out_from_its_window_is_misplaced():
    steady = [-4 + step / 10 for step in range(30)]
    assert not any(misplaced(steady))
    steady[12] = -1
    assert [index for index, is_misplaced in enumerate(misplaced(steady)) if is_misplaced] == [12]


def sheet(marks, errors=()):
    rows = (f"Phrase {index},{mark.strip()},{dict(errors).get(index, '')}\n" for index, mark in enumerate(marks))
    return "phrase,misplaced,error\n" + "".join(rows)


def test_noise_rate_and_kappa(run, write):
    first = write("a.csv", sheet("xxxx      ", {0: "victim", 1: "Victim", 2: "victim", 3: "irony"}))
    rows = run("intensity", "misplacement", first, write("b.csv", sheet("XXX 1     ")), "--format", "tsv")
    assert [(row["measure"], float(row["value"])) for row in rows] == [
        ("noise rate", 0.4),
        ("error: victim", 0.75),
        ("error: irony", 0.25),
        ("noise rate", 0.4),
        ("observed agreement", 0.8),
        ("kappa", 0.583),
    ]


def test_an_unclear_mark_is_refused(run, write):
    with pytest.raises(InputError, match=r"line 3: '\?' is no mark"):
        run("intensity", "misplacement", write("a.csv", sheet("x? ")))


def test_rho_among_negative_phrases_ignores_the_sign(run, write):
    """The positive values follow the words, and the negative ones are noise."""
    draws = random.Random(0)
    words = [f"w{number}" for number in range(40)]
    table = "".join(f"{word} {n / 40} {n % 2 - 0.5}\n" for n, word in enumerate(words))
    rows = (f"{a} {b}\t{1 + n / 9 if n % 2 else -1 - draws.random()}\n" for n, a in enumerate(words) for b in words)
    options = "--phrases", write("p.tsv", "phrase\tvalue\n" + "".join(rows)), "--vectors", write("v", f"40 2\n{table}")
    (row,) = run("intensity", "evaluate", "--model=mlp", "--split=overlapping", "--epochs=20", "--format=tsv", *options)
    assert min(float(row["rho"]), float(row["rho_sign_alone"])) > 0.7
    assert abs(float(row["rho_negative"])) < 0.2
