"""The way from text to parsed sentences."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from threadpoolctl import ThreadpoolController

from kippwort.build.syntax.annotator import Annotator, load_pipeline
from kippwort.build.syntax.commas import with_commas
from kippwort.build.syntax.segmenter import repaired_sentences
from kippwort.build.syntax.tiger import build_tree
from kippwort.build.syntax.words import Sentence
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline

# Small enough for the encoder's matrices to stay in the processor's cache.
_WORDS_PER_BATCH = 1500


class Parser:
    """Parses German text with a spaCy pipeline, given by its name or folder."""

    def __init__(self, pipeline: str | Path = DEFAULT_PARSER) -> None:
        self._annotator = Annotator(load_pipeline(locate_pipeline(pipeline)))
        self._thread_pools = ThreadpoolController()

    def parse(self, texts: Iterable[str]) -> Iterator[Sentence]:
        """The sentences of the texts, with repaired spelling, tags, lemmas and tree."""
        for batch in _batches(sentence for text in texts for sentence in repaired_sentences(text)):
            words = [with_commas(sentence.words) for sentence in batch]
            # On matrices this small, more threads burn processor time and save none.
            with self._thread_pools.limit(limits=1, user_api="blas"):
                annotations = self._annotator.annotate(words)
            for each, annotation in zip(words, annotations, strict=True):
                build_tree(each, annotation)
            yield from batch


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
