"""Which actor a name stands for, by the register, the corpus and the scene. A doubtful name stays what it is."""

from collections import Counter
from collections.abc import Sequence

from kippwort.study import doubts
from kippwort.study.names import Name
from kippwort.study.namesakes import Namesakes
from kippwort.study.register import Listed, NameMeaning, register
from kippwort.study.scene import Scene
from kippwort.study.sightings import Sighting, Wording
from kippwort.study.words import naming, read_word

# A corpus is a country's if this share of the register's names in it are.
_AT_HOME = 0.8
_USUAL_COUNTRY = "DE"
_CABINET = ("minister", "ministerin", "kanzler", "kanzlerin")


class Identities:
    """Gives each name a key. The corpus's `names` tell its country, and whether it speaks of politics at all."""

    def __init__(self, namesakes: Namesakes, names: Counter[Name]) -> None:
        self._namesakes = namesakes
        self._register = register()
        countries: Counter[str] = Counter()
        self._is_political = False
        for name, count in names.items():
            key = (self._person(name, Scene()) or name).key
            countries[self._country_of(key)] += count
            self._is_political |= any(each.country for each in self._sure(key))
        del countries[""]
        (country, count), *_ = countries.most_common() or [(_USUAL_COUNTRY, 0)]
        self._home = country if count >= _AT_HOME * countries.total() else ""

    def _sure(self, key: str) -> list[Listed]:
        return [each.listed for each in self._register.senses.get(key, ()) if not each.is_loose]

    def _country_of(self, key: str) -> str:
        sure = self._sure(key)
        return sure[0].country if len(sure) == 1 and not sure[0].changes_hands else ""

    def of_listed(self, name: Name) -> str:
        """The key of a name on a user's list. An office stays the office, and *Regierung* stays that word."""
        name = self._person(name, Scene()) or name
        sure = self._sure(name.key)
        if not sure:
            sure = [each.listed for each in self._register.senses.get(name.key, ()) if each.listed.kind == "party"]
        return next((each for each in sure if each.country == self._home), sure[0]).key if sure else name.key

    def in_text(self, wording: Wording, sightings: Sequence[Sighting], scene: Scene) -> list[tuple[str, str]]:
        """For each sighting, the key of what is named, and that of whom it means: an office and its holder."""
        scene.meet(sightings)
        keys = [self._key(wording, sighting, scene) for sighting in sightings]
        for key in keys:
            if key in self._register.senses:
                scene.countries.update(self._country_of(key).split())
        for sighting, key in zip(sightings, keys, strict=True):
            if sighting.titles and not doubts.is_qualified(wording, sighting):
                for title in sighting.titles:
                    self._entitle(title, self._settled(wording, sighting, key, scene)[1], scene)
        return [self._settled(wording, sighting, key, scene) for sighting, key in zip(sightings, keys, strict=True)]

    def _key(self, wording: Wording, sighting: Sighting, scene: Scene) -> str:
        name = sighting.name
        if name.before and name.is_full:
            scene.doubt.add(name.head)  # After *die ungarische Regierung*, *die Regierung* is that one.
        if name.first or name.before or name.head not in self._namesakes:
            return name.key
        is_noun = not name.titled and read_word(wording.at(sighting.last)).is_common
        if is_noun and (doubts.has_article(wording, sighting) or not _is_surname_form(wording, sighting)):
            return name.key
        person = self._person(name, scene)
        is_guess = person and person.key not in scene.people.get(name.head, ()) and person.key in self._register.senses
        return person.key if person and not (is_guess and doubts.has_trade(sighting)) else name.key

    def _person(self, name: Name, scene: Scene) -> Name | None:
        if name.first or name.before or name.head not in self._namesakes:
            return None
        return self._namesakes.bearer(name, scene.people.get(name.head, {}).values())

    def _entitle(self, title: str, key: str, scene: Scene) -> None:
        word, listed = read_word(title), self._register.actors.get(key)
        if listed and word.key.endswith(_CABINET) and self._register.is_out_of_government(listed, scene.day):
            return  # *Herr Minister* is not the *Minister Scheuer* of whom a later speech speaks.
        if word.is_title and word.actor and word.key not in naming("unspecific_nouns") | naming("individuals"):
            shorter = (each + "in" * (word.gender == "f") for each in naming("offices"))
            for form in {word.key, f"bundes{word.key}", word.key.removeprefix("bundes"), *shorter}:
                if word.key.endswith(form) or form.endswith(word.key):
                    scene.entitle(form, key)

    def _settled(self, wording: Wording, sighting: Sighting, key: str, scene: Scene) -> tuple[str, str]:
        senses, bearer = self._register.senses.get(key), scene.titles.get(key)
        if not senses and not bearer:
            return key, key
        sense = self._sense(senses, scene) if senses else None
        if sense and not sense.is_loose and not sense.listed.changes_hands:
            return sense.listed.key, sense.listed.key
        named = sense.listed.key if sense and not sense.is_loose else key
        if doubts.is_qualified(wording, sighting) or doubts.is_plural(wording.at(sighting.last)):
            if sense and sense.is_loose and doubts.names_a_place(wording):
                scene.doubt.add(key)
            return named, named
        if bearer or not sense or (sense.is_loose and self._is_doubtful(wording, key, sense.listed, scene)):
            return named, bearer or named
        return sense.listed.key, self._holder(sense.listed, key, scene).key

    def _sense(self, senses: Sequence[NameMeaning], scene: Scene) -> NameMeaning | None:
        country = next(iter(scene.countries)) if len(scene.countries) == 1 else self._home
        for preferred in (country, self._home):
            if fitting := next((each for each in senses if each.listed.country == preferred), None):
                return fitting
        return None if senses[0].is_loose else senses[0]

    def _is_doubtful(self, wording: Wording, key: str, listed: Listed, scene: Scene) -> bool:
        if not self._is_political or key in scene.doubt or listed.country not in (self._home, *scene.countries):
            return True
        return listed.kind != "party" and (len(scene.countries) > 1 or doubts.names_a_place(wording))

    def _holder(self, office: Listed, key: str, scene: Scene) -> Listed:
        is_shared = len(self._register.senses[key]) > 1
        # In *Der Kanzler trifft Nehammer* nothing says whose chancellor it is.
        if key in scene.titles or (is_shared and {self._home, *scene.countries} != {office.country}):
            return office
        return self._register.tied(office, "held by", scene.day) or office


def _is_surname_form(wording: Wording, sighting: Sighting) -> bool:
    """*Wolf* and *Wolfs* can be a surname, but *Wölfe* cannot."""
    return wording.at(sighting.last).casefold().lstrip("@#").removesuffix(
        "s"
    ) == sighting.name.label.casefold().removesuffix("s")
