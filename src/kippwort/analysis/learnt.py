"""The lexicon with the learnt word model behind it."""

from kippwort.lexicon import Entry, Lexicon
from kippwort.models.words import estimate, learnt_value
from kippwort.morphology.lemmas import lemmas

_CLEAR, _BORNE_OUT = 1.2, 0.4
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
        if found is None or abs(entry.value) >= _CLEAR:
            return entry
        if entry.value:
            # A mild head often loses its polarity in a compound: *Truppenstärke*.
            return entry if found.expected / entry.value > _BORNE_OUT else entry._replace(value=0.0, bearer="")
        actor = entry.actor or ("person" if pos == "noun" and found.actor >= _SURE_OF_ACTOR else "")
        if not found.value and actor == entry.actor:
            return entry
        is_negative = found.value < 0
        return entry._replace(
            lemma=entry.lemma or lemma,
            pos=pos,
            source="model",
            value=round(found.value, 2),
            bearer="blamed" if is_negative and found.blame >= _LIKELY else "",
            register="insult" if is_negative and found.insult >= _LIKELY else "",
            actor=actor,
        )
