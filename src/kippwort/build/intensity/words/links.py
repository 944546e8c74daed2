"""What a dictionary and a thesaurus say of each word: the words that define it, and its synonyms."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from kippwort.build.intensity.words.vocabulary import LemmaVocabulary
from kippwort.build.shifters.matrices import Sparse, centred, counted, row_sums, shares, weighted
from kippwort.build.shifters.sources.annotations import Tags, read_glosses, read_thesaurus
from kippwort.build.vectors import Matrix, unit_rows
from kippwort.resources.fetch import fetch
from kippwort.text.dictionary import dictionary_lemma

_SENSES = 4
_WEIGHT_BESIDE_OWN_VECTOR = 0.6


@cache
def _resources() -> tuple[Tags, list[list[str]]]:
    return read_glosses(fetch("wiktionary/glosses.txt.gz")), read_thesaurus(fetch("openthesaurus"), ())


class Links:
    """Matrices of rows by rows. No word is linked to itself, so none can see its own label."""

    def __init__(self, vocabulary: LemmaVocabulary) -> None:
        glosses, groups = _resources()
        words = vocabulary.words
        # A spelling with several rows is reached at its first.
        first_rows = {word: row for row, word in reversed(list(enumerate(words)))}
        columns = {word if first_rows[word] == row else f"#{row}": row for row, word in enumerate(words)}
        self.defining = weighted((_defining(word, glosses.get(word, [])) for word in words), columns)
        members = counted(groups, columns).sign()
        self.synonyms = (members.T @ shares(members)).tocsr()
        self.synonyms.setdiag(0)
        self.synonyms.eliminate_zeros()
        vectors = vocabulary.embed(np.arange(len(words)))
        rarity = np.log(len(words) / (1 + row_sums(self.defining.sign().T))).astype(np.float32)
        self._vectors = (
            vectors,
            centred(unit_rows(self.defining.multiply(rarity).tocsr() @ vectors)),
            unit_rows(self.synonyms @ vectors),
        )

    @property
    def matrices(self) -> list[Sparse]:
        """Each word by those that define it, those that it defines, and its synonyms."""
        return [self.defining, self.defining.T.tocsr(), self.synonyms]

    def embed(self, rows: NDArray[np.intp]) -> Matrix:
        """The rows' own vectors, beside those of their glosses and of their synonyms."""
        own, *others = (each[rows] for each in self._vectors)
        return unit_rows(np.hstack([own, *(_WEIGHT_BESIDE_OWN_VECTOR * each for each in others)], dtype=np.float32))


def _defining(word: str, glosses: list[str]) -> Iterator[tuple[str, float]]:
    for sense, gloss in enumerate(glosses[:_SENSES]):
        lemmas = (dictionary_lemma(token) or token for token in re.findall(r"\w+", gloss))
        yield from ((lemma, 1 / (1 + sense)) for lemma in lemmas if lemma != word)
