"""Castings by the roles of a polar verb, or of a verb that shifts a cue."""

from kippwort.analysis.actors import FIRST_PERSON, SECOND_PERSON
from kippwort.analysis.casting.descriptions import described
from kippwort.analysis.casting.roles import Casting, bearers_role, cast
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_demanded, is_first_person, is_general_rule, modals
from kippwort.syntax.arguments import arguments, modified_slots
from kippwort.syntax.words import Word


def agents(reading: Reading, hit: Hit) -> list[Casting]:
    """*X lügt*, *X leidet*, *X widert mich an*, *X soll verrecken*."""
    verb, entry = hit.word, hit.entry
    found, role = _agents(reading, hit), bearers_role(hit)
    if entry.patient == "bothered" and not hit.is_flipped:
        role = "target" if any(each.lower in FIRST_PERSON for each in _patients(reading, hit)) else role
    is_wished = is_demanded(reading, verb) and "müssen" not in modals(verb)
    if is_first_person(reading, verb):
        role = None if role == "target" and entry.patient else role
    elif is_wished and hit.is_plainly_negative and (role == "victim" or (entry.register and not entry.patient)):
        return cast(reading, found, "attitude", "target", hit)
    if is_demanded(reading, verb) and not is_first_person(reading, verb) and not entry.register:
        role = role if role == "victim" else None  # What someone ought to do is not what they do.
    return cast(reading, found, "agent" if verb.clause else "attribute", role, hit)


def _agents(reading: Reading, hit: Hit) -> list[Word]:
    verb, entry = hit.word, hit.entry
    if verb.clause:
        found = [each for each in arguments(verb, "subject") if not (entry.patient and each.relation == "theme")]
        # *Verpiss dich*
        return found or [each for each in verb.children if entry.register and each.lower in ("dich", "euch")]
    if entry.patient and "object" in modified_slots(verb):
        return arguments(verb, "von", "durch")
    return [each.word for each in described(reading, verb, True)]


def patients(reading: Reading, hit: Hit) -> list[Casting]:
    """*betrügt X*, *ich hasse X*, *X gehört eingesperrt*."""
    verb, effect = hit.word, hit.entry.patient
    if not effect or effect == "bothered" or (hit.is_flipped and hit.value > 0):
        return []
    found = _patients(reading, hit)
    if effect in ("disliked", "liked"):
        is_own = is_first_person(reading, verb) or is_demanded(reading, verb) or is_general_rule(verb)
        castings = cast(reading, found, "attitude", "target" if hit.value < 0 else "praised", hit, implied=False)
        return castings if is_own else [each._replace(voice="reported") for each in castings]
    if hit.value > 0:
        return []
    if is_demanded(reading, verb) or _is_threat(reading, verb, found):
        return cast(reading, (each for each in found if each.lower not in FIRST_PERSON), "attitude", "target", hit)
    return cast(reading, found, "patient", None if effect == "helped" else "victim", hit)


def _patients(reading: Reading, hit: Hit) -> list[Word]:
    verb, wanted = hit.word, hit.entry.patient_slots
    if not verb.clause:
        is_passive = "object" in modified_slots(verb) and "object" in wanted
        return [each.word for each in described(reading, verb, True)] if is_passive else []
    parts = (verb, *reading.parts.get(verb, ()))
    found = [each for part in parts for each in arguments(part, *wanted) if each not in parts]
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
