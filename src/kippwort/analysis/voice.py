"""Whose statement a cue is: the writer's, someone else's, or nobody's yet."""

from kippwort.analysis.actors import addressee
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_first_person, is_general_rule, is_rumour
from kippwort.results import Voice
from kippwort.syntax.arguments import grammatical_subjects, is_predicated, slots
from kippwort.syntax.words import Clause, Word

_CONDITIONS = frozenset({"wenn", "falls", "ob", "sofern"})
_INDIRECT_FORMS = frozenset("sei seien werde müsse könne solle wolle dürfe gebe habe gehöre".split())
_IRREAL_FORMS = ("wär", "würd", "hätt", "könnt", "dürft")
_RHETORICAL = frozenset({"du", "ihr", "denn", "eigentlich", "völlig", "wirklich", "so", "total", "alle"})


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
        # *Weißt du, dass …?* asks about the knowing.
        is_fact = (
            node.clause is not None
            and node.clause.subordinator == "dass"
            and not reading.has(node.parent, "neg-raising")
        )
        is_asserted = is_asserted and not is_fact and node.relation not in ("relative", "adverbial")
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
    marks = (each.preposition or each for each in word.children)
    return any(reading.has(each, "hearsay") and (each.lemma != "laut" or each.tag == "APPR") for each in marks)


def _is_indirect(verb: Word, clause: Clause) -> bool:
    """The first subjunctive, which *ich habe* and *ich werde* only resemble, or *soll* of hearsay."""
    finite = clause.finite
    if finite is None:
        return False
    is_tagged = (finite.morph.mood, finite.morph.tense) == ("Sub", "Pres") and finite.lower.endswith("e")
    if is_tagged or finite.lower in _INDIRECT_FORMS:
        subjects = {each.lower for each in grammatical_subjects(verb)}
        return bool(subjects) and not subjects & {"ich", "du"} and not _is_concession(finite, verb)
    return is_rumour(verb)


def _is_concession(finite: Word, verb: Word) -> bool:
    """*sei es …*"""
    return finite.lower == "sei" and any(
        each.lower == "es" and each.index == finite.index + 1 for each in verb.children
    )


def _is_open(reading: Reading, verb: Word, clause: Clause) -> bool:
    finite = clause.finite
    if clause.subordinator in _CONDITIONS or any(reading.has(each, "doubt") for each in verb.children):
        return True
    if finite is None:
        return False
    if finite.lower.startswith(_IRREAL_FORMS) and finite.lower != "könnt":
        return not is_first_person(reading, verb)
    opens = reading.beside(finite, -1) in ("", ":", "und", "oder")
    # *Sind das nicht alles Diebe?* expects a yes.
    is_leading = any(each.lower in ("nicht", "kein", "keine", "keinen") for each in reading.words)
    return opens and ((reading.sentence.is_question and not is_leading) or _is_condition(reading, verb, finite))


def _is_condition(reading: Reading, verb: Word, finite: Word) -> bool:
    """*Lügt ein Zeuge, macht er sich strafbar*: the next clause opens with its verb too."""
    later = reading.words[finite.index : -1]
    resumes = any(each.form == "," and reading.words[each.index + 1].tag.endswith("FIN") for each in later)
    is_first = reading.beside(finite, -1) in ("", ":") and finite.morph.person == "3"
    return verb.relation == "adverbial" or (is_first and resumes and bool(grammatical_subjects(verb)))


def _is_attributed(reading: Reading, word: Word, head: Word) -> bool:
    """Whether the word is what somebody other than the writer says, thinks or calls someone."""
    if word.relation in ("clause", "apposition") and word.clause:
        speakers = [
            each
            for each in (head, *head.dependents("object", "genitive", "predicative"))
            if reading.has(each, "speech")
        ]
        # *Ich glaube nicht, dass …* has already flipped its clause.
        is_dismissed = not reading.has(head, "neg-raising") and any(
            reading.has(each, "negator") for each in head.children
        )
        return bool(speakers) and (is_dismissed or not (is_first_person(reading, speakers[0]) or is_general_rule(head)))
    is_label = reading.has(head, "naming") and not head.reflexive and _is_complement(word, head)
    is_charge = reading.has(head, "accusing") and word.relation not in ("subject", "dative") and not reading[word].actor
    return (is_label or is_charge) and not is_first_person(reading, head) and not is_general_rule(head)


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
