"""Who is who in a corpus. A `Census` of its names comes first; the `Roster` then tells the actors of each text."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from kippwort.results import Portrayal, Speaker
from kippwort.study.context import Found, Thread, is_chair, speaks_to_someone
from kippwort.study.identities import Identities
from kippwort.study.labels import Actor, Labels, is_vague
from kippwort.study.lists import Lists, fits, is_pattern
from kippwort.study.merging import Merger
from kippwort.study.names import Name, lone_name, parse_name, people_in
from kippwort.study.namesakes import Namesakes
from kippwort.study.register import RollUp, register
from kippwort.study.scene import Scene
from kippwort.study.sightings import Finder, Sighting, Wording
from kippwort.study.words import WORD, actor_nouns, read_word
from kippwort.text.dictionary import CACHED_FORMS

# How many sightings before or after a mention its name is looked for.
_REACH = 50


class Census:
    """The `written` names of portrayed actors and speakers, all `people`, and the `public` names of the register."""

    def __init__(self) -> None:
        self.written: Counter[str] = Counter()
        self.people: Counter[Name] = Counter()
        self.public: Counter[str] = Counter()
        self._short_names = {each for each in register().names if " " not in each}

    def learn(self, text: str, portrayals: Sequence[Portrayal]) -> None:
        """Note the names in one text."""
        for portrayal in portrayals:
            self.written[portrayal.actor] += 1
            if portrayal.speaker:
                self.written[portrayal.speaker.actor] += 1
        for person in people_in(text):
            self.people[person] += 1
        for written in self._short_names.intersection(text.split()):
            self.public[written] += 1

    def names(self) -> Counter[Name]:
        """All the names, with how often each was met."""
        names = self.people.copy()
        for written, count in (self.written + self.public).items():
            names[parse_name(written)] += count
        return names


class Cast(NamedTuple):
    """The keys of each portrayal's actor and speaker, and of all whom a text names or speaks to."""

    actors: list[str]
    speakers: list[str | None]
    mentioned: set[str]


class Roster:
    """Merges inflections, titles, surnames and full names, tags, the register's names and the user's aliases."""

    def __init__(self, census: Census, lists: Lists, roll_up: RollUp | None = None) -> None:
        public = register()
        spelt = {each: parse_name(each) for each in (*census.written, *lists.names, *lists.aliases.values())}
        own = list(spelt.values())
        people = Counter(public.famous)
        for person, count in (*census.people.items(), *((name, 1) for name in own if name.first or name.titled)):
            people[public.usual(person)] += count
        namesakes = Namesakes(people, (*own, *public.famous))
        spelt = {written: name for written, name in spelt.items() if not name.titled} | public.names
        patterns = list(filter(is_pattern, (*lists.aliases, *lists.watchlist)))
        fitting = [lone_name(noun) for noun in actor_nouns() if any(fits(each, noun) for each in patterns)]
        titles = map(parse_name, ("Minister", "Ministerin", "Staatssekretär", "Staatssekretärin"))
        self._finder = Finder([*own, *public.names.values(), *fitting, *titles], spelt, people)
        self._identities = Identities(namesakes, census.names())
        self._merger = Merger(lists, self._identities, roll_up)
        self._labels = Labels(namesakes.full_names)
        self._scene, self._thread, self._context = Scene(), Thread(), ""
        self._group_keys: dict[str, str] = {}

    @property
    def watched(self) -> set[str]:
        """The keys on the watchlist."""
        return self._merger.watched

    def unmatched(self) -> list[str]:
        """The aliases that no text so far has held."""
        return self._merger.unmatched()

    def key_of(self, written: str) -> str:
        """The key of a name outside any text, such as a party in a column."""
        if written not in self._group_keys:
            self._group_keys[written] = self._identities.of_listed(parse_name(written))
        return self._group_keys[written]

    def actor(self, key: str) -> Actor:
        """The actor with this key, named by what the texts so far call them."""
        actor = self._labels.actor(key)
        if given := self._merger.given.get(key):
            actor = Actor(given[0], "named", key in self.watched, (*given, actor.name, *actor.forms))
        return actor._replace(forms=tuple(each for each in dict.fromkeys(actor.forms) if each not in (actor.name, key)))

    def cast(self, text: str, portrayals: Sequence[Portrayal], day: date | None, group: str, context: str) -> Cast:
        """The actors of a text. It continues the last text's speech or thread if it has the same `context`."""
        wording = Wording(text)
        sightings = self._finder.find(wording)
        if not (sightings or portrayals or context):
            self._context = ""
            return Cast([], [], set())
        if not context or context != self._context:
            self._scene, self._thread, self._context = Scene(), Thread(), context
        self._scene.day = day
        found = self._identified(wording, sightings)
        if context or any(_needs_context(parse_name(each.actor)) for each in portrayals):
            self._thread.read(wording, found, self.key_of(group) if group else "", day)
        actors = [self._portrayed(wording, found, each) for each in portrayals]
        speakers = [self._referent(wording, found, each.speaker).key if each.speaker else None for each in portrayals]
        return Cast(actors, speakers, {each.key for each in found} | self._thread.addressees())

    def _identified(self, wording: Wording, sightings: Sequence[Sighting]) -> list[Found]:
        found = []
        for sighting, (named, meant) in zip(
            sightings, self._identities.in_text(wording, sightings, self._scene), strict=True
        ):
            key = self._merger.target(sighting.name, named, meant, self._scene.day)
            self._labels.note(key, sighting.name)
            found.append(Found(sighting, meant, key))
        return found

    def _portrayed(self, wording: Wording, found: Sequence[Found], portrayal: Portrayal) -> str:
        whom = self._referent(wording, found, portrayal)
        if portrayal.voice != "reported" and _needs_context(name := whom.sighting.name):
            index = bisect_right(wording.ends, portrayal.start)
            if speaks_to_someone(typed := wording.at(index)):
                whom = self._thread.addressee(index) or self._unseen(
                    wording, index, lone_name(typed) if is_chair(name) else name
                )
            else:
                whom = self._thread.antecedent(index) or whom
        self._labels.note_portrayal(whom.key, wording.text, portrayal)
        return whom.key

    def _referent(self, wording: Wording, found: Sequence[Found], mention: Portrayal | Speaker) -> Found:
        """The sighting behind the analyser's name, which may be only a part of it or stand elsewhere in the text."""
        name = self._finder.plain(parse_name(mention.actor))
        if len(found) == 1 and found[0].sighting.name == name:
            return found[0]
        index = bisect_right(wording.ends, mention.end - 1)
        keys = {name.head, read_word((WORD.findall(mention.actor) or ["?"])[-1]).key}
        nearest = bisect_right(found, index, key=lambda each: each.sighting.first)
        for each in (*reversed(found[max(0, nearest - _REACH) : nearest]), *found[nearest : nearest + _REACH]):
            sighting = each.sighting
            words = wording.words[sighting.first : sighting.last + 1]
            is_here = sighting.first <= index <= sighting.last
            is_part = sighting.name.head in keys or any(read_word(word).key in keys for word in words)
            is_vaguer = name.is_full and not sighting.name.is_full
            if sighting.name.key == name.key or (is_part and not is_vaguer and (is_here or not name.first)):
                return each
        return self._unseen(wording, index, name)

    def _unseen(self, wording: Wording, index: int, name: Name) -> Found:
        return self._identified(wording, [Sighting(index, index, name)])[0]


@lru_cache(maxsize=CACHED_FORMS)
def _needs_context(name: Name) -> bool:
    return is_vague(name) or is_chair(name)
