"""The paper's classifiers (Table 4) and its SVM's feature groups (Table 6), for a list of words."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import LinearSVC

from kippwort.build.shifters import distribution
from kippwort.build.shifters.features import Arrays, cached_arrays
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.matrices import Labels, Scores, Sparse, bag, side_by_side
from kippwort.build.shifters.metrics import measure
from kippwort.build.shifters.profile import ROLES
from kippwort.build.shifters.sources.wordnets import Wordnet
from kippwort.build.shifters.transfer import by_dictionary, by_embedding, by_refined_embedding, dictionary_votes
from kippwort.build.shifters.vocabulary import VerbVocabulary
from kippwort.build.shifters.zero_label import SHIFTER_SHARE
from kippwort.progress import console

_SETTINGS = ((0.05, 8), (0.05, 4), (0.01, 4))
_INNER_FOLDS = 3


class PaperFeatures:
    """Whatever lacks its resources is absent from `votes` and `groups`."""

    def __init__(self, knowledge: Knowledge, words: Sequence[str]) -> None:
        self.knowledge = knowledge
        self.words = list(words)

    @cached_property
    def votes(self) -> dict[str, Labels]:
        """The predictions of the classifiers that need no labels."""
        names = ("sim", "lp", "embedding", "embedding_identical")
        votes = {name: self._from_vectors[name] > 0.5 for name in names if name in self._from_vectors}
        if self.knowledge.dictionary and self.knowledge.english_lexicon:
            votes["dictionary"], _ = by_dictionary(
                self.words, self.knowledge.dictionary, self.knowledge.english_lexicon
            )
        return votes

    @cached_property
    def groups(self) -> dict[str, Sparse]:
        """The feature groups `data`, `resource`, `embed` and `dict`."""
        blocks = {"data": self._data(), "resource": self._resource()}
        if "embedding" in self.votes:
            outputs = self.votes["embedding"], self.votes["embedding_identical"], self._from_vectors["margin"]
            blocks["embed"] = list(map(as_feature, outputs))
        if "dictionary" in self.votes:
            blocks["dict"] = [self.dictionary_group()]
        joined = {name: side_by_side(each) for name, each in blocks.items()}
        return {name: matrix for name, matrix in joined.items() if matrix.nnz}

    def dictionary_group(self, allowed: Container[str] | None = None) -> Sparse:
        """The dictionary's label, and the share of shifters behind it. `allowed` limits the English verbs."""
        sources = self.words, self.knowledge.dictionary, self.knowledge.english_lexicon, allowed
        shifters, translations = dictionary_votes(*sources)
        shares = (shifters + SHIFTER_SHARE) / (translations + 1)
        return side_by_side([as_feature(by_dictionary(*sources)[0]), as_feature(shares)])

    @cached_property
    def _from_vectors(self) -> Arrays:
        roles = [role for role in ROLES if role != "gold"]
        return cached_arrays("paper", self.knowledge, roles, self.words, self._compute_from_vectors)

    def _compute_from_vectors(self) -> Arrays:
        knowledge, found = self.knowledge, dict[str, Labels | Scores]()
        if (vectors := knowledge.vectors) is None:
            return found
        console.print("Computing the paper's features from the word vectors. They are cached for the next run.")
        if any(word in vectors for word in knowledge.profile.negations):
            found["cosine"] = cosines = distribution.negation_similarity(
                self.words, vectors, knowledge.profile.negations
            )
            found["sim"] = distribution.top_share(cosines)
        if any(each.any for each in knowledge.counts.values()):
            verbs = list(dict.fromkeys([*self.words, *(verb for verb in knowledge.verbs if verb in vectors)]))
            found["lp"] = distribution.propagate_any_and_anti(verbs, vectors, knowledge.counts)[: len(self.words)]
        if knowledge.english_lexicon and knowledge.english_vectors:
            foreign, cut_off = knowledge.english_vectors, knowledge.profile.cut_off
            found["embedding"] = by_embedding(self.words, vectors, foreign, knowledge.english_lexicon, cut_off)
            found["margin"] = margins = by_refined_embedding(self.words, knowledge, vectors, foreign)
            found["embedding_identical"] = margins > 0
        return found

    def _data(self) -> list[Sparse]:
        parts = VerbVocabulary(self.knowledge, self.words)
        particles = self.knowledge.profile.particles
        has_particle = np.array([parts.parts[parts.index[word]][0] in particles for word in self.words])
        clashes = distribution.rates(self.words, self.knowledge.counts, "clash")
        scores = [self._from_vectors[name] for name in ("cosine", "lp") if name in self._from_vectors]
        return [as_feature(each) for each in (*scores, np.sqrt(clashes), has_particle)]

    def _resource(self) -> list[Sparse]:
        knowledge, english = self.knowledge, self.knowledge.english_wordnet

        def translations(word: str) -> Iterable[str]:
            return knowledge.dictionary.get(word, ())

        def english_senses(word: str) -> list[str]:
            linked = [each for each in knowledge.sense_links.get(word, ()) if each in english.senses]
            return linked + [each for verb in translations(word) for each in english.ids_of.get(verb, ())]

        def own_or_english(own: dict[str, list[str]], foreign: dict[str, list[str]]) -> Sparse:
            return self._bag(
                lambda w: own.get(w, ()) if own else [t for v in translations(w) for t in foreign.get(v, ())]
            )

        if own := knowledge.wordnet.ids_of:
            senses = self._senses(knowledge.wordnet, lambda word: own.get(word, []))
        else:
            senses = self._senses(english, english_senses)
        return [
            self._bag(lambda word: [lemma for gloss in knowledge.gloss_lemmas(word) for lemma in gloss]),
            *senses,
            own_or_english(knowledge.frames, knowledge.english_frames),
            own_or_english(knowledge.effects, knowledge.english_effects),
        ]

    def _senses(self, wordnet: Wordnet, ids: Callable[[str], list[str]]) -> list[Sparse]:
        blocks = [
            self._bag(lambda word: [above for each in ids(word) for above in (each, *wordnet.ancestors(each))]),
            self._bag(lambda word: [wordnet.senses[each].supersense for each in ids(word)]),
        ]
        if wordnet is not self.knowledge.wordnet:  # Its glosses are among the language's own.
            blocks.append(
                self._bag(lambda word: re.findall(r"\w+", " ".join(wordnet.senses[each].gloss for each in ids(word))))
            )
        return blocks

    def _bag(self, keys: Callable[[str], Iterable[str]]) -> Sparse:
        return bag(map(keys, self.words))


