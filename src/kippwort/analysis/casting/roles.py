"""The role that a cue gives its bearer, and the record of one casting."""

from collections.abc import Iterable
from typing import NamedTuple

from kippwort.analysis.actors import is_actor
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading
from kippwort.results import Construction, Role, Voice
from kippwort.syntax.words import Word

_ROLES: dict[str, Role] = {"blamed": "target", "afflicted": "victim", "praised": "praised"}


class Casting(NamedTuple):
    """One cue's part in a portrayal. Without a role, it only adds to a target that another cue has made."""

    word: Word
    construction: Construction
    role: Role | None
    hit: Hit
    voice: Voice | None = None


def bearers_role(hit: Hit) -> Role | None:
    """Denied praise is blame. Denied blame and denied suffering say nothing."""
    if hit.is_flipped:
        return "target" if hit.entry.bearer == "praised" else None
    return _ROLES.get(hit.entry.bearer)


def implies_actor(hit: Hit) -> bool:
    """Whether the cue can only be said of actors, so that an unknown name beside it is one."""
    entry = hit.entry
    is_insult = entry.register in ("insult", "slur") and (entry.pos == "noun" or not entry.emotion)
    return bool(entry.actor or entry.appraisal == "judgement" or is_insult or (entry.pos == "verb" and entry.bearer))


def cast(
    reading: Reading, words: Iterable[Word], how: Construction, role: Role | None, hit: Hit, implied: bool = True
) -> list[Casting]:
    """Give the role, if there is one, to those of the words that are actors."""
    implied = implied and implies_actor(hit)
    return [Casting(word, how, role, hit) for word in words if role and is_actor(reading, word, implied)]
