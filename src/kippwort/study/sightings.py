"""Where a text names an actor, and how: *Minister Robert Habeck*, *Bund der Steuerzahler*, *#Ampel*, *die Polizei*."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count
from typing import NamedTuple

from kippwort.study.names import Name, lone_name, parse_name, person_at
from kippwort.study.words import (
    POLITE,
    WORD_OR_STOP,
    is_plainly_no_noun,
    is_unspecific,
    listed_as,
    naming,
    read_word,
    stem_of,
)
from kippwort.text.dictionary import CACHED_FORMS
from kippwort.text.spelling import fold

STOPS = frozenset(".!?\n")
PAUSES = STOPS | frozenset(",;:–—")

_MOST_TRIED = 5 * CACHED_FORMS
_MOST_WORDS = 8
_MOST_TITLES = 3
_LONGEST_ENDING = 9
_VARYING = re.compile(r"(?<=[aou])e+|[\W_]|(.)(?=\1)")


class Sighting(NamedTuple):
    """A name from the word at `first` to that at `last`. A person's `titles` are the words before their name."""

    first: int
    last: int
    name: Name
    titles: tuple[str, ...] = ()


class Found(NamedTuple):
    """A sighting with the key of whom it means, and the key that it counts for."""

    sighting: Sighting
    meant: str
    key: str


class Wording:
    """A text as words and stops."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = WORD_OR_STOP.findall(text)

    def word_at(self, offset: int) -> int:
        """The index of the word that holds a character, or of the next."""
        return bisect_right(self._ends, offset)

    @cached_property
    def _ends(self) -> list[int]:
        return list(map(re.Match.end, WORD_OR_STOP.finditer(self.text)))

    @cached_property
    def is_polite(self) -> bool:
        """Whether the text has a *Sie* or *Ihr* that cannot be *they* or *their*."""
        return any(word in POLITE and not self.opens_sentence(at) for at, word in enumerate(self.words))

    def at(self, index: int) -> str:
        """A word, or a full stop beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else "."

    def opens_sentence(self, index: int) -> bool:
        """Whether a word may have its capital only from its place."""
        return self.at(index - 1) in STOPS or self.at(index - 1) == ":"

    def sentence(self, index: int) -> tuple[int, int]:
        """The first word of a word's sentence, and its stop."""
        place = bisect_left(self._stops, index)
        return self._stops[place - 1] + 1, self._stops[place]

    @cached_property
    def _stops(self) -> list[int]:
        return [-1, *compress(count(), map(STOPS.__contains__, self.words)), len(self.words) + 1]


