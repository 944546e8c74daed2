"""Whom *Sie*, *du* and *er* mean, from the addresses and names earlier in a text, a speech or a thread."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from kippwort.study.labels import is_vague
from kippwort.study.names import Name
from kippwort.study.register import RollUp, register
from kippwort.study.sightings import Sighting, Wording
from kippwort.study.words import POLITE, naming, read_word
from kippwort.text.spelling import fold

_FAMILIAR = frozenset(
    "du dich dir dein deine deinem deinen deiner deines euch euer eure eurem euren eurer eures".split()
)
_MASCULINE = frozenset("er ihn ihm sein seine seinem seinen seiner seines".split())
_STOPS = frozenset(".!?\n")
_PAUSES = _STOPS | frozenset(",;:–—")
_LINKS = ("von", "vom", "als", "in", "aus")
_LONGEST_ADDRESS = 14
# An address lapses when this many texts in a row speak to nobody.
_PATIENCE = 2
# A speech stays with a party or a minister for several paragraphs, but soon turns away from a single member.
_LONG_HOLD, _SHORT_HOLD = 5, 1
_SILENCE = Wording("")


class Found(NamedTuple):
    """A sighting with the key of whom it means, and the key that it counts for."""

    sighting: Sighting
    meant: str
    key: str


class _Turn(NamedTuple):
    """From the word at `start` on, the text speaks to `whom`, or to someone who cannot be told."""

    start: int
    whom: Found | None


def speaks_to_someone(typed: str) -> bool:
    """Whether a word is a pronoun of address."""
    return typed in POLITE or typed.lower() in _FAMILIAR


def is_chair(name: Name) -> bool:
    """Whether this is the *Frau Präsidentin* whom every speech greets."""
    return not name.first and name.head in naming("chairs")


class Thread:
    """Follows one speech or thread. `read` takes its texts in order; the other methods speak of the latest."""

    def __init__(self) -> None:
        self._wording = _SILENCE
        self._found: Sequence[Found] = ()
        self._earlier: Sequence[Found] = ()
        self._turns = [_Turn(0, None)]
        self._silence = self._age = 0

    def read(self, wording: Wording, found: Sequence[Found], own: str, day: date | None) -> None:
        """Take the next text. `own` is the key of the writer's group, which is not whom they blame."""
        carried = self._turns[-1].whom
        if carried and (self._silence >= _PATIENCE or self._age >= _hold(carried, day)):
            carried = None
        self._earlier, self._wording, self._found = self._found, wording, found
        self._turns = [_Turn(0, carried)]
        addresses = (
            dict(_addresses(wording, found))
            if not _signs_of_address().isdisjoint(wording.words) or "@" in wording.at(0)
            else {}
        )
        if not addresses and not carried:
            return
        opponents = {each.sighting.last: each for each in found if _is_opponent(each, own)}
        for index in sorted({*addresses, *opponents}):
            current = self._turns[-1].whom
            if index in addresses:
                whom = addresses[index]
                # Colleagues of one's own party are thanked in passing, and then the speech turns back.
                self._turns.append(_Turn(index, whom))
                if whom and own in _sides(whom, day, ("party",)):
                    self._turns.append(_Turn(_sentence(wording, index)[1], None))
            elif current and _sides(current, day).isdisjoint(_sides(opponents[index], day)):
                start = _sentence(wording, index)[0]
                self._turns += [] if start in addresses else [_Turn(start, None)]
        self._age = 0 if addresses else self._age + 1
        self._silence = 0 if addresses or any(map(speaks_to_someone, wording.words)) else self._silence + 1

    def addressee(self, index: int) -> Found | None:
        """Whom the pronoun of address at this word means."""
        return next(turn.whom for turn in reversed(self._turns) if turn.start <= index)

    def addressees(self) -> set[str]:
        """The keys of all whom the text speaks to."""
        if not any(turn.whom for turn in self._turns):
            return set()
        spoken = (index for index, word in enumerate(self._wording.words) if speaks_to_someone(word))
        return {whom.key for index in spoken if (whom := self.addressee(index))}

    def antecedent(self, index: int) -> Found | None:
        """Whom an *er* means that no name in its own text precedes: the only man named in the text before."""
        if self._wording.at(index).lower() not in _MASCULINE or _sentence(self._wording, index)[0]:
            return None
        if any(each.sighting.last < index for each in self._found):
            return None
        men = {each.key: each for each in self._earlier if _gender(each) == "m"}
        return men.popitem()[1] if len(men) == 1 else None


