"""Telling, before the parse, whether a sentence can hold a cue. The others are never parsed."""

from functools import lru_cache

from kippwort.lexicon import Lexicon
from kippwort.syntax.words import Word
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import CACHED_FORMS, is_adjective
from kippwort.text.lemmas import lemmas

_PARTICLES = frozenset(
    """ab an auf aus bei bloß dar durch ein fehl fertig fest frei gut heim her herab heraus herum herunter hin
    hinweg hoch kaputt klein los mit nach nieder ran raus rein rum runter schwer tot um unter vor voran weg weh
    weiter zu zurück zusammen""".split()
)


class Screen:
    """It lets through every sentence with a polar word, a polar particle verb or *zu* before an adjective."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_polar_verb = lru_cache(CACHED_FORMS)(self._has_polar_verb)
        self._kind = lru_cache(CACHED_FORMS)(self._kind_of)

    def passes(self, words: list[Word]) -> bool:
        """Whether these words need a parse."""
        kinds = set()
        for word in words:
            if (kind := self._kind(word.form)) == "polar":
                return True
            kinds.add(kind)
        if "negator" in kinds and "polar if negated" in kinds:
            return True
        for position, word in enumerate(words):
            if word.form in _PARTICLES or word.lower == "allzu":
                after = words[position + 1] if position + 1 < len(words) else None
                if after is None or after.kind == "punctuation" or after.form in ("und", "oder", "als", "wie"):
                    if any(
                        self._is_polar_verb(word.form, each.lower)
                        for each in words[:position]
                        if "verb" in parts_of_speech(each.form)
                    ):
                        return True
                elif word.lower.endswith("zu") and is_adjective(after.form):
                    return True
        return False

    def _kind_of(self, form: str) -> str:
        entries = list(self._lexicon.readings(form))
        if any(entry.value and not entry.only_negated for entry in entries):
            return "polar"
        if ("verb" in parts_of_speech(form) and self._is_polar_verb("", form.lower())) or any(
            "expulsion" in entry.classes and form.islower() for entry in entries
        ):
            return "polar"
        if any(entry.can_flip for entry in entries):
            return "negator"
        return "polar if negated" if any(entry.value for entry in entries) else ""

    def _has_polar_verb(self, particle: str, form: str) -> bool:
        verbs = lemmas(form, "verb")[:2]
        entries = (self._lexicon.verb(particle, verb, reflexive) for verb in verbs for reflexive in (False, True))
        return any(entry.value and (particle or not entry.only_negated) for entry in entries)
