"""The verbs of a language as a network: their parts, synonyms, glosses, and links to English verbs and senses."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
from scipy import sparse

from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.matrices import Sparse, counted, numbered, row_sums, shares, weighted

# *make smaller* says nothing about *make*.
_ENGLISH_LIGHT_VERBS = ("be", "make", "get", "have", "take", "go", "become", "put", "give", "do", "come")
_SHORTEST_BASE = 4


class VerbVocabulary:
    """All known verbs and the words asked about. Every matrix has one row for each, in the order of `index`."""

    def __init__(self, knowledge: Knowledge, words: Iterable[str] = ()) -> None:
        self.knowledge = knowledge
        self.index = numbered(sorted({*knowledge.verbs, *words}))
        self.words = list(self.index)
        english = {*knowledge.english_lexicon, *knowledge.english_full_lexicon, *knowledge.english_wordnet.ids_of}
        self.english = numbered(sorted(english))
        self.senses = numbered(knowledge.english_wordnet.senses)

    @cached_property
    def parts(self) -> list[tuple[str, str]]:
        """Each verb's prefix or particle, which may be empty, and its base: *ent* and *kernen*."""
        prefixes = sorted(self.knowledge.profile.prefixes, key=len, reverse=True)
        return [self._parts(word, prefixes) for word in self.words]

    def _parts(self, word: str, prefixes: list[str]) -> tuple[str, str]:
        if " " in word:
            base, _, particle = word.partition(" ")
            return particle, base
        cuts = [len(each) for each in prefixes if word.startswith(each) and len(word) - len(each) >= _SHORTEST_BASE]
        # A first part that is no prefix (*probe|singen*) is believed only before a long base.
        possible = cuts or range(3, len(word) - _SHORTEST_BASE - 1)
        cut = next((cut for cut in possible if word[cut:] in self.index), cuts[0] if cuts else 0)
        return word[:cut], word[cut:]

    @cached_property
    def glosses(self) -> list[list[list[str]]]:
        """Each verb's glosses as lemmas."""
        return [self.knowledge.gloss_lemmas(word) for word in self.words]

    @cached_property
    def gloss_verbs(self) -> Sparse:
        """Verbs by the verbs that define them. Later senses weigh less."""
        light = set(self.knowledge.profile.light_verbs)
        rows = (
            [
                (lemma, 2 / (2 + sense))
                for sense, gloss in enumerate(glosses)
                for lemma in gloss
                if lemma != word and lemma not in light
            ]
            for word, glosses in zip(self.words, self.glosses, strict=True)
        )
        return weighted(rows, self.index)

    @cached_property
    def synonym_groups(self) -> Sparse:
        """Verbs by the groups of synonyms that they are in."""
        groups = counted(self.knowledge.synonyms, self.index).sign()
        return groups[row_sums(groups) > 1].T.tocsr()

    @cached_property
    def synonyms(self) -> Sparse:
        """Verbs by their synonyms. Those from a large group weigh less."""
        links = (self.synonym_groups @ shares(self.synonym_groups.T.tocsr())).tocsr()
        links = links - sparse.diags(links.diagonal(), dtype=np.float32)
        links.eliminate_zeros()
        return links

    @cached_property
    def neighbours(self) -> Sparse:
        """Verbs by their synonyms, the verbs that define them and those that they define."""
        return shares(self.synonyms + 0.5 * shares(self.gloss_verbs) + 0.2 * shares(self.gloss_verbs.T.tocsr()))

    @cached_property
    def english_senses(self) -> Sparse:
        """English verbs by their senses."""
        ids_of = self.knowledge.english_wordnet.ids_of
        return counted((ids_of.get(verb, ()) for verb in self.english), self.senses)

    @cached_property
    def translations(self) -> Sparse:
        """Verbs by English verbs, from the dictionary and the linked senses."""
        return self._listed_translations + self._linked_senses @ shares(self.english_senses.T.tocsr())

    @cached_property
    def translated_senses(self) -> Sparse:
        """Verbs by English senses. A sense that several translations share is the likelier one."""
        listed = self._listed_translations
        return (listed @ shares(self.english_senses)).multiply(
            listed @ self.english_senses
        ).tocsr() + self._linked_senses

    @cached_property
    def _linked_senses(self) -> Sparse:
        return counted((self.knowledge.sense_links.get(word, ()) for word in self.words), self.senses)

    @cached_property
    def _listed_translations(self) -> Sparse:
        return weighted(map(self._english_verbs, self.words), self.english)

    def _english_verbs(self, word: str) -> Iterator[tuple[str, float]]:
        for phrase, count in self.knowledge.dictionary.get(word, {}).items():
            parts = phrase.split()
            if phrase in self.english:
                yield phrase, count
            elif (phrasal := " ".join(parts[:2])) in self.english:
                yield phrasal, 0.5 * count
            elif parts[0] not in _ENGLISH_LIGHT_VERBS:
                yield parts[0], 0.4 * count
