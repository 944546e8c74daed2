"""Drawing passages that have no labels yet: at random, or those of which a reader is least sure."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from math import ceil

import numpy as np
from numpy.typing import NDArray

from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader.labels import available, gahd, germeval, gist, labelled, learnt, twice_labelled
from kippwort.build.reader.texts import SOURCES
from kippwort.errors import ResourceError
from kippwort.progress import track
from kippwort.reader.loading import Reader
from kippwort.reader.outputs import ROLES, TAG
from kippwort.reader.units import Cutter
from kippwort.text.markup import cleaned

_SHORTEST, _LONGEST = 20, 700
DRAWN_PER_CHOSEN = 3


def measured() -> set[str]:
    """The gists of all texts that figures are measured on. No network may learn from them, labelled or not."""
    texts = [passage.text for passage in (*labelled("practice"), *(first for first, _ in twice_labelled()))]
    for rated in (germeval, gahd):
        with suppress(ResourceError):
            texts += (text for text, _, is_held_out in rated() if is_held_out)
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


def windows_of(cutter: Cutter, texts: Iterable[str]) -> list[NDArray[np.int64]]:
    """The networks' input for the German windows of some texts."""
    cleans = (cleaned(text).text for text in texts)
    return [window.rows() for text in cleans for window in cutter.windows(text) if not window.is_foreign(text)]


def most_doubtful(reader: Reader, count: int) -> Iterator[tuple[str, str]]:
    """For each pool, the passages of a random draw that the reader is least sure of."""
    cutter = Cutter(LearntLexicon())
    for name, pool in unlabelled().items():
        yield from ((name, text) for text in doubtful_share(reader, cutter, pool[-count * DRAWN_PER_CHOSEN :]))


def doubtful_share(reader: Reader, cutter: Cutter, texts: Sequence[str]) -> list[str]:
    """The third of these texts that the reader is least sure of."""
    doubts = {
        text: max((_doubt(each.tags) for each in reader.network(windows_of(cutter, [text]))), default=0.0)
        for text in track(texts, "Choosing", len(texts))
    }
    return nlargest(ceil(len(texts) / DRAWN_PER_CHOSEN), doubts, key=doubts.__getitem__)


def _doubt(tags: NDArray[np.float32]) -> float:
    """For each role and for modifiers, the variance of the most doubtful unit, allowing for the window's length."""
    roles = tags[:, [TAG[name] for name in (*ROLES, "modifier")]]
    return float((roles * (1 - roles)).max(0).sum() / len(tags) ** 0.25)
