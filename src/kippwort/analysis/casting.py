"""What a cue makes of the actors around it: a target, a victim, or someone praised."""

from collections.abc import Iterator
from typing import NamedTuple

from kippwort.analysis.actors import FIRST_PERSON, is_actor
from kippwort.analysis.cues import Hit
from kippwort.analysis.descriptions import described, owners, predicated_of
from kippwort.analysis.reading import Reading
from kippwort.analysis.voice import is_demanded, is_first_person, is_general_rule
from kippwort.lexicon.strength import INTRINSIC_EMOTIONS
from kippwort.results import Construction, Role, Voice
from kippwort.syntax.arguments import arguments, modified_slots, slots
from kippwort.syntax.words import Word

_AIMED_AT = ("gegen", "an", "auf", "gegenüber")
_FELT_TOWARDS = (*_AIMED_AT, "für", "vor", "von", "über", "mit", "zu")


class Casting(NamedTuple):
    """One cue's part in a portrayal. Without a role, it only adds to a target that another cue has made."""

    word: Word
    construction: Construction
    role: Role | None
    hit: Hit
    voice: Voice | None = None


def castings(reading: Reading, hit: Hit) -> list[Casting]:
    """Everyone whom a cue casts."""
    word = hit.word
    if "expulsion" in hit.entry.classes:
        return [Casting(each, "attitude", "target", hit) for each in _expelled(reading, word) if not hit.is_flipped]
    if hit.entry.pos == "verb" and not word.is_nominal:
        found = [*_agents(reading, hit), *_patients(reading, hit)]
    else:
        found = (
            list(_felt_towards(reading, hit)) or list(_bearers(reading, hit)) or list(_behind_the_thing(reading, hit))
        )
    return found or list(_agents_of_shifter(reading, hit))


def _role(hit: Hit) -> Role | None:
    """What a cue says of its bearer. Denied blame and denied suffering say nothing."""
    entry = hit.entry
    if hit.is_flipped:
        return "target" if entry.bearer == "praised" else None
    if entry.bearer == "blamed":
        return "target"
    return {"afflicted": "victim", "praised": "praised"}.get(entry.bearer)  # type: ignore[return-value]


def _implies_actor(hit: Hit) -> bool:
    entry = hit.entry
    return (
        bool(entry.actor)
        or entry.appraisal == "judgement"
        or (entry.register in ("insult", "slur") and entry.pos == "noun")
        or (entry.pos == "verb" and bool(entry.bearer))
    )


def _bearers(reading: Reading, hit: Hit) -> Iterator[Casting]:
    entry = hit.entry
    for word, construction in described(reading, hit.word, _implies_actor(hit)):
        role = _role(hit)
        # To say that someone is *schlecht*, *eine Gefahr* or *keine Bereicherung* is a verdict on them.
        is_verdict = entry.appraisal != "emotion" or entry.emotion == "disgust" or entry.pos == "noun"
        if not entry.bearer and is_verdict and construction != "noun" and not (hit.is_flipped and hit.value > 0):
            is_plain = entry.pos == "noun" and construction == "predicate" or abs(entry.value) >= 0.7
            role = ("praised" if hit.value > 0 else "target") if is_plain and entry.source != "construction" else None
        elif entry.bearer == "afflicted" and entry.pos == "noun" and not entry.actor and construction == "predicate":
            role = (
                "target"
                if role and not word.dependents("prep") and hit.word.relation == "predicative" and _is_equated(hit.word)
                else role
            )
        if role or (hit.value < 0 and not hit.is_flipped and entry.emotion not in INTRINSIC_EMOTIONS):
            yield Casting(word, construction, role, hit)


def _is_equated(noun: Word) -> bool:
    """*ist eine Krankheit* is abuse; *ist Opfer* is not."""
    return bool(noun.dependents("determiner"))


def _behind_the_thing(reading: Reading, hit: Hit) -> Iterator[Casting]:
    """The actors behind a polar deed or trait: its owner, its doer, and whom it is aimed at."""
    word, entry = hit.word, hit.entry
    if word.relation in ("adverb", "predicative") and word.parent and word.parent.lemma == "machen":
        # *macht mich krank*, *macht alles kaputt*
        is_harm = hit.value < 0 and not hit.is_flipped and not word.parent.reflexive
        yield from _cast(reading, arguments(word.parent, "subject"), "agent", "target" if is_harm else None, hit)
        return
    if word.relation == "adverb" and word.parent and word.parent.clause:
        if (
            entry.bearer in ("blamed", "praised")
            and not word.parent.clause.passive
            and not reading[word.parent].patient
        ):
            yield from _cast(reading, arguments(word.parent, "subject"), "agent", _role(hit), hit)
        return
    for thing in [word.parent] if word.relation == "attribute" else predicated_of(reading, word):
        if (
            thing
            and reading.has(thing, "conduct")
            and hit.value < 0
            and entry.bearer != "afflicted"
            and (entry.bearer or not hit.is_flipped)
        ):
            for owner in owners(reading, thing, True):
                yield Casting(owner, "attribute", "target", hit)
    noun = (
        word if word.is_nominal else word.parent if word.relation == "attribute" and entry.bearer == "blamed" else None
    )
    if noun is None or reading[noun].actor or entry.only_of_actors:
        return
    if noun is word:
        yield from _around_noun(reading, hit)
    yield from _through_verb(reading, noun, hit)


