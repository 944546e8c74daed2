"""A text as the units that the networks read: words, with each name made one, in windows of a few sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kippwort.lexicon import Lexicon
from kippwort.lexicon.entry import UNKNOWN
from kippwort.reader.features import BITS
from kippwort.reader.identities import mask_of
from kippwort.reader.idioms import Idioms
from kippwort.reader.senses import Senses, WordSense, masked, pieces_of
from kippwort.text.casing import DETERMINER
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import is_adjective
from kippwort.text.function_words import WORDS
from kippwort.text.language import is_foreign
from kippwort.text.lemmas import lemmas
from kippwort.text.sentences import LONGEST_SENTENCE, TypedWord, sentences

WINDOW = LONGEST_SENTENCE + 8
# A window that continues a text opens with the sentence before it, if that is no longer than this.
_LEAD_IN = 30
_INSULT = -1.3


class Unit(NamedTuple):
    """One position of the networks."""

    start: int
    end: int
    sense: WordSense


class Window(NamedTuple):
    """The units before `first` only give context: what is found there belongs to the window before."""

    units: list[Unit]
    first: int = 0

    def is_foreign(self, text: str) -> bool:
        """Whether it is in another language than German."""
        words = [unit for unit in self.units if unit.sense.kind == "word" and unit.sense.mask in ("", "stranger")]
        return is_foreign([text[start:end].lower() for start, end, _ in words])

    def rows(self) -> NDArray[np.int64]:
        """The networks' input, of shape (units, 7)."""
        return np.array([unit.sense.row for unit in self.units], np.int64)


