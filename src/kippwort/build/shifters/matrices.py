"""Building sparse matrices with one row per word."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from kippwort.build.vectors import Matrix, Vectors, unit_rows

Sparse = Any
"""A SciPy CSR matrix."""
Scores = NDArray[np.floating[Any]]
Labels = NDArray[np.bool_]


def numbered(items: Iterable[str]) -> dict[str, int]:
    """Each distinct item with its position."""
    return {item: position for position, item in enumerate(dict.fromkeys(items))}


def weighted(rows: Iterable[Iterable[tuple[str, float]]], columns: Mapping[str, int]) -> Sparse:
    """A matrix from each row's keys and weights. Repeated keys add up; keys that are no column are left out."""
    indices, values, ends = [], [], [0]
    for row in rows:
        for key, value in row:
            if key in columns:
                indices.append(columns[key])
                values.append(value)
        ends.append(len(indices))
    matrix = sparse.csr_matrix((values, indices, ends), shape=(len(ends) - 1, len(columns)), dtype=np.float32)
    matrix.sum_duplicates()
    return matrix


def counted(rows: Iterable[Iterable[str]], columns: Mapping[str, int] | None = None) -> Sparse:
    """How often each row has each key."""
    tallies = [Counter(row) for row in rows]
    if columns is None:
        columns = numbered(key for tally in tallies for key in tally)
    return weighted((tally.items() for tally in tallies), columns)


def bag(rows: Iterable[Iterable[str]]) -> Sparse:
    """Tf-idf rows of length 1."""
    counts = counted(rows)
    return TfidfTransformer().fit_transform(counts).astype(np.float32) if counts.nnz else counts


def unit(matrix: Sparse) -> Sparse:
    """The rows scaled to length 1."""
    return normalize(matrix) if matrix.nnz else matrix


def shares(matrix: Sparse) -> Sparse:
    """The rows scaled to add up to 1."""
    return normalize(matrix, "l1") if matrix.nnz else matrix


def row_sums(matrix: Sparse) -> Scores:
    """The sum of each row."""
    return np.asarray(matrix.sum(axis=1)).ravel()


def side_by_side(blocks: Iterable[Sparse | Matrix]) -> Sparse:
    """One sparse matrix of all the blocks' columns."""
    return sparse.hstack([sparse.csr_matrix(block) for block in blocks], format="csr", dtype=np.float32)


def summed(vectors: Vectors, texts: list[list[str]]) -> Matrix:
    """For each list of words, the direction of their vectors' sum, around the mean of all lists."""
    words = {word: column for column, word in enumerate(sorted({word for text in texts for word in text}))}
    return centred(unit_rows(counted(texts, words) @ vectors.unit(words)))


def pooled_forms(vectors: Vectors, lemmas: Iterable[str], lemma_of: Mapping[str, str]) -> Matrix:
    """Each lemma's vector, pooled with those of its inflected forms. Zeros if none has one."""
    forms = {lemma: [lemma] for lemma in lemmas}
    for form in vectors.words:
        if form.islower() and (lemma := lemma_of.get(form, form)) != form and lemma in forms:
            forms[lemma].append(form)
    return summed(vectors, list(forms.values()))


def centred(vectors: Matrix) -> Matrix:
    """Unit vectors around their mean. Zero rows, which stand for missing words, stay zero."""
    present = np.asarray(vectors.any(axis=1))
    return unit_rows((vectors - vectors[present].mean(axis=0)) * present[:, None]) if present.any() else vectors
