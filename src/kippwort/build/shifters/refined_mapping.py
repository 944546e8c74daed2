"""Cross-lingual verb vectors by self-learning from identical spellings, which needs no dictionary either.

After Artetxe et al. (2018), it whitens and re-weights both spaces, and corrects similarities for hubs (CSLS).
We keep only mutual neighbours, and let the last rounds run on the verbs themselves.
"""

from typing import NamedTuple

import numpy as np

from kippwort.build.shifters.mapping import LanguageSpace, procrustes
from kippwort.build.vectors import Matrix, unit_rows
from kippwort.errors import InputError

_ROUNDS = 3
_NEIGHBOURS = 10


class Pair(NamedTuple):
    """Something of the source language and its counterpart in the target language."""

    source: Matrix
    target: Matrix


def aligned(source: LanguageSpace, target: LanguageSpace, verbs: Pair) -> Pair:
    """The vectors of both languages' verbs in one space."""
    seeds = [word for word in source.vectors.words if word in target.vectors]
    if not seeds:
        raise InputError("the two sets of word vectors share no word, so there is nothing to align them by")
    rotation = procrustes(source.of(seeds), target.of(seeds))
    maps = Pair(rotation, np.eye(rotation.shape[1], dtype=np.float32))
    for _ in range(_ROUNDS):
        frequent = _mutual_neighbours(Pair(source.frequent, target.frequent), maps)
        maps = _shared_space(frequent)
    for _ in range(_ROUNDS):
        maps = _shared_space(Pair(*map(np.vstack, zip(frequent, _mutual_neighbours(verbs, maps), strict=True))))
    return _mapped(verbs, maps)


def similarities(words: Pair) -> Matrix:
    """Cosines, less what each word's nearest neighbours have on average: a hub is near to everything."""
    cosines: Matrix = words.source @ words.target.T
    count = min(_NEIGHBOURS, *cosines.shape)
    by_row, by_column = (np.partition(each, -count)[:, -count:].mean(axis=1) for each in (cosines, cosines.T))
    cosines -= by_row[:, None] / 2
    cosines -= by_column / 2
    return cosines


def _mapped(words: Pair, maps: Pair) -> Pair:
    return Pair(unit_rows(words.source @ maps.source), unit_rows(words.target @ maps.target))


def _mutual_neighbours(words: Pair, maps: Pair) -> Pair:
    alike = similarities(_mapped(words, maps))
    partners = alike.argmax(axis=1)
    is_mutual = alike.max(axis=1) == alike.max(axis=0)[partners]
    return Pair(words.source[is_mutual], words.target[partners[is_mutual]])


def _shared_space(dictionary: Pair) -> Pair:
    """For each language: whiten, rotate, weigh each axis by how well the languages agree on it, and de-whiten."""
    roots = [_root(side.T @ side) for side in dictionary]
    whitening = [np.linalg.inv(root) for root in roots]
    products = whitening[0] @ (dictionary.source.T @ dictionary.target) @ whitening[1]
    left, agreement, right = np.linalg.svd(products, full_matrices=False)
    sides = zip(whitening, (left, right.T), roots, strict=True)
    return Pair(*((white @ axes * np.sqrt(agreement)) @ axes.T @ root @ axes for white, axes, root in sides))


def _root(covariance: Matrix) -> Matrix:
    sizes, axes = np.linalg.eigh(covariance)
    return np.asarray(axes * np.sqrt(sizes.clip(1e-4)) @ axes.T)
