"""Whose statement a cue is: the writer's, someone else's, or nobody's yet."""

from kippwort.analysis.actors import FIRST_PERSON, addressee, possessor
from kippwort.analysis.reading import Reading
from kippwort.results import Voice
from kippwort.syntax.arguments import arguments, is_predicated, slots
from kippwort.syntax.words import Clause, Word

_CONDITIONS = frozenset({"wenn", "falls", "ob", "sofern"})
_INDIRECT_FORMS = frozenset("sei seien werde müsse könne solle wolle dürfe gebe habe gehöre".split())
_IRREAL_FORMS = ("wär", "würd", "hätt", "könnt", "dürft")
_RHETORICAL = frozenset({"du", "ihr", "denn", "eigentlich", "völlig", "wirklich", "so", "total", "alle"})
_DEMANDING = frozenset({"sollen", "müssen", "gehören"})


def voice_of(reading: Reading, word: Word) -> Voice:
    """The voice of what a word says. A noun phrase is taken for granted even in a question: *Kommt der Täter?*"""
    if word.quoted:
        return "reported"
    if _is_name_calling(reading, word):
        return "writer"
    voice: Voice = "writer"
    node, is_asserted = word, True
    while True:
        if (is_asserted or node.is_nominal) and _has_hearsay(reading, node):
            return "reported"
        if node.clause:
            if _is_indirect(node, node.clause):
                return "reported"
            if is_asserted and _is_open(reading, node, node.clause) and not _is_rhetorical(reading, word):
                voice = "hypothetical"
        elif node.is_nominal and not is_predicated(node):
            is_asserted = is_asserted and node is word and not reading[node].actor and node.relation == "object"
        if node.parent is None:
            return "reported" if _follows_speaker(reading, word) else voice
        if _is_attributed(reading, node, node.parent):
            return "reported"
        is_asserted = is_asserted and node.relation not in ("relative", "adverbial")
        node = node.parent


def _is_name_calling(reading: Reading, word: Word) -> bool:
    """In *sie sagt, dass dieser Idiot kommt* the insult is the writer's own."""
    noun = word.parent if word.relation == "attribute" and word.parent else word
    if reading[word].register not in ("insult", "slur") or not noun.is_nominal:
        return False
    is_referring = (
        bool(noun.dependents("determiner")) and not is_predicated(noun) and not reading.has(noun.parent, "naming")
    )
    return is_referring or addressee(reading, noun) is not None


def _is_rhetorical(reading: Reading, word: Word) -> bool:
    """*Bist du eigentlich bescheuert?* wants no answer."""
    is_pointed = any(each.lower in _RHETORICAL for each in reading.words[: word.index])
    return reading[word].register == "insult" and reading.sentence.is_question and is_pointed


def _has_hearsay(reading: Reading, word: Word) -> bool:
    return any(reading.has(each, "hearsay") or reading.has(each.preposition, "hearsay") for each in word.children)


def is_first_person(reading: Reading, predicate: Word) -> bool:
    """Whether the writer is the subject of a verb, or the owner of a noun."""
    if predicate.is_nominal:
        owned = any(possessor(each) in ("ich", "wir") for each in predicate.dependents("determiner"))
        verb = predicate.parent
        return owned or (verb is not None and bool(verb.clause) and _is_held_by_writer(reading, predicate, verb))
    subjects = arguments(predicate, "subject")
    if subjects or not predicate.clause or predicate.clause.passive:
        return any(subject.lower in FIRST_PERSON for subject in subjects)
    # Posts drop *ich*: *Hasse solche Leute.*
    finite = predicate.clause.finite
    return finite is not None and finite.index == 0 and finite.lower.endswith(("e", "mag", "kann"))


def is_demanded(reading: Reading, verb: Word) -> bool:
    """Whether the writer calls for, or threatens, what a verb says: *sollte man*, *gehört*, *ich werde*, a command."""
    clause = verb.clause
    if clause is None:
        return False
    finite, modals = clause.finite, {each.lemma for each in clause.auxiliaries}
    if verb.relation == "clause" and verb.parent and verb.parent.lemma in ("wünschen", "hoffen", "wollen", "fordern"):
        return is_first_person(reading, verb.parent)
    if finite is None:
        is_bare = verb.relation == "root" and not verb.tag.endswith("PP") and not clause.zu_infinitive
        return is_bare or (verb.parent is not None and verb.parent.lower in ("lasst", "lass"))
    if modals & _DEMANDING:
        return not _is_rumour(clause) and not finite.lower.startswith("musste")
    if is_first_person(reading, verb):
        return bool(modals & {"werden", "wollen", "mögen", "können"}) or (not modals and finite.morph.tense != "Past")
    is_command = finite is verb and not arguments(verb, "subject") and reading.beside(verb, -1) in ("", ",", "und")
    return (
        is_command
        and not verb.lower.endswith("en")
        and not reading.sentence.is_question
        and finite.morph.tense != "Past"
    )


