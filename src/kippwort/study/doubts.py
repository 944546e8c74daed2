"""Signs in the words around a name that it does not mean the usual actor."""

import re
from functools import lru_cache

from kippwort.study.sightings import Sighting, Wording
from kippwort.study.words import names_an_origin, naming, read_word
from kippwort.text.dictionary import CACHED_FORMS
from kippwort.text.lemmas import uninflected
from kippwort.text.spelling import fold

_COLOURS = re.compile(r"(?:rot|schwarz|grün|gelb|türkis)-")
_PLACING = ("in", "im", "von", "des", "der")
_PLURAL_OFFICES = ("ungen", "ionen", "innen", "tern", "lern", "ampeln", "ien")


def is_qualified(wording: Wording, sighting: Sighting) -> bool:
    """*der frühere Kanzler*, *die ungarische Regierung*, *Bayerns Innenminister*, *die Ampel in Mainz*."""
    before = wording.at(sighting.first - 1)
    if uninflected(fold(before)) in naming("qualifiers") or fold(before) in naming("qualifiers"):
        return True
    if before.endswith(("geführte", "geführten")) or _COLOURS.match(before) or _is_placed(before):
        return True
    following = wording.at(sighting.last + 1)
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


def has_trade(sighting: Sighting) -> bool:
    """Whether a person's title is none that a politician of the register has: *Trainer Scholz*."""
    return any(read_word(title).key.removesuffix("in") in naming("trades") for title in sighting.titles)


def _is_article(typed: str) -> bool:
    return fold(typed) in naming("articles") or uninflected(fold(typed)) in ("ein", "kein", "dies", "jed")


@lru_cache(maxsize=CACHED_FORMS)
def _is_placed(typed: str) -> bool:
    word = read_word(typed)
    return (word.listed == "place" or names_an_origin(word)) and naming("home_places").isdisjoint((word.key, word.stem))
