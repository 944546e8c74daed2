"""Castings by the roles of a polar verb, or of a verb that shifts a cue."""

from itertools import takewhile

from kippwort.analysis.actors import FIRST_PERSON, SECOND_PERSON
from kippwort.analysis.casting.descriptions import described, owners
from kippwort.analysis.casting.roles import Casting, bearers_role, cast
from kippwort.analysis.cues import Hit
from kippwort.analysis.negation import is_unmatched
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_demanded, is_first_person, is_general_rule, is_wished, modals
from kippwort.syntax.arguments import arguments, modified_slots
from kippwort.syntax.words import Word
from kippwort.text.lemmas import participle_verb


def agents(reading: Reading, hit: Hit) -> list[Casting]:
    """*X lügt*, *X leidet*, *X widert mich an*, *X soll verrecken*."""
    verb, entry = hit.word, hit.entry
    found, role = _agents(reading, hit), bearers_role(hit)
    # *Ihre Politik zerstört …*, *der Anblick von X ekelt mich*
    found += [each for deed in found if reading.has(deed, "conduct") for each in owners(reading, deed, False)]
    if entry.patient == "bothered" and not hit.is_flipped:
        role = "target" if any(each.lower in FIRST_PERSON for each in _patients(reading, hit)) else role
    if is_first_person(reading, verb):
        role = None if role == "target" and entry.patient not in ("", "bothered") else role
    elif (
        is_wished(reading, verb)
        and hit.is_plainly_negative
        and (role == "victim" or (entry.register and not entry.patient))
    ):
        return cast(reading, found, "attitude", "target", hit)
    if is_demanded(reading, verb) and not is_first_person(reading, verb) and not entry.register:
        role = role if role == "victim" else None  # What someone ought to do is not what they do.
    return cast(reading, found, "agent" if verb.clause else "attribute", role, hit)


def _agents(reading: Reading, hit: Hit) -> list[Word]:
    verb, entry = hit.word, hit.entry
    if _is_undergone(reading, hit):
        return [each for each in verb.children if each.preposition and each.preposition.lemma in ("von", "durch")]
    if verb.clause:
        # *Verpiss dich*
        addressed = [each for each in verb.children if entry.register and each.lower in ("dich", "euch")]
        return arguments(verb, "subject") or addressed
    is_active = modified_slots(verb) == ("subject",) or entry.bearer == "afflicted"
    return [each.word for each in described(reading, verb, True)] if is_active else []


def _is_undergone(reading: Reading, hit: Hit) -> bool:
    """Whether a verb is a past participle whose noun is its patient, though the parse shows no passive.

    To take a victim for the culprit is the worst mistake, so any sign of a passive is enough.
    """
    verb, entry = hit.word, hit.entry
    if not entry.patient or "object" not in entry.patient_slots or "object" not in modified_slots(verb):
        return False
    if not verb.clause:
        return True
    if verb.parent and verb.parent.lemma == "lassen" and not verb.dependents("object"):
        return bool(verb.dependents("subject"))  # *ließ die Leute erschießen*
    if verb.clause.passive or "haben" in modals(verb) or verb.dependents("object") or not participle_verb(verb.lower):
        return False
    later = takewhile(
        lambda each: each.form == "," or each.pos == "verb" or each.tag in ("KON", "ADJD"), reading.words[verb.index :]
    )
    return verb.tag == "VVPP" or any(each.lemma in ("werden", "sein") for each in later)


def patients(reading: Reading, hit: Hit) -> list[Casting]:
    """*betrügt X*, *ich hasse X*, *X gehört eingesperrt*."""
    verb, effect = hit.word, hit.entry.patient
    if not effect or effect == "bothered" or (hit.is_flipped and hit.value > 0):
        return []
    found = _patients(reading, hit)
    if effect in ("disliked", "liked") and not verb.clause:
        return []  # *verurteilte X* and *beliebte X* do not say by whom.
    if effect in ("disliked", "liked"):
        is_felt = not verb.dependents("subject") and any(each.lower in ("mir", "mich") for each in verb.children)
        is_own = is_felt or (
            is_first_person(reading, verb)
            or is_demanded(reading, verb)
            or (is_general_rule(verb) and not reading.sentence.is_question)
        )
        castings = cast(reading, found, "attitude", "target" if hit.value < 0 else "praised", hit, implied=False)
        return castings if is_own else [each._replace(voice="reported") for each in castings]
    if hit.value > 0:
        return []
    if is_demanded(reading, verb) or _is_threat(reading, verb, found):
        return cast(reading, (each for each in found if each.lower not in FIRST_PERSON), "attitude", "target", hit)
    return cast(reading, found, "patient", None if effect == "helped" else "victim", hit)


def _patients(reading: Reading, hit: Hit) -> list[Word]:
    verb, wanted = hit.word, hit.entry.patient_slots
    if _is_undergone(reading, hit):
        return [each.word for each in described(reading, verb, True)]
    if not verb.clause:
        return []
    if hit.entry.patient == "disliked" and not {"object", "dative"} & set(wanted):
        wanted = (*wanted, "für", "vor", "gegen", "gegenüber")  # People are loose with these.
    parts = (verb, *reading.parts.get(verb, ()))
    found = [each for part in parts for each in arguments(part, *wanted) if each not in parts]
    found = [each for each in found if each.lower not in ("nichts", "mehr")] or (
        arguments(verb, "als") if is_unmatched(reading, verb) else []
    )
    if found or wanted not in (("object",), ("dative",)):
        return found
    # Case is often misread, and in *sollten wir Raser einsperren* the parser takes *wir Raser* for one phrase.
    joined = [
        noun for each in verb.dependents("subject") if each.lower == "wir" for noun in each.dependents("apposition")
    ]
    return joined or [each for each in verb.dependents("object", "dative") if each not in parts]


def _is_threat(reading: Reading, verb: Word, found: list[Word]) -> bool:
    """*Ich bringe dich um.* With *wir*, as in *wir benachteiligen Frauen*, the present tense is a reproach."""
    is_present = verb.clause is not None and verb.clause.finite is verb and verb.morph.tense != "Past"
    is_personal = any(each.lower in SECOND_PERSON or each.lower == "ich" for each in (*found, *verb.children))
    return is_present and is_personal and is_first_person(reading, verb)


def around_shifter(reading: Reading, hit: Hit) -> list[Casting]:
    """Who withholds help is to blame, and who prevents an attack has credit. Who loses hope has neither."""
    verb = hit.shifting_verb
    if verb is None or not hit.is_flipped:
        return []
    if reading.has(verb, "lacking"):
        # *ihm fehlt der Mut* blames him, *ihm fehlt die Hilfe* does not.
        return cast(reading, arguments(verb, "dative"), "predicate", bearers_role(hit), hit)
    if reading.has(verb, "undergoing") or reading[verb].bearer == "afflicted":
        return []
    doers = [each for each in arguments(verb, "subject") if not each.dominates(hit.word)]
    if hit.value > 0:
        return cast(reading, doers, "agent", "praised", hit, implied=False)
    if is_demanded(reading, verb) or hit.word.pos == "adj":
        return []
    doers = [each for each in doers if each.lower not in FIRST_PERSON]
    deprived = cast(reading, arguments(verb, "dative"), "patient", "victim", hit, implied=False)
    return cast(reading, doers, "agent", "target", hit, implied=False) + deprived
