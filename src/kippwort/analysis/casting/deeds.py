"""Castings by a polar deed or trait: its owner, its doer, and whom it is aimed at."""

from kippwort.analysis.casting.descriptions import owners, predicated_of
from kippwort.analysis.casting.roles import Casting, bearers_role, cast
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_demanded, is_first_person
from kippwort.syntax.arguments import arguments, slots
from kippwort.syntax.words import Word

_AIMED_AT = ("gegen", "an", "auf", "gegenüber")


def behind(reading: Reading, hit: Hit) -> list[Casting]:
    """The actors behind a polar noun, or behind a noun that a blaming adjective describes."""
    word, entry = hit.word, hit.entry
    found = _owners_of_conduct(reading, hit)
    if entry.only_of_actors or entry.actor:
        return found
    if word.is_nominal:
        return found + _around_noun(reading, hit) + _through_verb(reading, word, hit)
    if word.relation == "attribute" and entry.bearer == "blamed" and word.parent and not reading[word.parent].actor:
        return found + _through_verb(reading, word.parent, hit)
    return found


def _owners_of_conduct(reading: Reading, hit: Hit) -> list[Casting]:
    """*die dumme Politik von X*, *deine Rede ist eine Schande*."""
    word, entry = hit.word, hit.entry
    if hit.value >= 0 or entry.bearer == "afflicted":
        return []
    things = [word.parent] if word.relation == "attribute" and word.parent else predicated_of(reading, word)
    conduct = (thing for thing in things if reading.has(thing, "conduct"))
    return [Casting(owner, "attribute", "target", hit) for thing in conduct for owner in owners(reading, thing, True)]


def _around_noun(reading: Reading, hit: Hit) -> list[Casting]:
    """*die Lügen von X*, *Gewalt gegen X*. They stay lies and violence whatever the clause does with them."""
    noun, entry, local = hit.word, hit.entry, hit.within(hit.word)
    if (local.is_flipped and entry.value < 0) or (entry.appraisal == "emotion" and is_first_person(reading, noun)):
        return []
    is_blamed = entry.bearer == "blamed"
    found = []
    if is_blamed:
        found += cast(reading, arguments(noun, *_AIMED_AT), "patient", "victim", local)
    if is_blamed and noun.relation != "genitive":  # Not in *die Aufklärung des Betrugs durch X*.
        found += cast(reading, arguments(noun, "durch", "seitens"), "agent", "target", local)
    verb = entry if entry.patient else reading.lexicon.verb_behind(noun.lemma)
    if reading.has(noun, "undergoing") or (verb.patient and "object" in verb.patient_slots):
        # In *die Verfolgung der Christen* the genitive is the patient.
        sufferers = (
            owners(reading, noun, is_blamed)
            if entry.value < 0 and (entry.bearer or verb.patient in ("harmed", "punished"))
            else []
        )
        return found + [Casting(each, "patient", "victim", local) for each in sufferers]
    role = bearers_role(local)
    doers = [
        each for each in owners(reading, noun, is_blamed) if not (is_blamed and _may_be_patient(reading, noun, each))
    ]
    return found + [Casting(each, "attribute", role, local) for each in doers if role]


def _may_be_patient(reading: Reading, deed: Word, owner: Word) -> bool:
    """*die Deportation von Kindern* and *die Gewalt von Kindern* look alike."""
    is_bare_plural = (
        owner.preposition is not None and owner.morph.number == "Plur" and not owner.dependents("determiner")
    )
    return is_bare_plural and reading[owner].bearer != "blamed" and not reading[deed].classes & {"speech", "conduct"}


def _through_verb(reading: Reading, noun: Word, hit: Hit) -> list[Casting]:
    """*verbreitet Lügen*, *hat keinen Anstand*, *erleidet Gewalt*, *wirft X Betrug vor*."""
    verb = noun.parent
    if verb is None or not verb.clause or noun.relation == "subject" or hit.shifting_verb:
        return []
    agents = arguments(verb, "subject")
    if reading.has(verb, "accusing"):
        accused = arguments(verb, "dative") or arguments(verb, "object")
        return cast(reading, accused, "patient", "target" if hit.is_plainly_negative else None, hit)
    is_object = noun.relation == "object" or (verb.lemma, slots(noun)[0]) in (("sorgen", "für"), ("strotzen", "vor"))
    if is_object and hit.value < 0 and _is_wished_on(reading, verb, hit):
        return cast(reading, arguments(verb, "dative") or agents, "attitude", "target", hit)
    if reading.has(verb, "undergoing"):
        is_suffered = hit.entry.bearer and (is_object or slots(noun)[0] in ("unter", "an", "vor", "von", "dative"))
        return cast(reading, agents, "patient", "victim" if hit.value < 0 and is_suffered else None, hit)
    if is_object and reading.has(verb, "showing"):
        if hit.entry.bearer == "blamed" and any(each.lower == "wir" for each in agents):
            return []  # *Wir haben Hetze im Netz* says that it exists.
        return cast(reading, agents, "agent", bearers_role(hit), hit)
    # Talking about *Probleme* causes none, but talking *Unsinn* is to blame.
    is_caused = reading.has(verb, "causing") and (hit.entry.bearer == "blamed" or not reading.has(verb, "speech"))
    if is_object and is_caused and hit.is_plainly_negative and not verb.reflexive:
        return cast(reading, agents, "agent", "target", hit)
    return []


def _is_wished_on(reading: Reading, verb: Word, hit: Hit) -> bool:
    """*verdient den Tod*, *sollte keine Rechte haben*, *ich wünsche X die Pest*."""
    if verb.lemma == "wünschen":
        return is_first_person(reading, verb) and not verb.reflexive and not hit.is_flipped
    is_ruled_out = hit.is_flipped and is_demanded(reading, verb) and not is_first_person(reading, verb)
    return is_ruled_out or verb.lemma == "verdienen"
