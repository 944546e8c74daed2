"""The records that an analysis returns. Offsets count characters of the unchanged text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, Self

import msgspec

from kippwort import highlight

FORMAT = 2
# By default, portrayals of less confidence are left out. F1 on the practice passages is highest here.
MIN_CONFIDENCE = 0.3

ModifierKind = Literal["negation", "shifter", "intensifier", "diminisher"]
Construction = Literal["noun", "attribute", "predicate", "apposition", "address", "agent", "patient", "attitude"]
Role = Literal["target", "victim", "praised"]
Voice = Literal["writer", "reported", "hypothetical"]

FLIPPING: tuple[ModifierKind, ...] = ("negation", "shifter")


def _fields(record: Any) -> dict[str, Any]:
    """Unlike `vars`, this has the defaults of fields that a saved record lacks."""
    return {name: getattr(record, name) for name in record.__match_args__}


@dataclass(frozen=True)
class Modifier:
    """A word that flips, strengthens or weakens a cue."""

    kind: ModifierKind
    start: int
    end: int
    lemma: str


@dataclass(frozen=True)
class Cue:
    """A polar expression: `prior` is its value alone, `value` what its modifiers make of it.

    `force` is how offensive it is in its context, and `confidence` how sure the reader is of it and of its sign. Both
    run from 0 to 1. Records of format 1 have neither.
    """

    start: int
    end: int
    lemma: str
    prior: float
    value: float
    source: str
    register: str = ""
    bearer: str = ""
    voice: Voice = "writer"
    modifiers: tuple[Modifier, ...] = ()
    force: float | None = None
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The cue as plain JSON types."""
        return {**_fields(self), "modifiers": [dict(vars(modifier)) for modifier in self.modifiers]}


@dataclass(frozen=True)
class Speaker:
    """Who says a reported portrayal."""

    actor: str
    start: int
    end: int


@dataclass(frozen=True)
class Portrayal:
    """How one mention of an actor is cast. `value` is the sum of the values of `cues`.

    `actor` is the best name that the text gives for the mention. Records of format 1 have no `confidence`.
    """

    actor: str
    start: int
    end: int
    construction: Construction
    role: Role
    voice: Voice
    value: float
    cues: tuple[Cue, ...]
    confidence: float | None = None
    speaker: Speaker | None = None

    def to_dict(self) -> dict[str, Any]:
        """The portrayal as plain JSON types."""
        speaker = self.speaker and dict(vars(self.speaker))
        return {**_fields(self), "cues": [cue.to_dict() for cue in self.cues], "speaker": speaker}


def marks_of(portrayals: Sequence[Portrayal], cues: Sequence[Cue]) -> list[highlight.Mark]:
    """What to mark in a text: cues, then actors, then modifiers."""
    actors = dict.fromkeys((each.start, each.end) for each in portrayals)
    modifiers = (each for cue in cues for each in cue.modifiers)
    return [
        *((cue.start, cue.end, "actor cue" if (cue.start, cue.end) in actors else "cue") for cue in cues),
        *((start, end, "actor") for start, end in actors),
        *((each.start, each.end, "shifter" if each.kind in FLIPPING else "degree") for each in modifiers),
    ]


@dataclass(frozen=True)
class Document:
    """A text to analyse, with an identifier and other columns that pass through to its record."""

    text: str
    id: str | int | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Provenance:
    """What made a record: kippwort's version, the reader's name, and a fingerprint of all lexicons, users' too."""

    version: str
    reader: str
    lexicon: str

    def __str__(self) -> str:
        return f"kippwort {self.version}, reader {self.reader}, lexicon {self.lexicon}"


@lru_cache(maxsize=16)
def _shared(provenance: Provenance | None) -> Provenance | None:
    """One object for all records of a run."""
    return provenance


@dataclass(frozen=True)
class Analysis:
    """The record of one document. One that is not `german` has no findings.

    A record of format 1, or of a text that could not be analysed, has no `provenance`.
    """

    id: str | int | None
    text: str
    meta: Mapping[str, Any]
    polarity: float
    hostility: float
    cues: tuple[Cue, ...]
    portrayals: tuple[Portrayal, ...]
    provenance: Provenance | None = None
    german: bool = True

    @property
    def format(self) -> int:
        """The version of the record format."""
        return FORMAT

    @property
    def targets(self) -> tuple[Portrayal, ...]:
        """The portrayals in which the writer blames or insults someone."""
        return tuple(each for each in self.portrayals if each.role == "target" and each.voice == "writer")

    def _repr_html_(self) -> str:
        praise = [(cue.start, cue.end, "praise") for cue in self.cues if cue.value > 0]
        text = highlight.pieces(self.text, [*praise, *marks_of(self.portrayals, self.cues)], 0, len(self.text))
        rows = (
            (each.actor, each.role, each.voice, f"{each.value:+.1f}", ", ".join(cue.lemma for cue in each.cues))
            for each in self.portrayals
        )
        return highlight.output_html(
            f"<p>{highlight.marked_html(text)}</p>",
            highlight.table_html(("actor", "role", "voice", "value", "words"), rows),
            f"<p>polarity {self.polarity:+.2f} · hostility {self.hostility:.2f}</p>",
        )

    def to_dict(self) -> dict[str, Any]:
        """The record as plain JSON types, as `kippwort analyze` writes it."""
        return {
            "format": FORMAT,
            **vars(self),
            "meta": dict(self.meta),
            "cues": [cue.to_dict() for cue in self.cues],
            "portrayals": [portrayal.to_dict() for portrayal in self.portrayals],
            "provenance": self.provenance and dict(vars(self.provenance)),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. Raises ValueError for an unknown format, or findings that do not fit it."""
        if (version := data.get("format")) not in range(1, FORMAT + 1):
            raise ValueError(f"the record has format {version!r}, but this kippwort reads formats 1 to {FORMAT}")
        # The identifier and the columns are the user's, and may hold anything.
        read = msgspec.convert({**data, "id": None, "meta": {}}, cls)
        meta = dict(data.get("meta", {}))
        return replace(read, id=data.get("id"), meta=meta, provenance=_shared(read.provenance))
