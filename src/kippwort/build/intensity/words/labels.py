"""What the word model is taught."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from kippwort.build.intensity import public
from kippwort.build.intensity.metric import Metric, actor_load, word_value
from kippwort.formats import read_table
from kippwort.lexicon.entry import Facts
from kippwort.lexicon.store import embedded_rows
from kippwort.models.scores import Kind
from kippwort.models.spellings import word_key
from kippwort.text.spelling import fold

_SEVERITY = Path(__file__).parents[1] / "data" / "severity.tsv"
_VULGAR = 0.1
_TRAITS = ("strength", "appraisal", "emotion", "behaviour", "bearer", "register", "only", "patient", "kind")


@dataclass(frozen=True)
class WordLabel:
    """One word's lesson. `actor` is None where it is not known, and `grade` 0 if it has no graded severity."""

    word: str
    pos: str
    kind: Kind = Kind.NEUTRAL
    value: float = 0.0
    blame: bool = False
    insult: bool = False
    actor: bool | None = False
    shifts: bool = False
    traits: tuple[str, ...] = ()
    grade: int = 0
    load: float = 0.0
    """What it adds to an actor's load, by the paper's formula."""


@dataclass(frozen=True)
class Lessons:
    """Labels by word key, public scores by source and word, and compounds that are derogatory or not."""

    labels: dict[str, WordLabel]
    sources: dict[str, dict[str, float]]
    compounds: list[public.Compound]

    @classmethod
    def of(cls, labels: Iterable[WordLabel]) -> Self:
        """These labels beside the public data. Of two labels with one key, the later counts."""
        sources = {
            "polart": public.polart(),
            "polarity": {word: sign for (word, _), sign in public.lemma_polarities().items()},
            "vulgarity": public.vulger(),
            "derogatory": public.derogatory_words(),
            "person": public.person_nouns(),
        }
        return cls({word_key(each.word, each.pos): each for each in labels}, sources, public.derogatory_compounds())

    def words(self) -> set[str]:
        """Every word of which something is said."""
        listed = (word for scores in self.sources.values() for word in scores)
        return {*listed, *(label.word for label in self.labels.values()), *(each.word for each in self.compounds)}

    def without(self, words: Collection[str]) -> Self:
        """The lessons with nothing about these words in them, under any part of speech and from any source."""
        hidden = set(map(fold, words))
        return replace(
            self,
            labels={key: label for key, label in self.labels.items() if key[1:] not in hidden},
            sources={
                name: {word: score for word, score in scores.items() if fold(word) not in hidden}
                for name, scores in self.sources.items()
            },
            compounds=[compound for compound in self.compounds if fold(compound.word) not in hidden],
        )


def own_labels() -> list[WordLabel]:
    """Labels from the embedded lexicon."""
    with read_table(_SEVERITY, ("lemma", "pos", "grade")) as table:
        grades = {(row.text("lemma"), row.text("pos")): int(row.text("grade")) for row in table}
    neutral = [WordLabel(row["lemma"], row["pos"]) for row in embedded_rows("neutral")]
    return neutral + [_label(facts, grades.get((facts["lemma"], facts["pos"]), 0)) for facts in Metric().entries()]


def _label(facts: Facts, grade: int) -> WordLabel:
    value, is_name = word_value(facts), "name" in facts and "kind" not in facts
    polar = Kind.OF_ACTORS if facts.get("only") == "actor" else Kind.POLAR
    plain = Kind.NAME if is_name else Kind.NEUTRAL
    return WordLabel(
        word=facts["lemma"],
        pos=facts["pos"],
        kind=Kind.GROUP if "category" in facts else polar if value else plain,
        value=value,
        blame=value < 0 and facts["bearer"] == "blamed",
        insult=value < 0 and facts["register"] in ("insult", "slur"),
        actor=None if is_name else "kind" in facts,
        shifts="scope" in facts,
        traits=tuple(f"{column}={facts[column]}" for column in _TRAITS if facts.get(column)),
        grade=grade,
        load=actor_load(facts),
    )


def public_labels() -> list[WordLabel]:
    """Labels from public lists alone, for figures in which no label of ours may have a hand."""
    strengths, persons, derogatory = public.polart(), public.person_nouns(), public.derogatory_words()
    abusive = {word for word, score in public.vulger().items() if score < _VULGAR} | set(
        filter(derogatory.get, derogatory)
    )
    signs = {(noun, "noun"): 0.0 for noun in persons} | public.lemma_polarities()
    signs |= {(word, "noun" if word.istitle() else "adj"): -1.0 for word in sorted(abusive)}
    return [
        WordLabel(
            word=word,
            pos=pos,
            kind=Kind.POLAR if sign else Kind.NEUTRAL,
            value=(value := sign * 2 * (abs(strengths.get(word, 0)) or 0.7)),
            load=value,
            blame=word in abusive,
            insult=word in abusive,
            actor=bool(persons[word]) if word in persons else None,
        )
        for (word, pos), sign in signs.items()
    ]
