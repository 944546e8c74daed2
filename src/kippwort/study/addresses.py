"""Where a text turns to someone: *Herr Merz, …*, *liebe Kollegen von der SPD*, *Sie von der Union*, *@konto*."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from kippwort.study.labels import is_vague
from kippwort.study.names import Name
from kippwort.study.register import register
from kippwort.study.sightings import PAUSES, Found, Wording
from kippwort.study.words import POLITE, naming, read_word
from kippwort.text.spelling import fold

_FAMILIAR = "du dich dir dein deine deinem deinen deiner deines euch euer eure eurem euren eurer eures".split()
YOU = POLITE.union(_FAMILIAR, map(str.capitalize, _FAMILIAR), map(str.upper, _FAMILIAR))

_LINKS = ("von", "vom", "als", "in", "aus")
_LONGEST_ADDRESS = 14
_DASHES = ("–", "—")
_MOTIONS = frozenset(("Antrag", "Antrags", "Antrages", "Anträge", "Anträgen"))
_SINGULAR_VERBS = ("war", "will", "kann", "muss", "soll", "darf", "mag", "wird", "weiß", "gab", "kam", "ging", "ließ")


class Address(NamedTuple):
    """The words from `start` speak to `whom`, which is empty if they give no name. A greeting is a mere ritual."""

    start: int
    whom: tuple[Found, ...]
    is_greeting: bool = False
    is_to_public: bool = False  # *Liebe Steuerzahler* turns a speech away from the house.


def speaks_to_someone(wording: Wording, index: int) -> bool:
    """Whether a word is a pronoun of address. *Sie hat* and *Lassen Sie mich* are none."""
    typed, following = wording.at(index), wording.at(index + 1)
    if typed != "Sie":
        return typed in YOU
    if wording.opens_sentence(index):
        return not (following in _SINGULAR_VERBS or (following.islower() and following.endswith(("t", "te"))))
    return not (wording.at(index - 1).lower() == "lassen" and following in ("mich", "uns"))


def is_plainly_said(wording: Wording, index: int) -> bool:
    """Whether a pronoun is surely said to the other side: not *they*, not *du*, and no retort to a heckler."""
    if wording.at(index) not in POLITE or wording.at(0) in _DASHES:
        return False
    if wording.at(index) == "Ihr" and wording.at(index + 1).islower() and wording.at(index + 1).endswith(("t", "seid")):
        return False  # *Ihr kämpft* is the plural of *du*.
    return index == 0 or wording.is_polite


def first_motion(wording: Wording, start: int, end: int) -> int | None:
    """Where these words first speak of a motion that is not the writer's own."""
    motions = compress(count(start), map(_MOTIONS.__contains__, wording.words[start:end]))
    return next((at for at in motions if not wording.at(at - 1).lower().startswith(("unser", "ein", "kein"))), None)


def is_chair(name: Name) -> bool:
    """Whether this is the *Frau Präsidentin* whom every speech greets."""
    return not name.first and not name.titled and _is_chair(name.head)


def _is_chair(key: str) -> bool:
    return key.removeprefix("bundestags").removeprefix("landtags") in naming("chairs")


def addresses(wording: Wording, found: Sequence[Found]) -> Iterator[Address]:
    """A text's addresses in order. The chair is only ever greeted, and so are those who are greeted next."""
    covering = {index: each for each in found for index in range(each.sighting.first, each.sighting.last + 1)}
    if wording.at(0)[0] == "@" and wording.at(1)[0] != "@" and 0 in covering:
        yield Address(0, (covering[0],))
    greets, last_end = False, 0
    for index in compress(count(), map(_signs().__contains__, wording.words)):
        if wording.words[index] in YOU:
            if whom := _linked(wording, index, covering):
                yield Address(index, (whom,))
        elif index >= last_end and (end := _end_of_address(wording, index, covering)):
            last_end = end
            telling = [at for at in range(index, end) if fold(wording.words[at]) not in _plain_words()]
            named = {each.key: each for at in telling if (each := covering.get(at))}.values()
            people = [each for each in named if each.sighting.name.first or each.sighting.name.titled]
            if not people and any(_is_chair(read_word(wording.words[at]).key) for at in telling):
                greets = True
                yield Address(index, (), is_greeting=True)
            elif telling:  # *Meine Damen und Herren* changes nothing.
                called = tuple(people or (each for each in named if not is_vague(each.sighting.name)))
                is_titled = people or any(read_word(word).is_title for word in wording.words[index:end])
                is_to_public = not is_titled and not any(each.meant in register().actors for each in called)
                yield Address(index, called, greets and wording.at(end) == "!", is_to_public)


@cache
def _signs() -> frozenset[str]:
    return YOU.union(*((each, each.capitalize(), each.upper()) for each in naming("address_openers")))


@cache
def _plain_words() -> frozenset[str]:
    return naming("address_links") | naming("address_openers")


def _linked(wording: Wording, index: int, covering: dict[int, Found]) -> Found | None:
    """Whom *Sie von der Union* or *Sie als Minister* means."""
    if wording.at(index + 1) not in _LINKS:
        return None
    whom = covering.get(index + 2 + (wording.at(index + 2) in ("der", "den")))
    if not whom or is_vague(whom.sighting.name):
        return None
    listed = register().actors.get(whom.meant)
    is_role = wording.words[index : index + 2] == ["Sie", "als"]
    return whom if is_role or (listed and listed.is_side) else None


def _end_of_address(wording: Wording, start: int, covering: dict[int, Found]) -> int | None:
    """The end of the address that starts at this word, if one does."""
    lead = start - (wording.at(start - 1).lower() in naming("address_leads"))
    if wording.at(lead - 1) not in PAUSES:
        return None
    if wording.at(start).lower() == "meine" and fold(wording.at(start + 1)) not in _plain_words():
        return None  # *meine Referentin*
    for end in range(start + 1, start + _LONGEST_ADDRESS):
        word = wording.at(end)
        if word in PAUSES:
            return end if end > start + 1 else None
        if not (end in covering or word[0].isupper() or fold(word) in _plain_words()):
            return None
    return None
