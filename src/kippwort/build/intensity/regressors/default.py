"""The default regressor: the word model's expected values, added up, and corrected by the phrases trained on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from kippwort.build.intensity.phrases import Phrase, words_of
from kippwort.build.intensity.regressors.base import texts_and_values
from kippwort.models.word_model import WordModel


@dataclass(frozen=True)
class DefaultRegressor:
    """`corrections` are weights of lemmas, and of kinds of load. Without any, it says what the word model says."""

    words: WordModel
    corrections: dict[str, float]

    @classmethod
    def train(cls, phrases: Sequence[Phrase], words: WordModel) -> Self:
        """Fit a ridge regression to what the word model gets wrong."""
        texts, values = texts_and_values(phrases)
        expected, features = zip(*(_read(words, text) for text in texts), strict=True)
        names = DictVectorizer()
        ridge = Ridge(alpha=0.1, fit_intercept=False).fit(names.fit_transform(features), np.subtract(values, expected))
        return cls(words, dict(zip(names.feature_names_, ridge.coef_.round(4).tolist(), strict=True)))

    def predict(self, texts: Sequence[str]) -> list[float]:
        """The load of each phrase."""
        return [
            expected + sum(self.corrections.get(name, 0.0) * amount for name, amount in features.items())
            for expected, features in (_read(self.words, text) for text in texts)
        ]

    def save(self, folder: Path) -> dict[str, Any]:
        """The corrections are few, so they go with the settings."""
        return {"corrections": self.corrections}


def _read(words: WordModel, text: str) -> tuple[float, dict[str, float]]:
    """The sum of a phrase's expected values, and its features. Those with a space in their name reach unseen words."""
    total = 0.0
    features: dict[str, float] = defaultdict(float)
    for word in words_of(text):
        features[word.lemma] += 1
        if found := words.estimate(word.lemma, word.pos) or words.estimate(*word):
            total += found.expected
            load = words.phrase_load(word.lemma, word.pos)
            features[f"{word.pos} load"] += 0 if load is None else load - found.expected
            features[f"{word.pos} positive"] += max(found.expected, 0)
            for kind, share in (("negative", 1), ("blame", found.blame), ("insult", found.insult)):
                features[f"{word.pos} {kind}"] += min(found.expected, 0) * share
    return total, features
