"""Rebuilding the word model that ships."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from kippwort.build.intensity.words.labels import Lessons, own_labels
from kippwort.build.intensity.words.training import Training
from kippwort.build.intensity.words.vocabulary import FormSpace
from kippwort.build.vectors import load_vectors

VECTORS = "de_core_news_lg"
_SMALL_VOCABULARY = 150_000


def small_space(words: Iterable[str]) -> FormSpace:
    """The frequent words and these. Scoring the rest would double the time of a measurement."""
    return FormSpace(load_vectors(VECTORS), _SMALL_VOCABULARY, words)


def rebuild(folder: Path) -> None:
    """Train on the embedded lexicon and the public lists, and write the model's files into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = Lessons.of(own_labels())
    model = Training(FormSpace(load_vectors(VECTORS)), lessons).model
    # Running analysers have the old files mapped, so those are replaced and not written over.
    with TemporaryDirectory(dir=folder) as scratch:
        model.save(Path(scratch))
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)
