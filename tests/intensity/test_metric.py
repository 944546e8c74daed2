from itertools import product

import pytest

from kippwort.build.intensity.metric import actor_load, word_value
from kippwort.errors import InputError


def facts(strength, appraisal, behaviour, emotion=""):
    dimensions = {"strength": strength, "appraisal": appraisal, "behaviour": behaviour, "emotion": emotion}
    return {"lemma": "x", "pos": "adj", "polarity": "negative", **dimensions}


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        (facts("0.5", "appreciation", "passive"), 0.5),
        (facts("0.7", "appreciation", "active"), 1.05),
        (facts("1", "judgement", "active"), 2.25),
        (facts("1", "emotion", "passive", "disgust"), 2),
        (facts("1", "emotion", "active", "disgust"), 3),
    ],
)
def test_table_3(entry, value):
    assert actor_load(entry) == -value


def test_the_factors_give_13_values_from_a_half_to_three():
    appraisals = [("appreciation", ""), ("judgement", ""), ("emotion", "anger"), ("emotion", "disgust")]
    entries = product(("0.5", "0.7", "1"), appraisals, ("active", "passive", ""))
    values = {-word_value(facts(size, kind, mode, emotion)) for size, (kind, emotion), mode in entries}
    assert (len(values), min(values), max(values)) == (13, 0.5, 3)


def test_fear_and_sadness_are_no_part_of_an_actors_load(run):
    rows = [row for row in run("intensity", "metric") if row["emotion"] in ("fear", "sadness")]
    assert {float(row["actor_load"]) for row in rows} == {0}
    assert min(float(row["value"]) for row in rows) <= -1


LEXICON = "lemma,pos,value\nmies,adj,-1\nfies,adj,-2\nböse,adj,-3\nlahm,adj,-0.5\n"
WIDE = "Wort;A;B;Bemerkung\nlahm;1;2;na ja\nmies;2;1;\n"
WIDE += "fies;3,0;3E+00;\nböse;extremely negative;4;\nblau;0;0;\nSumme;10;10;\n"
LONG = "word,rater,rating\n" + "".join(
    f"{word},A,{a}\n{word},B,{b}\n"
    for word, a, b in zip(["lahm", "mies", "fies", "böse", "blau"], "12340", "21340", strict=True)
)


@pytest.mark.parametrize("ratings", [WIDE, LONG])
def test_raters_against_each_other_and_the_metric(run, write, ratings):
    options = "--lexicon", write("lexicon.csv", LEXICON), "--format", "tsv"
    rows = run("intensity", "raters", write("ratings.csv", ratings), *options)
    assert {(row["first"], row["second"]): float(row["rho"]) for row in rows} == {
        ("A", "B"): 0.9,
        ("A", "metric"): 1,
        ("B", "metric"): 0.8,
        ("raters, lowest", "metric"): 0.8,
        ("raters, average", "metric"): 0.9,
        ("raters, highest", "metric"): 1,
        ("mean rating", "metric"): 0.949,
    }
    assert run("intensity", "raters", write("ratings.csv", ratings), "--valence", *options)[-1]["rho"] == "-0.949"


@pytest.mark.parametrize(
    ("ratings", "message"),
    [
        ("word,A\nmies,1\nfies,viel\n", "line 3: 'viel'"),
        ("word,A\nmies,1\nmies,2\n", "differently"),
        ("word,remark\nmies,gut\n", "no ratings"),
    ],
)
def test_faulty_ratings_are_refused(run, write, ratings, message):
    with pytest.raises(InputError, match=message):
        run("intensity", "raters", write("ratings.csv", ratings))
