"""The user's say in who is one actor: aliases and patterns, the watchlist, and rolling up."""

from datetime import date
from functools import lru_cache

from kippwort.study.identities import Identities
from kippwort.study.lists import Lists, fits, is_pattern
from kippwort.study.names import Name, parse_name
from kippwort.study.register import RollUp, register
from kippwort.text.dictionary import CACHED_FORMS


class Merger:
    """`watched` are the watched keys, and `given` has the user's names for a key, the actor's own first."""

    def __init__(self, lists: Lists, identities: Identities, roll_up: RollUp | None) -> None:
        self._roll_up = roll_up
        aliases = {**{each: each for each in lists.watchlist}, **lists.aliases}
        keys = {
            each: each if is_pattern(each) else identities.of_listed(parse_name(each))
            for each in (*aliases, *aliases.values())
        }
        leads_to = {keys[alias]: keys[actor] for alias, actor in aliases.items() if keys[alias] != keys[actor]}
        self._targets: dict[str, str] = {}
        self._patterns: dict[str, str] = {}
        self.given: dict[str, list[str]] = {}
        # A group of actors can be part of a larger one, whose name then counts.
        for written in sorted(dict.fromkeys((*lists.aliases.values(), *aliases)), key=lambda w: keys[w] in leads_to):
            target = _end_of(keys[written], leads_to)
            self.given.setdefault(target, []).append(written)
            if is_pattern(written):
                self._patterns[written] = target
            else:
                self._targets[keys[written]] = self._targets[parse_name(written).key] = target
        self.watched = {_end_of(keys[each], leads_to) for each in lists.watchlist}
        self._awaited = {
            alias: {keys[alias], parse_name(alias).key} for alias, actor in lists.aliases.items() if alias != actor
        }
        self._seen: set[str] = set()
        self._pattern_for = lru_cache(CACHED_FORMS)(self._first_fitting)

    def target(self, name: Name, named: str, meant: str, day: date | None) -> str:
        """The key that a name counts for. `named` and `meant` are an office and its holder, or else the same."""
        if self._targets:
            literal = named if name.titled else name.key
            if found := [key for key in (literal, named, meant) if key in self._targets]:
                self._seen.update(found)
                return self._targets[found[0]]
        if self._patterns and (pattern := self._pattern_for(name.label)):
            self._seen.add(pattern)
            return self._patterns[pattern]
        if self._roll_up and (listed := register().actors.get(meant)):
            whole = register().rolled_up(listed, self._roll_up, day).key
            self._seen.add(whole)
            return self._targets.get(whole, whole)
        return meant

    def _first_fitting(self, label: str) -> str | None:
        spellings = (label, label.lstrip("@"))
        return next((each for each in self._patterns if any(fits(each, name) for name in spellings)), None)

    def unmatched(self) -> list[str]:
        """The aliases that no text so far has held."""
        return [alias for alias, keys in self._awaited.items() if self._seen.isdisjoint(keys)]


def _end_of(key: str, leads_to: dict[str, str]) -> str:
    passed = [key]
    while (key := leads_to.get(key, key)) not in passed:
        passed.append(key)
    return min(passed[passed.index(key) :])  # Names that stand for each other are one actor.
