"""What kippwort knows of a word out of context."""

from math import tanh
from typing import NamedTuple

from kippwort.lexicon import Entry, Lexicon
from kippwort.models.shifter_scores import shifter_score
from kippwort.models.words import Estimate, estimate
from kippwort.text.casing import has_no_noun_shape, standard_case
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import dictionary_lemma, is_noun_form, is_verb
from kippwort.text.respelling import respelt
from kippwort.text.spelling import capitalised
from kippwort.text.tokens import LONGEST_WORD

_WEAKEST_LEANING, _STRONGEST_LEANING = 0.2, 0.45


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
        form, entry = typed, lexicon.expression(typed)
        pos = entry.pos
    else:
        form, pos, entry = _likeliest_reading(lexicon, standard_case(respelt(typed, lexicon) or typed))
    guess = None if entry.source == "user" else estimate(form, pos)
    shifter = _shifter(form, pos, entry)
    source = entry.source or ("model" if guess or shifter else "none")
    return WordScores(word, round(_value(entry, guess), 2), round(shifter, 3), round(_actor(entry, guess), 3), source)


def _value(entry: Entry, guess: Estimate | None) -> float:
    """The analyser's value. Where it has none for an unlisted word, the model's leaning, kept below any real value."""
    if entry.value or guess is None or entry.source == "lexicon" or entry.group or "plain" in entry.classes:
        return 0.0 if entry.only_negated else entry.value
    return _STRONGEST_LEANING * tanh(guess.expected) if abs(guess.expected) >= _WEAKEST_LEANING else 0.0


def _actor(entry: Entry, guess: Estimate | None) -> float:
    if entry.source == "compound" and guess:
        return (bool(entry.actor) + guess.actor) / 2
    if entry.source != "model" and (entry.actor or entry.name):
        return float(bool(entry.actor) or entry.name != "place")
    return guess.actor if guess else 0.0


def _likeliest_reading(lexicon: Lexicon, form: str) -> tuple[str, str, Entry]:
    possible = parts_of_speech(form)
    if form.islower() and is_verb(form):
        plain = lexicon.read(form, "verb")
        found = (plain, lexicon.verb("", form, reflexive=True), lexicon.entry(form, "adj"))
        return form, "verb", next((entry for entry in found if entry.value or entry.scope), plain)
    listed = [entry for pos in possible if (entry := lexicon.listed(form, pos)).source]
    if listed and (form.islower() or listed[0].pos == "noun" or not is_noun_form(form)):
        entry = min(listed, key=lambda each: each.lemma != form)
        return form, entry.pos, entry
    if not form[0].isalpha():
        return form, "other", lexicon.emoji(form)
    if form.islower() and dictionary_lemma(form) is None and not has_no_noun_shape(form):
        # Word lists are often in lower case. An unlisted word is most often a compound noun.
        is_verb_compound = form.endswith("n") and shifter_score(form) is not None
        form, possible = (form, ("verb",)) if is_verb_compound else (capitalised(form), ("noun",))
    return form, possible[0], lexicon.read(form, possible[0])


def _shifter(form: str, pos: str, entry: Entry) -> float:
    verb = entry.lemma.removeprefix("sich ") if entry.pos == "verb" else form
    may_be_verb = pos == "verb" or (form.islower() and form.endswith("n") and not entry.scope)
    if may_be_verb and entry.source != "user" and (score := shifter_score(verb)) is not None:
        return score
    return float(entry.can_flip)
