"""The word model: a table of precomputed scores, and ways from an unseen word to words that the table has."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kippwort.errors import ResourceError
from kippwort.models.compounds import UNKNOWN, CompoundScorer, Split, splits
from kippwort.models.keyed import Keyed, mapped
from kippwort.models.scores import SURE_OF_INSULT, Estimate, Kind, neutral
from kippwort.models.spellings import is_agent_noun, is_derived, near_keys, stem, without_ending, word_key

FORMAT = 1
STEM = "s"
# Each column of `scores` is an Estimate's field times this; a last column holds the Kind.
STEPS = (40, 40, 125, 125, 125)
LONGEST_WORD = 80
_DEHUMANISING = -1.45


@dataclass(frozen=True)
class WordModel:
    """`words` and `relatives` lead to rows of `scores`; `parts` to a part's number, and `part_rows` on to a row."""

    words: Keyed
    relatives: Keyed
    parts: Keyed
    scores: NDArray[np.int8]
    part_rows: NDArray[np.uint32]
    compounds: CompoundScorer
    loads: NDArray[np.int8]

    def estimate(self, word: str, pos: str) -> Estimate | None:
        """The word's scores from the table, or else from its parts, or else from a word that is spelt like it."""
        if not _is_word(word, pos):
            return None
        key = word_key(word, pos)
        if row := self._find(key):
            return self._row(row)
        if pos == "noun" and self._find(word_key(word, "adj")):
            return None  # An adjective with a capital, as in *der Tschechischen Republik*, is no compound.
        readings = splits(key, self.parts)
        if not (readings and readings[0].modifier) and (related := self._like_relative(key)):
            return related
        if not readings:
            return None
        found = self.compounds.score(readings[0])
        if self._kind(self.part_rows.item(readings[0].modifier)) == Kind.OF_ACTORS:
            # Only the head tells *Schweinelügner* from *Schweinemäster*.
            found = found._replace(value=self._row(self.part_rows.item(readings[0].head)).value)
        return self.with_group(readings, found.actor) or found

    def learnt_value(self, word: str, pos: str) -> float | None:
        """The value of a word that the model was taught as polar."""
        row = self.words.get(word_key(word, pos)) if _is_word(word, pos) else None
        if row is None or self._kind(row) not in (Kind.POLAR, Kind.OF_ACTORS):
            return None
        return self._row(row).expected

    def phrase_load(self, word: str, pos: str) -> float | None:
        """What the paper's formula would give a word of the table, if it is a polar adjective or an actor noun."""
        row = self._find(word_key(word, pos)) if _is_word(word, pos) else None
        return int(self.loads.item(row)) / STEPS[0] if row else None

    def with_group(self, readings: list[Split], actor: float) -> Estimate | None:
        """The estimate for a compound that has the name of a group or a person in it, and None for any other.

        Word vectors carry prejudice, so nothing learnt about the name counts. The other part does, if it is a known
        polar head (*Judenhasser*) or a known term of abuse (*Drecksjude*, *Türkenschwein*).
        """
        for split in readings:
            modifier, head = self.part_rows.item(split.modifier), self.part_rows.item(split.head)
            if self._kind(head) == Kind.GROUP:
                other = self._row(modifier)
                abusive = self._kind(modifier) == Kind.POLAR and other.insult >= SURE_OF_INSULT and not other.actor
                return other._replace(actor=actor) if abusive and split == readings[0] else neutral(actor)
            if split.modifier != UNKNOWN and self._kind(modifier) in (Kind.GROUP, Kind.NAME):
                return self._said_of_group(modifier, head, actor) if split == readings[0] else neutral(actor)
        return None

    def _find(self, key: str) -> int | None:
        return self.words.get(key) or next(filter(None, map(self.words.get, without_ending(key))), None)

    def _said_of_group(self, group: int, head: int, actor: float) -> Estimate:
        found = self._row(head)
        if self._kind(head) == Kind.OF_ACTORS and found.expected <= _DEHUMANISING and self._row(group).actor == 1:
            return found._replace(value=found.expected, actor=1.0)
        return found if self._kind(head) == Kind.POLAR else neutral(actor)

    def _like_relative(self, key: str) -> Estimate | None:
        rows = set(filter(None, map(self.relatives.get, near_keys(key))))
        if len({self.scores.item(row, 0) < 0 for row in rows}) == 1:
            return self._row(min(rows))
        if is_derived(key) and (row := self.relatives.get(STEM + stem(key))):
            return self._row(row)._replace(actor=float(is_agent_noun(key)))
        return None

    def _row(self, row: int) -> Estimate:
        value, expected, blame, insult, actor, _ = self.scores[row].tolist()
        return Estimate(value / STEPS[0], expected / STEPS[1], blame / STEPS[2], insult / STEPS[3], actor / STEPS[4])

    def _kind(self, row: int) -> int:
        return int(self.scores.item(row, -1))

    def save(self, folder: Path) -> None:
        """Write the model into an empty folder, as tries and plain arrays."""
        for name in ("words", "relatives", "parts"):
            getattr(self, name).save(folder / name)
        arrays = {name: getattr(self, name) for name in ("scores", "part_rows", "loads")}
        for name, array in (arrays | vars(self.compounds)).items():
            np.save(folder / f"{name}.npy", array)
        (folder / "format.json").write_text(json.dumps({"format": FORMAT}) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Open what `save` wrote."""
        try:
            if (version := json.loads((folder / "format.json").read_bytes())["format"]) != FORMAT:
                raise ValueError(f"it has format {version!r}, but this kippwort reads format {FORMAT}")
            return cls(
                Keyed.load(folder / "words"),
                Keyed.load(folder / "relatives"),
                Keyed.load(folder / "parts"),
                scores := mapped(folder / "scores.npy"),
                mapped(folder / "part_rows.npy"),
                CompoundScorer(*(mapped(folder / f"{field.name}.npy") for field in fields(CompoundScorer))),
                # A model from release 0.1 has no loads. Its expected values stand in.
                mapped(loads) if (loads := folder / "loads.npy").exists() else scores[:, 1],
            )
        except (OSError, ValueError, KeyError, RuntimeError, EOFError) as error:
            raise ResourceError(f"cannot open the word model in {folder}: {error}") from error


def _is_word(word: str, pos: str) -> bool:
    return pos in ("noun", "verb", "adj") and len(word) <= LONGEST_WORD and word.isprintable()
