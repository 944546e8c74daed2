"""All that the tables say about one word."""

from collections.abc import Mapping
from typing import NamedTuple

from kippwort.lexicon.strength import polar_strength

# The cells of a table row, or of several merged ones, by column.
Facts = Mapping[str, str]


class Entry(NamedTuple):
    """The fields are the columns of the labelling guide. `value` is signed, and 0 for a word that is not polar."""

    lemma: str = ""
    pos: str = ""
    source: str = ""
    value: float = 0.0
    appraisal: str = ""
    emotion: str = ""
    bearer: str = ""
    register: str = ""
    only_of_actors: bool = False
    only_negated: bool = False
    patient: str = ""
    patient_slots: tuple[str, ...] = ()
    scope: tuple[str, ...] = ()
    direction: str = "both"
    degree: float = 0.0
    actor: str = ""
    group: str = ""
    name: str = ""
    classes: frozenset[str] = frozenset()

    @property
    def can_flip(self) -> bool:
        """Whether it is a shifter, a negator or a negating preposition."""
        return bool(self.scope or self.classes & {"negator", "negating-preposition"})

    def shifts(self, value: float) -> bool:
        """Whether its direction lets this shifter act on an expression of this value."""
        return self.direction == "both" or (self.direction == "positive") == (value > 0)


UNKNOWN = Entry()


def entry_from(facts: Facts) -> Entry:
    """The entry that merged table rows describe."""
    cell = facts.get
    value = 0.0
    if not cell("category") and (sign := {"negative": -1, "positive": 1}.get(cell("polarity", ""))):
        dimensions = cell("appraisal", ""), cell("emotion", ""), cell("behaviour", "")
        value = sign * (float(cell("size", 0)) or polar_strength(float(cell("strength") or 0.7), *dimensions))
    return Entry(
        lemma=facts["lemma"],
        pos=facts["pos"],
        source=cell("source", "lexicon"),
        value=value,
        appraisal=cell("appraisal", ""),
        emotion=cell("emotion", ""),
        bearer=cell("bearer", "") if value else "",
        register=cell("register", "") if value else "",
        only_of_actors=cell("only") == "actor",
        only_negated=cell("only") == "negated",
        patient=cell("patient", "") if value else "",
        patient_slots=listed(cell("slot") or "object"),
        scope=listed(cell("scope", "")),
        direction=cell("direction") or "both",
        degree=float(cell("degree") or 0),
        actor=cell("kind", ""),
        group=cell("category", ""),
        name=cell("name", ""),
        classes=frozenset(listed(cell("class", ""))),
    )


def listed(cell: str) -> tuple[str, ...]:
    """The items of a comma-separated cell."""
    return tuple(cell.replace(",", " ").split())