def _is_held_by_writer(reading: Reading, noun: Word, verb: Word) -> bool:
    return (
        noun.relation in ("object", "predicative", "genitive")
        and reading.has(verb, "carrier")
        and is_first_person(reading, verb)
    )


def _is_rumour(clause: Clause) -> bool:
    """*soll gelogen haben*, *soll betrogen worden sein*."""
    lemmas = [each.lemma for each in clause.auxiliaries]
    return (
        lemmas[:1] == ["sollen"]
        and ("haben" in lemmas or "sein" in lemmas)
        and clause.auxiliaries[0].lower in ("soll", "sollen")
    )


def _is_indirect(verb: Word, clause: Clause) -> bool:
    finite = clause.finite
    if finite is None:
        return False
    if finite.lower in _INDIRECT_FORMS or (
        finite.morph.mood == "Sub" and finite.morph.tense == "Pres" and finite.lower.endswith("e")
    ):
        subjects = [
            each.lower
            for each in verb.children
            if each.relation in ("subject", "theme") or clause.passive and each.relation == "object"
        ]
        return bool(subjects) and "ich" not in subjects and "du" not in subjects
    return _is_rumour(clause)


def _is_open(reading: Reading, verb: Word, clause: Clause) -> bool:
    finite = clause.finite
    if clause.subordinator in _CONDITIONS or any(reading.has(each, "doubt") for each in verb.children):
        return True
    if finite is None:
        return False
    if finite.lower.startswith(_IRREAL_FORMS) and finite.lower != "könnt":
        return not is_first_person(reading, verb)
    opens = reading.beside(finite, -1) in ("", "und", "oder")
    return opens and (reading.sentence.is_question or verb.relation == "adverbial")


def _is_attributed(reading: Reading, word: Word, head: Word) -> bool:
    """Whether the word is what somebody other than the writer says, thinks or calls someone."""
    if word.relation in ("clause", "apposition") and word.clause:
        speakers = [each for each in (head, *head.dependents("object", "genitive")) if reading.has(each, "speech")]
        is_dismissed = bool(speakers) and any(reading.has(each, "negator") for each in head.children)
        return bool(speakers) and (is_dismissed or not (is_first_person(reading, speakers[0]) or is_general_rule(head)))
    is_label = reading.has(head, "naming") and not head.reflexive and _is_complement(word, head)
    is_charge = reading.has(head, "accusing") and word.relation not in ("subject", "dative") and not reading[word].actor
    return (is_label or is_charge) and not is_first_person(reading, head) and not is_general_rule(head)


def is_general_rule(verb: Word) -> bool:
    """With *man kann* and *man muss* writers speak for themselves."""
    modals = {each.lemma for each in verb.clause.auxiliaries} if verb.clause else set()
    return bool(modals & {"müssen", "können", "dürfen"}) and any(each.lower == "man" for each in verb.children)


def _is_complement(word: Word, verb: Word) -> bool:
    objects = verb.dependents("object")
    if word.relation == "object":
        is_second = len(objects) > 1 and word is not objects[0] and not word.previous_conjunct
        return is_second or (verb.lemma == "nennen" and word.pos == "noun" and len(objects) == 1)
    return (
        word.relation == "predicative"
        or slots(word) in (("als",), ("für",))
        or (word.relation == "adverb" and verb.lemma in ("finden", "nennen"))
    )


def _follows_speaker(reading: Reading, word: Word) -> bool:
    """A quotation without marks: *Die Ministerin sagte: …*, *…, sagte sie*."""
    for each in reading.words:
        if each.clause and each is not word and reading.has(each, "speech") and each.tag.endswith("FIN"):
            trails = each.index > word.index and reading.beside(each, -1) == "," and each.morph.person == "3"
            leads = any(colon.form == ":" for colon in reading.words[each.index : word.index])
            if (trails or leads) and each.dependents("subject") and not is_first_person(reading, each):
                return not each.dependents("clause", "object") or leads
    return False
