"""Castings by slogans, which have too little syntax for the parser."""

from kippwort.analysis.actors import FIRST_PERSON, is_actor
from kippwort.analysis.casting.roles import Casting, cast
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading
from kippwort.syntax.arguments import arguments
from kippwort.syntax.words import Word

_DEMANDS = frozenset({"muss", "müssen", "soll", "sollen", "gehört", "gehören"})


def expelled(reading: Reading, hit: Hit) -> list[Casting]:
    """*X raus!*, *X muss weg*, *nieder mit X*."""
    found = [] if hit.is_flipped else _unwanted(reading, hit.word)
    actors = (each for each in found if each.lower not in FIRST_PERSON and is_actor(reading, each, each.pos == "name"))
    return [Casting(each, "attitude", "target", hit) for each in actors]


def _unwanted(reading: Reading, word: Word) -> list[Word]:
    earlier, following = reading.words[: word.index], reading.neighbour(word, 1)
    opens_clause = not earlier or earlier[-1].kind == "punctuation" or earlier[-1].lower in ("und", "also")
    if following and following.lower == "mit" and opens_clause:
        return [each for each in reading.words if each.preposition is following]
    if modal := next((each for each in earlier if each.lower in _DEMANDS and each.clause), None):
        closes_clause = following is None or following.kind == "punctuation" or following.lower in ("aus", "und")
        is_one_clause = all(each.form not in (":", "–") for each in earlier[modal.index :])
        return arguments(modal, "subject") if closes_clause and is_one_clause else []
    # *Touristen raus* is a slogan, but *Anschluss weg* is a loss.
    return [] if word.lower != "raus" or any(each.clause for each in earlier) else earlier[-1:]


def cursed(reading: Reading, hit: Hit) -> list[Casting]:
    """*zur Hölle mit X*."""
    words = (hit.word, *reading.parts.get(hit.word, ()))
    governed = (each for each in reading.words if each.preposition in words and each not in words)
    return cast(reading, governed, "attitude", "target" if hit.is_plainly_negative else None, hit)


def shouted_at(reading: Reading, hit: Hit) -> list[Casting]:
    """*Haltet die Klappe, ihr X!*"""
    entry = hit.entry
    if entry.pos not in ("verb", "other") or entry.register not in ("insult", "vulgar") or not hit.is_plainly_negative:
        return []
    if entry.bearer != "blamed" and entry.emotion != "disgust":
        return []
    called = (
        each for each in reading.words if reading.beside(each, -1) in ("ihr", "du") and reading.beside(each, -2) == ","
    )
    return cast(
        reading, (each for each in called if each.is_nominal and not reading[each].value), "address", "target", hit
    )
