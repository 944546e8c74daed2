"""All that the tables say about one word."""

from collections.abc import Mapping
from typing import NamedTuple

from kippwort.lexicon.strength import polar_strength

# The cells of a table row, or of several merged ones, by column.
Facts = Mapping[str, str]
# Two marks among merged facts: a user's row speaks of the value, and it changes the value's sign or size.
OWN_VALUE, NEW_VALUE = "own value", "new value"


class Entry(NamedTuple):
    """The fields are the columns of the labelling guide. `value` is signed, and 0 for a word that is not polar.

    `source` is *user* if a user's row bears on the word, and `has_own_value` if that row speaks of its value.
    """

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
    has_own_value: bool = False

    @property
    def can_flip(self) -> bool:
        """Whether it is a shifter, a negator or a negating preposition."""
        return bool(self.scope or self.classes & {"negator", "negating-preposition"})

    @property
    def is_idiom(self) -> bool:
        """Whether it has several words, not counting *sich*."""
        return " " in self.lemma.removeprefix("sich ")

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
        has_own_value=OWN_VALUE in facts,
    )


def standing_facts(entry: Entry) -> Facts:
    """What must stay of an estimated entry when a user's row says something else of the word."""
    polarity = "negative" if entry.value < 0 else "positive" if entry.value else ""
    only = "actor" if entry.only_of_actors else "negated" if entry.only_negated else ""
    return {
        **{"polarity": polarity, "appraisal": entry.appraisal, "emotion": entry.emotion, "only": only},
        **{"bearer": entry.bearer, "register": entry.register, "kind": entry.actor, "category": entry.group},
        **{"patient": entry.patient, "slot": ",".join(entry.patient_slots), "class": ",".join(entry.classes)},
    }


def listed(cell: str) -> tuple[str, ...]:
    """The items of a comma-separated cell."""
    return tuple(cell.replace(",", " ").split())
