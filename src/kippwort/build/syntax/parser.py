"""The way from text to parsed sentences."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from spacy.language import Language
from threadpoolctl import ThreadpoolController

from kippwort.build.syntax.annotator import Annotator, load_pipeline
from kippwort.build.syntax.commas import with_commas
from kippwort.build.syntax.segmenter import Segmenter
from kippwort.build.syntax.tiger import build_tree
from kippwort.build.syntax.words import Sentence
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline
from kippwort.text.respelling import KnownWords

# Small enough for the encoder's matrices to stay in the processor's cache.
_WORDS_PER_BATCH = 1500


class Parser:
    """Parses German text with a spaCy pipeline: a loaded one, a name, a folder, or the default.

    `split` is about ten times cheaper than `parse`, so callers split first and parse only the sentences they need.
    """

    def __init__(self, pipeline: Language | str | Path | None = None, vocabulary: KnownWords | None = None) -> None:
        if not isinstance(pipeline, Language):
            pipeline = _loaded(locate_pipeline(pipeline or DEFAULT_PARSER))
        self.name = "{lang}_{name}-{version}".format(**pipeline.meta)
        self._annotator = Annotator(pipeline)
        self._segmenter = Segmenter(vocabulary)
        self._thread_pools = ThreadpoolController()

    def split(self, text: str) -> Iterator[Sentence]:
        """The sentences of a text, with repaired spelling but not yet parsed."""
        return self._segmenter.sentences(text)

    def parse(self, sentences: Iterable[Sentence]) -> None:
        """Give the words of these sentences their tags, lemmas and tree."""
        # On matrices this small, more threads burn processor time and save none.
        with self._thread_pools.limit(limits=1, user_api="blas"):
            for batch in _batches(sentences):
                words = [with_commas(sentence.words) for sentence in batch]
                for each, annotation in zip(words, self._annotator.annotate(words), strict=True):
                    build_tree(each, annotation)


_loaded = cache(load_pipeline)


def _batches(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    batch: list[Sentence] = []
    size = 0
    for sentence in sentences:
        if sentence.words:
            batch.append(sentence)
            size += len(sentence.words)
        if size >= _WORDS_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
