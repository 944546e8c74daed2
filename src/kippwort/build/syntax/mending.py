"""Putting arguments into the active voice, and mending attachments that the parser often gets wrong."""

from kippwort.build.syntax.words import Clause, Relation, Word

_ACCUSATIVE = frozenset({"den", "einen", "diesen", "keinen", "meinen", "seinen", "ihren", "unseren", "jeden"})
_RELATIVE_AGREEMENT = {"der": ("Masc", "Fem"), "den": ("Masc",), "die": ("Fem", "Plur"), "denen": ("Plur",)}
_REFLEXIVES = {"mich": "ich", "mir": "ich", "dich": "du", "dir": "du", "uns": "wir", "euch": "ihr"}


def normalise_arguments(words: list[Word], verb: Word, clause: Clause) -> None:
    """Relabel a verb's dependents as they would be in the active voice."""
    is_stative = verb.tag == "VVPP" and bool(clause.auxiliaries) and clause.auxiliaries[-1].lemma == "sein"
    if verb.tag == "VVPP" and not clause.auxiliaries and not verb.dependents("object"):
        clause.passive = True  # As in headlines: *Rentner betrogen*.
    if verb.lemma == "sein":
        _separate_sides(verb)
    else:
        _mend_case(verb, clause)
    _mend_verb(verb, clause)
    subjects = [child.lower for child in verb.children if child.relation == "subject"]
    for child in verb.children:
        if child.lower == "sich" or _REFLEXIVES.get(child.lower) in subjects:
            if child.relation != "prep":
                child.relation = "marker"
        elif child.relation == "subject" and (clause.passive or is_stative):
            child.relation = "object" if clause.passive else "theme"
        elif clause.passive and child.preposition and child.preposition.lemma in ("von", "durch"):
            child.relation = "subject"
        if child.tag == "PRELS" and verb.relation == "relative":
            child.antecedent = _antecedent(words, child, clause, verb.parent)


def _mend_verb(verb: Word, clause: Clause) -> None:
    if verb.lower == "gefallen" and any(each.lemma == "sein" for each in clause.auxiliaries):
        verb.lemmas = ("fallen",)
    elif verb.lemma == "halten":
        # In *hält Makler für Gauner* the parser hangs *für* on the object.
        for each in (each for noun in verb.dependents("object") for each in noun.dependents("prep")):
            if each.preposition and each.preposition.lower == "für":
                _move(each, verb, "prep")
    if verb.relation == "relative":
        for each in (each for noun in verb.children for each in noun.children if each.tag == "PRELAT"):
            each.antecedent, each.relation = verb.parent, "genitive"  # *deren Unfähigkeit*


def _antecedent(words: list[Word], pronoun: Word, clause: Clause, chosen: Word | None) -> Word | None:
    """The parser's choice of a relative pronoun's noun if the two agree, and else the nearest noun that does."""
    wanted = _RELATIVE_AGREEMENT.get(pronoun.lower, ())
    if pronoun.lower == "die" and pronoun.morph.case == "Nom" and clause.finite and clause.finite.morph.number:
        wanted = ("Plur",) if clause.finite.morph.number == "Plur" else ("Fem",)
    if pronoun.lower == "der" and pronoun.morph.case == "Nom":
        wanted = ("Masc",)
    if chosen is None or not wanted or chosen.pos == "pronoun" or chosen.previous_conjunct or chosen.agrees(wanted):
        return chosen
    nouns = (each for each in reversed(words[: pronoun.index]) if each.pos in ("noun", "name"))
    return next((each for each in nouns if each.agrees(wanted)), chosen)


def _separate_sides(copula: Word) -> None:
    """Give *sein* one subject and one predicative, where the parser has two of a kind or has them crosswise."""
    both = copula.dependents("subject", "predicative")
    sides = sorted((each for each in both if not each.previous_conjunct), key=lambda each: each.index)
    if len(sides) == 2 and sides[1].is_nominal:
        first, second = sides
        is_inverted = _is_fronted_predicative(first, second) or any(
            each.tag in ("ADJA", "ADJD") and _first_conjunct(each) is first for each in both
        )
        if is_inverted or first.relation == second.relation:
            for each in both:
                each.relation = (
                    "subject" if _first_conjunct(each) is (second if is_inverted else first) else "predicative"
                )
    elif len(sides) == 2 and sides[0].is_nominal and not copula.dependents("subject"):
        sides[0].relation = "subject"
    elif len(sides) == 1 and sides[0].relation == "predicative" and not copula.previous_conjunct:
        _find_subject(copula, sides[0])
    elif not copula.dependents("predicative") and (found := [each for each in copula.children if each.tag == "ADJD"]):
        found[-1].relation = "predicative"
    elif len(sides) == 1 and sides[0].relation == "subject" and not copula.dependents("clause", "object"):
        # In *für mich sind Raser elende Egoisten* the parser takes the last two phrases for one.
        for each in sides[0].dependents("genitive", "apposition"):
            if (
                each.pos == "noun"
                and each.index > copula.index
                and not each.dependents("determiner")
                and _is_last(each, copula)
            ):
                _move(each, copula, "predicative")


