"""The register of public actors: their names, who belongs to which party or government, and who holds which office."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from kippwort.study.names import Name, parse_name
from kippwort.study.words import WORD, read_word

RollUp = Literal["party", "government"]

# Terms that were still running are trusted up to this day. Nobody can tell who holds an office after it.
KNOWN_UNTIL = date(2026, 1, 1)
# From this day on, the register has all governing parties.
_KNOWN_FROM = date(2009, 1, 1)

_PARTY_BODIES = ("{}-Fraktion", "{}-Bundestagsfraktion", "Fraktion der {}", "Bundes-{}", "{}-Antrag")


@dataclass(frozen=True, eq=False)
class Listed:
    """A row of `actors.tsv`. Its `loose` aliases, such as *Regierung*, often mean someone else."""

    name: str
    kind: str
    country: str
    gender: str
    aliases: tuple[str, ...]
    loose: tuple[str, ...]

    @property
    def key(self) -> str:
        """The actor's key, which no name in a text can have."""
        return f"={self.name}"

    @property
    def changes_hands(self) -> bool:
        """Whether it is an office or a coalition's nickname, which stands for whoever holds it."""
        return self.kind in ("office", "coalition")

    @property
    def is_side(self) -> bool:
        """Whether it is a side in the debates of Germany, Austria or Switzerland."""
        return bool(self.country) and self.kind in ("party", "government", "coalition")


class NameMeaning(NamedTuple):
    """One of the actors that a name can mean."""

    listed: Listed
    is_loose: bool


class _Tie(NamedTuple):
    other: Listed
    start: date | None
    end: date | None

    def holds_on(self, day: date | None) -> bool:
        if not self.start and not self.end:
            return True
        return day is not None and (self.start or date.min) <= day < (self.end or KNOWN_UNTIL)


class Register:
    """`actors` by key; `senses` by the key of a name; `names` with their spellings; the `famous` by surname."""

    def __init__(self) -> None:
        self.actors: dict[str, Listed] = {}
        self.senses: dict[str, list[NameMeaning]] = {}
        self.names: dict[str, Name] = {}
        self.famous: list[Name] = []
        self._people: dict[str, Name] = {}
        self._ties: defaultdict[tuple[str, Listed], list[_Tie]] = defaultdict(list)
        for row in _rows("actors"):
            aliases, loose = (tuple(filter(None, row[column].split("; "))) for column in ("aliases", "loose"))
            self._add(Listed(row["actor"], row["kind"], row["country"], row["gender"], aliases, loose))
        for row in _rows("ties"):
            actor, other = self.actors[f"={row['actor']}"], self.actors[f"={row['to']}"]
            term = [date.fromisoformat(row[column]) if row[column] else None for column in ("from", "until")]
            self._ties[row["tie"], actor].append(_Tie(other, *term))
            if row["tie"] == "holds":
                self._ties["held by", other].append(_Tie(actor, *term))
        self._governments = {each.country: each for each in self.actors.values() if each.kind == "government"}

    def _add(self, listed: Listed) -> None:
        self.actors[listed.key] = listed
        spellings = [listed.name, *listed.aliases]
        if listed.kind == "party":
            spellings += [body.format(name) for body in _PARTY_BODIES for name in spellings if len(name) < 10]
        for written in (*spellings, *listed.loose):
            name = parse_name(written)
            if listed.kind == "person":
                first, *_, last = map(read_word, WORD.findall(listed.name))
                full = Name(last.key, listed.name, first=first.key, gender=listed.gender)
                if written == listed.name.split()[-1]:
                    self.famous.append(full)
                    continue
                self._add_sense(name.key, NameMeaning(listed, False))
                self._people[name.key] = full
                name = full if written == listed.name else name
            self.names.setdefault(written, name)
            self._add_sense(name.key, NameMeaning(listed, written in listed.loose))

    def _add_sense(self, key: str, sense: NameMeaning) -> None:
        # The name *Die Linke* is read as *Linke*, and so is as loose as that.
        self.senses[key] = [*(each for each in self.senses.get(key, ()) if each.listed is not sense.listed), sense]

    def usual(self, person: Name) -> Name:
        """A person's name as the register has it: *Andi Scheuer* is no namesake of *Andreas Scheuer*."""
        return self._people.get(person.key, person) if person.first else person

    def tied(self, actor: Listed, tie: str, day: date | None) -> Listed | None:
        """The other end of a tie on that day. Without a day, only a tie that never changed counts."""
        return next((each.other for each in self._ties.get((tie, actor), ()) if each.holds_on(day)), None)

    def governs(self, party: Listed, day: date | None) -> bool | None:
        """Whether a party is in government. None if that takes a day that the register covers."""
        if self.covers(day) or (day is None and ("governs", party) not in self._ties):
            return bool(self.tied(party, "governs", day))
        return None

    @staticmethod
    def covers(day: date | None) -> bool:
        """Whether the register knows all who govern on this day."""
        return day is not None and _KNOWN_FROM <= day < KNOWN_UNTIL

    def is_out_of_government(self, person: Listed, day: date | None) -> bool:
        """Whether a politician is known to be in no government on that day."""
        return bool(person.country) and self.covers(day) and self.rolled_up(person, "government", day) is person

    def government_of(self, actor: Listed) -> Listed:
        """The government of an actor's country."""
        return self._governments[actor.country]

    def rolled_up(self, actor: Listed, level: RollUp, day: date | None) -> Listed:
        """The actor's party or government on that day, or else the actor."""
        if direct := self.tied(actor, level, day):
            return direct
        office = self.tied(actor, "holds", day)
        return (office and self.tied(office, level, day)) or actor


def _rows(table: str) -> Iterator[dict[str, str]]:
    text = (files(__package__) / "data" / f"{table}.tsv").read_text(encoding="utf-8")
    return csv.DictReader(text.splitlines(), delimiter="\t")


@cache
def register() -> Register:
    """The shipped register."""
    return Register()
