"""The lexicon with the learnt word model behind it."""

from kippwort.lexicon import Entry, Lexicon
from kippwort.models.words import Estimate, estimate, learnt_value
from kippwort.text.lemmas import lemmas
from kippwort.text.respelling import in_dictionary

# A head this strong keeps its value in any compound. A milder one needs the model to expect this share of it.
_CLEAR, _BORNE_OUT = 1.2, 0.4
# From this expected value down, most coined nouns in posts and debates are really negative.
_LEANING = -0.7
_LIKELY = 0.5
_SURE_OF_ACTOR = 0.7


class LearntLexicon(Lexicon):
    """It estimates the words that the tables lack, and gives listed words the learnt size of their value."""

    def _entry(self, lemma: str, pos: str) -> Entry:
        entry = super()._entry(lemma, pos)
        if (
            entry.value
            and entry.source == "lexicon"
            and not entry.only_negated
            and (value := learnt_value(entry.lemma, entry.pos))
        ):
            return entry._replace(value=round(value, 2))
        return entry

    def _unlisted(self, form: str, pos: str) -> Entry:
        entry = super()._unlisted(form, pos)
        lemma = lemmas(form, pos)[0]
        found = None if entry.group or "plain" in entry.classes else estimate(lemma if pos == "verb" else form, pos)
        if found is None:
            return entry
        if entry.value:
            return _weighed(entry, found)
        actor = entry.actor or ("person" if pos == "noun" and found.actor >= _SURE_OF_ACTOR else "")
        # A noun that no dictionary has was mostly coined to make a point, so less certainty will do.
        is_coined = pos == "noun" and found.expected <= _LEANING and not in_dictionary(form)
        value = found.value or (found.expected if is_coined else 0.0)
        if not value and actor == entry.actor:
            return entry
        is_negative = value < 0
        return entry._replace(
            lemma=entry.lemma or lemma,
            pos=pos,
            source="model",
            value=round(value, 2),
            bearer="blamed" if is_negative and found.blame >= _LIKELY else "",
            register="insult" if is_negative and found.insult >= _LIKELY else "",
            actor=actor,
        )


def _weighed(compound: Entry, found: Estimate) -> Entry:
    """The mean of what the head and the model say. A mild head often loses its polarity: *Truppenstärke*."""
    if found.expected / compound.value > _BORNE_OUT:
        return compound._replace(value=round((compound.value + (found.value or found.expected)) / 2, 2))
    is_inherited = bool(compound.appraisal)  # Unlike the value of *Schuldenabbau*, which comes from a rule.
    return compound if abs(compound.value) >= _CLEAR or not is_inherited else compound._replace(value=0.0, bearer="")
