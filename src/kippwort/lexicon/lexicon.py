"""Looking words up: in the tables, then by their parts. `analysis.learnt` adds the learnt model."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from kippwort.lexicon.compounds import Compounds
from kippwort.lexicon.disguises import Disguises
from kippwort.lexicon.entry import NEW_VALUE, UNKNOWN, Entry, Facts, entry_from, standing_facts
from kippwort.lexicon.readers import read_lexicon
from kippwort.lexicon.store import Store, judged_neutral, strong_negatives
from kippwort.lexicon.validation import PARTS_OF_SPEECH
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import CACHED_LOOKUPS, is_verb
from kippwort.text.function_words import WORDS
from kippwort.text.lemmas import lemmas, masculine_forms, participle_verb, uninflected
from kippwort.text.spelling import capitalised, fold

_SHORTEST_COMPOUND = 7


class Lexicon:
    """The embedded lexicon, with the entries of users' files on top."""

    def __init__(self, paths: Iterable[str | Path] = (), rows: Iterable[Facts] = ()) -> None:
        self.rows = [*rows, *(row for path in paths for row in read_lexicon(Path(path)))]
        self._store = Store(self.rows)
        self.entry = lru_cache(CACHED_LOOKUPS)(self._entry)
        self.listed = lru_cache(CACHED_LOOKUPS)(self._listed)
        self.compounds = Compounds(self.listed, self._store.keys)
        self.read = lru_cache(CACHED_LOOKUPS)(self._read)

    def fingerprint(self) -> str:
        """A hash of the users' entries."""
        return self._store.fingerprint()

    def keys(self) -> Iterable[str]:
        """The folded lemma of every entry."""
        return self._store.keys

    def _entry(self, lemma: str, pos: str) -> Entry:
        """The tables' entry for exactly this lemma, or UNKNOWN."""
        key = fold(lemma)
        if key not in self._store.keys:
            return UNKNOWN
        facts = self._store.facts(key, pos)
        is_changed = NEW_VALUE in facts
        if pos == "adj":  # Adverbs and particles are tagged either way.
            other = self._store.facts(key, "other")
            is_changed |= NEW_VALUE in other and ("polarity" not in facts or "size" in other)
            facts = {**other, **facts}
        if facts.get("source") == "user" and not is_changed:
            return self._with_standing_value(facts)
        return entry_from(facts) if facts else UNKNOWN

    def _with_standing_value(self, facts: Facts) -> Entry:
        """A user's row that leaves the value alone must not cost the word its learnt or estimated one."""
        lemma, pos = facts["lemma"], facts["pos"]
        before = self._shipped.entry(lemma, pos)
        if not before.source and " " not in lemma:
            before = self._shipped.read(lemma, pos)
            if before.source in ("compound", "model") and (anew := self._unlisted(lemma, pos)).source != "user":
                before = anew  # The user may have changed one of its parts.
            facts = {**standing_facts(before), **facts}
        return entry_from({**facts, "size": str(abs(before.value))})

    @cached_property
    def _shipped(self) -> "Lexicon":
        return type(self)()

    def _listed(self, form: str, pos: str) -> Entry:
        """The tables' entry for an inflected form, or UNKNOWN. A participle may get its verb's."""
        keys = self._store.keys
        for lemma in lemmas(form, pos):
            if fold(lemma) in keys and (entry := self.entry(lemma, pos)).source:
                return entry
        if pos == "noun" and form.endswith(("in", "innen")):
            for masculine in masculine_forms(capitalised(form)):
                if (entry := self.entry(masculine, pos)).actor:
                    return entry._replace(lemma=capitalised(form).removesuffix("nen"), name="")
        if pos == "adj" and (verb := participle_verb(form)):
            return self.entry(verb, "verb")
        return UNKNOWN

    def _read(self, form: str, pos: str) -> Entry:
        """The best entry for a word form as a `noun`, `verb`, `adj` or `other` word, or UNKNOWN."""
        if (entry := self.listed(form, pos)).source or not form[0].isalpha():
            return entry
        # The tagger is often wrong about slang, so a word that cannot be what it was tagged is tried as the rest.
        possible = parts_of_speech(form)
        if pos not in possible or pos == "other":
            for other in possible:
                if (entry := self.listed(form, other)).source:
                    return entry
        if pos == "noun" and form.endswith(("es", "ste", "sten")) and (entry := self.nominalised(form)).source:
            return entry  # *nichts Gutes*, *die Schlimmsten*
        if pos == "other" or any(judged_neutral(lemma, pos) for lemma in (*lemmas(form, pos)[:2], form)):
            return UNKNOWN
        entry = self._unlisted(form, pos)
        # Only its head tells the lemma of *rechtsextremistischer*, and a user may have a row for that.
        own = self.entry(entry.lemma, pos)
        return own if own.source == "user" else entry

    def _unlisted(self, form: str, pos: str) -> Entry:
        if pos == "noun" and (entry := self.nominalised(form)).source:
            return entry
        return self.compounds.entry(form, pos) if pos != "verb" and len(form) >= _SHORTEST_COMPOUND else UNKNOWN

    def verb(self, particle: str, lemma: str, reflexive: bool) -> Entry:
        """The entry of a verb with its separated particle, if any, and with *sich* if that makes a difference."""
        whole = particle + lemma
        entry = self.entry(whole, "verb")
        if reflexive and (own := self.entry("sich " + whole, "verb")).source:
            is_decisive = own.value or own.scope or own.has_own_value or not entry.source
            return own if is_decisive else entry._replace(classes=own.classes)
        if entry.source or not particle:
            return entry
        return self.verb("", lemma, reflexive) if particle in WORDS["aspectual_particles"] else UNKNOWN

    def expression(self, lemma: str) -> Entry:
        """The entry of a multi-word expression, whatever its part of speech, or UNKNOWN."""
        return next((entry for pos in PARTS_OF_SPEECH if (entry := self.entry(lemma, pos)).source), UNKNOWN)

    def emoji(self, form: str) -> Entry:
        """The entry of an emoji or emoticon. A nose or a repeated mouth makes no difference."""
        plain = re.sub(r"(?<=.)[-^o](?=.)", "", re.sub(r"(.)\1+$", r"\1", form))
        return next((entry for each in (form, plain) if (entry := self.entry(each, "other")).source), UNKNOWN)

    def readings(self, form: str) -> Iterator[Entry]:
        """The entries of a word form out of context, one for each part of speech that it may be."""
        likeliest, *others = parts_of_speech(form)
        # A capital makes an unlisted word a noun, so nothing else needs to be guessed.
        found = (
            self.read(form, likeliest),
            *((self.listed if likeliest == "noun" else self.read)(form, pos) for pos in others),
        )
        return (entry for entry in found if entry.source)

    def nominalised(self, form: str) -> Entry:
        """*die Korrupten* are people who are *korrupt*, and *das Morden* is *morden*."""
        lower = form.lower()
        if is_verb(lower):
            return self.entry(lower, "verb")._replace(pos="noun")
        if uninflected(lower) != lower and (entry := self.listed(lower, "adj")).pos == "adj":
            is_person = (entry.bearer or entry.group) and not lower.endswith("es")
            return entry._replace(
                lemma=capitalised(uninflected(lower)) + ("er" if is_person else "es"),
                pos="noun",
                actor="person" if is_person else "",
            )
        return UNKNOWN

    def knows(self, form: str) -> bool:
        """Whether this is a form of a listed word."""
        return any(self.listed(form, pos).source for pos in parts_of_speech(form))

    def unmask(self, form: str) -> str | None:
        """The strongly negative word that a masked or mistyped form stands for."""
        return self._disguises.unmask(form)

    @cached_property
    def _disguises(self) -> Disguises:
        return Disguises(strong_negatives())
