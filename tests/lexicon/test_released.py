"""Lexicons that kippwort 0.1.0 exported or documented, and the entries that it made of them."""

import json
from pathlib import Path

import pytest

from kippwort.lexicon import Lexicon

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize(("name", "expected"), json.loads((RELEASED / "entries.json").read_bytes()).items())
def test_a_released_lexicon_means_the_same(name, expected):
    lexicon = Lexicon([RELEASED / name])
    entries = (lexicon.entry(lemma, pos) for lemma, pos, *_ in expected)
    assert [
        [each.lemma, each.pos, each.value, each.register, list(each.scope), each.direction, each.degree, each.actor]
        for each in entries
    ] == expected
