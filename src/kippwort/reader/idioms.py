"""Finding the lexicon's multi-word expressions in a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from kippwort.lexicon import Entry, Lexicon
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import CACHED_FORMS, CACHED_LOOKUPS
from kippwort.text.function_words import PATTERNS, WORDS
from kippwort.text.lemmas import lemmas
from kippwort.text.spelling import fold

_ENDING = re.compile(r"(?<=...)(e[mnrs]?|s|n)$")
_DETERMINER = re.compile(PATTERNS["determiner_in_idiom"])
_LONGEST_GAP = 2


class Spelt(Protocol):
    """A word in its standard spelling."""

    @property
    def form(self) -> str: ...  # noqa: D102
    @property
    def lower(self) -> str: ...  # noqa: D102
    @property
    def kind(self) -> str: ...  # noqa: D102


class Match(NamedTuple):
    """An expression in a sentence: the places of its fixed words, and of its verb if it has one."""

    entry: Entry
    fixed: list[int]
    verb: int | None


class _Idiom(NamedTuple):
    entry: Entry
    parts: tuple[str, ...]
    verb: str
    reflexive: bool


@lru_cache(CACHED_FORMS)
def _keys(lower: str) -> tuple[str, str]:
    """A word folded, and without its ending."""
    folded = fold(lower)
    return folded, _ENDING.sub("", folded)


@lru_cache(CACHED_LOOKUPS)
def _verbs(form: str) -> tuple[str, ...]:
    """The folded infinitives of which this may be a form."""
    return tuple(map(fold, lemmas(form.lower(), "verb")[:2])) if "verb" in parts_of_speech(form) else ()


class Idioms:
    """An index of the expressions by one of their words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_stem: dict[str, list[str]] = {}
        for key in sorted(key for key in lexicon.keys() if " " in key):  # noqa: SIM118
            parts = key.removeprefix("sich ").split()
            if len(parts) > 1:
                may_be_verb = parts[-1].endswith("n")
                anchor = max(
                    parts[:-1] if may_be_verb else parts, key=lambda part: (not _DETERMINER.fullmatch(part), len(part))
                )
                self._by_stem.setdefault(_keys(anchor)[1], []).append(key)
        self._anchored = lru_cache(None)(self._idioms_at)

    def find(self, words: Sequence[Spelt]) -> list[Match]:
        """The expressions among these words, the longest first, without overlap."""
        keys = [_keys(word.lower) for word in words]
        stems = {stem for _, stem in keys}
        candidates = [
            idiom for stem in stems & self._by_stem.keys() for idiom, needed in self._anchored(stem) if needed <= stems
        ]
        if not candidates:
            return []
        verbs = tuple(lemma for word in words for lemma in _verbs(word.form))
        possible = (idiom for idiom in candidates if not idiom.verb or idiom.verb.endswith(verbs))
        found = [match for idiom in possible for match in _matches(idiom, words, keys)]
        if len(found) < 2:
            return found
        kept: list[Match] = []
        for match in sorted(found, key=lambda each: (-len(each.entry.lemma), each.entry.lemma, each.fixed[0])):
            if not any(word in other.fixed for other in kept for word in match.fixed):
                kept.append(match)
        return kept

    def _idioms_at(self, stem: str) -> list[tuple[_Idiom, frozenset[str]]]:
        idioms = []
        for key in self._by_stem[stem]:
            entry = self._lexicon.expression(key)
            parts = key.removeprefix("sich ").split()
            verb = parts.pop() if entry.pos == "verb" and parts[-1].endswith("n") else ""
            if verb and len(parts) > 1 and _DETERMINER.fullmatch(parts[0]):
                del parts[0]
            needed = frozenset(_keys(part)[1] for part in parts if not (verb and _DETERMINER.fullmatch(part)))
            idioms.append((_Idiom(entry, tuple(parts), verb, key.startswith("sich ")), needed))
        return idioms


def _matches(idiom: _Idiom, words: Sequence[Spelt], keys: list[tuple[str, str]]) -> list[Match]:
    matches = []
    first = idiom.parts[0][0]
    for start, key in enumerate(keys):
        if (
            key[0][0] != first
            or not _fits(idiom, idiom.parts[0], key)
            or not (positions := _fixed(idiom, start, words, keys))
        ):
            continue
        if not idiom.verb:
            matches.append(Match(idiom.entry, positions, None))
            continue
        places = _clause_around(words, positions[0], positions[-1])
        clause = [words[place] for place in places]
        if idiom.reflexive and not any(word.lower in WORDS["reflexives"] for word in clause):
            continue
        if (
            verb := next((place for place in places if _is_form_of(idiom.verb, words[place], clause)), None)
        ) is not None:
            matches.append(Match(idiom.entry, positions, verb))
    return matches


def _fits(idiom: _Idiom, part: str, keys: tuple[str, str]) -> bool:
    if part == keys[0]:
        return True
    if idiom.verb and _DETERMINER.fullmatch(part):
        return bool(_DETERMINER.fullmatch(keys[0]))
    return idiom.entry.pos in ("noun", "adj") and _keys(part)[1] == keys[1]


def _fixed(idiom: _Idiom, start: int, words: Sequence[Spelt], keys: list[tuple[str, str]]) -> list[int] | None:
    positions = [start]
    for part in idiom.parts[1:]:
        # An adjective may come between, as in *keine blasse Ahnung haben*, but only before a noun.
        for position in range(positions[-1] + 1, min(positions[-1] + 2 + _LONGEST_GAP * bool(idiom.verb), len(words))):
            is_next = position == positions[-1] + 1
            if _fits(idiom, part, keys[position]) and (is_next or words[position].form[0].isupper()):
                positions.append(position)
                break
            if not words[position].form.islower():
                return None
        else:
            return None
    return positions


def _clause_around(words: Sequence[Spelt], first: int, last: int) -> list[int]:
    """The places between the punctuation on either side: those after the expression, then those before it."""
    start, end = first, last + 1
    while start and (words[start - 1].kind != "punctuation" or words[start - 1].form == '"'):
        start -= 1
    while end < len(words) and (words[end].kind != "punctuation" or words[end].form == '"'):
        end += 1
    return [*range(last + 1, end), *reversed(range(start, first))]


def _is_form_of(verb: str, word: Spelt, clause: list[Spelt]) -> bool:
    for lemma in _verbs(word.form):
        if lemma == verb or (verb.endswith(lemma) and any(fold(each.lower) + lemma == verb for each in clause)):
            return True
    return False
