"""Readers for the public word lists that the models learn from or are measured on."""

import csv
import re
from collections import defaultdict
from typing import NamedTuple

from kippwort.files import read_text, split_lines
from kippwort.resources.fetch import fetch

_SIGNS = {"NEG": -1.0, "NEU": 0.0, "POS": 1.0}
_POLART_ROW = re.compile(r"(\S+) (NEG|NEU|POS)=(\d(?:\.\d+)?) ")
_WORDNET_NOUN = re.compile(r"(\d+)-n\tdeu:lemma\t([A-ZÄÖÜ]\w+)")
# WordNet 3.0 numbers its synsets file by file: these are noun.group and noun.person.
_GROUP_OFFSETS, _PERSON_OFFSETS = range(7_938_773, 8_487_504), range(9_483_738, 11_408_559)
_PARTS_OF_SPEECH = {"N": "noun", "V": "verb", "A": "adj", "noun": "noun", "verb": "verb", "adjective": "adj"}


class Compound(NamedTuple):
    """A compound from Wiegand et al. (2019)."""

    word: str
    head: str
    derogatory: bool


def _lines(resource: str) -> list[str]:
    return split_lines(read_text(fetch(resource)))


def _rows(resource: str, separator: str = "\t") -> list[dict[str, str]]:
    return list(csv.DictReader(_lines(resource), delimiter=separator))


def polart() -> dict[str, float]:
    """PolArt's signed base strengths."""
    rows = filter(None, map(_POLART_ROW.match, _lines("polart/germanlex_original.txt")))
    return {row[1]: _SIGNS[row[2]] * float(row[3]) for row in rows if float(row[3]) <= 1}


def lemma_polarities() -> dict[tuple[str, str], float]:
    """-1, 0 or 1 by lemma and part of speech, from Ruppenhofer et al. (2017)."""
    lines = _lines("morphology/train_test_lemma_polarity.txt") + _lines("morphology/dev_lemma_polarity.txt")
    rows = filter(None, (re.match(r"(\S+)_([NVA])\t(NEG|NEU|POS)", line) for line in lines))
    return {(row[1], _PARTS_OF_SPEECH[row[2]]): _SIGNS[row[3]] for row in rows}


def vulger() -> dict[str, float]:
    """VulGer's best-worst scores, from -1 (most vulgar) to 1."""
    return {row["Word"]: float(row["Score"]) for row in _rows("ratings/VulGer.csv", ",")}


def valence_norms() -> dict[tuple[str, str], float]:
    """The mean valence in Schauenburg et al. (2015), less the middle of their scale. Never trained on."""
    rows = _rows("ratings/Schauenburg-2015-858.tsv")
    return {(row["GERMAN"], _PARTS_OF_SPEECH[row["GERMAN_POS"]]): float(row["GERMAN_VALENCE_MEAN"]) - 5 for row in rows}


def derogatory_words() -> dict[str, float]:
    """1 for a derogatory word and 0 for a merely negative one."""
    lines = _lines("derogatory/goldstandard.unigrams.txt")
    rows = filter(None, (re.search(r"\t(\S+)_\w+\t(DEROGATORY|OTHER)", line) for line in lines))
    return {row[1]: float(row[2] == "DEROGATORY") for row in rows}


def derogatory_compounds() -> list[Compound]:
    """Compounds whose head may be abusive, 20 for each head."""
    rows = _rows("derogatory/goldstandard.compounds.txt")
    return [Compound(row["#compound"].title(), row["head"], row["label"] == "DEROGATORY") for row in rows]


def person_nouns() -> dict[str, float]:
    """1 for a person and 0 for a thing: WordNet's nouns whose senses agree, and else OpenThesaurus's person nouns."""
    senses: dict[str, set[float]] = defaultdict(set)
    for row in filter(None, map(_WORDNET_NOUN.fullmatch, _lines("wordnet-de/wn-wikt-deu.tab"))):
        if int(row[1]) not in _GROUP_OFFSETS:
            senses[row[2]].add(float(int(row[1]) in _PERSON_OFFSETS))
    persons = dict.fromkeys(filter(str.isalpha, _lines("actors/openthesaurus_persons.csv")), 1.0)
    return persons | {noun: min(kinds) for noun, kinds in senses.items() if len(kinds) == 1}


def profession_norms() -> dict[str, bool]:
    """Whether each noun of Schröder et al. (2012) names a profession rather than a thing. Never trained on."""
    rows = _rows("actors/Schroeder-2012-824.tsv")
    return {row["GERMAN"]: row["SEMANTIC_CATEGORY"] == "profession" for row in rows}
