"""What a worker does: it turns a batch of documents into lines of JSON, whatever is wrong with one of them."""

import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from kippwort.corpus.naming import as_lexicon
from kippwort.errors import InputError, LexiconError, ResourceError
from kippwort.files import open_bytes
from kippwort.formats import ERROR, json_line
from kippwort.results import MIN_CONFIDENCE, Analysis, Document

if TYPE_CHECKING:
    from kippwort.analysis.analyzer import Analyzer

_ONE_AT_A_TIME = threading.Lock()  # A Dask worker may have several threads.


@dataclass(frozen=True)
class Settings:
    """What a worker needs to build the analyser. `contents` are the lexicons' bytes, for another machine."""

    lexicons: tuple[Path, ...] = ()
    reader: str = "small"
    min_confidence: float = MIN_CONFIDENCE
    contents: tuple[bytes, ...] = ()
    names: tuple[str, ...] = ()  # What the user lists as actors.

    def portable(self) -> Self:
        """The settings for workers that cannot see this machine's files."""

        def content(path: Path) -> bytes:
            with open_bytes(path) as stream:
                return stream.read()

        return replace(self, contents=tuple(map(content, self.lexicons)))


class AnalysedBatch(NamedTuple):
    """A batch's records, by position why some have no analysis, what made them, and how many are not German."""

    lines: list[bytes]
    faults: dict[int, str]
    fingerprint: str
    foreign: int


def analyze_batch(settings: Settings, documents: Sequence[Document]) -> AnalysedBatch:
    """Analyse a batch with this process's analyser."""
    with _ONE_AT_A_TIME:
        analyzer = informed_analyzer(settings)
        records = _records(analyzer, documents)
    faults = {index: str(record.meta[ERROR]) for index, record in enumerate(records) if ERROR in record.meta}
    foreign = sum(not record.german for record in records)
    return AnalysedBatch([json_line(record.to_dict()) for record in records], faults, analyzer.fingerprint, foreign)


def forget_analyzer() -> None:
    """Make the next batch read the lexicon files anew."""
    informed_analyzer.cache_clear()
    _analyzer.cache_clear()


@lru_cache(maxsize=1)
def informed_analyzer(settings: Settings) -> "Analyzer":
    """The analyser of these settings, which takes their `names` for actors."""
    plain = _analyzer(settings)
    if not settings.names:
        return plain
    contents = (as_lexicon(settings.names), *(settings.contents or settings.portable().contents))
    informed = _analyzer(replace(settings, lexicons=(Path("names.tsv"), *settings.lexicons), contents=contents))
    # A list only says who is an actor, so records made with and without one may be counted together.
    informed.provenance = plain.provenance
    return informed


@lru_cache(maxsize=1)
def _analyzer(settings: Settings) -> "Analyzer":
    from kippwort.analysis.analyzer import Analyzer

    if not settings.contents:
        return Analyzer(settings.lexicons, settings.reader, settings.min_confidence)
    with tempfile.TemporaryDirectory() as scratch:
        copies = [Path(scratch, str(index), path.name) for index, path in enumerate(settings.lexicons)]
        for copy, content in zip(copies, settings.contents, strict=True):
            copy.parent.mkdir()
            copy.write_bytes(content)
        return Analyzer(copies, settings.reader, settings.min_confidence)


def _records(analyzer: "Analyzer", documents: Sequence[Document]) -> list[Analysis]:
    try:
        analysed = iter(list(analyzer.pipe(each for each in documents if ERROR not in each.meta)))
        return [_unanalysed(each) if ERROR in each.meta else next(analysed) for each in documents]
    except (ResourceError, LexiconError):
        raise
    except Exception as error:
        if len(documents) == 1:
            fault = str(error) if isinstance(error, InputError) else f"the analyser failed on it: {error!r}"
            return [_unanalysed(replace(documents[0], meta={**documents[0].meta, ERROR: fault}))]
    middle = len(documents) // 2
    return _records(analyzer, documents[:middle]) + _records(analyzer, documents[middle:])


def _unanalysed(document: Document) -> Analysis:
    """The record of a document that could not be analysed."""
    return Analysis(document.id, document.text, document.meta, 0.0, 0.0, (), ())
