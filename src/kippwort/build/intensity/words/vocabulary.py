"""The words that get a row in the table, their forms, and the parts of which compounds are made."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from kippwort.build.intensity.words.labels import WordLabel
from kippwort.build.vectors import Matrix, Vectors, unit_rows
from kippwort.models.compounds import DIMENSIONS, MODIFIER, Split, splits
from kippwort.models.keyed import Keyed
from kippwort.models.scores import Kind
from kippwort.models.spellings import word_key
from kippwort.progress import track
from kippwort.text.dictionary import dictionary_lemma, is_adjective, is_verb
from kippwort.text.lemmas import lemmas, masculine_forms, participle_verb, uninflected
from kippwort.text.spelling import capitalised

Rows = NDArray[np.intp]

_CHUNK = 10_000
_WORD = re.compile(r"[A-Za-zÄÖÜäöüßé]+(-[A-Za-zÄÖÜäöüßé]+)*")
_COMMON = 30_000
# Short words turn up inside others by chance.
_RAREST_BY_LENGTH = {1: 0, 2: 3_000, 3: 30_000, 4: 100_000}
_MOST_PARTS = 57_000
# The dictionary has these as nouns or names, but at the end of a word they are suffixes.
_SUFFIX = re.compile(
    r".(ischen?|chen|lein|ling|heit|keit|ung|ion|ist|innen|inne|tum|nis|ner|ler|ern|ent|ant|tion|ren|ten|gen)"
)


class FormSpace:
    """Word vectors, centred and of length 1, and the forms in their vocabulary with each one's possible lemmas."""

    def __init__(self, vectors: Vectors, size: int | None = None, also: Iterable[str] = ()) -> None:
        self.vectors = vectors
        frequent = vectors.unit(islice(vectors.words, _COMMON))
        self._mean = frequent.mean(axis=0)
        self._axes = np.linalg.eigh(np.cov(frequent.T))[1][:, ::-1][:, :DIMENSIONS].astype(np.float32)
        self.forms: dict[str, tuple[str, tuple[str, ...]]] = {}
        words = [*vectors.words[:size], *(word for word in also if word in vectors)]
        for word in track(words, "Reading the vocabulary", len(words)):
            for pos, candidates in self._readings(word):
                self.forms.setdefault(word_key(word, pos), (pos, candidates))

    def embed(self, words: list[str]) -> Matrix:
        """One row per word; zeros for a word without a vector."""
        found = self.vectors.unit(words)
        return unit_rows(found - self._mean * found.any(axis=1, keepdims=True))

    def reduce(self, embedded: Matrix) -> Matrix:
        """Rows from `embed` on their first principal axes."""
        return unit_rows(embedded @ self._axes)

    def rank(self, word: str) -> int:
        """0 for the most frequent word."""
        return self.vectors.rows.get(word, len(self.vectors.table))

    def _readings(self, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        if len(word) < 2 or not _WORD.fullmatch(word) or (word.isupper() and len(word) > 5):
            return
        lemma = dictionary_lemma(word)
        if not word[-1].islower() or word.rpartition("-")[2][0].isupper():
            # *Dumme* at the start of a sentence is no noun.
            if self.rank(word.lower()) >= self.rank(word) or (lemma or "a")[0].isupper():
                yield "noun", (*(lemmas(word, "noun") if lemma else (word,)), *masculine_forms(word))
        elif lemma is None:
            if self.rank(capitalised(word)) >= self.rank(word):
                yield "adj", (word, uninflected(word))
                if word.endswith(("en", "eln", "ern")):
                    yield "verb", (word,)
        elif lemma.islower():
            if verb := is_verb(lemma):
                yield "verb", lemmas(word, "verb")
            if not verb or (word != lemma and participle_verb(word)) or is_adjective(uninflected(word)):
                yield "adj", (*lemmas(word, "adj"), *([uninflected(word)] if is_adjective(uninflected(word)) else []))


@dataclass(frozen=True)
class Lemma:
    """A row of the table."""

    key: str
    word: str
    label: WordLabel | None


class LemmaVocabulary:
    """The rows of the table, the most frequent first. Row 0 and part 0 stand for the unknown word."""

    def __init__(self, space: FormSpace, labels: Mapping[str, WordLabel]) -> None:
        self.space = space
        words = {key: label.word for key, label in labels.items()}
        lemma_keys = {}
        for key, (pos, candidates) in space.forms.items():
            if key in labels:
                continue
            keys = [word_key(word, pos) for word in candidates]
            if labelled := next((each for each in keys if each in labels), None):
                lemma_keys[key] = labelled
            elif word := next((each for each in candidates if each in space.vectors), None):
                lemma_keys[key] = word_key(word, pos)
                words.setdefault(lemma_keys[key], word)
                lemma_keys.setdefault(keys[0], lemma_keys[key])  # A rare lemma may have a vector only when inflected.
        by_frequency = sorted(words.items(), key=lambda item: (space.rank(item[1]), item[0]))
        self.lemmas = [Lemma("", "", None), *(Lemma(key, word, labels.get(key)) for key, word in by_frequency)]
        lemma_rows = {lemma.key: row for row, lemma in enumerate(self.lemmas) if row}
        self.rows = {key: lemma_rows[lemma] for key, lemma in lemma_keys.items()} | lemma_rows
        self.words = [lemma.word for lemma in self.lemmas]
        self.ranks = np.array([space.rank(word) for word in self.words])
        self.has_vector = self.ranks < len(space.vectors.table)
        self.is_noun = np.array([lemma.key[:1] == "n" for lemma in self.lemmas])
        self.parts_of_speech = np.array([[lemma.key[:1] == letter for letter in "nva"] for lemma in self.lemmas])
        self.opposites = np.array([self.rows.get(_opposite(lemma.key), 0) for lemma in self.lemmas])

        self.part_rows = np.array([0, *self._choose_parts()], dtype=np.uint32)
        self.parts = Keyed.of(self._part_keys())
        self.readings = [splits(lemma.key, self.parts) for lemma in self.lemmas]
        best = [readings[0] if readings else Split(0, 0, 0) for readings in self.readings]
        self.modifiers, self.heads, _ = np.array(best).T

    def column(self, name: str) -> NDArray[np.float32]:
        """One field of each row's label, and NaN where there is none."""
        return np.array([getattr(lemma.label, name, None) for lemma in self.lemmas], dtype=np.float32)

    def embed(self, rows: Rows) -> Matrix:
        """The rows' vectors."""
        return self.space.embed([self.words[row] for row in rows])

    def chunks(self, description: str) -> Iterator[Rows]:
        """All rows, a part at a time, with a progress bar."""
        chunks = np.array_split(np.arange(len(self.lemmas)), len(self.lemmas) // _CHUNK + 1)
        return track(chunks, description, len(chunks))

    def of_relatives(self, family: Callable[[str], str], told: Matrix) -> Matrix:
        """The mean of what is told of the other words whose keys have the same `family`. The last column counts."""
        families = np.unique([family(lemma.key) for lemma in self.lemmas], return_inverse=True)[1]
        sums = np.column_stack([np.bincount(families, column) for column in told.T])[families] - told
        means: Matrix = (sums / (sums[:, -1:] + 0.5)).astype(np.float32)
        return means

    def _choose_parts(self) -> Iterator[int]:
        agents = {_agent_noun(lemma.key) for lemma in self.lemmas if lemma.key[:1] == "v" and is_verb(lemma.word)}
        chosen = 0
        for row, lemma in enumerate(self.lemmas):
            label = lemma.label
            telling = label is not None and (label.kind not in (Kind.NEUTRAL, Kind.NAME) or bool(label.actor))
            known = self.has_vector[row] and (dictionary_lemma(lemma.word) is not None or lemma.key in agents)
            usual = known and (chosen < _MOST_PARTS or lemma.key in agents)
            distinct = self.ranks[row] < _RAREST_BY_LENGTH.get(len(lemma.word), math.inf)
            if (telling and len(lemma.word) > 2) or (usual and distinct):
                chosen += 1
                yield row

    def _part_keys(self) -> dict[str, int]:
        numbers = {row: number for number, row in enumerate(self.part_rows.tolist()) if number}
        forms: dict[int, list[str]] = {row: [] for row in numbers}
        for key, row in self.rows.items():
            if row in forms and len(key) >= len(self.lemmas[row].key):
                forms[row].append(key)
        # Each key goes to the first part that claims it: groups before other words, lemmas before their forms.
        groups, exact, inflected = {}, {}, {}
        # An invented agent noun (*Verprasser*) stands in for its verb.
        agents = {
            _agent_noun(key): number for row, number in numbers.items() if (key := self.lemmas[row].key)[0] == "v"
        }
        for row in reversed(numbers):
            lemma, label = self.lemmas[row], self.lemmas[row].label
            heads = (
                [] if (label and label.kind == Kind.NAME) or _SUFFIX.fullmatch(lemma.key) else [lemma.key, *forms[row]]
            )
            modifiers = _as_modifier(lemma.key, forms[row])
            inflected.update(dict.fromkeys([*heads, *modifiers], numbers[row]))
            exact.update(dict.fromkeys([*heads[:1], *modifiers[:1]], numbers[row]))
            if label and label.kind == Kind.GROUP:
                groups.update({key: numbers[row] for key in modifiers if len(key) >= len(lemma.key)})
        return {key: number for key, number in (agents | inflected | exact | groups).items() if not _is_suffix(key)}


def _opposite(key: str) -> str:
    return key[0] + key[3:] if key[1:3] == "un" else f"{key[:1]}un{key[1:]}"


def _agent_noun(verb_key: str) -> str:
    return "n" + re.sub(r"e(l)n$|e?n$", r"\1", verb_key[1:]) + "er"


def _is_suffix(key: str) -> bool:
    return key[0] != MODIFIER and _SUFFIX.fullmatch(key) is not None


def _as_modifier(key: str, forms: list[str]) -> list[str]:
    """The keys of a word at the start of a compound, the plainest first."""
    word = key[1:]
    if key[0] == "v":
        stem = word.removesuffix("n").removesuffix("e")
        found = [stem, stem + "e"] if len(stem) > 3 else []
    elif key[0] == "n" and len(word) > 2:
        found = [word, word + "s", word + ("n" if word.endswith("e") else "en"), *(form[1:] for form in forms)]
        if len(word) > 4 and word.endswith(("e", "er")):
            found.append(word[:-1] + "n" if word.endswith("er") else word[:-1])
    else:
        found = [word]
    return [MODIFIER + each for each in found]
