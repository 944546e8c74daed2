"""Whom an adjective or a noun is said of: by description, predication, apposition, address or ownership."""

from typing import NamedTuple

from kippwort.analysis.actors import addressee, is_actor, possessor
from kippwort.analysis.reading import Reading
from kippwort.results import Construction
from kippwort.syntax.arguments import arguments, grammatical_subjects, slots
from kippwort.syntax.words import Word

_EQUATING = (("bestehen", "aus"), ("werden", "zu"))
_LIKENING = (("erinnern", "an"), ("gehören", "zu"), ("gleichen", "dative"), ("ähneln", "dative"))


class Bearer(NamedTuple):
    """An actor, and the construction that ties a cue to it."""

    word: Word
    construction: Construction


def described(reading: Reading, word: Word, implied: bool) -> list[Bearer]:
    """The actors that a word describes. `implied`: it can only be said of actors."""
    following = reading.neighbour(word, 1)
    if word.tag in ("ADV", "ADJD") and following and following.pos == "noun" and reading.has(word, "pejorative"):
        return _bearers_of_noun(reading, following, "attribute", implied)  # The parser does not know *scheiß X*.
    if reading.beside(word, -1) in ("nichts", "etwas") and word.lower.endswith("eres"):
        return _actors(reading, arguments(word, "als"), "predicate", implied)  # *nichts Schlimmeres als X*
    is_trailing = word.relation == "apposition" and word.pos == "adj"  # *Makler, dreist wie immer*
    if (word.relation == "attribute" or is_trailing) and word.parent:
        found = _bearers_of_noun(reading, word.parent, "attribute", implied)
        if found or not word.is_nominal:
            return found
    if word.is_nominal or (word.form[0].isupper() and reading[word].pos == "noun"):
        return _bearers_of_noun(reading, word, "noun", implied)
    return _actors(reading, predicated_of(reading, word), "predicate", implied)


def predicated_of(reading: Reading, word: Word) -> list[Word]:
    """The X in *X ist ein Lügner*, *halte X für dumm*, *nennt X einen Lügner*, *X benimmt sich wie ein Idiot*."""
    head, slot = word.parent, slots(word)[0]
    if word.clause:
        return grammatical_subjects(word)  # An adjective that was taken for a participle.
    if head is None or word.relation in ("other", "root"):
        return word.dependents("subject")
    if not head.clause:
        return predicated_of(reading, head) if _speaks_through(reading, word, head) else []
    if (head.lemma, slot) == ("handeln", "um"):
        return arguments(head, "bei")
    if reading.has(head, "naming") and (named := _named(word, head)):
        return named
    if slot == "für" and head.lemma == "sein" and any(each.lower == "was" for each in reading.words[: word.index]):
        return head.dependents("subject", "predicative") + word.dependents("genitive", "apposition")  # *was für ein*
    return (
        [each for each in grammatical_subjects(head) if each is not word]
        if _is_said_of_subject(reading, word, head)
        else []
    )


def _speaks_through(reading: Reading, word: Word, head: Word) -> bool:
    """*nichts als Lügner*, *schlimmer als Tiere*, *ein Haufen Idioten*, *unglaublich dumm*."""
    if slots(word) in (("als",), ("wie",)):
        return head.pos == "pronoun" or (head.pos == "adj" and reading[head].value < 0) or head.lower == "mehr"
    return reading.has(head, "collective") or (word.relation == "adverb" and head.pos == "adj")


def _named(word: Word, verb: Word) -> list[Word]:
    slot = slots(word)[0]
    if slot in ("als", "für"):
        return arguments(verb, "object") or grammatical_subjects(verb)
    is_label = slot == "object" or (slot in ("adverb", "predicative") and verb.lemma in ("finden", "nennen"))
    if not is_label or (slot == "object" and word.previous_conjunct):
        return []
    return [each for each in arguments(verb, "object") if each.index < word.index]


