"""What a cue makes of the actors around it: a target, a victim, or someone praised."""

from kippwort.analysis.casting import deeds, qualities, slogans, verbs
from kippwort.analysis.casting.roles import Casting
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading

__all__ = ["Casting", "castings"]


def castings(reading: Reading, hit: Hit) -> list[Casting]:
    """Everyone whom a cue casts. The first construction that finds someone decides."""
    if "expulsion" in hit.entry.classes:
        return slogans.expelled(reading, hit)
    if hit.entry.pos == "other" and hit.entry.lemma.endswith(" mit"):
        return slogans.cursed(reading, hit)
    if hit.entry.pos == "verb" and not hit.word.is_nominal:
        found = verbs.agents(reading, hit) + verbs.patients(reading, hit)
    else:
        found = (
            qualities.felt_towards(reading, hit)
            or qualities.bearers(reading, hit)
            or qualities.acting(reading, hit)
            or deeds.behind(reading, hit)
        )
    return found or verbs.around_shifter(reading, hit) or slogans.shouted_at(reading, hit)
