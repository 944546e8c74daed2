"""The two ways in which the paper splits its phrases (Table 4). Composed phrases are only ever trained on."""

import random
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from kippwort.build.intensity.phrases import Phrase, family, words_of

FOLDS = 10
_TEST_WORDS = 0.35


class Fold(NamedTuple):
    """Phrases to train on and phrases to test on."""

    train: list[Phrase]
    test: list[Phrase]


def overlapping(phrases: Sequence[Phrase]) -> list[Fold]:
    """Ten folds. No phrase is on both sides of one, but its words may be."""
    texts = sorted({phrase.text for phrase in phrases if not phrase.composed})
    random.Random(0).shuffle(texts)
    folds = {text: index % FOLDS for index, text in enumerate(texts)}
    return [
        Fold(
            [each for each in phrases if folds.get(each.text) != fold],
            [each for each in phrases if folds.get(each.text) == fold and not each.composed],
        )
        for fold in range(FOLDS)
    ]


def exclusive(phrases: Sequence[Phrase]) -> Fold:
    """One split in which no lemma, nor its stem, is on both sides. Phrases that would bridge them are dropped."""
    sides = [{is_drawn(word.lemma, _TEST_WORDS) for word in words_of(phrase.text)} for phrase in phrases]
    return Fold(
        [phrase for phrase, side in zip(phrases, sides, strict=True) if side == {False}],
        [phrase for phrase, side in zip(phrases, sides, strict=True) if side == {True} and not phrase.composed],
    )


def is_drawn(lemma: str, share: float) -> bool:
    """Whether a word's family is in a fixed random sample of that share of all families."""
    return int.from_bytes(blake2b(family(lemma).encode(), digest_size=4).digest()) < share * 2**32
