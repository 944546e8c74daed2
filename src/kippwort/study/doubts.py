"""Signs in the words around a name that it does not mean the usual actor."""

import re
from functools import lru_cache

from kippwort.study.sightings import PAUSES, Sighting, Wording
from kippwort.study.words import (
    POLITE,
    is_listed,
    is_plainly_no_noun,
    is_unspecific,
    names_an_origin,
    naming,
    read_word,
)
from kippwort.text.dictionary import CACHED_FORMS
from kippwort.text.lemmas import uninflected
from kippwort.text.spelling import fold

_COLOURS = re.compile(r"(?:rot|schwarz|grün|gelb|türkis)-")
_PLACING = ("in", "im", "von", "des", "der")
_PLURAL_OFFICES = ("ungen", "ionen", "innen", "tern", "lern", "ampeln", "ien")


def is_qualified(wording: Wording, sighting: Sighting) -> bool:
    """*der frühere Kanzler*, *die ungarische Regierung*, *Bayerns Innenminister*, *die Ampel in Mainz*."""
    before = wording.at(sighting.first - 1)
    if is_listed("qualifiers", before):
        return True
    if before.endswith(("geführte", "geführten")) or _COLOURS.match(before) or _is_placed(before):
        return True
    following = wording.at(sighting.last + 1)
    if following in ("von", "aus") and wording.at(sighting.last + 3) in (",", "und"):  # *Koalition von CDU und FDP*
        return True
    place = wording.at(sighting.last + 2) if following in _PLACING else following
    return read_word(place).listed == "place" and _is_placed(place)


def is_plural(typed: str) -> bool:
    """Whether this is *Regierungen* or *Kanzlerinnen*, but not *Regierungsfraktionen*, which is the one government."""
    return typed.lower().endswith(_PLURAL_OFFICES) and not typed.lower().endswith(("fraktionen", "parteien"))


def names_a_place(wording: Wording) -> bool:
    """Whether a text speaks of some region or other country, whose government *die Regierung* may be."""
    return any(map(_is_placed, wording.words))


def has_article(wording: Wording, sighting: Sighting) -> bool:
    """Whether a word stands as a common noun does: *ein Wolf*, *der graue Wolf*."""
    index = sighting.first - 1
    if wording.at(index).islower() and wording.at(index).endswith(("e", "en", "er", "es")):
        index -= not _is_article(wording.at(index))
    return _is_article(wording.at(index))


def may_mean(wording: Wording, pronoun: int, sighting: Sighting) -> bool:
    """Whether a pronoun can mean the one whom the analyser names. *Sie* is not someone who is only spoken of."""
    typed = wording.at(pronoun)
    if is_listed("indefinite", typed):
        return False
    if _is_called(wording, pronoun, sighting):
        return sighting.first <= wording.sentence(pronoun)[1]
    if typed in POLITE:  # At the start of a sentence it may be *they*.
        is_they = wording.opens_sentence(pronoun) and sighting.last >= wording.sentence(max(0, pronoun - 1))[0]
        return is_they and sighting.last < pronoun and not wording.is_polite
    return sighting.last <= pronoun


def _is_called(wording: Wording, pronoun: int, sighting: Sighting) -> bool:
    """Whether a name is a tag, or stands apart from its sentence: *Habeck, Sie lügen*, *er lügt, der Habeck*."""
    before, after = sighting.first - 1 - _is_article(wording.at(sighting.first - 1)), sighting.last + 1
    is_apart = all(wording.at(at) in PAUSES or at == pronoun for at in (before, after))
    return is_apart or wording.at(sighting.last)[0] in "@#"


def is_attribute(wording: Wording, index: int) -> bool:
    """Whether a word is an adjective before its noun: *der russische Angriff*, *Griechische Behörden*."""
    typed, noun = wording.at(index), wording.at(index + 1)
    if not noun.istitle() or is_unspecific(noun):
        return False
    if typed[0].isupper():
        return wording.opens_sentence(index) and uninflected(typed).endswith("isch")
    return is_plainly_no_noun(typed)


def has_trade(sighting: Sighting) -> bool:
    """Whether a person's title is none that a politician of the register has: *Trainer Scholz*."""
    return any(read_word(title).key.removesuffix("in") in naming("trades") for title in sighting.titles)


def _is_article(typed: str) -> bool:
    return fold(typed) in naming("articles") or uninflected(fold(typed)) in ("ein", "kein", "dies", "jed")


@lru_cache(maxsize=CACHED_FORMS)
def _is_placed(typed: str) -> bool:
    word = read_word(typed)
    return (word.listed == "place" or names_an_origin(word)) and naming("home_places").isdisjoint((word.key, word.stem))
