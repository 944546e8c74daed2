"""Restoring letter case. In capitals the parser finds 1% of objects, and in lower case it misses nouns."""

import re
from functools import lru_cache
from typing import Literal

from kippwort.syntax.words import Word
from kippwort.text.dictionary import CACHED_FORMS, dictionary_lemma, is_adjective, is_noun_form
from kippwort.text.lemmas import uninflected
from kippwort.text.spelling import capitalised

_DETERMINER = re.compile(
    r"d(er|ie|as|em|en|es)|(k?ein|[mds]ein|ihr|unser|euer|eur|dies|jed|all|viel|solch|welch)(e[mnrs]?)?|[aiz]u?m|zur"
)
_NO_NOUN_SHAPE = re.compile(
    r".*(ig|lich|[^f]isch|los|haft|sam|bar|voll|frei|[^i]st|iert|end|ge.{2,5}t)(?<!schaft)(?<!gesicht)"
)
_PREPOSITIONS = frozenset("an auf aus bei durch für gegen in mit nach ohne über unter von vom vor wegen".split())
# The dictionary also lists these as nouns (*das Ich*, *das Aus*), which they hardly ever are.
_NEVER_NOUNS = _PREPOSITIONS | frozenset(
    """aber alles als also auch bin bist da dank dann dass doch du er es etwas ganz gar gestern gut habe haben hast
    hat heute hier ich immer ist ja jetzt kann können mal man mehr muss nein nicht nichts nie noch nun nur ob
    oder schon sehr seid sich sie sind so soll uns und war waren was weg weil wenn wer werden wie will wir wird
    wo wollen zu""".split()
)
_LONGEST_ACRONYM = 4
_SHORT_SENTENCE = 5


def restore_case(words: list[Word]) -> None:
    """Give shouted words, and sentences typed in lower case, their standard capitals."""
    # A short sentence that opens with a capital may simply have no nouns.
    evidence = words[1:] if len(words) > _SHORT_SENTENCE else words
    careless = not any(word.form[0].isupper() and not word.form.isupper() for word in evidence)
    for position, word in enumerate(words):
        form = word.form
        if form == word.lower:
            word_class = _word_class(form)
            doubtful = careless or word.kind == "hashtag"
            if word_class == "noun" or (doubtful and word_class != "other" and _stands_as_noun(words, position)):
                word.form = capitalised(form)
        elif form.isupper() and len(form) > 1 and not _is_acronym(form):
            is_noun = _word_class(word.lower) == "noun" or _stands_as_noun(words, position)
            word.form = word.lower.title() if is_noun else word.lower
    if words:
        words[0].form = capitalised(words[0].form)


def standard_case(form: str) -> str:
    """A lone word in its usual case: *IDIOT* and *idiot* give *Idiot*."""
    if form.isupper() and not _is_acronym(form):
        form = form.lower()
    return capitalised(form) if form.islower() and _word_class(form) == "noun" else form


def has_no_noun_shape(lower: str) -> bool:
    """Whether an unknown word ends as adjectives and participles do."""
    return bool(_NO_NOUN_SHAPE.fullmatch(lower))


def _is_acronym(form: str) -> bool:
    lower = form.lower()
    if lower in _NEVER_NOUNS or _DETERMINER.fullmatch(lower):
        return False
    return dictionary_lemma(form) == form or (len(form) <= _LONGEST_ACRONYM and _word_class(lower) == "unknown")


@lru_cache(maxsize=CACHED_FORMS)
def _word_class(lower: str) -> Literal["noun", "either", "unknown", "other"]:
    if lower in _NEVER_NOUNS or not lower[0].isalpha() or len(lower) < 3 or _DETERMINER.fullmatch(lower):
        return "other"
    lemma, is_noun = dictionary_lemma(lower), is_noun_form(capitalised(lower))
    if is_adjective(uninflected(lower)):
        return "either" if is_noun or (lemma or "").istitle() else "other"
    if lemma is None:
        return "noun" if is_noun else "unknown"
    if lemma[0].isupper():
        return "noun"
    return "either" if is_noun else "other"


def _stands_as_noun(words: list[Word], position: int) -> bool:
    """Whether a word that may be a noun ends a noun phrase: *keine lügen*, but not *sie lügen* or *ein feiger Mann*."""
    lower = words[position].lower
    word_class = _word_class(lower)
    if word_class == "other":
        return False
    following = words[position + 1].lower if position + 1 < len(words) else "."
    if _is_inflected_adjective(lower) and (_word_class(following) != "other" or _is_inflected_adjective(following)):
        return False
    if word_class == "unknown":
        return not has_no_noun_shape(lower)
    before = words[position - 1].lower if position else "."
    return before in _PREPOSITIONS or bool(_DETERMINER.fullmatch(before)) or _is_inflected_adjective(before)


def _is_inflected_adjective(lower: str) -> bool:
    stem = uninflected(lower)
    if stem == lower:
        return False
    return is_adjective(stem) or is_adjective(stem + "e") or stem.endswith(("ig", "lich", "isch"))