def as_feature(values: Labels | Scores) -> Sparse:
    """One column whose largest value is 1."""
    return side_by_side([(values / max(float(np.abs(values.astype(float)).max()), 1e-9))[:, None]])


def svm_predictions(features: Sparse, train: Sequence[int], truth: Labels) -> Labels:
    """A linear SVM's predictions for all rows, after learning `truth` for the rows `train`.

    The paper gives no settings. The cost and the weight of shifters are chosen by cross-validation inside `train`.
    """
    rows, (cost, weight) = features[train], _SETTINGS[0]
    if min(truth.sum(), (~truth).sum()) >= _INNER_FOLDS:
        held_out = np.zeros((len(_SETTINGS), len(truth)), bool)
        for inner, outer in StratifiedKFold(_INNER_FOLDS, shuffle=True, random_state=0).split(truth, truth):
            seen, unseen = rows[inner], rows[outer]
            for predicted, setting in zip(held_out, _SETTINGS, strict=True):
                predicted[outer] = _svm(*setting).fit(seen, truth[inner]).predict(unseen)
        cost, weight = _SETTINGS[int(np.argmax([measure(truth, each).f1 for each in held_out]))]
    return np.asarray(_svm(cost, weight).fit(rows, truth).predict(features))


def _svm(cost: float, weight: float) -> LinearSVC:
    return LinearSVC(C=cost, class_weight={False: 1, True: weight}, dual=True, tol=0.1, random_state=0)
