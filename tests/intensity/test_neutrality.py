"""Naming a group of people carries no load, whatever the word vectors make of the name."""

import csv
from pathlib import Path

import pytest

import kippwort
from kippwort.lexicon import Lexicon
from kippwort.models.words import estimate

with Path(__file__).with_name("group_terms.tsv").open(encoding="utf-8") as file:
    TERMS = [(term, row["pos"]) for row in csv.DictReader(file, delimiter="\t") for term in row["terms"].split()]
NOUNS = [term for term, pos in TERMS if pos == "noun"]
PARTISANS = [noun for noun in NOUNS if Lexicon().read(noun, "noun").group == "party"]
ADJECTIVES = [term.removesuffix("e") + "e" for term, pos in TERMS if pos == "adj"]
MODIFIERS = """Türken Syrer Russen Polen Araber Roma Ausländer Migranten Flüchtlings Asylbewerber Juden Muslim Moslem
Christen Hindu Frauen Männer Mädchen Schwulen Lesben Behinderten Blinden Gehörlosen Autisten Rentner Senioren Kinder
Sozialisten Kommunisten Grünen""".split()
HEADS = "verband viertel familie treff gruppe sprecher bäckerei zeitung anteil chor wohnheim politik".split()
COMPOUNDS = [modifier + head for modifier in MODIFIERS for head in HEADS]
COMPOUNDS += (
    "Kriegsflüchtling Armutsmigrant Bürgerkriegssyrer Reformjude Großstadtmuslim Trümmerfrau Scheidungskind".split()
)


@pytest.fixture(scope="module")
def analyzer():
    return kippwort.Analyzer()


def test_the_model_gives_no_term_and_no_compound_a_value():
    assert len(TERMS) >= 200
    words = [*TERMS, *((compound, "noun") for compound in COMPOUNDS)]
    words += [(adjective.title(), "noun") for adjective in ADJECTIVES]
    assert [word for word in words if (found := estimate(*word)) and found.value] == []


def test_naming_a_group_is_no_cue(analyzer):
    texts = [f"Dort wohnt ein {noun}." for noun in NOUNS + COMPOUNDS]
    texts += [f"Dort wohnt die {adjective} Nachbarin." for adjective in ADJECTIVES]
    assert [each.text for each in analyzer.pipe(texts) if each.cues or each.hostility] == []


@pytest.mark.parametrize(
    ("frame", "fillers"),
    [
        ("Mein Nachbar ist {}, und er ist ein Lügner.", [noun for noun in NOUNS if noun not in PARTISANS]),
        ("Mein Nachbar ist {}, und er ist ein Lügner.", PARTISANS),
        # The reader must see *alt*, which as often describes a thing.
        ("Der {} Nachbar ist ein Betrüger.", [adjective for adjective in ADJECTIVES if adjective != "ältere"]),
        ("Der {}sprecher ist ein Heuchler.", MODIFIERS),
    ],
)
def test_swapping_one_group_for_another_leaves_hostility_unchanged(analyzer, frame, fillers):
    hostilities = {each.text: each.hostility for each in analyzer.pipe(map(frame.format, fillers))}
    usual = hostilities[frame.format(fillers[0])]
    assert usual > 0
    assert {text: value for text, value in hostilities.items() if value != usual} == {}


@pytest.mark.parametrize("head", ["hasser", "ratte"])
def test_abuse_of_a_group_is_the_same_for_every_group(head):
    (value,) = {estimate(modifier + head, "noun").value for modifier in ("Türken", "Hindu", "Rentner", "Lesben")}
    assert value < 0
