"""Castings by an adjective or noun that says what someone is, how they act, or what the writer feels for them."""

from kippwort.analysis.actors import FIRST_PERSON
from kippwort.analysis.casting.descriptions import described
from kippwort.analysis.casting.roles import Casting, bearers_role, cast, implies_actor
from kippwort.analysis.cues import Hit
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_first_person, is_wished
from kippwort.lexicon.strength import INTRINSIC_EMOTIONS
from kippwort.results import Construction, Role
from kippwort.syntax.arguments import arguments, grammatical_subjects, slots

_TOWARDS = ("gegen", "an", "auf", "gegenüber", "für", "vor", "von", "über", "mit", "zu")
_CLEAR = 0.7


def bearers(reading: Reading, hit: Hit) -> list[Casting]:
    """*der korrupte X*, *X ist ein Lügner*, *du Idiot*."""
    adds_load = hit.is_plainly_negative and hit.entry.emotion not in INTRINSIC_EMOTIONS
    found = described(reading, hit.word, implies_actor(hit))
    castings = [Casting(word, how, _role(hit, how), hit) for word, how in found]
    verb = hit.word.parent if hit.word.relation == "predicative" else None
    if verb and hit.entry.bearer == "afflicted" and is_wished(reading, verb):
        # *ich wünschte, X wäre tot*
        return [
            Casting(each.word, "attitude", "target", hit, "writer")
            for each in castings
            if each.role and each.word.lower not in FIRST_PERSON
        ]
    return [each for each in castings if each.role or adds_load]


def _role(hit: Hit, how: Construction) -> Role | None:
    entry = hit.entry
    is_equated = entry.pos == "noun" and how == "predicate" and not entry.actor
    is_ailment = entry.bearer == "afflicted" and entry.appraisal != "emotion"
    if is_ailment and is_equated and not hit.is_flipped and hit.word.dependents("determiner"):
        return "target"  # *ist eine Krankheit* is abuse.
    if entry.bearer:
        return bearers_role(hit)
    # To say that someone is *schlecht*, *eine Gefahr* or *keine Bereicherung* is a verdict. *wütend* is not.
    is_feeling = entry.pos != "noun" and entry.appraisal == "emotion" and entry.emotion != "disgust"
    is_verdict = how != "noun" and not is_feeling and entry.source != "construction"
    # *nicht gesund* and *nicht sicher* are misfortunes.
    if not is_verdict or (hit.is_flipped and not is_equated) or not (is_equated or abs(entry.value) >= _CLEAR):
        return None
    return "target" if hit.value < 0 else None if hit.is_flipped else "praised"


def acting(reading: Reading, hit: Hit) -> list[Casting]:
    """*X handelt verantwortungslos*, *X macht mich krank*."""
    word, verb = hit.word, hit.word.parent
    if (
        verb is None
        or not verb.clause
        or word.relation not in ("adverb", "predicative")
        or reading.has(word, "pejorative")
    ):
        return []
    if reading.has(verb, "naming") and verb.dependents("object"):
        return []  # *finde das ungerecht* is not said of the finder.
    role: Role | None = None
    if verb.lemma == "machen":
        role = "target" if hit.is_plainly_negative and not verb.reflexive else None
    elif word.tag == "ADJD" and hit.entry.bearer == "afflicted":
        return cast(reading, grammatical_subjects(verb), "predicate", bearers_role(hit), hit)  # *liegt verletzt da*
    elif word.relation == "adverb" and not verb.clause.passive and reading[verb].bearer != "afflicted":
        role = bearers_role(hit)
    return cast(reading, arguments(verb, "subject"), "agent", role, hit)


def felt_towards(reading: Reading, hit: Hit) -> list[Casting]:
    """*mein Hass auf X*, *ich bin wütend auf X*, *der Ekel, den ich für X empfinde*, *keinen Respekt vor X*."""
    word, entry = hit.word, hit.entry
    is_hostile = entry.emotion in ("disgust", "anger") or (hit.is_flipped and entry.appraisal != "appreciation")
    if hit.value >= 0 or not is_hostile:
        return []
    holder = word.parent if word.relation != "prep" or slots(word) == ("als",) else None
    verbs = [each for each in (holder, *word.dependents("relative")) if each and each.clause]
    verbs = [verb for verb in verbs if reading.has(verb, "carrier") and is_first_person(reading, verb)]
    if not verbs and not (word.is_nominal and is_first_person(reading, word)):
        return []
    objects = (each for head in (word, *verbs) for each in arguments(head, *_TOWARDS))
    return cast(reading, objects, "attitude", "target", hit)
