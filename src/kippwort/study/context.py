"""Whom *Sie*, *du* and *er* mean, from the addresses and names earlier in a text, a speech or a thread."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from kippwort.study.addresses import YOU, Address, addresses, first_motion, is_plainly_said, speaks_to_someone
from kippwort.study.register import Listed, register
from kippwort.study.sides import Bench, bears_office
from kippwort.study.sightings import Found, Wording

_MASCULINE = frozenset("er ihn ihm sein seine seinem seinen seiner seines".split())
# An address lapses when this many texts in a row speak to nobody.
_PATIENCE = 2
# A speech stays with a party or a minister for several paragraphs, but soon turns away from a single member.
_LONG_HOLD, _SHORT_HOLD = 5, 1
# So many words count as a paragraph, for a speech that comes as one text.
_PARAGRAPH = 70
_CARRIED_ONCE = -1
_SILENCE = Wording("")


class _Turn(NamedTuple):
    """From the word at `start` to that at `until` the text speaks to the `addressed`, and then to whom it is `facing`.

    Nobody can tell whom it speaks to while several are addressed, or none. A turn of an earlier text starts at minus
    the number of texts since then.
    """

    start: int
    facing: Listed | None
    addressed: Sequence[Found] = ()
    until: int = -1


class Thread:
    """Follows one writer's part of a speech or thread. `read` takes its texts; the rest speaks of the latest.

    One who `has_floor`, unlike one who interposes a question, opens a speech in a debate by greeting the chair.
    """

    def __init__(self, bench: Bench, has_floor: bool) -> None:
        self.bench, self._has_floor = bench, has_floor
        self._wording = _SILENCE
        self._found: Sequence[Found] = ()
        self._earlier: Sequence[Found] = ()
        self._turns = [_Turn(0, None)]
        self._is_debate = False
        self._motion: int | None = None
        self._silence = self._texts_left = 0

    def read(self, wording: Wording, found: Sequence[Found], blamed: Collection[Found]) -> None:
        """Take the next text, and those of its names that the writer blames."""
        self.bench.notice(blamed)
        last = self._turns[-1]
        holds = self._texts_left > 0 and self._silence < _PATIENCE
        self._turns = [
            last._replace(start=min(last.start, 0) - 1, until=last.until - len(self._wording.words) if holds else -1)
        ]
        self._earlier, self._wording, self._found = self._found, wording, found
        self._texts_left -= 1
        self._silence = self._silence + 1 if YOU.isdisjoint(wording.words) else 0
        self._motion = first_motion(wording, 0, len(wording.words)) if self._motion is None else 0
        sentences: defaultdict[tuple[int, int], tuple[list[Address], list[Found]]] = defaultdict(lambda: ([], []))
        for address in addresses(wording, found):
            sentences[wording.sentence(address.start)][0].append(address)
        for each in found:
            if self.bench.side(each) and not self.bench.is_own(each):
                sentences[wording.sentence(each.sighting.last)][1].append(each)
        for (start, end), (spoken, named) in sorted(sentences.items()):
            if meant := [each for each in spoken if not each.is_greeting]:
                self._address(start, end, [whom for each in meant for whom in each.whom])
                self._is_debate &= not any(each.is_to_public for each in meant)
            elif spoken:
                self._greet(start, end, named)
            else:
                self._speak_of(start, end, named, any(each in blamed for each in named))

    def _greet(self, start: int, end: int, named: Sequence[Found]) -> None:
        if self._wording.at(end) != "!":  # A word to the chair in passing.
            now = self._turns[-1]
            self._turns += [_Turn(start, None), now._replace(start=end)]
            return
        if self._has_floor:
            self._is_debate, self._has_floor = True, False
            self._turns.append(_Turn(start, self.bench.opposed))
        if self.bench.is_surely_opposite(side := _only(self.bench.faced(named))) and side:
            self._turns.append(_Turn(start, side))

    def _address(self, start: int, end: int, named: Sequence[Found]) -> None:
        # In *Herr Stracke, Sie von der Union* the person is meant, and the party tells their side.
        addressed = list({each.key: each for each in [*filter(is_person, named)] or named}.values())
        if any(map(self.bench.is_own, named)):
            # Colleagues of one's own side are thanked in passing, and then the speech turns back.
            self._turns.append(_Turn(start, self._turns[-1].facing, addressed, end))
            return
        faced = self.bench.faced(named)
        is_member = all(is_person(each) and not self._is_in_office(each) for each in addressed)
        self._hold(_Turn(start, _only(faced) if faced else self.bench.opposed, addressed), end, is_member)

    def _speak_of(self, start: int, end: int, named: Sequence[Found], is_blamed: bool) -> None:
        """A sentence about another side turns the speech to it, unless it is said to someone: *Sie helfen der AfD*."""
        now, first = self._turns[-1], named[0].sighting.first
        sides, side = set(map(self.bench.side, named)), _only(self.bench.faced(named))
        is_addressed = first <= now.until and not sides.isdisjoint(map(self.bench.side, now.addressed))
        if is_addressed or not YOU.isdisjoint(self._wording.words[start:first]):
            return
        is_government = all(each and each.kind != "party" for each in sides)
        if is_government and first <= now.until and any(map(bears_office, now.addressed)):
            return
        if side is self.bench.opposed and len(sides) == 1 and not is_government:
            # One governing party is singled out, so *Sie* may be that one or all.
            self._hold(_Turn(first, side), end, is_short=True)
        elif side and side is now.facing:
            self._turns.append(_Turn(first, side))
        elif is_blamed or self.bench.is_surely_opposite(side) or first_motion(self._wording, start, end) is not None:
            self._turns.append(_Turn(first, side, (), end))
        elif not is_government:
            self._turns.append(_Turn(first, None))

    def _hold(self, turn: _Turn, end: int, is_short: bool) -> None:
        self._texts_left, self._silence = _SHORT_HOLD if is_short else _LONG_HOLD, 0
        self._turns.append(turn._replace(until=end + _PARAGRAPH * self._texts_left))

    def _is_in_office(self, found: Found) -> bool:
        side = self.bench.side(found)
        return bears_office(found) or bool(side and side.kind != "party")

    def _turn(self, index: int) -> _Turn:
        return self._turns[bisect_right(self._turns, index, key=lambda turn: turn.start) - 1]

    def addressee(self, index: int) -> Found | None:
        """Whom the text has last addressed by name, if that still holds at this word."""
        turn = self._turn(index)
        return turn.addressed[0] if len(turn.addressed) == 1 and index <= turn.until else None

    def opponent(self, index: int) -> Listed | None:
        """The side that a speaker in a debate faces at this word, where no address holds."""
        turn = self._turn(index)
        if not (self._is_debate and self.bench.party and turn.facing) or index <= turn.until:
            return None
        # On a motion, one opposition party speaks to another, often without naming it. Else it soon turns back.
        is_on_motion = self._motion is not None and self._motion <= self._wording.sentence(index)[1]
        if turn.facing.kind != "party" and is_on_motion:
            return None
        if turn.facing.kind == "party" and self.bench.opposed and not is_on_motion and turn.start < _CARRIED_ONCE:
            return None
        return turn.facing if is_plainly_said(self._wording, index) else None

    def spoken_to(self) -> list[Found | Listed]:
        """All whom the text speaks to."""
        if self._silence:
            return []
        wording = self._wording
        spoken = (at for at, word in enumerate(wording.words) if word in YOU and speaks_to_someone(wording, at))
        return [whom for at in spoken if (whom := self.addressee(at) or self.opponent(at))]

    def antecedent(self, index: int) -> Found | None:
        """Whom an *er* means that no name in its own text precedes: the only man named in the text before."""
        if self._wording.at(index).lower() not in _MASCULINE or self._wording.sentence(index)[0]:
            return None
        if self._found and self._found[0].sighting.last < index:
            return None
        men = {each.key: each for each in self._earlier if _gender(each) == "m"}
        return men.popitem()[1] if len(men) == 1 else None


def _only(sides: set[Listed]) -> Listed | None:
    return next(iter(sides)) if len(sides) == 1 else None


def _gender(found: Found) -> str:
    listed = register().actors.get(found.meant)
    return listed.gender if listed else found.sighting.name.gender


def is_person(found: Found) -> bool:
    """Whether this is one person or account."""
    name = found.sighting.name
    return bool(name.first or name.titled or _gender(found) or name.label.startswith("@"))