def _is_said_of_subject(reading: Reading, word: Word, verb: Word) -> bool:
    slot, predicatives = slots(word)[0], verb.dependents("predicative")
    is_abuse = reading[word].register == "insult"
    if slot == "wie":
        is_likeness = reading.has(verb, "copula") or reading.has(verb, "behaving")
        return is_likeness or (is_abuse and not verb.dependents("object") and not reading[verb].patient)
    if slot == "predicative":
        return bool(verb.reflexive) or not reading.has(verb, "naming")
    if (verb.lemma, slot) in _EQUATING or (is_abuse and (verb.lemma, slot) in _LIKENING):
        return True
    if verb.lemma == "sein" and word.relation == "prep":
        # *ist nichts als Abschaum*, *ist zum Kotzen*
        is_als = slot == "als" and (not predicatives or any(each.pos == "pronoun" for each in predicatives))
        return is_als or (word in reading.parts and word.preposition in reading.parts[word] and not predicatives)
    is_exclaimed = reading.beside(word, 1) == "," and word.index == 0
    return reading.has(verb, "copula") and slot in ("object", "adverb") and not is_exclaimed


def owners(reading: Reading, noun: Word, implied: bool) -> list[Word]:
    """The X in *die Lügen von X*, *die Lügen des X*, *deine Lügen*."""
    possessives = [each for each in noun.dependents("determiner") if possessor(each)]
    # A name after a deed is often its place or object: *das Massaker von …*, *die Annexion der …*.
    found = arguments(noun, "genitive", "von")
    return possessives + [
        each
        for each in found
        if is_actor(reading, each, implied and not (each.preposition or each.dependents("determiner")))
    ]


def _bearers_of_noun(reading: Reading, noun: Word, construction: Construction, implied: bool) -> list[Bearer]:
    entry = reading[noun]
    if (entry.actor or entry.register) and (pronoun := addressee(reading, noun)):
        return [Bearer(pronoun, "address")]
    implied = implied or bool(entry.actor and entry.value)
    subjects = predicated_of(reading, noun)
    if found := _actors(reading, subjects, "predicate", implied or bool(entry.actor)):
        return found
    if noun.relation == "predicative" and any(_is_thing(reading, each) for each in subjects):
        return []
    if entry.actor and (unlisted := [each for each in subjects if each.pos == "noun" and not reading[each].value]):
        return [Bearer(each, "predicate") for each in unlisted]  # Whatever is a *Lügner* is an actor.
    if (entry.actor or entry.register or entry.source == "model") and (
        found := _actors(reading, _in_apposition(reading, noun), "apposition", implied)
    ):
        return found
    return _actors(reading, [noun], construction, implied and construction == "attribute")


def _is_thing(reading: Reading, word: Word) -> bool:
    return word.pos == "noun" and reading.lexicon.is_thing(word.form)


def _in_apposition(reading: Reading, noun: Word) -> list[Word]:
    """*der Bürgermeister, ein Heuchler*, *der Heuchler Lenz*, *Lenz als Heuchler*, *Heuchler wie Lenz*."""
    is_beside = _follows_with_als(noun) or (noun.relation in ("apposition", "name") and not _is_list(reading, noun))
    if is_beside and noun.parent and noun.parent.is_nominal and not reading.has(noun.parent, "collective"):
        return [noun.parent]
    names = [each for each in noun.children if each.relation == "apposition" or slots(each) == ("wie",)]
    if reading[noun].register == "insult":  # *ein Trottel von Nachbar*
        names += [
            each
            for each in arguments(noun, "von")
            if each.pos == "noun" and all(article.lemma == "ein" for article in each.dependents("determiner"))
        ]
    return [each for each in names if not reading[each].value]


def _follows_with_als(noun: Word) -> bool:
    als, host = noun.preposition, noun.parent
    return als is not None and host is not None and als.lower == "als" and als.index == host.index + 1


def _is_list(reading: Reading, noun: Word) -> bool:
    host = noun.parent
    return host is not None and (reading[host].value < 0 or (host.pos == "name" and noun.morph.number == "Plur"))


def _actors(reading: Reading, words: list[Word], construction: Construction, implied: bool) -> list[Bearer]:
    return [Bearer(word, construction) for word in words if is_actor(reading, word, implied)]