class Cutter:
    """Cuts texts into windows under one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._senses = Senses(lexicon)
        self._idioms = Idioms(lexicon)

    def windows(self, text: str) -> Iterator[Window]:
        """Whole sentences, as many to a window as fit. After an empty line a window starts afresh."""
        units: list[Unit] = []
        first, last = 0, units
        for sentence in map(self._units, sentences(text)):
            if units and text.count("\n", units[-1].end, sentence[0].start) > 1:
                yield Window(units, first)
                units, first = [], 0
            for start in range(0, len(sentence), WINDOW):
                part = sentence[start : start + WINDOW]
                if len(units) + len(part) > WINDOW:
                    yield Window(units, first)
                    units = list(last) if len(last) <= min(_LEAD_IN, WINDOW - len(part)) else []
                    first = len(units)
                units += part
                last = part
        if units:
            yield Window(units, first)

    def _units(self, tokens: list[TypedWord]) -> list[Unit]:
        sense_of = self._senses.of
        units: list[Unit] = []
        for typed, kind, start, end in tokens:
            if kind == "hashtag":
                units += (Unit(start + a, start + b, sense) for a, b, sense in self._senses.hashtag(typed))
            else:
                units.append(Unit(start, end, sense_of(typed, kind)))
        self._join_particles(units)
        return _with_names_joined(self._with_expressions(units))

    def _join_particles(self, units: list[Unit]) -> None:
        """In *gab die Hoffnung auf* the verb gets the entry of *aufgeben*."""
        for position, unit in enumerate(units):
            if unit.sense.form not in WORDS["particles"]:
                continue
            after = units[position + 1].sense if position + 1 < len(units) else None
            if after and after.kind == "word" and after.form not in WORDS["linking"]:
                continue
            for place in reversed(range(position)):
                sense = units[place].sense
                if (sense.form.islower() or not place) and "verb" in parts_of_speech(sense.form):
                    found = (
                        self._lexicon.verb(unit.sense.lower, verb, True) for verb in lemmas(sense.lower, "verb")[:2]
                    )
                    if entry := next((each for each in found if each.source), None):
                        units[place] = units[place]._replace(sense=self._senses.with_entry(sense, entry, ""))
                        units[position] = unit._replace(sense=self._senses.with_entry(unit.sense, UNKNOWN, "particle"))
                        break

    def _with_expressions(self, units: list[Unit]) -> list[Unit]:
        joined: set[int] = set()
        for entry, fixed, verb in self._idioms.find([unit.sense for unit in units]):
            if (mask := mask_of(entry)) and entry.pos == "noun":
                form = " ".join(units[place].sense.form for place in fixed)
                units[fixed[0]] = Unit(units[fixed[0]].start, units[fixed[-1]].end, masked(form, mask, entry))
                joined.update(fixed[1:])
                continue
            if verb is None and units[fixed[-1]].sense.row[-1] & BITS["particle"]:
                continue  # *nahm den Hut ab*
            for place in (*fixed, *([] if verb is None else [verb])):
                if not units[place].sense.mask:
                    feature = "idiom_part" if place == verb else "idiom"
                    units[place] = units[place]._replace(
                        sense=self._senses.with_entry(units[place].sense, entry, feature)
                    )
        return [unit for place, unit in enumerate(units) if place not in joined] if joined else units


def _with_names_joined(units: list[Unit]) -> list[Unit]:
    """*Anna von Berg* becomes one unit, and in *Herr Feind* a word becomes a name."""
    joined: list[Unit] = []
    for position, unit in enumerate(units):
        sense = unit.sense
        if sense.form[0].isupper() or sense.mask:
            before = joined[-1].sense if joined else None
            after = units[position + 1].sense if position + 1 < len(units) else None
            if _is_form_of_address(sense, before, after):
                unit = unit._replace(sense=_title(sense))
            elif before and _is_surname(sense, before):
                unit = unit._replace(sense=masked(sense.form, "person", sense.entry if sense.mask else UNKNOWN))
            if unit.sense.mask in ("person", "stranger") and (start := _start_of_name(joined)) is not None:
                form = " ".join(each.sense.form for each in (*joined[start:], unit))
                row = masked(sense.form, "person", unit.sense.entry).row
                joined[start:] = [
                    Unit(joined[start].start, unit.end, WordSense(form, form.lower(), "word", UNKNOWN, "person", row))
                ]
                continue
        joined.append(unit)
    return joined


def _is_form_of_address(sense: WordSense, before: WordSense | None, after: WordSense | None) -> bool:
    is_bare = before is None or not DETERMINER.fullmatch(before.lower)
    if sense.lower not in WORDS["address"] or after is None:
        return False
    return after.mask in ("person", "stranger") or (after.form[0].isupper() and is_bare)


def _title(sense: WordSense) -> WordSense:
    return sense._replace(mask="", row=(*pieces_of(sense.form), BITS["noun"] | BITS["actor"] | BITS["title"]))


def _is_surname(sense: WordSense, before: WordSense) -> bool:
    entry = sense.entry
    if sense.kind != "word" or not sense.form[0].isupper() or sense.lower in WORDS["pronouns"]:
        return False
    # *Herr Idiot* is no name, but *Frau Pröll* only looks like the plural of an insult.
    if entry.register in ("insult", "slur", "vulgar") and sense.form.startswith(entry.lemma) and entry.value < _INSULT:
        return False
    if before.row[-1] & BITS["title"]:
        return "title" not in entry.classes and not (entry.actor and not entry.value and not sense.mask)
    if "title" in before.entry.classes and is_adjective(sense.lower):
        return True
    return before.entry.name == "first" and not entry.value and entry.pos in ("", "noun")


def _start_of_name(units: list[Unit]) -> int | None:
    """Where the name begins that the next word continues."""
    place = len(units) - 1
    while place >= 0 and place >= len(units) - 2 and units[place].sense.form in WORDS["nobiliary"]:
        place -= 1
    if place < 0 or units[place].sense.kind != "word":
        return None
    sense = units[place].sense
    if place < len(units) - 1:
        return place if sense.entry.name == "first" and units[place + 1].sense.lower != "der" else None
    return place if sense.mask in ("person", "stranger") and not sense.row[-1] & BITS["genitive"] else None
