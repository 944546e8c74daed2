"""What a text, or the earlier texts of its speech or thread, have made known."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from kippwort.study.names import Name
from kippwort.study.sightings import Sighting


@dataclass(slots=True)
class Scene:
    """`people` by surname, the one bearer of each of the `titles`, the names in `doubt`, and whose `countries`."""

    day: date | None = None
    people: dict[str, dict[str, Name]] = field(default_factory=dict)
    titles: dict[str, str | None] = field(default_factory=dict)
    doubt: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)

    def meet(self, sightings: Sequence[Sighting]) -> None:
        """Note a text's people. A full name takes the place of the namesakes in earlier texts."""
        met: dict[str, dict[str, Name]] = {}
        for sighting in sightings:
            if (name := sighting.name).first or name.titled:
                met.setdefault(name.head, {})[name.key if name.first else name.gender] = name
        for head, namesakes in met.items():
            has_full_name = any(each.first for each in namesakes.values())
            self.people[head] = namesakes if has_full_name else self.people.get(head, {}) | namesakes

    def entitle(self, title: str, key: str) -> None:
        """Note that someone bears a title. With a second bearer it stands for nobody."""
        self.titles[title] = key if self.titles.get(title, key) == key else None