@cache
def _signs_of_address() -> frozenset[str]:
    words = (*_FAMILIAR, *naming("address_openers"))
    return frozenset((*POLITE, *words, *map(str.capitalize, words)))


def _hold(whom: Found, day: date | None) -> int:
    """For how many further texts an address holds."""
    name, titles = whom.sighting.name, (read_word(title).key for title in whom.sighting.titles)
    in_office = any(key.removesuffix("in").endswith(tuple(naming("offices"))) for key in titles)
    governs = _sides(whom, day, ("government",)) != {whom.meant}
    is_person = name.first or name.titled or _gender(whom) or name.label.startswith("@")
    return _SHORT_HOLD if is_person and not in_office and not governs else _LONG_HOLD


def _gender(found: Found) -> str:
    listed = register().actors.get(found.meant)
    return listed.gender if listed else found.sighting.name.gender


def _sides(found: Found, day: date | None, levels: Sequence[RollUp] = ("party", "government")) -> set[str]:
    listed = register().actors.get(found.meant)
    return {register().rolled_up(listed, level, day).key for level in levels} if listed else {found.meant}


def _is_opponent(found: Found, own: str) -> bool:
    listed = register().actors.get(found.meant)
    return bool(listed and listed.country and listed.kind in ("party", "government", "coalition") and listed.key != own)


def _sentence(wording: Wording, index: int) -> tuple[int, int]:
    start = end = index
    while wording.at(start - 1) not in _STOPS and index - start < 100:
        start -= 1
    while wording.at(end) not in _STOPS and end - index < 100:
        end += 1
    return start, end


def _addresses(wording: Wording, found: Sequence[Found]) -> Iterator[tuple[int, Found | None]]:
    """Where the text turns to someone, and to whom."""
    covering = {index: each for each in found for index in range(each.sighting.first, each.sighting.last + 1)}
    greets, openers = False, naming("address_openers")
    for index, word in enumerate(wording.words):
        if word[0] == "@" and index == 0 and not wording.at(1).startswith("@") and index in covering:
            yield 0, covering[0]
        elif speaks_to_someone(word) and wording.at(index + 1) in _LINKS:
            # *Sie von der Union*, *Sie als Minister*
            whom = covering.get(index + 2 + (wording.at(index + 2) in ("der", "den")))
            if (
                whom
                and ((word, wording.at(index + 1)) == ("Sie", "als") or _is_opponent(whom, ""))
                and not is_vague(whom.sighting.name)
            ):
                yield _sentence(wording, index)[0], whom
        elif word.lower() in openers and (end := _address_at(wording, index, covering)):
            keys = {read_word(each).key for each in wording.words[index:end]}
            greets = greets or not keys.isdisjoint(naming("chairs"))
            # The greetings that open a speech are a ritual.
            if keys.isdisjoint(naming("chairs")) and not (greets and wording.at(end) == "!"):
                yield from _addressed(wording, index, end, covering)


def _address_at(wording: Wording, start: int, covering: dict[int, Found]) -> int | None:
    """The end of the address that starts at this word, if one does."""
    lead = start - (wording.at(start - 1).lower() in naming("address_leads"))
    if wording.at(lead - 1) not in _PAUSES:
        return None
    for end in range(start + 1, start + _LONGEST_ADDRESS):
        word = wording.at(end)
        if word in _PAUSES:
            return end if end > start + 1 else None
        if not (
            end in covering or word[0].isupper() or fold(word) in naming("address_links") | naming("address_openers")
        ):
            return None
    return None


def _addressed(
    wording: Wording, start: int, end: int, covering: dict[int, Found]
) -> Iterator[tuple[int, Found | None]]:
    plain = naming("address_links") | naming("address_openers")
    telling = [index for index in range(start, end) if fold(wording.at(index)) not in plain]
    whom = {each.key: each for index in telling if (each := covering.get(index)) and not is_vague(each.sighting.name)}
    if telling:  # *Meine Damen und Herren* changes nothing.
        people = [each for each in whom.values() if each.sighting.name.first or each.sighting.name.titled]
        chosen = people or list(whom.values())
        yield _sentence(wording, start)[0], chosen[0] if len(chosen) == 1 else None
