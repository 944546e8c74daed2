"""Whom a surname means."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from kippwort.study.names import Name
from kippwort.study.words import read_word

# A bare surname goes to the person who has at least this share of the corpus's full names with that surname.
_DOMINANT = 0.9


class Namesakes:
    """Knows the `people` of a corpus, with how often each is named, and which of them are `portrayed`."""

    def __init__(self, people: Mapping[Name, int], portrayed: Iterable[Name]) -> None:
        self._by_surname: defaultdict[str, Counter[Name]] = defaultdict(Counter)
        self.full_names: dict[str, Name] = {}
        for person, count in Counter(people).most_common():
            self._by_surname[person.head][person] += count
            if person.first:
                self.full_names.setdefault(person.key, person)
        self._portrayed = {name.head for name in portrayed if name.first}
        self._owners: dict[tuple[str, str], Name | None] = {}

    def __contains__(self, head: str) -> bool:
        return head in self._by_surname

    def bearer(self, name: Name, nearby: Collection[Name]) -> Name | None:
        """The person of that surname who was named `nearby`, or else the corpus's. None if nobody can tell."""
        fitting = [each for each in nearby if _may_be(each, name.gender)]
        full = [each for each in fitting if each.first]
        if len(full) == 1:
            return full[0]
        word = read_word(name.label.rpartition(" ")[2])
        is_name = not word.actor and (not word.is_common or name.head in self._portrayed)
        if full or not (name.titled or fitting or is_name):
            return None
        genders = {each.gender for each in fitting} - {""}
        gender = name.gender or (genders.pop() if len(genders) == 1 else "")
        if (name.head, gender) not in self._owners:
            self._owners[name.head, gender] = self._owner(name, gender, word.is_common)
        return self._owners[name.head, gender]

    def _owner(self, name: Name, gender: str, is_also_noun: bool) -> Name | None:
        people = self._by_surname[name.head]
        full: Counter[str] = Counter()
        for person, count in people.items():
            if person.first and _may_be(person, gender):
                full[person.key] += count
        if full and full.most_common(1)[0][1] >= _DOMINANT * full.total():
            return self.full_names[full.most_common(1)[0][0]]
        # *Frau Müller* is not *Herr Müller*, and *Herr Koch* is not *der Koch*.
        others = sum(count for person, count in people.items() if not _may_be(person, gender))
        if is_also_noun or others > (1 - _DOMINANT) * people.total():
            title = {"f": "Frau ", "m": "Herr "}.get(gender, "")
            return Name(name.head, title + name.label, first=f"{gender}:", gender=gender)
        return None


def _may_be(person: Name, gender: str) -> bool:
    return not gender or person.gender in (gender, "")
