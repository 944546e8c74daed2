"""Counting texts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kippwort.study.intervals import corrected, wilson
from kippwort.study.observations import STANCES, KeyedPortrayal

SHARE_COLUMNS = ("share", "share_low", "share_high")
CORRECTION_COLUMNS = ("correction", "marked")

_MOST_WORDS = 10


@dataclass(slots=True)
class StanceCounts:
    """Texts: all that count, and those with each stance. Of the attacks, their words and the sum of their strengths."""

    texts: int = 0
    by_stance: list[int] = field(default_factory=lambda: [0] * len(STANCES))
    strength: float = 0.0
    words: dict[str, int] = field(default_factory=dict)
    sample: Counter[tuple[bool, bool]] | None = None

    def add(self, castings: Iterable[KeyedPortrayal], attack: str = "attacked") -> None:
        """Count one text's castings. Those of the stance `attack` give words and strength."""
        castings = list(castings)
        for stance in {each.stance for each in castings}:
            self.by_stance[STANCES.index(stance)] += 1
        if attacks := [each for each in castings if each.stance == attack]:
            self.strength += max(each.strength for each in attacks)
            for word in dict.fromkeys(word for each in attacks for word in each.words):
                self.words[word] = self.words.get(word, 0) + 1

    def add_marked(self, is_flagged: bool, is_marked: bool) -> None:
        """Count whether the analyser and people found an attack in one text of the sample."""
        self.sample = self.sample or Counter()
        self.sample[is_flagged, is_marked] += 1

    def commonest_words(self) -> str:
        """The words of the attacks, with their counts."""
        return "; ".join(f"{word} ({count})" for word, count in Counter(self.words).most_common(_MOST_WORDS))

    def figures(self) -> list[Any]:
        """Texts, attacks, the `SHARE_COLUMNS`, strength, the other stances, and the `CORRECTION_COLUMNS`."""
        attacked, sample = self.by_stance[0], self.sample or Counter()
        better = corrected(attacked, self.texts, sample)
        shares = better or ((attacked / self.texts, *wilson(attacked, self.texts)) if self.texts else (None,) * 3)
        means = (each and round(each, 4) for each in (*shares, self.strength / attacked if attacked else None))
        return [
            self.texts,
            attacked,
            *means,
            *self.by_stance[1:],
            "corrected" if better else "uncorrected",
            sample.total(),
        ]
