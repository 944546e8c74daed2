"""Records with their actors merged and their group and date resolved: what tables and the report are made from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, get_args

from kippwort.progress import track
from kippwort.results import Analysis, Portrayal
from kippwort.study.facets import Facets
from kippwort.study.roster import Roster

Stance = Literal["attacked", "quoted", "victim", "praised"]
STANCES: tuple[Stance, ...] = get_args(Stance)


def stance_of(portrayal: Portrayal) -> Stance:
    """The role, with targets split into the writer's own and those of quotations, conditions and questions."""
    if portrayal.role == "target":
        return "attacked" if portrayal.voice == "writer" else "quoted"
    return portrayal.role


@dataclass(frozen=True)
class Observation:
    """One record, the key of each of its portrayals' actors, and the keys of all actors that it mentions."""

    record: Analysis
    portrayed: list[str]
    mentioned: set[str]
    group: str
    day: date | None

    def castings(self) -> dict[tuple[str, Stance], list[Portrayal]]:
        """The portrayals by actor and stance, the strongest first."""
        found: defaultdict[tuple[str, Stance], list[Portrayal]] = defaultdict(list)
        pairs = zip(self.portrayed, self.record.portrayals, strict=True)
        for key, portrayal in sorted(pairs, key=lambda pair: -abs(pair[1].value)):
            found[key, stance_of(portrayal)].append(portrayal)
        return found


@dataclass
class Counts:
    """Texts that mention an actor; by stance, the texts that cast them so and the sum of their strongest values."""

    mentions: int = 0
    texts: list[int] = field(default_factory=lambda: [0] * len(STANCES))
    strength: list[float] = field(default_factory=lambda: [0.0] * len(STANCES))

    def add(self, stance: Stance, strongest: Portrayal) -> None:
        """Count one text."""
        self.texts[STANCES.index(stance)] += 1
        self.strength[STANCES.index(stance)] += abs(strongest.value)


class Study:
    """Reads the records once to learn names, groups and dates. They must be readable again."""

    def __init__(self, records: Iterable[Analysis], roster: Roster, facets: Facets) -> None:
        self.records, self.roster, self.facets = records, roster, facets
        self.size = 0
        for record in track(records, "Collecting names"):
            self.size += 1
            roster.learn(record)
            if record.text.strip():  # A row of totals or units is no source's text.
                facets.learn(record)
        roster.settle()
        facets.settle()

    def __iter__(self) -> Iterator[Observation]:
        for record in track(self.records, "Counting", self.size):
            portrayed, mentioned = self.roster.actors_of(record)
            yield Observation(record, portrayed, mentioned, self.facets.group(record), self.facets.day(record))
        self.facets.warn()
