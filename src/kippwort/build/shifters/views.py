"""Our classifier's views of a verb: sparse bags from each resource, and a word vector for every verb."""

import re
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.utils.extmath import randomized_svd

from kippwort.build.shifters.matrices import (
    Sparse,
    bag,
    centred,
    counted,
    pooled_forms,
    shares,
    side_by_side,
    summed,
    unit,
)
from kippwort.build.shifters.sources.wordnets import Wordnet
from kippwort.build.shifters.vocabulary import VerbVocabulary
from kippwort.build.vectors import Matrix, Vectors, unit_rows

_SPELLING_DIMENSIONS = 200
_FUNCTION_WORDS = 300


def sense_views(wordnet: Wordnet) -> dict[str, Sparse]:
    """Three bags for each sense of a wordnet."""
    senses = wordnet.senses
    return {
        "hypernyms": bag([each, each, *wordnet.ancestors(each)] for each in senses),
        "definitions": bag([*re.findall(r"\w+", sense.gloss), *sense.lemmas] for sense in senses.values()),
        "supersenses": bag([sense.supersense] if sense.supersense else [] for sense in senses.values()),
    }


class Views:
    """No view uses a shifter label in any language."""

    def __init__(self, vocabulary: VerbVocabulary) -> None:
        self.vocabulary = vocabulary
        self._knowledge = vocabulary.knowledge

    @cached_property
    def own(self) -> dict[str, Sparse]:
        """What the language's own resources say. These views also cover the verbs that have no translation."""
        vocabulary, knowledge, words = self.vocabulary, self._knowledge, self.vocabulary.words
        wordnet = knowledge.wordnet
        polarity = (knowledge.polarity.get((word, "verb")) for word in words)
        glosses = zip(words, vocabulary.glosses, strict=True)
        return {
            "glosses": bag([word, *(lemma for gloss in each for lemma in gloss)] for word, each in glosses),
            "prefix": bag([prefix] for prefix, _ in vocabulary.parts),
            "base": bag([base] for _, base in vocabulary.parts),
            "letters": bag(map(_letter_groups, words)),
            "groups": unit(vocabulary.synonym_groups),
            "synonyms": unit(vocabulary.synonyms + 0.3 * sparse.identity(len(words), np.float32, "csr")),
            "polarity": bag([each] if each else [] for each in polarity),
            "own frames": bag(knowledge.frames.get(word, ()) for word in words),
            "own effects": bag(knowledge.effects.get(word, ()) for word in words),
            "own hypernyms": bag(
                [above for each in wordnet.ids_of.get(word, ()) for above in (each, *wordnet.ancestors(each))]
                for word in words
            ),
        }

    @cached_property
    def senses(self) -> dict[str, Sparse]:
        """Views of the English senses."""
        return sense_views(self._knowledge.english_wordnet)

    @cached_property
    def english(self) -> dict[str, Sparse]:
        """Views of the English verbs."""
        verbs = self.vocabulary.english
        views = {name: unit(self.vocabulary.english_senses @ view) for name, view in self.senses.items()}
        views["frames"] = bag(self._knowledge.english_frames.get(verb, ()) for verb in verbs)
        views["affixes"] = bag([f"{verb[:2]}-", f"{verb[:3]}-", *verb.split()[1:]] for verb in verbs)
        return views

    @cached_property
    def english_vectors(self) -> Matrix | None:
        """A vector for each English verb; a phrasal verb has that of its first word."""
        if (vectors := self._knowledge.english_vectors) is None or not self.vocabulary.english:
            return None
        return centred(vectors.unit(verb.split()[0] for verb in self.vocabulary.english))

    def of_rows(self, rows: list[int]) -> dict[str, Sparse]:
        """All sparse views of some verbs: their own, their translations' and their neighbours'."""
        vocabulary = self.vocabulary
        views = {name: view[rows] for name, view in self.own.items()}
        neighbours, translations = vocabulary.neighbours[rows], shares(vocabulary.translations)
        views["translations"] = unit(vocabulary.translations[rows])
        views["frames"] = unit(translations[rows] @ self.english["frames"])
        for name in ("hypernyms", "definitions"):
            views[name] = unit(vocabulary.translated_senses[rows] @ self.senses[name])
            views[f"{name} nearby"] = unit((translations[rows] + neighbours @ translations) @ self.english[name])
        views["glosses nearby"] = unit(views["glosses"] + 1.5 * neighbours @ self.own["glosses"])
        views["letters nearby"] = unit(neighbours @ self.own["letters"])
        return {name: view for name, view in views.items() if view.nnz}

    @cached_property
    def vectors(self) -> Matrix | None:
        """A vector for every verb, even one that the word vectors lack.

        A regression predicts a verb's vector from its spelling, base verb, gloss, synonyms and translations. The
        prediction is added to the verb's own vector, which for a rare verb is missing or noisy.
        """
        vectors, vocabulary = self._knowledge.vectors, self.vocabulary
        if vectors is None:
            return None
        own = pooled_forms(vectors, vocabulary.words, self._knowledge.lemma_of)
        if not (known := own.any(axis=1)).any():
            return None
        bases = counted(([base] if prefix else [] for prefix, base in vocabulary.parts), vocabulary.index)
        spelling = side_by_side([self.own["prefix"], self.own["letters"]])
        left, sizes, _ = randomized_svd(spelling, min(_SPELLING_DIMENSIONS, *spelling.shape), n_iter=2, random_state=0)
        related = (unit_rows(links @ own) for links in (bases, vocabulary.synonyms, vocabulary.gloss_verbs))
        clues = [left * sizes, *related, *self.described_vectors]
        predictors = np.hstack(clues, dtype=np.float32)
        predicted = Ridge(alpha=3).fit(predictors[known], own[known]).predict(predictors).reshape(own.shape)
        return unit_rows(unit_rows(predicted) + own).astype(np.float32)

    @cached_property
    def described_vectors(self) -> list[Matrix]:
        """Each verb as the mean vector of its glosses' words, and of its translations."""
        found = [] if self._knowledge.vectors is None else [self._gloss_vectors(self._knowledge.vectors)]
        if self.english_vectors is not None:
            found.append(unit_rows(self.vocabulary.translations @ self.english_vectors))
        return found

    def dense(self, rows: list[int]) -> Matrix:
        """All vectors of some verbs, side by side."""
        own = np.zeros((len(rows), 0), np.float32) if self.vectors is None else self.vectors[rows]
        return unit_rows(np.hstack([own, *(0.6 * each[rows] for each in self.described_vectors)], dtype=np.float32))

    def _gloss_vectors(self, vectors: Vectors) -> Matrix:
        profile = self._knowledge.profile
        ignored = set(vectors.words[:_FUNCTION_WORDS]) - {*profile.negations, *profile.particles}
        glosses = self.vocabulary.glosses
        return summed(
            vectors, [[lemma for gloss in each for lemma in gloss if lemma not in ignored] for each in glosses]
        )


def _letter_groups(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked[start : start + size] for size in (3, 4, 5) for start in range(len(marked) - size + 1)]
