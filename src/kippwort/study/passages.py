"""A passage and what a labeller says of it, as character spans."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from kippwort.results import Construction, ModifierKind, Role, Voice

Span = tuple[int, int]


class Finding(NamedTuple):
    """One actor in one role and voice. `anchor` is the mention that the statement is about."""

    role: Role
    voice: Voice
    anchor: Span
    mentions: tuple[Span, ...]
    evidence: tuple[Span, ...] = ()
    name: Span | None = None
    speaker: Span | None = None
    construction: Construction | None = None


class MarkedCue(NamedTuple):
    """A polar expression. `force` runs from -3 to 3 and leaves the modifiers out."""

    span: Span
    force: int
    abusive: bool
    voice: Voice
    modifiers: tuple[tuple[ModifierKind, int, int], ...] = ()


class Passage(NamedTuple):
    """A labelled text. `cues` is None where only the findings were labelled."""

    text: str
    genre: str = ""
    findings: tuple[Finding, ...] = ()
    cues: tuple[MarkedCue, ...] | None = None

    def labels(self) -> dict[str, Any]:
        """The labels as JSON types, without the text."""
        cues = {} if self.cues is None else {"cues": [cue._asdict() for cue in self.cues]}
        return {"genre": self.genre, "findings": [finding._asdict() for finding in self.findings], **cues}

    @classmethod
    def from_labels(cls, text: str, labels: Mapping[str, Any]) -> Self:
        """The inverse of `labels`."""
        findings = tuple(Finding(**_frozen(finding)) for finding in labels["findings"])
        cues = tuple(MarkedCue(**_frozen(cue)) for cue in labels["cues"]) if "cues" in labels else None
        return cls(text, labels.get("genre", ""), findings, cues)


def text_hash(text: str) -> str:
    """What stands for a text that the project may not hold."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _frozen(each) for key, each in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