def _felt_towards(reading: Reading, hit: Hit) -> Iterator[Casting]:
    """*mein Hass auf X*, *ich bin wütend auf X*, *der Ekel, den ich für X empfinde*, *ich habe keinen Respekt vor X*."""
    word = hit.word
    if hit.value >= 0 or not (
        hit.entry.emotion in ("disgust", "anger") or (hit.is_flipped and hit.entry.appraisal != "appreciation")
    ):
        return
    verbs = [each for each in (word.parent, *word.dependents("relative")) if each and each.clause]
    verbs = [verb for verb in verbs if reading.has(verb, "carrier") and is_first_person(reading, verb)]
    if verbs or (word.is_nominal and is_first_person(reading, word)):
        aimed_at = [each for head in (word, *verbs) for each in arguments(head, *_FELT_TOWARDS)]
        yield from _cast(reading, aimed_at, "attitude", "target", hit)


def _around_noun(reading: Reading, hit: Hit) -> Iterator[Casting]:
    noun, entry = hit.word, hit.entry
    local = hit.within(noun)
    if local.is_flipped and entry.value < 0:
        return
    if is_first_person(reading, noun) and entry.appraisal == "emotion":
        return
    if entry.bearer == "blamed":
        yield from _cast(reading, arguments(noun, *_AIMED_AT), "patient", "victim", local)
        yield from _cast(reading, arguments(noun, "durch"), "agent", "target", local)
    # In *die Verfolgung der Christen* the genitive is the patient.
    is_suffered = reading.has(noun, "undergoing") or (
        noun.lemma.endswith("ung")
        and reading.lexicon.verb_behind(noun.lemma).patient_slots == ("object",)
        and reading.lexicon.verb_behind(noun.lemma).patient
    )
    role = ("victim" if entry.value < 0 and entry.bearer else None) if is_suffered else _role(local)
    for owner in owners(reading, noun, entry.bearer == "blamed") if role else ():
        yield Casting(owner, "patient" if is_suffered else "attribute", role, local)


def _through_verb(reading: Reading, noun: Word, hit: Hit) -> Iterator[Casting]:
    """*verbreitet Lügen*, *hat keinen Anstand*, *erleidet Gewalt*, *wirft X Betrug vor*."""
    verb, entry = noun.parent, hit.entry
    if verb is None or not verb.clause or noun.relation == "subject" or _shifter(hit):
        return
    agents = arguments(verb, "subject")
    is_object = noun.relation == "object" or (verb.lemma, slots(noun)[0]) in (("sorgen", "für"), ("strotzen", "vor"))
    if reading.has(verb, "accusing"):
        accused = arguments(verb, "dative") or arguments(verb, "object")
        yield from _cast(reading, accused, "patient", "target" if hit.value < 0 and not hit.is_flipped else None, hit)
    elif (
        hit.is_flipped
        and hit.value < 0
        and is_object
        and (verb.lemma == "verdienen" or is_demanded(reading, verb) and not is_first_person(reading, verb))
    ):
        yield from _cast(reading, arguments(verb, "dative") or agents, "attitude", "target", hit)
    elif verb.lemma == "verdienen" and is_object and hit.value < 0:
        yield from _cast(reading, agents, "attitude", "target", hit)
    elif reading.has(verb, "undergoing"):
        yield from _cast(reading, agents, "patient", "victim" if hit.value < 0 and entry.bearer else None, hit)
    elif is_object and reading.has(verb, "showing"):
        yield from _cast(reading, agents, "agent", _role(hit), hit)
    elif is_object and reading.has(verb, "causing") and not verb.reflexive and hit.value < 0 and not hit.is_flipped:
        if entry.bearer == "blamed" or not reading.has(verb, "speech"):
            yield from _cast(reading, agents, "agent", "target", hit)


def _agents(reading: Reading, hit: Hit) -> Iterator[Casting]:
    verb, entry = hit.word, hit.entry
    if verb.clause:
        agents = arguments(verb, "subject") + ([] if entry.patient else verb.dependents("theme"))
        agents = [each for each in dict.fromkeys(agents) if not (entry.patient and each.relation == "theme")]
        if not agents and entry.register:
            agents = [each for each in verb.children if each.lower in ("dich", "euch")]  # *verpiss dich*
    elif modified_slots(verb) == ("subject",) or not entry.patient:
        agents = [each.word for each in described(reading, verb, True)]
    else:
        agents = arguments(verb, "von", "durch")
    role = _role(hit)
    if entry.patient == "bothered" and not hit.is_flipped:
        patients = arguments(verb, *entry.patient_slots)
        role = "target" if any(each.lower in FIRST_PERSON for each in patients) else role
    if verb.clause and is_demanded(reading, verb):
        if entry.bearer == "afflicted" and not hit.is_flipped and not is_first_person(reading, verb) and _is_wish(verb):
            yield from _cast(reading, agents, "attitude", "target", hit)  # *sollen verrecken*
        if (
            any(each.lemma in ("sollen", "müssen", "dürfen") for each in verb.clause.auxiliaries)
            and entry.bearer != "afflicted"
            and not entry.register
        ):
            return
    if not (role == "target" and is_first_person(reading, verb) and entry.patient):
        yield from _cast(reading, agents, "agent" if verb.clause else "attribute", role, hit)


