"""What the shipped word model says of a word: how polar it is, whether it blames, and whether it names an actor."""

from functools import cache, lru_cache
from pathlib import Path

from kippwort.models.scores import Estimate
from kippwort.models.word_model import WordModel
from kippwort.text.dictionary import CACHED_LOOKUPS

__all__ = ["SHIPPED", "Estimate", "estimate", "learnt_value"]

SHIPPED = Path(__file__).with_name("data") / "words"


@cache
def _shipped() -> WordModel:
    return WordModel.load(SHIPPED)


@lru_cache(CACHED_LOOKUPS)
def estimate(lemma: str, pos: str) -> Estimate | None:
    """The estimate for a `noun`, `verb` or `adj`, which may be inflected, invented or misspelt.

    None if neither the word, nor its head, nor a word spelt nearly like it is known.
    """
    return _shipped().estimate(lemma, pos)


def learnt_value(lemma: str, pos: str) -> float | None:
    """The learnt value of a polar word of the embedded lexicon, with the lexicon's sign. None for any other word."""
    return _shipped().learnt_value(lemma, pos)
