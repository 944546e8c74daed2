"""Whom a portrayal is about. The analyser's name for it is checked against the sentence and the speech."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from kippwort.results import Portrayal
from kippwort.study import doubts
from kippwort.study.addresses import YOU, is_chair, speaks_to_someone
from kippwort.study.context import Thread, is_person
from kippwort.study.labels import is_vague
from kippwort.study.names import SOMEONE, Name, lone_name, parse_name
from kippwort.study.register import Listed, register
from kippwort.study.sightings import Found, Wording
from kippwort.study.words import WORD, is_listed, is_unspecific, naming, read_word
from kippwort.text.lemmas import uninflected

# How many sightings before or after a mention its name is looked for.
_REACH = 50
# Before a noun, as in *Sie Idiot*, these are still the mention. *Ihre Partei* and *die Leute* are the noun.
_LEADING = frozenset(("Sie", "Ihnen", "Wer"))


def sighting_of(wording: Wording, found: Sequence[Found], written: str, name: Name, end: int) -> Found | None:
    """The sighting behind the analyser's name, which may be only a part of it or stand elsewhere in the text."""
    if len(found) == 1 and found[0].sighting.name == name:
        return found[0]
    index = wording.word_at(end - 1)
    keys = {name.head, read_word((WORD.findall(written) or ["?"])[-1]).key}
    nearest = bisect_right(found, index, key=lambda each: each.sighting.first)
    for each in (*reversed(found[max(0, nearest - _REACH) : nearest]), *found[nearest : nearest + _REACH]):
        sighting = each.sighting
        words = wording.words[sighting.first : sighting.last + 1]
        is_here = sighting.first <= index <= sighting.last
        is_part = sighting.name.head in keys or any(read_word(word).key in keys for word in words)
        is_vaguer = name.is_full and not sighting.name.is_full
        if sighting.name.key == name.key or (is_part and not is_vaguer and (is_here or not name.first)):
            return each
    return None


def referent(
    wording: Wording, found: Sequence[Found], thread: Thread, portrayal: Portrayal, named: Found
) -> Found | Listed | Name:
    """Whom the mention means, where the analyser has `named` someone. A bare name is one that the text lacks."""
    first, last = wording.word_at(portrayal.start), wording.word_at(portrayal.end - 1)
    typed, is_own_voice = wording.at(last), portrayal.voice != "reported"
    if wording.at(first) in _LEADING or (first == last and is_unspecific(typed)):
        return _of_pronoun(wording, first, thread, named, is_own_voice) or lone_name(wording.at(first))
    if wording.at(last - 1) in YOU and read_word(typed).key in naming("camps") and is_own_voice:
        return thread.bench.party_of(thread.addressee(last - 1) or thread.opponent(last - 1)) or lone_name(typed)
    place = bisect_left(found, last, key=lambda each: each.sighting.last)
    here = found[place] if place < len(found) and found[place].sighting.first <= last else None
    is_alone = first == last and (not here or here.sighting.first == here.sighting.last)
    if is_alone and doubts.is_attribute(wording, last):
        return _of_attribute(wording, last)
    if here and wording.at(here.sighting.first - 1) in YOU and thread.bench.is_own_government(here):
        return Name(here.sighting.name.head, f"Ihre {typed}", SOMEONE)  # An earlier one, or a region's.
    if here and _is_a_name(here):  # In *CDU, SPD und Grüne* the analyser may take the first name for all.
        return here
    if wording.at(first - 1) == "und" and named.sighting.last == first - 2:
        return here or lone_name(typed)
    return named


def _of_pronoun(
    wording: Wording, index: int, thread: Thread, named: Found, is_own_voice: bool
) -> Found | Listed | None:
    name, is_address = named.sighting.name, speaks_to_someone(wording, index)
    is_named = not is_vague(name) and not is_chair(name) and doubts.may_mean(wording, index, named.sighting)
    is_named &= not (is_person(named) and is_listed("plural", wording.at(index)))
    trusted = named if is_named and not (is_address and thread.bench.is_own(named)) else None
    if not is_own_voice:
        return trusted
    if is_address:
        return thread.addressee(index) or trusted or thread.opponent(index)
    return trusted or thread.antecedent(index)


def _is_a_name(found: Found) -> bool:
    listed, name = register().actors.get(found.meant), found.sighting.name
    return listed.kind != "office" if listed else bool(name.first or name.titled)


def _of_attribute(wording: Wording, index: int) -> Name:
    """*Griechische Behörden* are an actor, but *griechische* alone names nobody."""
    adjective, noun = wording.at(index).lower(), wording.at(index + 1)
    if read_word(noun).actor:
        return parse_name(f"{adjective} {noun}")
    return Name(read_word(adjective).stem, uninflected(adjective), SOMEONE)