def _is_wish(verb: Word) -> bool:
    return verb.clause is not None and all(each.lemma != "müssen" for each in verb.clause.auxiliaries)


def _patients(reading: Reading, hit: Hit) -> Iterator[Casting]:
    verb, entry = hit.word, hit.entry
    if not entry.patient:
        return
    if verb.clause:
        patients = arguments(verb, *entry.patient_slots)
        patients += [each for part in reading.parts.get(verb, ()) for each in arguments(part, *entry.patient_slots)]
    else:
        is_passive = "object" in modified_slots(verb) and "object" in entry.patient_slots
        patients = [each.word for each in described(reading, verb, True)] if is_passive else []
    if entry.patient in ("disliked", "liked"):
        role: Role = "target" if hit.value < 0 else "praised"
        is_own = is_first_person(reading, verb) or is_demanded(reading, verb) or is_general_rule(verb)
        if not (hit.is_flipped and hit.value > 0):
            for casting in _cast(reading, patients, "attitude", role, hit, implied=False):
                yield casting._replace(voice=None if is_own else "reported")
    elif entry.patient != "bothered" and hit.value < 0:
        if is_demanded(reading, verb):
            yield from _cast(
                reading, [each for each in patients if each.lower not in FIRST_PERSON], "attitude", "target", hit
            )
        elif entry.patient != "helped":
            yield from _cast(reading, patients, "patient", "victim", hit)


def _shifter(hit: Hit) -> Word | None:
    verbs = [step.word for step in hit.steps if step.kind == "shifter" and step.word.clause]
    return verbs[-1] if verbs else None


def _agents_of_shifter(reading: Reading, hit: Hit) -> Iterator[Casting]:
    """Who withholds help is to blame, and who prevents an attack has credit. Who loses hope has neither."""
    verb = _shifter(hit)
    if verb is not None and reading.has(verb, "lacking"):
        # *ihm fehlt der Mut* blames him, *ihm fehlt die Hilfe* does not.
        yield from _cast(reading, arguments(verb, "dative"), "predicate", _role(hit) if hit.is_flipped else None, hit)
        return
    if verb is None or not hit.is_flipped or reading.has(verb, "undergoing") or reading[verb].bearer == "afflicted":
        return
    agents = [
        each for each in verb.dependents("subject") or arguments(verb, "subject") if not _dominates(each, hit.word)
    ]
    if hit.value > 0:
        yield from _cast(reading, agents, "agent", "praised", hit, implied=False)
    elif not is_demanded(reading, verb):
        agents = [each.antecedent or each for each in agents if each.lower not in FIRST_PERSON]
        yield from _cast(reading, agents, "agent", "target", hit, implied=False)
        yield from _cast(reading, arguments(verb, "dative"), "patient", "victim", hit, implied=False)


def _dominates(word: Word, below: Word | None) -> bool:
    while below is not None and below is not word:
        below = below.parent
    return below is word


def _expelled(reading: Reading, word: Word) -> list[Word]:
    """*X raus!*, *X muss weg*, *nieder mit X*."""
    before = reading.neighbour(word, -1)
    found: list[Word] = []
    if reading.beside(word, 1) == "mit" and (
        before is None or before.kind == "punctuation" or before.lower in ("und", "also")
    ):
        found = [each for each in reading.words if each.preposition is reading.neighbour(word, 1)]
    elif modal := next(
        (
            each
            for each in reading.words[: word.index]
            if each.lower in ("muss", "müssen", "sollen", "soll", "gehört", "gehören")
        ),
        None,
    ):
        is_last = reading.beside(word, 1) in ("", "aus", "und", "!", ".", ",", "...", '"')
        found = arguments(modal, "subject") if is_last and modal.clause else []
    elif before and word.lower != "nieder" and not any(each.clause for each in reading.words[: word.index]):
        found = [before]
    return [each for each in found if each.lower not in FIRST_PERSON and is_actor(reading, each, each.pos == "name")]


def _cast(
    reading: Reading, words: list[Word], construction: Construction, role: Role | None, hit: Hit, implied: bool = True
) -> Iterator[Casting]:
    if role:
        for word in words:
            if is_actor(reading, word, implied and _implies_actor(hit)):
                yield Casting(word, construction, role, hit)
