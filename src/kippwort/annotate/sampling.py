"""Choosing what is judged: even samples, and the tuples of best-worst scaling."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations, islice, zip_longest
from typing import TypeVar

T = TypeVar("T")

TUPLE_SIZE = 4

_MOST_STRATA = 13  # As many as the paper's metric has values.
_CANDIDATES_PER_PLACE = 40


def even_sample(values: Mapping[str, float], size: int, seed: int) -> list[str]:
    """Words in random order, equally many of each value as far as the rare values last (Göhring and Klenner, 2.2).

    More than 13 different values are grouped into 13 ranges of equal width.
    """
    chance = random.Random(seed)
    low, high = min(values.values()), max(values.values())
    binned = len(set(values.values())) > _MOST_STRATA
    strata = defaultdict(list)
    for word, value in sorted(values.items()):
        stratum = min(int((value - low) / (high - low) * _MOST_STRATA), _MOST_STRATA - 1) if binned else value
        strata[stratum].append(word)
    shuffled = [chance.sample(words, len(words)) for words in chance.sample(list(strata.values()), len(strata))]
    sample = list(islice((word for turn in zip_longest(*shuffled) for word in turn if word is not None), size))
    chance.shuffle(sample)
    return sample


def stream_sample(population: Iterable[T], size: int, seed: int) -> tuple[list[T], int]:
    """A simple random sample in random order, and the population's size, in one pass and little memory."""
    chance, count = random.Random(seed), 0
    sample: list[T] = []
    for count, member in enumerate(population, 1):
        if count <= size:
            sample.append(member)
        elif (place := chance.randrange(count)) < size:
            sample[place] = member
    chance.shuffle(sample)
    return sample, count


def best_worst_tuples(count: int, rounds: int, seed: int) -> list[list[int]]:
    """Tuples of four out of `count` things. Each thing comes up once a round, and repeated pairs are avoided greedily.

    Stopping early thus leaves all things about equally often judged.
    """
    chance = random.Random(seed)
    met: Counter[frozenset[int]] = Counter()
    tuples: list[list[int]] = []
    waiting: list[int] = []
    for round_ in range(rounds + 1):
        # What a round leaves over opens the next one. The extra round only fills up the last tuple.
        left_over = len(waiting)
        waiting += chance.sample(range(count), count)
        while len(waiting) >= TUPLE_SIZE and (round_ < rounds or left_over):
            members, waiting = waiting[: left_over or 1], waiting[left_over or 1 :]
            left_over = 0
            while len(members) < TUPLE_SIZE:
                candidates = (each for each in waiting[:_CANDIDATES_PER_PLACE] if each not in members)
                members.append(min(candidates, key=lambda each: sum(met[frozenset((each, m))] for m in members)))
                waiting.remove(members[-1])
            met.update(map(frozenset, combinations(members, 2)))
            tuples.append(chance.sample(members, TUPLE_SIZE))
    return tuples
