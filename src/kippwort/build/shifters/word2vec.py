"""Training word vectors on a corpus's lemmas, with the settings of the paper's footnote 6."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kippwort.build.vectors import gensim_models
from kippwort.corpus.machine import available_cores
from kippwort.errors import InputError
from kippwort.files import replacing
from kippwort.progress import track

_SETTINGS = {"sg": 0, "vector_size": 300, "window": 5, "sample": 1e-5, "negative": 10, "max_final_vocab": 200_000}


class _Shown:
    def __init__(self, sentences: Iterable[list[str]]) -> None:
        self._sentences = sentences
        self._round = 0

    def __iter__(self) -> Iterator[list[str]]:
        self._round += 1
        return track(self._sentences, f"word2vec, round {self._round}, sentences")


def train_vectors(sentences: Iterable[list[str]], output: Path, epochs: int = 5, jobs: int | None = None) -> None:
    """Write the vectors in word2vec's format, binary if the name ends in `.bin`. One job gives repeatable vectors."""
    model = gensim_models().Word2Vec(**_SETTINGS, epochs=epochs, workers=jobs or available_cores(), seed=0)
    model.build_vocab(shown := _Shown(sentences))
    if not len(model.wv):
        raise InputError(f"the corpus is too small for word vectors: no lemma occurs {model.min_count} times")
    model.train(shown, total_examples=model.corpus_count, epochs=epochs)
    with replacing(output) as path:
        model.wv.save_word2vec_format(str(path), binary=".bin" in output.suffixes)