class Finder:
    """Finds names in texts: the `names` of one word, those that are `spelt` with several, and `people`."""

    def __init__(self, names: Collection[Name], spelt: Mapping[str, Name], people: Iterable[Name]) -> None:
        self._people = {person.head for person in people}
        self._surnames = {name.head for name in names if name.first or name.titled}
        self._heads = {head: head for head in (*(name.head for name in names), *self._people)}
        for head in list(self._heads):  # Genitives of names that no dictionary has.
            if len(head) > 3 and head[-1] != "s" and not listed_as(head + "s") and not read_word(head).is_common:
                self._heads[head + "s"] = head
        self._phrases: defaultdict[str, dict[tuple[str, ...], Name]] = defaultdict(dict)
        self._last_words: set[str] = set()
        self._last_but_one: set[str] = set()
        self._tags: dict[str, Name] = {}
        for written, name in spelt.items():
            self._learn_phrase(written, name)
        self._outlines = {
            _outline(key).rstrip("aeimnorsu") or key[0] for key in (*self._heads, *self._phrases, *self._tags)
        }
        self._tried: set[str] = set()
        self._may_end: set[str] = set()
        self._alone = lru_cache(CACHED_FORMS)(lambda typed: self.plain(lone_name(typed)))

    def _learn_phrase(self, written: str, name: Name) -> None:
        words = WORD_OR_STOP.findall(written)
        while len(words) > 1 and fold(words[0]) in naming("articles"):
            del words[0]
        if len(words) < 2:
            if name.is_full:
                self._tags[name.key.replace(" ", "")] = name
            return
        self._last_words.add(words[-1].lower())
        *before, last = map(read_word, words)
        self._phrases[self._heads.get(last.key, last.key)][tuple(word.stem for word in before)] = name
        self._last_but_one.add(before[-1].stem)
        joined = read_word("".join(words))
        if not joined.is_common and not joined.listed:
            self._tags[joined.key] = name

    def plain(self, name: Name) -> Name:
        """A name without a genitive's ending, or the full name that a tag runs together."""
        if not name.first and (spelt := self._tags.get(name.key.replace(" ", ""))):
            return spelt
        head = self._heads.get(name.head, name.head)
        return name if head == name.head else name._replace(head=head)

    def find(self, wording: Wording) -> list[Sighting]:
        """All sightings, in order. Of two that overlap, the one that ends later counts."""
        words = wording.words
        if not self._tried.issuperset(words):
            self._try(words)
        found: list[Sighting] = []
        for index in reversed([*compress(count(), map(self._may_end.__contains__, words))]):
            if (not found or index < found[-1].first) and (sighting := self._ending_at(words, index)):
                found.append(sighting)
        return found[::-1]

    def _try(self, words: Sequence[str]) -> None:
        """Note which of these words can end a name. Sets answer that for a whole text faster than a cached call."""
        if len(self._tried) > _MOST_TRIED:
            self._tried, self._may_end = set(), set()
        new = set(words) - self._tried
        self._tried |= new
        self._may_end.update(filter(self._can_end, new))

    def _can_end(self, typed: str) -> bool:
        if typed[0] in "@#":
            return True
        # Finding a lemma is slow, and few words start like a name.
        outline = _outline(typed)
        if self._outlines.isdisjoint(accumulate(outline[-_LONGEST_ENDING:], initial=outline[:-_LONGEST_ENDING])):
            return False
        if is_plainly_no_noun(typed):
            return typed in self._last_words
        key = lone_name(typed).head
        return key in self._heads or key in self._phrases or key in self._tags

    def _ending_at(self, words: Sequence[str], index: int) -> Sighting | None:
        typed = words[index]
        if typed[0] in "@#":
            return Sighting(index, index, self.plain(parse_name(typed)))
        word = read_word(typed)
        head = self._heads.get(word.key, word.key)
        if (phrases := self._phrases.get(head)) and index and stem_of(words[index - 1]) in self._last_but_one:
            stems = tuple(map(stem_of, words[max(0, index - _MOST_WORDS) : index]))
            for start in range(len(stems)):
                if name := phrases.get(stems[start:]):
                    return _titled(words, index - len(stems) + start, index, name)
        if word.key in self._tags:
            return Sighting(index, index, self._tags[word.key])
        if not word.is_nominal or head not in self._heads or is_unspecific(typed):
            return None
        person = person_at(words, index) if head in self._people else None
        if person and self._is_surname(words, index, person):
            return _titled(words, max(0, index - person.label.count(" ")), index, person._replace(head=head))
        return Sighting(index, index, self._alone(typed))

    def _is_surname(self, words: Sequence[str], index: int, person: Name) -> bool:
        # *wenn der Minister Geld braucht* and *nennt Peter Lügner* name nobody.
        word = read_word(words[index])
        if not word.is_common or word.key in self._surnames:
            return True
        return not word.actor and (bool(person.first) or fold(words[index - 1]) in ("herr", "herrn", "frau"))


def _outline(word: str) -> str:
    """A word without what its forms differ in before their endings: umlauts, doubled letters, hyphens, *Leute*."""
    return _VARYING.sub("", fold(word).replace("leute", "mann"))


def _titled(words: Sequence[str], first: int, last: int, name: Name) -> Sighting:
    """The sighting with the titles before it, which name nobody else."""
    start = first
    while (name.first or name.titled) and start > max(0, first - _MOST_TITLES):
        word = read_word(words[start - 1])
        if not word.is_title and not (word.actor == "person" and word.is_nominal and start == first):
            break
        start -= 1
    return Sighting(start, last, name, tuple(words[start:first]))
