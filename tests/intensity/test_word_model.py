import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kippwort.errors import ResourceError
from kippwort.lexicon.store import embedded_rows
from kippwort.models.scores import Kind
from kippwort.models.word_model import WordModel
from kippwort.models.words import SHIPPED, estimate, learnt_value


@pytest.mark.parametrize(
    ("word", "pos", "sign"),
    [
        ("Justizskandals", "noun", -1),
        ("Windradlügner", "noun", -1),
        ("Impfschwurbler", "noun", -1),
        ("Betrügger", "noun", -1),
        ("hinterhältiq", "adj", -1),
        ("lügnerhaft", "adj", -1),
        ("Drecksjude", "noun", -1),
        ("Wohlfühloase", "noun", 1),
        ("Tischdeckenhalter", "noun", 0),
        ("Bundesfernstraßenmautverordnung", "noun", 0),
        ("kornblumenblau", "adj", 0),
        ("korruptionsfrei", "adj", 0),
        ("Schwein", "noun", 0),
        ("Jungvieh", "noun", 0),
        ("Merkel-Jahre", "noun", 0),
        ("Tschechischen", "noun", 0),
        ("Sauenhalter", "noun", 0),
        ("Tomasi", "noun", 0),
        ("Erdogan", "noun", 0),
    ],
)
def test_rare_invented_and_misspelt_words(word, pos, sign):
    value = found.value if (found := estimate(word, pos)) else 0
    assert (value > 0) - (value < 0) == sign


def test_blame_is_told_from_affliction():
    assert estimate("Windradlügner", "noun").blame > 0.5 > estimate("Nierenleiden", "noun").blame


def test_actors_are_told_from_things():
    assert all(estimate(noun, "noun").actor > 0.7 for noun in ("Gartenzwergsammler", "Rosenzüchterin", "Kartograf"))
    assert all(estimate(noun, "noun").actor < 0.3 for noun in ("Gartenzwergsammlung", "Korkenzieher", "Landkarte"))


def test_spelling_makes_no_difference():
    assert estimate("GESUNDHEITSGEFAEHRDUNG", "noun") == estimate("Gesundheitsgefa\u0308hrdung", "noun") is not None


def test_words_judged_neutral_stay_neutral():
    rows = list(embedded_rows("neutral"))
    loaded = [row["lemma"] for row in rows if (found := estimate(row["lemma"], row["pos"])) and found.value]
    assert len(rows) > 30_000
    assert loaded == []


def test_learnt_values_keep_the_lexicons_sign():
    rows = [row for row in embedded_rows("polar") if row["pos"] != "other" and " " not in row["lemma"]]
    learnt = [(row, value) for row in rows if (value := learnt_value(row["lemma"], row["pos"]))]
    assert len(learnt) > 0.95 * len(rows), "the lexicon has moved on; run: kippwort intensity rebuild"
    assert [row["lemma"] for row, value in learnt if (value < 0) != (row["polarity"] == "negative")] == []
    assert learnt_value("Mörder", "noun") < learnt_value("Lügner", "noun") < learnt_value("Nörgler", "noun")
    assert learnt_value("Tisch", "noun") is learnt_value("Windradlügner", "noun") is None


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.text(max_size=4) | st.sampled_from(["Lügen", "idiot", "-", "juden", "haus", "frei", "\ud800"])),
    st.sampled_from(["noun", "verb", "adj", "other", ""]),
)
def test_any_string_gets_scores_on_the_scale_or_none(pieces, pos):
    if found := estimate("".join(pieces), pos):
        assert found.value == 0 or 0.5 <= abs(found.value) <= 3
        assert all(0 <= share <= 1 for share in (found.blame, found.insult, found.actor))


def test_the_model_is_small_and_needs_no_heavy_library():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15_000_000
    code = "import sys; from kippwort.models.words import *; estimate('Windradlügner', 'noun'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"spacy", "sklearn", "scipy", "torch"}.isdisjoint(modules)


def test_another_format_is_refused(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "model")
    (tmp_path / "model" / "format.json").write_text('{"format": 99}')
    with pytest.raises(ResourceError, match="format 99"):
        WordModel.load(tmp_path / "model")


def test_a_model_without_loads_still_opens(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "model", ignore=shutil.ignore_patterns("loads.npy"))
    model = WordModel.load(tmp_path / "model")
    assert model.phrase_load("korrupt", "adj") == model.estimate("korrupt", "adj").expected < 0


def test_no_word_that_may_name_a_group_has_a_load():
    model = WordModel.load(SHIPPED)
    unlisted = (model.scores[:, -1] == Kind.GROUP) & (model.scores[:, 1] == 0)
    assert unlisted.sum() > 10_000
    assert not model.loads[unlisted].any()
    assert model.phrase_load("korrupt", "adj") == -2.25
