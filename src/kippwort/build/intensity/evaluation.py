"""Table 4: each regressor on the overlapping and on the exclusive split."""

import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import explained_variance_score, mean_squared_error, r2_score

from kippwort.build.intensity.phrases import Phrase, family, words_of
from kippwort.build.intensity.regressors.base import texts_and_values
from kippwort.build.intensity.regressors.store import Recipe
from kippwort.build.intensity.splits import Fold, exclusive, overlapping
from kippwort.build.intensity.words.labels import Lessons, own_labels
from kippwort.build.intensity.words.rebuild import small_space
from kippwort.build.intensity.words.training import Training
from kippwort.build.intensity.words.vocabulary import FormSpace
from kippwort.errors import InputError
from kippwort.models.word_model import WordModel
from kippwort.progress import console, track
from kippwort.text.lemmas import lemmas

_FEWEST = 3
# Explained variance, MSE, R² and rho as published. For the MLP, the text gives only R².
_PAPER: dict[tuple[str, str], tuple[float | None, ...]] = {
    ("bert", "overlapping"): (0.955, 0.045, 0.955, 0.820),
    ("bert", "exclusive"): (0.387, 0.591, 0.385, 0.564),
    ("mlp", "overlapping"): (None, None, 0.923, None),
    ("mlp", "exclusive"): (None, None, 0.302, None),
}


class RegressorResult(NamedTuple):
    """One row: the means over the folds, and the paper's figures on its own data."""

    model: str
    split: str
    explained_variance: float
    mse: float
    r2: float
    rho: float
    rho_negative: float | None
    rho_sign_alone: float | None
    train: int
    test: int
    phrases_per_second: int
    paper_explained_variance: float | None = None
    paper_mse: float | None = None
    paper_r2: float | None = None
    paper_rho: float | None = None


class Evaluation:
    """Evaluates regressors on one set of phrases."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._phrases = phrases

    def run(self, recipes: Sequence[Recipe], splits: Sequence[str]) -> Iterator[RegressorResult]:
        """One result per recipe and split. BERT gets only the first of the ten folds."""
        folds = {name: self._folds(name) for name in splits}
        for recipe in recipes:
            for name in splits:
                console.print(f"Evaluating {recipe.model} on the {name} split")
                yield self._result(recipe, name, folds[name][:1] if recipe.model == "bert" else folds[name])

    def _folds(self, name: str) -> list[Fold]:
        folds = overlapping(self._phrases) if name == "overlapping" else [exclusive(self._phrases)]
        if any(len(fold.train) < _FEWEST or len({each.value for each in fold.test}) < _FEWEST for fold in folds):
            raise InputError(f"{len(self._phrases):,} phrases are too few, or too much alike, for the {name} split")
        return folds

    def _result(self, recipe: Recipe, name: str, folds: list[Fold]) -> RegressorResult:
        words = self._blind_to([each for fold in folds for each in fold.test]) if recipe.model == "default" else None
        figures = []
        for fold in track(folds, "Folds", len(folds)) if len(folds) > 1 else folds:
            regressor, (texts, values) = recipe.train(fold.train, words), texts_and_values(fold.test)
            lemmas.cache_clear()  # Else the time would leave out the lemmatising.
            start = time.process_time()
            predicted = regressor.predict(texts)
            speed = len(texts) / max(time.process_time() - start, 1e-6)
            scores = [
                measure(values, predicted) for measure in (explained_variance_score, mean_squared_error, r2_score)
            ]
            rhos = spearmanr(values, predicted).statistic, _rho_among_negative(values, predicted)
            figures.append([*scores, *rhos, _rho_of_sign(values), len(fold.train), len(texts), speed])
        means = np.mean(figures, axis=0).tolist()
        rounded: list[Any] = [*(None if isnan(mean) else round(mean, 3) for mean in means[:6]), *map(round, means[6:])]
        return RegressorResult(recipe.model, name, *rounded, *_PAPER.get((recipe.model, name), ()))

    def _blind_to(self, phrases: Sequence[Phrase]) -> WordModel:
        """The word model, trained anew with no label from any source for these phrases' words or their families."""
        lessons = Lessons.of(own_labels())
        words = {word for phrase in phrases for word in words_of(phrase.text)}
        families = {family(lemma) for word in words for lemma in (word.form, *lemmas(word.form, word.pos))}
        return Training(
            self._space, lessons.without([each for each in lessons.words() if family(each) in families])
        ).model

    @cached_property
    def _space(self) -> FormSpace:
        return small_space(
            {
                each: None
                for phrase in self._phrases
                for word in words_of(phrase.text)
                for each in (word.lemma, word.form)
            }
        )


def _rho_among_negative(values: Sequence[float], predicted: Sequence[float]) -> float:
    """Over both signs, knowing only the sign gives a high rho. Here it gives none."""
    pairs = [(value, guess) for value, guess in zip(values, predicted, strict=True) if value < 0]
    return float(spearmanr(pairs).statistic) if len({value for value, _ in pairs}) >= _FEWEST else nan


def _rho_of_sign(values: Sequence[float]) -> float:
    """The baseline for rho: a model that knows each phrase's sign and nothing else."""
    signs = np.sign(values)
    return float(spearmanr(values, signs).statistic) if np.ptp(signs) else nan
