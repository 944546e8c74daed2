"""Telling, before the parse, whether a sentence can hold a cue. The others are never parsed."""

from functools import lru_cache

from kippwort.lexicon import Lexicon
from kippwort.morphology.dictionary import is_adjective
from kippwort.morphology.lemmas import CACHED_FORMS, lemmas
from kippwort.syntax.words import Word

_PARTICLES = frozenset(
    """ab an auf aus bei bloß dar durch ein fehl fertig fest frei gut heim her herab heraus herum herunter hin hinweg
    hoch kaputt klein los mit nach nieder ran raus rein rum runter schwer tot um unter vor voran weg weh weiter zu
    zurück zusammen""".split()
)


class Screen:
    """It lets through every sentence with a polar word, a polar particle verb or *zu* before an adjective."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_polar = lru_cache(CACHED_FORMS)(self._may_be_polar)

    def passes(self, words: list[Word]) -> bool:
        """Whether these words need a parse."""
        if any(self._is_polar(word.form) for word in words):
            return True
        for position, word in enumerate(words):
            if word.form in _PARTICLES or word.lower == "allzu":
                after = words[position + 1] if position + 1 < len(words) else None
                if after is None or after.kind == "punctuation" or after.form in ("und", "oder", "als", "wie"):
                    if any(self._is_polar_verb(word.form, each.lower) for each in words[:position]):
                        return True
                elif word.lower.endswith("zu") and is_adjective(after.form):
                    return True
        return False

    def _may_be_polar(self, form: str) -> bool:
        readings = self._lexicon.readings(form)
        if any(entry.value or "expulsion" in entry.classes and entry.lemma == form for entry in readings):
            return True
        return form.islower() and self._is_polar_verb("", form)

    def _is_polar_verb(self, particle: str, form: str) -> bool:
        return any(
            self._lexicon.verb(particle, lemma, reflexive).value
            for lemma in lemmas(form, "verb")[:2]
            for reflexive in (False, True)
        )
