"""The analyser: texts in, records out."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from kippwort.analysis.learnt import LearntLexicon
from kippwort.analysis.portrayals import Portrayer, joined
from kippwort.analysis.restoring import restored
from kippwort.analysis.scores import hostility, polarity
from kippwort.batching import batched, document_batches, seldom_collecting
from kippwort.errors import InputError
from kippwort.lexicon import Lexicon
from kippwort.lexicon.store import DATA
from kippwort.reader.loading import Reader
from kippwort.reader.units import Cutter, Window
from kippwort.results import MIN_CONFIDENCE, Analysis, Cue, Document, Portrayal, Provenance
from kippwort.text.markup import CleanText, cleaned

LONGEST_TEXT = 50_000_000
# Enough for many windows to be of one length. Their probabilities take up to 30 MB.
_UNITS_PER_BATCH = 10_000


@dataclass
class _Draft:
    """A document's findings while its windows pass through."""

    document: Document
    clean: CleanText
    cues: list[Cue] = field(default_factory=list)
    portrayals: list[Portrayal] = field(default_factory=list)
    are_foreign: set[bool] = field(default_factory=set)

    def finished(self, made_by: Provenance) -> Analysis:
        self.cues.sort(key=lambda cue: cue.start)
        cues, portrayals = restored(self.clean, self.cues, joined(self.portrayals))
        document, scores = self.document, (polarity(cues), hostility(cues, portrayals))
        findings = tuple(cues), tuple(portrayals)
        return Analysis(
            document.id, document.text, document.meta, *scores, *findings, made_by, self.are_foreign != {True}
        )


class Analyzer:
    """Analyses German texts. It remembers the words that it has met, so keep it.

    `lexicons` are files whose entries add to or override the embedded ones, the last file winning. `reader` is `small`,
    `large` or a folder. Portrayals below `min_confidence` are left out.
    """

    def __init__(
        self,
        lexicons: Iterable[str | Path] | str | Path | Lexicon | None = None,
        reader: str | Path | Reader = "small",
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        if not 0 <= min_confidence <= 1:
            raise InputError(f"the least confidence must lie between 0 and 1, not {min_confidence}")
        if not isinstance(lexicons, Lexicon):
            lexicons = LearntLexicon([lexicons] if isinstance(lexicons, str | Path) else lexicons or ())
        self.lexicon = lexicons
        self.reader = reader if isinstance(reader, Reader) else Reader.open(reader)
        self.min_confidence = min_confidence
        self._cutter = Cutter(self.lexicon)
        self._portrayer = Portrayer(self.reader, min_confidence)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that the results depend on: code, tables, models, users' lexicons and the reader."""
        digest = hashlib.sha256(
            f"{self.reader.fingerprint} {self.min_confidence} {self.lexicon.fingerprint()}".encode()
        )
        package = Path(__file__).parent.parent
        for part in ("analysis", "lexicon", "models", "reader", "text"):
            for path in sorted((package / part).rglob("*.*")):
                if path.is_file() and not {"__pycache__", "small", "large"} & set(path.relative_to(package).parts):
                    digest.update(path.read_bytes())
        return digest.hexdigest()

    @cached_property
    def provenance(self) -> Provenance:
        """What each record says of its making."""
        digest = hashlib.sha256(self.lexicon.fingerprint().encode())
        for table in sorted(DATA.glob("*.tsv")):
            digest.update(table.read_bytes())
        reader = f"{self.reader.kind} {self.reader.fingerprint[:8]}, confidence from {self.min_confidence:g}"
        return Provenance(version("kippwort"), reader, digest.hexdigest()[:12])

    def analyze(self, text: str | Document) -> Analysis:
        """The record of one text."""
        return self._analyse([_as_document(text)])[0]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        """The records of many texts, lazily and in order. A missing value in a data frame's column is an empty text."""
        if isinstance(texts, str):
            raise InputError("pipe() takes many texts. For one, use analyze().")
        if hasattr(texts, "columns"):
            raise InputError('pipe() takes texts, not a data frame. Give it a column, such as frame["text"].')
        documents = (_as_document("" if _is_missing(text) else text) for text in texts)
        return chain.from_iterable(map(self._analyse, document_batches(documents)))

    @seldom_collecting()
    def _analyse(self, documents: list[Document]) -> list[Analysis]:
        drafts = [_Draft(document, cleaned(document.text)) for document in documents]
        windows = self._german_windows(drafts)
        for batch in batched(windows, lambda each: len(each[1].units), _UNITS_PER_BATCH):
            predictions = self.reader.network([window.rows() for _, window in batch])
            for (draft, window), prediction in zip(batch, predictions, strict=True):
                cues, portrayals = self._portrayer.read(draft.clean.text, window, prediction)
                draft.cues += cues
                draft.portrayals += portrayals
        return [draft.finished(self.provenance) for draft in drafts]

    def _german_windows(self, drafts: list[_Draft]) -> Iterator[tuple[_Draft, Window]]:
        for draft in drafts:
            for window in self._cutter.windows(draft.clean.text):
                draft.are_foreign.add(is_foreign := window.is_foreign(draft.clean.text))
                if not is_foreign:
                    yield draft, window

    def __reduce__(self) -> tuple[Any, ...]:
        # The caches and the network cannot be copied, and are made anew.
        return _with_rows, (type(self.lexicon), self.lexicon.rows, self.reader.folder, self.min_confidence)


def _with_rows(kind: type[Lexicon], rows: Any, reader: Path, min_confidence: float) -> Analyzer:
    return Analyzer(kind(rows=rows), reader, min_confidence)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and value != value) or type(value).__name__ == "NAType"


def _as_document(text: str | Document) -> Document:
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        raise InputError(f"a text must be a string, not {type(document.text).__name__}")
    if len(document.text) > LONGEST_TEXT:
        raise InputError(f"a text has {len(document.text):,} characters; the limit is {LONGEST_TEXT:,}. Split it.")
    return document


_default = cache(Analyzer)


def analyze(text: str | Document) -> Analysis:
    """The record of one text, with the embedded lexicon and the small reader."""
    return _default().analyze(text)
