"""The spaCy component. spaCy imports this module for every pipeline, so the analyser is loaded only on first use."""

import json
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from kippwort.batching import batched
from kippwort.errors import LexiconError
from kippwort.results import MIN_CONFIDENCE, Analysis

if TYPE_CHECKING:
    from kippwort.analysis.analyzer import Analyzer

FORMAT = 1
# The record is kept in `user_data` as plain types, because anything else breaks `Doc.to_bytes` and so `n_process`.
_KEY = "kippwort"


def _stored_analysis(doc: Doc) -> Analysis | None:
    record, text = doc.user_data.get(_KEY), doc.text
    # A Doc made from a span inherits `user_data`, whose offsets do not fit it. Records of format 1 have no checksum.
    if record is None or record["text"] not in ("", _checksum(text)):
        return None
    return Analysis.from_dict({**record, "text": text})


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


Doc.set_extension(_KEY, getter=_stored_analysis, force=True)


@Language.factory(
    "kippwort",
    default_config={"lexicons": [], "reader": "small", "min_confidence": MIN_CONFIDENCE, "spans_key": "kippwort"},
    assigns=["doc._.kippwort", "doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    lexicons: list[str],
    reader: str,
    min_confidence: float,
    spans_key: str,
    parser: str | None = None,
) -> "Component":
    """The factory behind `nlp.add_pipe("kippwort")`. `parser` stands in pipelines of format 1, and is not used."""
    return Component(name, lexicons, reader, min_confidence, spans_key)


class Component:
    """Sets `doc._.kippwort`, and a span group of the portrayed actors, labelled by role. It changes nothing else."""

    def __init__(self, name: str, lexicons: list[str], reader: str, min_confidence: float, spans_key: str) -> None:
        self.name, self.spans_key = name, spans_key
        self._paths, self._reader, self._min_confidence = lexicons, reader, min_confidence

    @cached_property
    def _rows(self) -> list[dict[str, str]]:
        from kippwort.lexicon.readers import read_lexicon

        return [row for path in self._paths for row in read_lexicon(Path(path))]

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from kippwort.analysis.analyzer import Analyzer
        from kippwort.analysis.learnt import LearntLexicon

        return Analyzer(LearntLexicon(rows=self._rows), self._reader, self._min_confidence)

    def __call__(self, doc: Doc) -> Doc:
        """Analyse one Doc."""
        return self._annotated(doc, self._analyzer.analyze(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        """Analyse many, which is quicker."""
        for batch in batched(docs, lambda _: 1, batch_size):
            yield from map(self._annotated, batch, self._analyzer.pipe(doc.text for doc in batch))

    def _annotated(self, doc: Doc, analysis: Analysis) -> Doc:
        doc.user_data[_KEY] = {**analysis.to_dict(), "text": _checksum(analysis.text)}
        spans = (
            doc.char_span(each.start, each.end, each.role, alignment_mode="expand") for each in analysis.portrayals
        )
        doc.spans[self.spans_key] = [span for span in spans if span is not None]
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The entries of the user's lexicons, so that a saved pipeline does not need their files."""
        return json.dumps({"format": FORMAT, "lexicon": self._rows}).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """The inverse of `to_bytes`."""
        saved = json.loads(data)
        if saved.get("format") != FORMAT:
            raise LexiconError(f"the saved component has format {saved.get('format')!r}; this kippwort reads {FORMAT}")
        self._rows = saved["lexicon"]
        vars(self).pop("_analyzer", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save as `to_bytes` does."""
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """The inverse of `to_disk`."""
        return self.from_bytes(Path(path).read_bytes())

    def __getstate__(self) -> dict[str, Any]:
        # Workers that are spawned build their own analyser.
        return {name: value for name, value in vars(self).items() if name != "_analyzer"}
