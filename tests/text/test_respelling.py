import pytest

from kippwort.lexicon import Lexicon
from kippwort.text.respelling import respelt


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("A****loch", "Arschloch"), ("Idoit", "Idiot"), ("duuumm", "dumm"), ("boese", "böse"), ("nich", "nicht")],
)
def test_a_word_is_read_as_meant(typed, meant):
    assert respelt(typed, Lexicon()) == meant
