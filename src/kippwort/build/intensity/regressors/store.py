"""Training a regressor by its name, and keeping it in a folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from kippwort.build.intensity.phrases import Phrase
from kippwort.build.intensity.regressors.base import Regressor
from kippwort.build.intensity.regressors.default import DefaultRegressor
from kippwort.build.intensity.regressors.mlp import MlpRegressor
from kippwort.errors import InputError
from kippwort.models.word_model import WordModel
from kippwort.models.words import SHIPPED

FORMAT = 1
_SETTINGS = "regressor.json"


@dataclass(frozen=True)
class Recipe:
    """`model` is *default*, *mlp* or *bert*. `vectors` is for the MLP and `base` for BERT."""

    model: str = "default"
    vectors: str = "de_core_news_lg"
    base: str = "google-bert/bert-base-german-cased"
    epochs: int | None = None

    def train(self, phrases: Sequence[Phrase], words: WordModel | None = None) -> Regressor:
        """Train on the phrases. The default regressor builds on `words`, or else on the word model that ships."""
        if self.model == "bert":
            from kippwort.build.intensity.regressors.bert import BertRegressor

            return BertRegressor.train(phrases, self.base, self.epochs)
        if self.model == "mlp":
            return MlpRegressor.train(phrases, self.vectors, self.epochs)
        return DefaultRegressor.train(phrases, words or WordModel.load(SHIPPED))


def recipes(models: Sequence[str], vectors: str | None, base: str | None, epochs: int | None) -> list[Recipe]:
    """A recipe for each model. A setting that none of them uses is an error."""
    for option, given, users in (
        ("vectors", vectors, ["mlp"]),
        ("base", base, ["bert"]),
        ("epochs", epochs, ["mlp", "bert"]),
    ):
        if given and set(users).isdisjoint(models):
            raise InputError(f"--{option} needs --model {' or '.join(users)}")
    return [Recipe(model, vectors or Recipe.vectors, base or Recipe.base, epochs) for model in dict.fromkeys(models)]


def train_into(folder: Path, recipe: Recipe, phrases: Sequence[Phrase]) -> None:
    """Train a regressor and save it. The folder appears only when it is complete."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already. Name a new folder, or delete it.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        (unfinished := Path(scratch, "regressor")).mkdir()
        settings = {"format": FORMAT, "model": recipe.model, **recipe.train(phrases).save(unfinished)}
        (unfinished / _SETTINGS).write_text(json.dumps(settings, indent=1), encoding="utf-8")
        unfinished.replace(folder.resolve())


def load_regressor(folder: Path | None) -> Regressor:
    """Open what `train_into` saved. Without a folder, it is the word model that ships, uncorrected."""
    if folder is None:
        return DefaultRegressor(WordModel.load(SHIPPED), {})
    try:
        settings = json.loads((folder / _SETTINGS).read_bytes())
        if settings["format"] != FORMAT:
            raise InputError(f"{folder} has format {settings['format']!r}, but this kippwort reads format {FORMAT}")
        if settings["model"] == "bert":
            from kippwort.build.intensity.regressors.bert import BertRegressor

            return BertRegressor.load(folder)
        if settings["model"] == "mlp":
            return MlpRegressor.load(folder, settings["vectors"])
        return DefaultRegressor(WordModel.load(SHIPPED), dict(settings["corrections"]))
    except (OSError, ValueError, KeyError, TypeError, BadZipFile, EOFError) as error:
        raise InputError(f"{folder} holds no regressor from `kippwort intensity train`: {error}") from error
