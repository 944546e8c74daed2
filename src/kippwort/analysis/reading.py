"""A parsed sentence with the lexicon's entry for each word."""

from collections.abc import Sequence

from kippwort.lexicon import Entry, Lexicon
from kippwort.lexicon.entry import UNKNOWN
from kippwort.reader.idioms import Match
from kippwort.syntax.words import Sentence, Word
from kippwort.text.dictionary import dictionary_lemma
from kippwort.text.lemmas import lemmas

_LEXICON_POS = {"noun": "noun", "name": "noun", "verb": "verb", "adj": "adj"}
_UNCERTAIN_TAGS = frozenset({"FM", "XY", "ITJ", "TRUNC", "PTKANT", "$(", "$."})
_FORMS_OF_ADDRESS = frozenset({"herr", "herrn", "frau", "dr.", "kollege", "kollegin"})
_MAYBE_REFLEXIVE = ("dich", "euch", "mich", "dir")


class Reading:
    """`reading[word]` is the word's entry. An idiom's entry sits on its head, and its other `parts` have none."""

    def __init__(self, sentence: Sentence, lexicon: Lexicon, idioms: Sequence[Match] = ()) -> None:
        self.sentence = sentence
        self.words = sentence.words
        self.lexicon = lexicon
        self.parts: dict[Word, list[Word]] = {}
        self.entries = [
            lexicon.read(word.form, _LEXICON_POS.get(word.pos, "other"))
            if word.pos in _LEXICON_POS or word.tag in _UNCERTAIN_TAGS
            else lexicon.listed(word.form, "other")
            for word in self.words
        ]
        for word in self.words:
            if word.clause:
                self.entries[word.index] = self._verb(word)
            elif word.relation == "predicative" and word.pos == "noun" and not self.entries[word.index].source:
                self.entries[word.index] = lexicon.nominalised(word.form)  # *ist die Blöde*
            elif (entry := self.entries[word.index]).value:
                if word.form[0].isupper() and self._is_surname(word):
                    self.entries[word.index] = Entry(word.form, "noun", "lexicon", name="surname")
                elif _is_idle(word, entry) or self._is_particle(word):
                    self.entries[word.index] = entry._replace(value=0.0, bearer="", register="")
        for match in idioms:
            self._join(match)

    def __getitem__(self, word: Word) -> Entry:
        return self.entries[word.index] if word.index >= 0 else UNKNOWN

    def has(self, word: Word | None, word_class: str) -> bool:
        """Whether a word is in one of the classes of `classes.tsv`."""
        return word is not None and word_class in self.entries[word.index].classes

    def neighbour(self, word: Word, offset: int) -> Word | None:
        """The word so many places to the right, or to the left."""
        position = word.index + offset
        return self.words[position] if 0 <= position < len(self.words) else None

    def beside(self, word: Word, offset: int) -> str:
        """That word in lower case, or nothing."""
        found = self.neighbour(word, offset)
        return found.lower if found else ""

    def children(self, word: Word) -> Sequence[Word]:
        """A word's children, and for an expression those of all its parts."""
        if word not in self.parts:
            return word.children
        parts = self.parts[word]
        return [child for each in (word, *parts) for child in each.children if child not in parts and child is not word]

    def _verb(self, verb: Word) -> Entry:
        if verb.dependents("theme") and (state := self.lexicon.entry(verb.lower, "adj")).bearer:
            return state  # *ist eingebildet* has little to do with *einbilden*.
        is_command = not verb.dependents("subject") and not (verb.clause and verb.clause.passive)
        reflexive = bool(verb.reflexive) or (is_command and any(c.lower in _MAYBE_REFLEXIVE for c in verb.children))
        if not (reflexive or verb.particle) and verb.lemmas == lemmas(verb.form, "verb"):
            return self.entries[verb.index]
        particle = verb.particle.lower if verb.particle else ""
        found = (self.lexicon.verb(particle, lemma.removeprefix(particle), reflexive) for lemma in verb.lemmas)
        return next(
            (entry for entry in found if entry.source),
            self.entries[verb.index] if reflexive and not particle else UNKNOWN,
        )

    def _is_surname(self, word: Word) -> bool:
        """*Herr Feind* and *Anna Klug* are names, whatever the words mean."""
        entry, before = self[word], self.entries[word.index - 1] if word.index else UNKNOWN
        if entry.register in ("insult", "slur") and not entry.name and word.form.startswith(entry.lemma[:-1]):
            return False
        if self.beside(word, -1) in _FORMS_OF_ADDRESS:
            return word.morph.number != "Plur"
        follows_name = before.name == "first" or "title" in before.classes
        return (bool(entry.name) and (follows_name or word.pos == "name")) or (follows_name and word.pos == "name")

    def _is_particle(self, word: Word) -> bool:
        """*lieber gehen*, *gut zwei Meter*."""
        following = self.neighbour(word, 1)
        is_measure = word.lower == "gut" and following is not None and following.tag == "CARD"
        return is_measure or (word.lower == "lieber" and word.tag != "ADJA")

    def _join(self, match: Match) -> None:
        words = [*match.fixed, match.verb] if match.verb else match.fixed
        if match.verb and match.entry.patient and match.verb.parent in match.fixed and match.verb.parent.clause:
            match = match._replace(fixed=[match.verb], verb=match.verb.parent)  # *leiden können*
        elif match.verb and match.verb.relation == "marker":
            return  # An auxiliary: *hat Schwein gegessen* is not *Schwein haben*.
        if not match.verb and match.entry.lemma.rpartition(" ")[2].istitle() and words[-1].form.islower():
            return  # *das letzte Mal* is not *das Letzte*.
        if match.verb and match.verb.clause and _verb_above(match.fixed[-1]) not in (None, match.verb):
            return
        if not match.verb and any(word.tag == "PTKVZ" and word.parent and word.parent.clause for word in words):
            return  # *nahm den Hut ab*
        tops = [word for word in match.fixed if word.parent not in words]
        head = match.verb or next((word for word in tops if word.relation != "marker"), (tops or words)[-1])
        if words[-1].lower == "als":
            head = words[-1]  # *alles andere als* acts on the word that *als* introduces.
        for word in words:
            self.entries[word.index] = UNKNOWN
        self.entries[head.index] = match.entry
        self.parts[head] = [word for word in words if word is not head]


def _verb_above(word: Word) -> Word | None:
    node = word.parent
    while node is not None and not node.clause:
        node = node.parent
    return node


def _is_idle(word: Word, entry: Entry) -> bool:
    """Whether a polar entry does not apply here: to a name, or to *sicher* and *praktisch* as adverbs."""
    if word.pos == "name" and entry.source in ("compound", "model"):
        return entry.source == "model" or dictionary_lemma(word.form) is not None
    return word.tag == "PTKVZ" or ("plain" in entry.classes and entry.source == "lexicon" and word.relation == "adverb")
