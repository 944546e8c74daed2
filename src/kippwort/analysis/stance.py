"""How the writer stands to what a verb says: as the one who feels it, or as the one who calls for it."""

from kippwort.analysis.actors import FIRST_PERSON, possessor
from kippwort.analysis.reading import Reading
from kippwort.syntax.arguments import arguments, grammatical_subjects
from kippwort.syntax.words import Word

_LONGEST_SLOGAN = 8
_WISHING = frozenset({"wünschen", "hoffen", "wollen", "fordern"})


def modals(verb: Word) -> set[str]:
    """The lemmas of a verb's auxiliaries and modals."""
    return {each.lemma for each in verb.clause.auxiliaries} if verb.clause else set()


def is_first_person(reading: Reading, predicate: Word) -> bool:
    """Whether the writer is the subject of a verb, or has what a noun names: *mein Hass*, *ich empfinde Hass*."""
    if predicate.is_nominal:
        verb = predicate.parent if predicate.relation in ("object", "predicative", "genitive") else None
        is_held = (
            verb is not None and bool(verb.clause) and reading.has(verb, "carrier") and is_first_person(reading, verb)
        )
        return is_held or any(possessor(each) in FIRST_PERSON for each in predicate.dependents("determiner"))
    subjects = arguments(predicate, "subject")
    if subjects or not predicate.clause or predicate.clause.passive:
        return any(subject.lower in FIRST_PERSON for subject in subjects)
    # Posts drop *ich*: *Hasse solche Leute.*
    finite = predicate.clause.finite
    return finite is not None and finite.index == 0 and finite.lower.endswith(("e", "mag", "kann"))


def is_demanded(reading: Reading, verb: Word) -> bool:
    """Whether the writer calls for, or announces, what a verb says: *sollte man*, *gehört*, *ich werde*, a command."""
    clause, head = verb.clause, verb.parent
    if clause is None or reading.sentence.is_question:
        return False
    if head and verb.relation == "clause" and head.lemma in _WISHING:
        return is_first_person(reading, head)
    if any(each.lower == "hoffentlich" for each in verb.children):
        return True
    finite = clause.finite
    if finite is None:
        is_slogan = head is None and verb.tag == "VVINF" and len(reading.words) <= _LONGEST_SLOGAN
        return (is_slogan and not clause.zu_infinitive) or (head is not None and head.lower in ("lasst", "lass"))
    if modals(verb) & {"sollen", "müssen", "gehören"}:
        return not is_rumour(verb) and not _is_necessity(verb, finite)
    if is_first_person(reading, verb):
        is_announced = bool(modals(verb) & {"werden", "wollen", "möchten", "dürfen"}) and not clause.passive
        return (is_announced and verb.lemma != "sein" and verb.relation != "adverbial") or finite.lower == "könnte"
    return finite is verb and finite.morph.tense != "Past" and _is_command(reading, verb)


def is_wished(reading: Reading, verb: Word) -> bool:
    """A demand without *müssen*: *X soll sterben* is a wish, but *X muss sterben* may be a forecast."""
    return is_demanded(reading, verb) and "müssen" not in modals(verb)


def _is_necessity(verb: Word, finite: Word) -> bool:
    """*9 000 Frauen müssen abgewiesen werden* and *ein Volk, das vertrieben werden sollte* only report."""
    is_counted = any(each.tag == "CARD" for noun in grammatical_subjects(verb) for each in noun.children)
    is_past = finite.lower.startswith("musste") or (finite.lower.startswith("sollte") and verb.relation == "relative")
    return is_past or (finite.lemma == "müssen" and is_counted)


def _is_command(reading: Reading, verb: Word) -> bool:
    """*sperr ihn ein*, *sperrt ihn ein*, *sperren Sie ihn ein*."""
    if verb.lower.endswith("en"):
        is_polite = [each.form for each in reading.words[verb.index + 1 :][:1]] == ["Sie"]
        return is_polite and verb.relation != "adverbial" and reading.beside(verb, -1) in ("", ":")
    opens = reading.beside(verb, -1) in ("", ",") or (
        verb.previous_conjunct is not None and verb.previous_conjunct.index == 0
    )
    return opens and not arguments(verb, "subject")


def is_general_rule(verb: Word) -> bool:
    """With *man kann*, *man muss* and *niemand mag* writers speak for themselves."""
    if any(each.lower in ("niemand", "keiner") for each in verb.dependents("subject")):
        return True
    return bool(modals(verb) & {"müssen", "können", "dürfen"}) and any(each.lower == "man" for each in verb.children)


def is_rumour(verb: Word) -> bool:
    """*soll gelogen haben*, *soll betrogen worden sein*."""
    finite = verb.clause.finite if verb.clause else None
    is_perfect = verb.tag.endswith("PP") and bool(modals(verb) & {"haben", "sein"})
    return finite is not None and finite.lower in ("soll", "sollen") and is_perfect
