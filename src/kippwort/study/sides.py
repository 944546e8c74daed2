"""The sides of a debate: which party or government an actor stands for, and which of them a speaker faces."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from kippwort.study.register import Listed, register
from kippwort.study.sightings import Found
from kippwort.study.words import naming, read_word
from kippwort.text.dictionary import CACHED_FORMS


def bears_office(found: Found) -> bool:
    """Whether the text calls someone a minister or the like."""
    return _is_office(found.sighting.name.head, found.sighting.titles)


@lru_cache(maxsize=CACHED_FORMS)
def _is_office(head: str, titles: tuple[str, ...]) -> bool:
    keys = (head, *(read_word(title).key for title in titles))
    return any(key.removesuffix("in").endswith(tuple(naming("offices"))) for key in keys)


@lru_cache(maxsize=CACHED_FORMS)
def _party(key: str, day: date | None) -> Listed | None:
    """An actor's party, as it sits in parliament: the CSU with the CDU."""
    listed = register().actors.get(key)
    party = listed and register().rolled_up(listed, "party", day)
    return (register().tied(party, "sits with", day) or party) if party and party.kind == "party" else None


@lru_cache(maxsize=CACHED_FORMS)
def _side(key: str, in_office: bool, day: date | None) -> Listed | None:
    listed = register().actors.get(key)
    if not listed or not listed.country or (listed.kind == "coalition" and day):  # A coalition of the past.
        return None
    if (whole := register().rolled_up(listed, "government", day)).kind in ("government", "coalition"):
        return register().government_of(whole)
    return None if in_office and not day else _party(key, day)


class Bench:
    """Where a speaker sits. `opposed` is the government, if they are known to be in opposition to it.

    The register knows who governs a country on a day, but not who governs a region. Without a day, blaming the
    government shows that the speaker opposes it.
    """

    def __init__(self, writer: str, day: date | None, is_national: bool) -> None:
        self._day, self._is_national = day, is_national
        self.party = _party(writer, day)
        self._governs = register().governs(self.party, day) if self.party and is_national else None
        self.opposed = register().government_of(self.party) if self.party and self._governs is False else None

    def side(self, found: Found) -> Listed | None:
        """The government of a member of it, and else a politician's party."""
        return _side(found.meant, bears_office(found), self._day)

    def party_of(self, whom: Found | Listed | None) -> Listed | None:
        """Someone's party, if the register knows it."""
        return whom and _party(whom.meant if isinstance(whom, Found) else whom.key, self._day)

    def notice(self, blamed: Iterable[Found]) -> None:
        """Learn from whom a text blames."""
        if self.party and self._is_national and self._governs is None:
            government = register().government_of(self.party)
            if government in map(self.side, blamed):
                self._governs, self.opposed = False, government

    def is_own(self, found: Found) -> bool:
        """Whether this is the speaker's party, or of the government that it is part of."""
        side = self.side(found)
        return bool(side and (side is self.party or (self._governs and self._is_governing(side))))

    def is_own_government(self, found: Found) -> bool:
        """Whether this is the very government that the speaker's party is part of."""
        return bool(self._governs and self.party and found.meant == register().government_of(self.party).key)

    def faced(self, named: Iterable[Found]) -> set[Listed]:
        """The other sides among these names. To the opposition, the governing parties are one with the government."""
        sides = (side for each in named if (side := self.side(each)) and not self.is_own(each))
        return {self.opposed if self.opposed and self._is_governing(side) else side for side in sides}

    def is_surely_opposite(self, side: Listed | None) -> bool:
        """Whether a side that is not the speaker's own is known to be no ally either."""
        if self._is_national and register().covers(self._day):
            return True
        return bool(side and (self.opposed or (side.kind == "party" and register().governs(side, None) is False)))

    def _is_governing(self, side: Listed) -> bool:
        return side.kind != "party" or bool(register().governs(side, self._day))
