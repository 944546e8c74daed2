"""The analyser: texts in, records out."""

import gc
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from kippwort.analysis.learnt import LearntLexicon
from kippwort.analysis.portrayals import Evidence
from kippwort.analysis.pronouns import addresses_someone
from kippwort.analysis.reading import Reading
from kippwort.analysis.restoring import restored
from kippwort.analysis.scores import hostility, polarity
from kippwort.analysis.screening import Screen
from kippwort.errors import InputError
from kippwort.lexicon import Lexicon
from kippwort.lexicon.store import DATA
from kippwort.reader.idioms import Idioms, Match
from kippwort.results import Analysis, Cue, Document, Portrayal, Provenance
from kippwort.syntax.parser import Parser
from kippwort.syntax.words import Sentence, Word
from kippwort.text.markup import cleaned

if TYPE_CHECKING:
    from spacy.language import Language

LONGEST_TEXT = 50_000_000
_CHARACTERS_PER_BATCH = 30_000
_SENTENCES_PER_BATCH = 500


class _Draft:
    """A document's evidence while its sentences pass through."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.clean = cleaned(document.text)
        self.addresses_someone = addresses_someone(self.clean.text)
        self.cues: list[Cue] = []
        self.portrayals: list[Portrayal] = []

    def finished(self, made_by: Provenance) -> Analysis:
        document = self.document
        cues, portrayals = restored(self.clean, sorted(self.cues, key=lambda cue: cue.start), self.portrayals)
        scores = polarity(cues), hostility(cues, portrayals)
        evidence = tuple(cues), tuple(portrayals)
        return Analysis(document.id, document.text, document.meta, *scores, *evidence, made_by)


# A sentence, the one before it in its document, and that document.
_Task = tuple[Sentence, Sentence | None, _Draft]


class Analyzer:
    """Analyses German texts. Making one takes a second, so keep it.

    `lexicons` are files whose entries add to or override the embedded ones, the last file winning. `parser` is a
    German spaCy pipeline: its name, its folder, or the loaded object.
    """

    def __init__(
        self,
        lexicons: Iterable[str | Path] | str | Path | Lexicon | None = None,
        parser: "str | Path | Language | None" = None,
    ) -> None:
        with _collector_paused():
            if not isinstance(lexicons, Lexicon):
                lexicons = LearntLexicon([lexicons] if isinstance(lexicons, str | Path) else lexicons or ())
            self.lexicon = lexicons
            self._parser = Parser(parser, self.lexicon)
        self._idioms = Idioms(self.lexicon)
        self._screen = Screen(self.lexicon)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that the results depend on: code, tables, models, users' lexicons and the parser."""
        digest = hashlib.sha256(f"{self._parser.name} {self.lexicon.fingerprint()}".encode())
        package = Path(__file__).parent.parent
        for part in ("analysis", "lexicon", "models", "text", "syntax"):
            for path in sorted((package / part).rglob("*.*")):
                if path.is_file() and "__pycache__" not in path.parts:
                    digest.update(path.read_bytes())
        return digest.hexdigest()

    @cached_property
    def provenance(self) -> Provenance:
        """What each record says of its making."""
        digest = hashlib.sha256(self.lexicon.fingerprint().encode())
        for table in sorted(DATA.glob("*.tsv")):
            digest.update(table.read_bytes())
        return Provenance(version("kippwort"), "rules", digest.hexdigest()[:12])

    def analyze(self, text: str | Document) -> Analysis:
        """The record of one text."""
        return self._analyse([_as_document(text)])[0]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Analysis]:
        """The records of many texts, in order. It reads only a little ahead, and is faster than one by one."""
        if isinstance(texts, str):
            raise InputError("pipe() takes many texts. For one, use analyze().")
        batch: list[Document] = []
        size = 0
        for document in map(_as_document, texts):
            batch.append(document)
            size += len(document.text) + 20
            if size >= _CHARACTERS_PER_BATCH:
                yield from self._analyse(batch)
                batch, size = [], 0
        yield from self._analyse(batch)

    def _analyse(self, documents: list[Document]) -> list[Analysis]:
        drafts = [_Draft(document) for document in documents]
        tasks = self._tasks(drafts)
        while True:
            with _collector_paused():
                if not (batch := list(islice(tasks, _SENTENCES_PER_BATCH))):
                    return [draft.finished(self.provenance) for draft in drafts]
                self._read(batch)
                del batch

    def _tasks(self, drafts: list[_Draft]) -> Iterator[_Task]:
        for draft in drafts:
            previous = None
            for sentence in self._parser.split(draft.clean.text):
                yield sentence, previous, draft
                previous = sentence

    def _read(self, tasks: list[_Task]) -> None:
        chosen: list[tuple[_Task, list[Match]]] = []
        for task in tasks:
            sentence, _, draft = task
            draft.cues += self._emoji(sentence)
            idioms = self._idioms.find(sentence.words)
            if any(match.entry.value for match in idioms) or self._screen.passes(_outside(idioms, sentence.words)):
                chosen.append((task, idioms))
        self._parser.parse(task[0] for task, _ in chosen)
        found = [Evidence(Reading(task[0], self.lexicon, idioms)) for task, idioms in chosen]
        # Most sentences before a cue have not been parsed, and only a pronoun makes that necessary.
        earlier = (task[1] for (task, _), evidence in zip(chosen, found, strict=True) if evidence.looks_back)
        self._parser.parse(sentence for sentence in earlier if sentence and not sentence.is_parsed)
        for ((_, previous, draft), _), evidence in zip(chosen, found, strict=True):
            draft.cues += evidence.cues
            draft.portrayals += evidence.portrayals(partial(self._reading, previous), draft.addresses_someone)

    def _reading(self, sentence: Sentence | None) -> Reading | None:
        return Reading(sentence, self.lexicon) if sentence else None

    def _emoji(self, sentence: Sentence) -> Iterator[Cue]:
        seen = set()
        for word in sentence.asides:
            if word.kind == "emoji" and word.form not in seen and (entry := self.lexicon.emoji(word.form)).value:
                seen.add(word.form)
                yield Cue(word.start, word.end, entry.lemma, entry.value, entry.value, entry.source, entry.register)


def _outside(idioms: list[Match], words: list[Word]) -> list[Word]:
    """Without the words of fixed phrases that are not polar, such as *sehr geehrte*."""
    plain = {word for match in idioms if "plain" in match.entry.classes for word in match.fixed}
    return [word for word in words if word not in plain] if plain else words


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch's trees are full of cycles. Collecting them once, afterwards, saves a tenth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _as_document(text: str | Document) -> Document:
    document = text if isinstance(text, Document) else Document(text)
    if not isinstance(document.text, str):
        raise InputError(f"a text must be a string, not {type(document.text).__name__}")
    if len(document.text) > LONGEST_TEXT:
        raise InputError(f"a text has {len(document.text):,} characters; the limit is {LONGEST_TEXT:,}. Split it.")
    return document


_default = cache(Analyzer)


def analyze(text: str | Document) -> Analysis:
    """The record of one text, with the embedded lexicon and the default parser."""
    return _default().analyze(text)
