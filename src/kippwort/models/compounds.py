"""Splitting an unseen compound, and scoring it from its modifier and head."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kippwort.models.keyed import Keyed
from kippwort.models.scores import Estimate, decide

# The network averages over all compounds with such parts, so it is seldom as sure as the vectors make the teacher.
SURE = 0.65
MODIFIER = "m"
UNKNOWN = 0
DIMENSIONS = 32
SHORTEST_HEAD = 3
# Without a known modifier, a short head is too often a chance ending: *Tolstoi*, *Nassau*.
SHORTEST_LONE_PART = 5


class Split(NamedTuple):
    """The numbers of a compound's parts. Parts are numbered by falling frequency; 0 is the unknown part."""

    modifier: int
    head: int
    at: int


def splits(key: str, parts: Keyed) -> list[Split]:
    """The ways to read a key as modifier and head, the one with the most frequent parts first."""
    whole: list[Split] = []
    partial: list[Split] = []
    for at in range(3, len(key) - SHORTEST_HEAD + 1):
        if head := parts.get(key[0] + key[at:]):
            if modifier := parts.get(MODIFIER + key[1:at].rstrip("-")):
                whole.append(Split(modifier, head, at))
            elif len(key) - at >= SHORTEST_LONE_PART or key[at - 1] == "-":
                partial.append(Split(UNKNOWN, head, at))
    if whole:
        return sorted(whole, key=lambda split: (split.modifier + 500) * (split.head + 500))
    return [split._replace(modifier=_last_modifier(key[1 : split.at].rstrip("-"), parts)) for split in partial[:1]]


def _last_modifier(start: str, parts: Keyed) -> int:
    found = (parts.get(MODIFIER + start[at:]) for at in range(1, len(start) - SHORTEST_LONE_PART + 1))
    return next(filter(None, found), UNKNOWN)


def pair_features(modifier: NDArray[np.int8], head: NDArray[np.int8]) -> NDArray[np.float32]:
    """Both parts' features and the cosine of their vectors, for one pair or for rows of pairs.

    Abuse tends to join parts that have nothing to do with each other, as *Sockenrasierer* does.
    """
    both = np.concatenate((modifier, head, head[..., :1]), axis=-1, dtype=np.float32)
    both /= 127
    width = modifier.shape[-1]
    both[..., -1] = (both[..., :DIMENSIONS] * both[..., width : width + DIMENSIONS]).sum(axis=-1)
    return both


@dataclass(frozen=True)
class CompoundScorer:
    """A network with one hidden layer for polarity, size, blame and actor, and a logistic regression for abuse."""

    features: NDArray[np.int8]
    shifts: NDArray[np.bool_]
    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]
    abuse: NDArray[np.float32]
    abuse_bias: NDArray[np.float32]

    def score(self, split: Split) -> Estimate:
        """The estimate for a compound of these parts."""
        pair = pair_features(self.features[split.modifier], self.features[split.head])
        outputs = np.maximum(pair @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        size, *shares = outputs.tolist()
        negative, positive, blame, actor = (min(max(share, 0.0), 1.0) for share in shares)
        if self.shifts[split.head]:
            negative = positive = 0.0  # *korruptionsfrei* is for the rules of composition to decide.
        insult = 1 / (1 + math.exp(-float(pair @ self.abuse) - self.abuse_bias.item()))
        return decide(negative, positive, size, blame, insult, actor, SURE)
