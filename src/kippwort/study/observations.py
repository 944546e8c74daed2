"""Records with their actors merged and their group and date resolved: what tables and the report are made from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from kippwort.batching import seldom_collecting
from kippwort.corpus import columns
from kippwort.errors import InputError
from kippwort.formats import ERROR
from kippwort.progress import console, printable, track
from kippwort.results import Analysis, Portrayal, Provenance
from kippwort.study.design import Design
from kippwort.study.facets import Column, Facets
from kippwort.study.labels import Actor
from kippwort.study.provenance import warn_if_mixed
from kippwort.study.quotations import cue_label
from kippwort.study.roster import Census, Roster
from kippwort.study.spool import Spool
from kippwort.study.validation import MarkedSample

T = TypeVar("T")

Stance = Literal["attacked", "quoted", "victim", "praised"]
STANCES: tuple[Stance, ...] = get_args(Stance)

_MOST_UNMATCHED = 20


def stance_of(portrayal: Portrayal) -> Stance:
    """The role, with targets split into the writer's own and those of quotations, conditions and questions."""
    if portrayal.role == "target":
        return "attacked" if portrayal.voice == "writer" else "quoted"
    return portrayal.role


def _checksum(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=7).digest())


class Kept(NamedTuple):
    """What is kept of a record. Only one with portrayals keeps its `meta`."""

    id: str | int | None
    text: str
    portrayals: tuple[Portrayal, ...]
    meta: Mapping[str, Any] | None
    provenance: Provenance | None


class KeyedPortrayal(NamedTuple):
    """A portrayal, by the keys of its actor and speaker. The speaker of a reported one that has none is empty."""

    actor: str
    stance: Stance
    strength: float
    confidence: float | None
    speaker: str | None
    words: tuple[str, ...]


class Observation(NamedTuple):
    """One text: the keys of all actors that it mentions, and a casting for each portrayal.

    Copies of a text have the same `checksum`. One that portrays nobody has neither that nor a `hostility`.
    """

    group: str
    day: date | None
    hostility: float
    checksum: int
    mentioned: tuple[str, ...]
    castings: tuple[KeyedPortrayal, ...]


class Observations:
    """Reads the records once. `texts` has an observation for each that was analysed and is not empty.

    `actors` has everyone who is portrayed, speaks or is watched. `marked` has what people found in some of the texts.
    """

    def __init__(self, records: Iterable[Analysis], design: Design) -> None:
        self.design = design
        self.facets = Facets(
            Column(design.by, design.usual_groups), Column(design.dates, columns.DATE), design.order, design.unit
        )
        self.sample = MarkedSample(design.marked)
        self.made_by: Counter[Provenance | None] = Counter()
        self.columns: dict[str, None] = {}
        self.skipped = 0
        self.texts: list[Observation] = []
        self.marked: dict[int, set[tuple[str, Stance]]] = {}
        self._spool: Spool[tuple[Any, ...]] = Spool()
        self._shared: dict[Any, Any] = {}
        with seldom_collecting():
            self._roster = Roster(self._collect(records), design.lists, design.roll_up)
            self._observe()
        castings = (casting for text in self.texts for casting in text.castings)
        keys = dict.fromkeys(key for casting in castings for key in (casting.actor, casting.speaker) if key)
        self.actors = {key: self._roster.actor(key) for key in (*keys, *sorted(self._roster.watched))}
        self._warn()

    def sources(self) -> Iterator[Kept]:
        """The source of each of the `texts`."""
        return (Kept(*kept[:5]) for kept in self._spool)

    def actor_named(self, written: str) -> Actor | None:
        """The actor whom a name outside the texts means, such as the party in a column."""
        return self.actors.get(self._roster.key_of(written))

    def _collect(self, records: Iterable[Analysis]) -> Census:
        census, context = Census(), Column(self.design.context)
        for record in records:
            meta = record.meta
            if not self.columns.keys() >= meta.keys():
                self.columns.update(dict.fromkeys(meta))
            if ERROR in meta or not record.german:
                self.skipped += 1
            elif record.text.strip():  # A row of totals or units is no source's text.
                self.made_by[record.provenance] += 1
                census.learn(record.text, record.portrayals)
                self.sample.offer(len(self._spool), record)
                kept = record.id, record.text, record.portrayals, meta if record.portrayals else None, record.provenance
                thread = context.cell(record) if context.named else ""
                self._spool.append((*kept, record.hostility, thread, *self.facets.learn(record)))
        if context.named and not context.found:
            raise InputError(f"the texts have no column {context.named!r}")
        self.facets.settle()
        self.sample.settle()
        return census

    def _observe(self) -> None:
        kept = track(self._spool, "Counting", len(self._spool))
        for number, (identifier, text, portrayals, _, _, hostility, context, group, written) in enumerate(kept):
            group, day = self.facets.group(group), self.facets.day(written, identifier)
            marked = self.sample.portrayals(number)
            cast = self._roster.cast(text, (*portrayals, *(marked or ())), day or self.design.as_of, group, context)
            castings = tuple(map(self._casting, portrayals, cast.actors, cast.speakers)) if portrayals else ()
            if marked is not None:
                self.marked[number] = set(zip(cast.actors[len(portrayals) :], map(stance_of, marked), strict=True))
            mentioned = tuple(sorted(cast.mentioned.union(cast.actors[: len(portrayals)])))
            hostility, checksum = (hostility, _checksum(text)) if castings else (0, 0)
            self.texts.append(Observation(group, day, hostility, checksum, self._once(mentioned), castings))
        self._shared.clear()

    def _casting(self, portrayal: Portrayal, actor: str, speaker: str | None) -> KeyedPortrayal:
        words = self._once(tuple(dict.fromkeys(map(cue_label, portrayal.cues))))
        speaker = (speaker or "") if portrayal.voice == "reported" else None
        return KeyedPortrayal(
            self._once(actor), stance_of(portrayal), abs(portrayal.value), portrayal.confidence, speaker, words
        )

    def _once(self, value: T) -> T:
        """One object for all equal values, which halves the memory."""
        shared: T = self._shared.setdefault(value, value)
        return shared

    def _warn(self) -> None:
        self.facets.warn()
        warn_if_mixed(self.made_by)
        if unmatched := self._roster.unmatched():
            more = f" and {len(unmatched) - _MOST_UNMATCHED:,} more" * (len(unmatched) > _MOST_UNMATCHED)
            console.print(printable(f"These aliases match no actor: {', '.join(unmatched[:_MOST_UNMATCHED])}{more}."))
