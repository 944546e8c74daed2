"""The paper's metric (section 2.1) over a whole lexicon, whatever values the analyser has learnt since."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kippwort.lexicon.entry import UNKNOWN, Facts, entry_from
from kippwort.lexicon.readers import read_lexicon
from kippwort.lexicon.store import Store
from kippwort.lexicon.strength import INTRINSIC_EMOTIONS
from kippwort.text.spelling import fold

PARTS_OF_SPEECH = ("noun", "verb", "adj")
TABLE_COLUMNS = ("lemma", "pos", "strength", "appraisal", "emotion", "behaviour", "value", "actor_load")


def word_value(facts: Facts) -> float:
    """Strength × appraisal × mode, signed. 0 for a word that is not polar."""
    entry = entry_from(facts) if facts else UNKNOWN
    return 0.0 if entry.only_negated else entry.value


def actor_load(facts: Facts) -> float:
    """What a word adds to an actor's load. Fear and sadness are the actor's own affair, and add nothing."""
    return 0.0 if facts.get("emotion") in INTRINSIC_EMOTIONS else word_value(facts)


class Metric:
    """The embedded lexicon with users' files on top."""

    def __init__(self, lexicons: Sequence[Path] = ()) -> None:
        self._store = Store([row for path in lexicons for row in read_lexicon(path)])

    def facts(self, lemma: str, pos: str) -> Facts:
        """What the tables say of a lemma. Empty if they lack it."""
        return self._store.facts(fold(lemma), pos)

    def entries(self) -> Iterator[Facts]:
        """Every noun, verb and adjective that is one word."""
        found = (self._store.facts(key, pos) for key in sorted(self._store.keys) for pos in PARTS_OF_SPEECH)
        return (facts for facts in found if facts and " " not in facts["lemma"])

    def table(self) -> Iterator[list[str | float]]:
        """A row of `TABLE_COLUMNS` for each polar word."""
        for facts in filter(word_value, self.entries()):
            yield [*(facts.get(column, "") for column in TABLE_COLUMNS[:-2]), word_value(facts), actor_load(facts)]