def _find_subject(copula: Word, predicative: Word) -> None:
    for each in copula.dependents("dative", "object", "genitive")[:1]:
        if any(article.lower in ("der", "dieser", "jeder") for article in each.dependents("determiner")):
            each.relation = "subject"
            return
    adjectives = [each for each in copula.children if each.tag == "ADJD" and each.index < predicative.index]
    if adjectives and predicative.pos == "noun" and predicative.index < copula.index:
        predicative.relation, adjectives[-1].relation = "subject", "predicative"  # *wie faul Makler sind*


def _is_last(word: Word, verb: Word) -> bool:
    return all(each.index < word.index or each.kind == "punctuation" or each.clause for each in verb.children)


def _move(word: Word, parent: Word, relation: Relation) -> None:
    if word.parent:
        word.parent.children = [each for each in word.parent.children if each is not word]
    parent.children = [*parent.children, word]
    word.parent, word.relation, word.previous_conjunct = parent, relation, None


def _is_fronted_predicative(first: Word, second: Word) -> bool:
    """*Ein Verräter war der Leutnant*, *Idioten seid ihr*: the more definite side is the subject."""
    if first.pos != "noun":
        return False
    articles = [{each.lemma for each in side.dependents("determiner")} for side in (first, second)]
    if second.tag == "PPER" and second.lower != "es":
        return True
    is_definite = second.pos == "name" or (articles[1] & {"der", "dieser"} and not second.dependents("attribute"))
    return articles[0] == {"ein"} and bool(is_definite)


def _mend_case(verb: Word, clause: Clause) -> None:
    """Where the labels of subject and object contradict their case or the verb's number."""
    subjects, objects = verb.dependents("subject"), verb.dependents("object")
    if not subjects and objects and verb.relation == "root" and not verb.previous_conjunct:
        # Only a feminine dative has *der*, and the clause needs a subject.
        for each in verb.dependents("dative"):
            if any(article.lower == "der" for article in each.dependents("determiner")):
                each.relation = "subject"
    elif len(objects) == 2 and objects[0].lower in ("uns", "euch") and verb.lemma != "nennen":
        objects[0].relation = "object" if objects[1].previous_conjunct else "dative"
    elif len(subjects) == 2 and subjects[0].lower in ("ich", "wir", "man") and not subjects[1].previous_conjunct:
        subjects[1].relation = "object"
    elif subjects and objects and _are_crosswise(subjects, objects[0], clause):
        for each in (*subjects, *objects):
            each.relation = "object" if each in subjects else "subject"


def _are_crosswise(subjects: list[Word], first_object: Word, clause: Clause) -> bool:
    if any(each.lower in _ACCUSATIVE for each in subjects[0].dependents("determiner")):
        return True
    is_plural_verb = clause.finite is not None and clause.finite.lower.endswith("en")
    is_singular = len(subjects) == 1 and subjects[0].pos == "noun" and subjects[0].morph.number == "Sing"
    opens = first_object.pos == "noun" and first_object.index < subjects[0].index
    return is_plural_verb and is_singular and opens and first_object.morph.number == "Plur"


def _first_conjunct(word: Word) -> Word:
    while word.previous_conjunct:
        word = word.previous_conjunct
    return word


def mend_apposition(words: list[Word], noun: Word) -> None:
    """In *den Wirt, einen Grobian, …* the second phrase describes the first, whatever the parser made of it."""
    article = min(noun.children, key=lambda each: each.index, default=noun)
    if article.index < 2 or article.lemma not in ("ein", "dieser") or noun.relation == "apposition" or noun.preposition:
        return
    host, closed = words[article.index - 2], all(each.kind == "punctuation" for each in words[noun.index + 1 :][:1])
    if words[article.index - 1].form != "," or host.pos not in ("noun", "name") or not closed or not noun.parent:
        return
    is_list = any(each.lemma == article.lemma for each in host.dependents("determiner"))
    if not is_list and host.parent is noun.parent:
        _move(noun, host, "apposition")


def mend_command(words: list[Word]) -> None:
    """The parser often cuts a command off from its object, or takes that for the subject."""
    verb = words[0]
    if verb.tag != "VVIMP" or verb.parent is not None:
        return
    for word in words[1:]:
        if word.kind == "punctuation":
            return
        is_loose = word.parent is None or (
            word.parent is verb and word.relation in ("subject", "apposition", "genitive")
        )
        if word.pos in ("noun", "name") and is_loose:
            _move(word, verb, "prep" if word.preposition else "object")
