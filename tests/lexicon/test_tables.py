"""The embedded tables."""

from collections import Counter

import pytest

from kippwort.lexicon import Lexicon
from kippwort.lexicon.store import TABLES, embedded_rows
from kippwort.lexicon.validation import faults
from kippwort.text.spelling import fold


def keys(table):
    return [(fold(row["lemma"]), row["pos"]) for row in embedded_rows(table)]


@pytest.mark.parametrize("table", TABLES)
def test_rows_are_valid_and_unique(table):
    assert [(row["lemma"], fault) for row in embedded_rows(table) for fault in faults(row)] == []
    assert [key for key, count in Counter(keys(table)).items() if count > 1] == []


def test_role_verbs_are_polar_and_group_terms_are_not():
    assert set(keys("roles")) <= set(keys("polar"))
    assert not set(keys("groups")) & set(keys("polar"))


def test_no_word_is_both_listed_and_judged_neutral():
    listed = {(row["lemma"], row["pos"]) for table in ("polar", "actors") for row in embedded_rows(table)}
    assert not listed & {(row["lemma"], row["pos"]) for row in embedded_rows("neutral")}


@pytest.mark.parametrize(
    ("form", "pos", "lemma", "sign", "is_actor"),
    [
        ("Betrügerinnen", "noun", "Betrügerin", -1, True),
        ("Vorsitzende", "noun", "Vorsitzender", 0, True),
        ("terrorisiert", "verb", "terrorisieren", -1, False),
        ("zusammengeschlagen", "verb", "zusammenschlagen", -1, False),
        ("verloren", "verb", "verlieren", -1, False),
        ("Parkplatzschmarotzern", "noun", "Parkplatzschmarotzer", -1, True),
        ("Drecksvermieter", "noun", "Drecksvermieter", -1, True),
        ("Korruptionsabbau", "noun", "Korruptionsabbau", 1, False),
        ("ärgerfreie", "adj", "ärgerfrei", 1, False),
        ("Vereinsschwein", "noun", "Vereinsschwein", -1, True),
        ("Teichschwein", "noun", "Teichschwein", 0, False),
    ],
)
def test_forms_and_compounds(form, pos, lemma, sign, is_actor):
    entry = Lexicon().read(form, pos)
    assert (entry.lemma, (entry.value > 0) - (entry.value < 0), bool(entry.actor)) == (lemma, sign, is_actor)
