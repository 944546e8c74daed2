"""A word's scores, and how probabilities become a value."""

from enum import IntEnum
from typing import NamedTuple

# A wrong load costs more than a missing one, so a word must be this likely to be polar.
SURE = 0.8
SURE_OF_INSULT = 0.6
_MAY_BE_NEGATIVE = 0.25
INSULT_SIZE = 2.0
SMALLEST, LARGEST = 0.5, 3.0


class Estimate(NamedTuple):
    """A word's scores. Values are on the scale of Göhring and Klenner: 0.5 to 3 in size, and negative means negative.

    `value` is exactly 0 unless the model is sure that the word is polar. `expected` weighs the value by its
    probability, so it also orders the doubtful words. `blame` is the probability that the word, if it is negative,
    blames its bearer; `insult` that it is a term of abuse; `actor` that it names someone who can act.
    """

    value: float
    expected: float
    blame: float
    insult: float
    actor: float


class Kind(IntEnum):
    """How a word's scores came about."""

    LEARNT = 0
    NEUTRAL = 1
    POLAR = 2
    OF_ACTORS = 3  # Polar only when said of someone, like *Schwein*.
    GROUP = 4  # It names a group of people, or has such a name in it.
    NAME = 5


def decide(
    negative: float, positive: float, size: float, blame: float, insult: float, actor: float, sure: float = SURE
) -> Estimate:
    """The estimate that follows from the probabilities of a word and its size if it is polar."""
    size = min(max(size, SMALLEST), LARGEST)
    expected = (1 - insult) * (positive - negative) * size - insult * max(size, INSULT_SIZE)
    if insult >= SURE_OF_INSULT and negative >= _MAY_BE_NEGATIVE:
        return Estimate(-max(size, INSULT_SIZE * insult), expected, max(blame, insult), insult, actor)
    value = -size if negative >= sure else size if positive >= sure else 0.0
    return Estimate(value, expected, blame, insult, actor)


def neutral(actor: float) -> Estimate:
    """The estimate for a word that must carry no load."""
    return Estimate(0.0, 0.0, 0.0, 0.0, actor)
