"""Who is who in a corpus. A `Census` of its names comes first; the `Roster` then tells the actors of each text."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kippwort.results import Portrayal, Speaker
from kippwort.study.addresses import YOU
from kippwort.study.context import Thread
from kippwort.study.identities import Identities
from kippwort.study.labels import Actor, Labels
from kippwort.study.lists import Lists, fits, is_pattern
from kippwort.study.merging import Merger
from kippwort.study.names import Name, lone_name, parse_name, people_in
from kippwort.study.namesakes import Namesakes
from kippwort.study.referents import referent, sighting_of
from kippwort.study.register import Listed, RollUp, register
from kippwort.study.scene import Scene
from kippwort.study.sides import Bench
from kippwort.study.sightings import Finder, Found, Sighting, Wording
from kippwort.study.words import actor_nouns, written_list


class Census:
    """The `written` names of portrayed actors and speakers, all `people`, and the `public` names of the register."""

    def __init__(self) -> None:
        self.written: Counter[str] = Counter()
        self.people: Counter[Name] = Counter()
        self.public: Counter[str] = Counter()
        self._short_names = {each for each in register().names if " " not in each}
        self._short_names.update(written_list("national"), written_list("regional"))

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

    def is_national(self) -> bool:
        """Whether the texts speak of a country's parliament and government rather than of a region's."""
        national, regional = (
            sum(self.public[word] for word in written_list(level)) for level in ("national", "regional")
        )
        return national > regional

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
        self._is_national = census.is_national()
        self._scene = Scene()
        self._thread = self._no_thread = Thread(Bench("", None, False), has_floor=False)
        self._context = self._writer = ""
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
        is_new = not context or context != self._context
        if is_new:
            self._scene, self._context = Scene(), context
        is_followed = bool(context) or not YOU.isdisjoint(wording.words)
        if not is_followed:
            self._thread = self._no_thread
        elif is_new or group != self._writer:
            bench = Bench(self.key_of(group) if group else "", day, self._is_national)
            self._thread, self._writer = Thread(bench, has_floor=is_new), group
        self._scene.day = day
        found = self._identified(wording, sightings)
        mentioned = {each.key for each in found}
        if not (portrayals or is_followed):
            return Cast([], [], mentioned)
        named = [self._named(wording, found, each) for each in portrayals]
        if is_followed:
            blamed = {whom for whom, each in zip(named, portrayals, strict=True) if _blames_by_name(text, each)}
            self._thread.read(wording, found, blamed)
            mentioned.update(map(self._key, self._thread.spoken_to()))
        actors = [self._portrayed(wording, found, *each) for each in zip(portrayals, named, strict=True)]
        speakers = [self._named(wording, found, each.speaker).key if each.speaker else None for each in portrayals]
        return Cast(actors, speakers, mentioned)

    def _identified(self, wording: Wording, sightings: Sequence[Sighting]) -> list[Found]:
        found = []
        for sighting, (named, meant) in zip(
            sightings, self._identities.in_text(wording, sightings, self._scene), strict=True
        ):
            key = self._merger.target(sighting.name, named, meant, self._scene.day)
            self._labels.note(key, sighting.name)
            found.append(Found(sighting, meant, key))
        return found

    def _named(self, wording: Wording, found: Sequence[Found], mention: Portrayal | Speaker) -> Found:
        name = self._finder.plain(parse_name(mention.actor))
        return sighting_of(wording, found, mention.actor, name, mention.end) or self._unseen(wording, mention, name)

    def _portrayed(self, wording: Wording, found: Sequence[Found], portrayal: Portrayal, named: Found) -> str:
        whom = referent(wording, found, self._thread, portrayal, named)
        key = self._key(self._unseen(wording, portrayal, whom) if isinstance(whom, Name) else whom)
        self._labels.note_portrayal(key, wording.text, portrayal)
        return key

    def _key(self, whom: Found | Listed) -> str:
        if isinstance(whom, Found):
            return whom.key
        return self._merger.target(parse_name(whom.name), whom.key, whom.key, self._scene.day)

    def _unseen(self, wording: Wording, mention: Portrayal | Speaker, name: Name) -> Found:
        index = wording.word_at(mention.end - 1)
        return self._identified(wording, [Sighting(index, index, name)])[0]


def _blames_by_name(text: str, portrayal: Portrayal) -> bool:
    is_attack = portrayal.role == "target" and portrayal.voice == "writer"
    return is_attack and text[portrayal.start : portrayal.end] not in YOU
