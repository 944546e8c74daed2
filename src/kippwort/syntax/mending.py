"""Putting arguments into the active voice, and mending attachments that the parser often gets wrong."""

from kippwort.syntax.words import Clause, Word

_REFLEXIVES = {"mich": "ich", "mir": "ich", "dich": "du", "dir": "du", "uns": "wir", "euch": "ihr"}


def normalise_arguments(verb: Word, clause: Clause) -> None:
    """Relabel a verb's dependents as they would be in the active voice, and find its reflexive."""
    is_stative = verb.tag == "VVPP" and bool(clause.auxiliaries) and clause.auxiliaries[-1].lemma == "sein"
    if verb.lemma == "sein":
        _separate_sides(verb)
    subjects = [child.lower for child in verb.children if child.relation == "subject"]
    for child in verb.children:
        if child.lower == "sich" or _REFLEXIVES.get(child.lower) in subjects:
            if child.relation != "prep":
                verb.reflexive, child.relation = child, "marker"
        elif child.relation == "subject" and (clause.passive or is_stative):
            child.relation = "object" if clause.passive else "theme"
        elif clause.passive and child.preposition and child.preposition.lemma in ("von", "durch"):
            child.relation = "subject"
        if child.tag == "PRELS" and verb.relation == "relative":
            child.antecedent = verb.parent


def _separate_sides(copula: Word) -> None:
    """Give *sein* one subject and one predicative, where the parser has two of a kind or has them crosswise."""
    sides = [each for each in copula.dependents("subject", "predicative") if not each.previous_conjunct]
    sides.sort(key=lambda each: each.index)
    if len(sides) == 2 and sides[1].is_nominal and (sides[0].relation == sides[1].relation or not sides[0].is_nominal):
        subject = sides[0] if sides[0].is_nominal else sides[1]
        for each in copula.dependents("subject", "predicative"):
            each.relation = "subject" if _first_conjunct(each) is subject else "predicative"
    elif not copula.dependents("predicative") and (found := [each for each in copula.children if each.tag == "ADJD"]):
        found[-1].relation = "predicative"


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
        noun.parent.children = [each for each in noun.parent.children if each is not noun]
        host.children = [*host.children, noun]
        noun.parent, noun.relation, noun.previous_conjunct = host, "apposition", None
