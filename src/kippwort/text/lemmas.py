"""The lemmas that a word form can have as a noun, verb or adjective, the likeliest first.

A dictionary does the work, and regular endings cover what it lacks.
"""

import re
from functools import lru_cache

from kippwort.text.dictionary import CACHED_LOOKUPS, dictionary_lemma, is_adjective, is_verb
from kippwort.text.function_words import HOMOGRAPHS, PATTERNS, WORDS
from kippwort.text.spelling import capitalised, without_umlaut

_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_SHORTEST_GUESSED_STEM = 5
_ADJECTIVAL = tuple(WORDS["adjectival_ends"])
_INFIX, _LONGEST_PARTICLE = re.compile("ge|zu"), 8
_DEGREE_ENDING = re.compile(r"(er|e?st)$")
_NOUN_ENDINGS = ("n", "s", "e", "en", "es", "er", "ern", "nen")
_VERB_ENDINGS = ("en", "et", "t", "e", "est", "st", "te", "ete", "ten", "eten", "test", "etest", "tet", "etet")
_PARTICIPLE = re.compile(rf"(.*ge|{PATTERNS['inseparable_prefix']}).{{2,}}(t|en)|.+iert")


@lru_cache(maxsize=CACHED_LOOKUPS)
def lemmas(form: str, pos: str) -> tuple[str, ...]:
    """Possible lemmas of `form` if it is a `noun`, `verb`, `adj` or `other` word. Never empty."""
    if pos == "noun":
        found = _noun_lemmas(capitalised(form))
    elif pos == "verb":
        found = _verb_lemmas(form.lower())
    elif pos == "adj":
        found = _adjective_lemmas(form.lower())
    else:
        found = [dictionary_lemma(form.lower()) or form, form]
    return tuple(dict.fromkeys(found))


def uninflected(adjective: str) -> str:
    """An adjective or participle without its ending: *misshandelten* gives *misshandelt*."""
    return _ADJECTIVE_ENDING.sub("", adjective)


def participle_verb(form: str) -> str | None:
    """The verb of which `form` is a participle: *lügende* gives *lügen*, *misshandelten* gives *misshandeln*."""
    for stem in (form.lower(), uninflected(form.lower())):
        if stem.endswith("nd") and is_verb(stem[:-1]):
            return stem[:-1]
        if _PARTICIPLE.fullmatch(stem) and dictionary_lemma(stem) and is_verb(verb := _verb_lemmas(stem)[0]):
            return verb
    return None


def masculine_forms(noun: str) -> tuple[str, ...]:
    """What a noun in *-in* may be the feminine of: *Ärztin* of *Arzt*, *Kollegin* of *Kollege*."""
    stem = re.sub(r"in(nen)?$", "", noun)
    if stem == noun or len(stem) < 4:
        return ()
    return stem, stem + "e", without_umlaut(stem), without_umlaut(stem) + "e", stem + "er"


def _noun_lemmas(form: str) -> list[str]:
    lemma = dictionary_lemma(form)
    if lemma and lemma[0].isupper():
        found = [lemma, form]
    else:
        stems = [form.removesuffix(ending) for ending in _NOUN_ENDINGS if len(form) - len(ending) > 2]
        found = [form, *stems, *map(without_umlaut, stems)]
    stem = uninflected(form)
    if stem != form and _is_adjectival(stem, lemma):
        found.append(stem + "er")  # Adjectival nouns are listed as *Krimineller*.
    return found


def _is_adjectival(stem: str, lemma: str | None) -> bool:
    if stem.endswith(_ADJECTIVAL) or is_adjective(stem.lower()) or dictionary_lemma(stem + "em"):
        return True
    # *Beamte* and *Beamter* are one paradigm; *Lehre* and *Lehrer* are two, and only *Lehrer* has a form in -s.
    return stem.endswith("t") and (lemma is None or not dictionary_lemma(stem + "ers"))


def _verb_lemmas(form: str) -> list[str]:
    if form in HOMOGRAPHS:
        return HOMOGRAPHS[form]
    lemma = dictionary_lemma(form)
    if lemma and is_verb(lemma):
        return [lemma, form] if is_verb(form) else [lemma]
    stems = [form.removesuffix(ending) for ending in _VERB_ENDINGS if form.endswith(ending) and form != ending]
    stems += [form[:-2] + "el"] * form.endswith("le")  # *ich ekle mich*
    infixes = [match.span() for match in _INFIX.finditer(form, 0, _LONGEST_PARTICLE + 2)]
    stems += [*(each[:start] + each[end:] for start, end in infixes for each in stems if len(each) > end + 2), form]
    guesses = [each + ("n" if each.endswith(("el", "er")) and not each.endswith("ier") else "en") for each in stems]
    return sorted(
        [form, *_strong_verbs(form), *guesses], key=lambda guess: (not is_verb(guess), not _is_infinitive(guess))
    )


def _is_infinitive(guess: str) -> bool:
    """A weaker test than `is_verb`, for verbs of which the dictionary has few forms."""
    return guess.endswith("n") and dictionary_lemma(guess) == guess


def _strong_verbs(participle: str) -> list[str]:
    """For participles that the dictionary has as adjectives, by the past tense: *verloren*, *verlor*, *verlieren*."""
    if not participle.endswith("en"):
        return []
    stems = [participle[:-2], re.sub(r"^(.{0,7}?)ge(?=..)", r"\1", participle[:-2])]
    pasts = stems + [re.sub(r"[ou](?=[^aeiou]+$)", "a", stem) for stem in stems]
    return [lemma for past in pasts if is_verb(lemma := dictionary_lemma(past) or "")]


def _adjective_lemmas(form: str) -> list[str]:
    stem = uninflected(form)
    lemma = dictionary_lemma(form)
    if lemma is None or lemma[0].isupper():
        return [stem, form, stem + "e", _DEGREE_ENDING.sub("", stem)]
    if lemma == form:
        return [form, stem] if len(stem) >= _SHORTEST_GUESSED_STEM and not form.endswith("er") else [form]
    # A participle is an adjective in its own right first: *gestörte* is *gestört* before it is *stören*.
    return [stem, form] if is_verb(lemma) else [lemma, stem, form]
