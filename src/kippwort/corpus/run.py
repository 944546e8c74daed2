"""A run over a corpus: one record for each document, in order, with every fault reported."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from kippwort.batching import document_batches
from kippwort.corpus.batches import Settings, analyze_batch, forget_analyzer
from kippwort.corpus.documents import Inputs, Intake
from kippwort.corpus.journal import Journal, open_journal
from kippwort.corpus.naming import may_have_missed
from kippwort.corpus.rows import PlacedDocument
from kippwort.corpus.workers import Workers, default_jobs, open_workers, use_one_thread
from kippwort.errors import InputError, ResourceError
from kippwort.formats import ERROR, json_line
from kippwort.progress import console, printable, track
from kippwort.results import Analysis, Document

# Each worker loads the reader, which takes as long as analysing this much text.
CHARACTERS_PER_WORKER = 150_000

_MOST_DOCUMENTS_AHEAD = 50_000
_MOST_WARNINGS = 20


@dataclass(frozen=True)
class Run:
    """What to analyse, with what and where. `fresh` ignores earlier work; `strict` stops at the first fault."""

    source: Inputs
    settings: Settings
    jobs: int | None = None
    cluster: str | None = None
    fresh: bool = False
    strict: bool = False

    def lines(self) -> Iterator[bytes]:
        """The records as JSON Lines, as they are made."""
        with self._started() as progress:
            yield from chain.from_iterable(progress.remaining())

    @contextmanager
    def records(self, output: Path | None) -> Iterator[Journal]:
        """All the records. Until the block has succeeded they stay beside `output`, for the next run to go on from."""
        with open_journal(output) as journal:
            with self._started() as progress:
                if not self.fresh:
                    progress.skip_finished(journal)
                journal.extend(progress.remaining(journal))
            yield journal

    @contextmanager
    def analyses(self, output: Path | None) -> Iterator[Iterator[Analysis]]:
        """The records to read once. New ones are kept as by `records`, but saved ones are only passed on."""

        def each(journal: Journal) -> Iterator[Analysis]:
            with self._started() as progress:
                if not self.fresh:
                    progress.skip_finished(journal)
                journal.extend(iter(()))
                yield from journal
                yield from progress.analyses(journal)

        with open_journal(output) as journal, closing(each(journal)) as records:  # type: ignore[type-var]
            yield records

    @contextmanager
    def _started(self) -> Iterator["_Progress"]:
        use_one_thread()
        forget_analyzer()
        entries = self._entries()
        ahead, jobs = _look_ahead(entries, self.jobs or default_jobs())
        settings = self.settings.portable() if self.cluster else self.settings
        with open_workers(jobs, self.cluster) as workers:
            with closing(track(chain(ahead, entries), "Analysing", self._total())) as shown:  # type: ignore[type-var]
                progress = _Progress(shown, workers, settings, self.strict)
                yield progress
            progress.sum_up()

    def _entries(self) -> Iterator[PlacedDocument]:
        names = self.settings.names
        again = self.fresh or self.settings != Settings(names=names)
        entry, tally = None, Intake()
        for entry in self.source.entries(tally):
            is_stale = entry.saved and (again or (names and may_have_missed(entry.saved, names)))
            yield replace(entry, saved=None) if is_stale else entry
        for message in tally.messages():
            console.print(printable(message))
        if entry is None:
            raise InputError(f"there are no texts in {self.source.name}")

    def _total(self) -> int | None:
        # Reading twice is cheap beside the analysis, but worth it only for someone who watches. A pipe cannot do it.
        if console.is_terminal and all(path.is_file() or path.is_dir() for path in self.source.paths):
            with console.status("Counting the texts"):
                return sum(1 for _ in self.source)
        return None


def _look_ahead(entries: Iterator[PlacedDocument], most_jobs: int) -> tuple[list[PlacedDocument], int]:
    """The first entries, and the number of workers that there is enough text for."""
    ahead, size = [], 0
    for entry in entries:
        ahead.append(entry)
        size += 0 if entry.saved else len(entry.document.text)
        if size >= most_jobs * CHARACTERS_PER_WORKER or len(ahead) >= _MOST_DOCUMENTS_AHEAD:
            return ahead, most_jobs if size else 1
        if entry.saved:
            break
    return ahead, max(1, size // CHARACTERS_PER_WORKER)


class _Progress:
    """The state of a run: the entries that are left, and the faults so far."""

    def __init__(self, entries: Iterator[PlacedDocument], workers: Workers, settings: Settings, strict: bool) -> None:
        self._entries = entries
        self._workers = workers
        self._analyze = partial(analyze_batch, settings)
        self._strict = strict
        self._fingerprint: str | None = None
        self._done = self._failed = self._warnings = self._foreign = 0

    def skip_finished(self, journal: Journal) -> None:
        """Pass over the documents whose records an earlier run left, if the same analyser made them."""
        if not journal.holds_work:
            return
        (probe,) = self._workers.map(self._analyze, [list[Document]()])
        if not journal.was_made_by(probe.fingerprint):
            console.print("The lexicon, reader or version has changed since the unfinished run, so it starts again.")
            return
        self._fingerprint = probe.fingerprint
        for line, entry in zip(journal.lines(), self._entries, strict=False):
            if entry.saved or not (record := journal.confirm(line, entry.document)):
                self._entries = chain([entry], self._entries)
                break
            self._count(entry, record.meta.get(ERROR))
            self._foreign += not record.german
        if self._done:
            console.print(f"Resuming after {self._done:,} texts, which are unchanged since the unfinished run.")

    def remaining(self, journal: Journal | None = None) -> Iterator[list[bytes]]:
        """The other records, in batches."""
        for is_saved, entries in groupby(self._entries, lambda entry: entry.saved is not None):
            if not is_saved:
                yield from self._analysed(entries, journal)
                continue
            if journal and self._fingerprint is None:
                journal.stamp(None)
            for entry in entries:
                if entry.saved:
                    self._count(entry, entry.saved.meta.get(ERROR))
                    yield [json_line(entry.saved.to_dict())]

    def analyses(self, journal: Journal) -> Iterator[Analysis]:
        """The other records. New ones go into the journal too."""
        for is_saved, entries in groupby(self._entries, lambda entry: entry.saved is not None):
            if not is_saved:
                for lines in self._analysed(entries, journal):
                    journal.extend(iter([lines]))
                    yield from (Analysis.from_dict(json.loads(line)) for line in lines)
                continue
            for entry in entries:
                if entry.saved:
                    self._count(entry, entry.saved.meta.get(ERROR))
                    yield entry.saved

    def _analysed(self, entries: Iterable[PlacedDocument], journal: Journal | None) -> Iterator[list[bytes]]:
        waiting: deque[PlacedDocument] = deque()

        def documents() -> Iterator[Document]:
            for entry in entries:
                waiting.append(entry)
                yield entry.document

        for result in self._workers.map(self._analyze, document_batches(documents())):
            if self._fingerprint is None:
                self._fingerprint = result.fingerprint
                if journal:
                    journal.stamp(result.fingerprint)
            if result.fingerprint != self._fingerprint:
                raise ResourceError("the workers differ in their version of kippwort, their reader or their lexicon")
            for index in range(len(result.lines)):
                self._count(waiting.popleft(), result.faults.get(index))
            self._foreign += result.foreign
            yield result.lines

    def _count(self, entry: PlacedDocument, fault: str | None) -> None:
        self._done += 1
        self._failed += bool(fault)
        if message := fault or entry.remark:
            if self._strict:
                raise InputError(f"{entry.place}: {message}")
            self._warnings += 1
            if self._warnings <= _MOST_WARNINGS:
                console.print(printable(f"{entry.place}: {message}" + ("; not analysed" if fault else "")))

    def sum_up(self) -> None:
        """Say what went wrong in all. A run in which everything did is a failure."""
        if self._failed == self._done:
            raise InputError("none of the texts could be analysed")
        if self._warnings > _MOST_WARNINGS:
            console.print(f"… and {self._warnings - _MOST_WARNINGS:,} more like these.")
        if self._foreign:
            console.print(f"{self._foreign:,} of {self._done:,} texts are not German, and have no findings.")
        if self._failed:
            console.print(f"{self._failed:,} of {self._done:,} texts were not analysed. {ERROR} in each says why.")
