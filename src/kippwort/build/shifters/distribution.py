"""The paper's data-driven features: SIM, CLASH, PRT, ANY and ANTI (section 4.1.1), and label propagation (5.1)."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from kippwort.build.shifters.counts import VerbCounts
from kippwort.build.shifters.matrices import Labels, Scores, Sparse, row_sums, shares
from kippwort.build.vectors import Matrix, Vectors

ENGLISH_GOLD_SHARE = 0.152
"""The share of shifters in the English gold standard. A ranking without labels is cut there."""

_NEIGHBOURS = 10
_BLOCK_ROWS = 2000
_DAMPING = 0.85
_ROUNDS = 60
_ANY_SEEDS, _ANTI_SEEDS = 250, 500
# Added to a verb's frequency, so that one match of a verb seen once does not outrank all others.
_SMOOTHING = 10


def negation_similarity(words: Sequence[str], vectors: Vectors, negations: Sequence[str]) -> Scores:
    """SIM: the cosine between each word and the centroid of the negation words."""
    centroid = vectors.unit(negations).sum(axis=0)
    return np.asarray(vectors.unit(words) @ centroid / max(float(np.linalg.norm(centroid)), 1e-9))


def top_share(scores: Scores, share: float = ENGLISH_GOLD_SHARE) -> Labels:
    """Which scores are among the highest."""
    return scores > np.quantile(scores, 1 - share)


def rates(words: Sequence[str], counts: Mapping[str, VerbCounts], pattern: str) -> Scores:
    """How often each verb matches `any`, `clash` or `anti`, for its frequency."""
    rows = [counts.get(word, VerbCounts()) for word in words]
    return np.array([getattr(row, pattern) / (row.frequency + _SMOOTHING) for row in rows])


def similarity_graph(vectors: Matrix) -> Sparse:
    """Links each word with its nearest neighbours, weighted by their cosine. A zero vector gets no link."""
    size, count = len(vectors), min(_NEIGHBOURS, len(vectors) - 1)
    blocks = []
    for start in range(0, size, _BLOCK_ROWS):
        cosines = vectors[start : start + _BLOCK_ROWS] @ vectors.T
        np.fill_diagonal(cosines[:, start:], 0)
        columns = np.argpartition(-cosines, count, axis=1)[:, :count]
        weights = np.take_along_axis(cosines, columns, axis=1).clip(0)
        ends = np.arange(len(cosines) + 1) * count
        blocks.append(sparse.csr_matrix((weights.ravel(), columns.ravel(), ends), shape=cosines.shape))
    graph = sparse.vstack(blocks, format="csr")
    return graph.maximum(graph.T)


def personalised_pagerank(graph: Sparse, preference: Scores) -> Scores:
    """Where a walk on the graph stays, if it keeps restarting at the preferred words."""
    restart = preference / max(preference.sum(), 1e-12)
    step, rank = shares(graph).T, restart
    for _ in range(_ROUNDS):
        moved = _DAMPING * (step @ rank)
        rank = moved + (restart.sum() - moved.sum()) * restart  # Words without links hand their share back.
    return rank


def propagate(graph: Sparse, shifters: Labels, others: Labels) -> Scores:
    """Spread both kinds of seed over the graph. The result is the shifter label's part of what reaches each word."""
    seeds = np.column_stack([shifters, others]).astype(float)
    is_seed, step, labels = shifters | others, shares(graph), seeds
    for _ in range(_ROUNDS):
        labels = _DAMPING * (step @ labels)
        labels[is_seed] = seeds[is_seed]
    return np.asarray(labels[:, 0] / row_sums(labels).clip(1e-12))


def propagate_any_and_anti(words: Sequence[str], vectors: Vectors, counts: Mapping[str, VerbCounts]) -> Scores:
    """LP: the best verbs by ANY, reranked with PageRank, seed the shifters, and the best by ANTI seed the rest."""
    graph = similarity_graph(vectors.unit(words))
    shifters = _best(personalised_pagerank(graph, rates(words, counts, "any")), _ANY_SEEDS)
    return propagate(graph, shifters, _best(rates(words, counts, "anti") * ~shifters, _ANTI_SEEDS))


def _best(scores: Scores, count: int) -> Labels:
    chosen = np.zeros(len(scores), bool)
    chosen[np.argsort(-scores, kind="stable")[:count]] = True
    return chosen & (scores > 0)
