"""Drawing passages that have no labels yet: at random, or those of which a reader is least sure."""

import csv
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader.labels import available, germeval, gist, labelled, learnt, twice_labelled
from kippwort.build.reader.texts import SOURCES
from kippwort.errors import ResourceError
from kippwort.progress import track
from kippwort.reader.loading import Reader
from kippwort.reader.outputs import ROLES, TAG
from kippwort.reader.units import Cutter
from kippwort.resources.fetch import fetch

_SHORTEST, _LONGEST = 20, 700
_DRAWN_PER_CHOSEN = 3


def measured() -> set[str]:
    """The gists of all texts that figures are measured on. No network may learn from them, labelled or not."""
    texts = [passage.text for passage in (*labelled("practice"), *(first for first, _ in twice_labelled()))]
    with suppress(ResourceError):
        texts += (text for text, _, is_held_out in germeval() if is_held_out)
    with suppress(ResourceError), fetch("gahd/gahd.csv").open(encoding="utf-8", newline="") as file:
        texts += (row["text"] for row in csv.DictReader(file) if row["split"] != "train")
    return set(map(gist, texts))


def unlabelled(seed: str = "") -> dict[str, list[str]]:
    """For each genre, its passages that are neither labelled nor measured on, shuffled and without copies."""
    seen = measured() | learnt()
    pools: dict[str, list[str]] = {}
    for name, source in SOURCES.items():
        for text in available(name).values():
            if _SHORTEST <= len(text) <= _LONGEST and (key := gist(text)) not in seen:
                seen.add(key)
                pools.setdefault(source.pool or source.genre, []).append(text)
    for pool in pools.values():
        random.Random(seed).shuffle(pool)
    return pools


def portion(pools: Mapping[str, Sequence[str]], sizes: Mapping[str, int], number: int) -> Iterable[str]:
    """The so-manieth helping from each pool. A pool that runs out gives no more."""
    return (text for name, size in sizes.items() for text in pools.get(name, ())[number * size :][:size])


def most_doubtful(reader: Reader, count: int) -> Iterator[tuple[str, str]]:
    """For each pool, the third of a random draw that the reader is least sure of, allowing for length."""
    cutter = Cutter(LearntLexicon())

    def score(text: str) -> float:
        windows = (window.rows() for window in cutter.windows(text) if not window.is_foreign(text))
        return max((doubt(reader.network(rows).tags) / len(rows) ** 0.25 for rows in windows), default=0.0)

    for name, pool in unlabelled().items():
        drawn = pool[-count * _DRAWN_PER_CHOSEN :]
        yield from ((name, text) for text in nlargest(count, track(drawn, name, len(drawn)), key=score))


def doubt(tags: NDArray[np.float32]) -> float:
    """How unsure a reader is of a window: for each role and for modifiers, the variance of the most doubtful unit."""
    roles = tags[:, [TAG[name] for name in (*ROLES, "modifier")]]
    return float((roles * (1 - roles)).max(0).sum())
