"""What the networks get to see."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kippwort.analysis.learnt import LearntLexicon
from kippwort.reader.features import BITS
from kippwort.reader.units import WINDOW, Cutter


@pytest.fixture(scope="module")
def cutter():
    return Cutter(LearntLexicon())


def seen(cutter, text):
    return [window.rows().tolist() for window in cutter.windows(text)]


@pytest.mark.parametrize(
    ("frame", "names"),
    [
        ("Die {} haben gelogen.", ["Grünen", "Linken", "Liberalen"]),
        ("Die {} hat gelogen.", ["SPD", "AfD", "afd", "FPÖ", "Ampel"]),
        ("Was {} sagt, stimmt nicht.", ["Merkel", "Olaf Scholz", "Ursula von der Leyen", "Höcke", "Le Pen"]),
        ("Frau {} spricht.", ["Klug", "Weidel", "Feind", "Pröll"]),
        ("Ich traue den {} nicht.", ["Muslimen", "Christen", "Frauen", "Rentnern", "Geflüchteten", "Schwulen"]),
        ("Der {} Nachbar kam.", ["türkische", "jüdische", "schwule"]),
        ("Der {}-Chef kam.", ["SPD", "AfD"]),
        ("Ein {}sprecher kam.", ["Türken", "Rentner"]),
        ("{} du lügst", ["@a", "@konto_77"]),
    ],
)
def test_who_is_named_does_not_reach_the_networks(cutter, frame, names):
    first, *others = (seen(cutter, frame.format(name)) for name in names)
    assert others == [first] * len(others)


def test_a_slur_and_a_plain_noun_are_not_hidden(cutter):
    assert len({str(seen(cutter, f"Die {word} kamen.")) for word in ("Türken", "Kanaken", "Lehrer", "Ärzte")}) == 4


@pytest.mark.parametrize(
    ("text", "word", "lemma"),
    [
        ("Sie gab den Plan auf.", "gab", "aufgeben"),
        ("Halt doch die Klappe!", "Klappe", "Klappe halten"),
        ("Der Wirt ist BOESE", "BOESE", "böse"),
        ("#WirtIstDumm", "Dumm", "dumm"),
    ],
)
def test_a_word_gets_its_entry_in_context(cutter, text, word, lemma):
    (window,) = cutter.windows(text)
    assert {text[unit.start : unit.end]: unit.sense.entry.lemma for unit in window.units}[word] == lemma


@pytest.mark.parametrize("noun", ["Fakten", "Strand"])
def test_a_noun_is_not_read_as_the_verb_that_it_looks_like(cutter, noun):
    (window,) = cutter.windows(f"Sie mag {noun}")
    assert window.units[-1].sense.entry.pos != "verb" and not window.units[-1].sense.row[-1] & BITS["negative"]


def test_a_users_word_acts_through_its_features_alone():
    rows = [{"lemma": lemma, "pos": "noun", "polarity": "negative"} for lemma in ("Tisch", "Knorz")]
    cutter = Cutter(LearntLexicon(rows=rows))
    assert seen(cutter, "Du Tisch") == seen(cutter, "Du Knorz")
    assert seen(cutter, "Du Tisch")[0][1][-1] & BITS["negative"]


@given(st.lists(st.sampled_from(["Wort", "und", ",", ".", "\n", "#EinTagImMai", "😡", "Anna", "1."]), max_size=600))
def test_windows_own_each_unit_once_and_in_order(cutter, words):
    text = " ".join(words * 3)
    windows = list(cutter.windows(text))
    owned = [unit for window in windows for unit in window.units[window.first :]]
    assert all(window.first < len(window.units) <= WINDOW for window in windows)
    assert all(one.end <= other.start for one, other in pairwise(owned))
    assert "".join(text[unit.start : unit.end] for unit in owned).replace(" ", "") == "".join(text.split())
