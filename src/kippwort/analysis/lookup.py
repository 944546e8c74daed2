"""What kippwort knows of a word out of context. It needs no parser."""

from typing import NamedTuple

from kippwort.lexicon import Entry, Lexicon
from kippwort.lexicon.entry import UNKNOWN
from kippwort.lexicon.validation import PARTS_OF_SPEECH
from kippwort.models.shifter_scores import shifter_score
from kippwort.models.words import estimate
from kippwort.morphology.dictionary import dictionary_lemma, is_verb
from kippwort.morphology.lemmas import lemmas
from kippwort.morphology.spelling import capitalised
from kippwort.syntax.casing import standard_case
from kippwort.syntax.respelling import respelt
from kippwort.syntax.tokens import LONGEST_WORD


class WordScores(NamedTuple):
    """`shifter` and `actor` run from 0 to 1. `source` is *none* for a word that nothing is known of."""

    word: str
    value: float
    shifter: float
    actor: float
    source: str


def look_up(lexicon: Lexicon, word: str) -> WordScores:
    """The scores of a word or listed expression, in any inflection and spelling."""
    typed = " ".join(word.removeprefix("#").split())
    if not typed or len(typed) > LONGEST_WORD:
        return WordScores(word, 0.0, 0.0, 0.0, "none")
    if " " in typed:
        form, found = typed, [lexicon.entry(typed, pos) for pos in PARTS_OF_SPEECH]
    else:
        form = standard_case(respelt(typed, lexicon) or typed)
        found = _entries(lexicon, form)
    entry = next((each for each in found if each.source), UNKNOWN)
    value = 0.0 if entry.only_negated else entry.value
    guess = estimate(form, "noun") if form[0].isupper() else None
    actor = (
        1.0 if entry.actor and entry.source != "model" else 0.0 if entry.source == "user" or not guess else guess.actor
    )
    if entry.name and not entry.actor:
        actor = float(entry.name != "place")
    shifter = _shifter(lexicon, form, entry)
    source = entry.source or ("model" if guess or shifter or dictionary_lemma(form) else "none")
    return WordScores(word, value, round(shifter, 3), round(actor, 3), source)


def _entries(lexicon: Lexicon, form: str) -> list[Entry]:
    if form[0].isupper():
        return [lexicon.read(form, "noun"), *(() if dictionary_lemma(capitalised(form)) else lexicon.readings(form))]
    readings = sorted(lexicon.readings(form), key=lambda entry: (entry.lemma != form, entry.source == "model"))
    return [*readings, lexicon.verb("", form, reflexive=True), lexicon.emoji(form)]


def _shifter(lexicon: Lexicon, form: str, entry: Entry) -> float:
    verb = entry.lemma.removeprefix("sich ") if entry.pos == "verb" else lemmas(form, "verb")[0]
    is_verb_form = entry.pos == "verb" or (form.islower() and not entry.source and (is_verb(verb) or verb == form))
    if is_verb_form and entry.source != "user" and " " not in verb and (score := shifter_score(verb)) is not None:
        return score
    return float(bool(entry.scope) or "negator" in entry.classes or "negating-preposition" in entry.classes)
