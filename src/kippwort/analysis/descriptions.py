"""Whom an adjective or a noun is said of: by description, predication, apposition, address or ownership."""

from typing import NamedTuple

from kippwort.analysis.actors import addressee, is_actor, possessor
from kippwort.analysis.reading import Reading
from kippwort.results import Construction
from kippwort.syntax.arguments import arguments, grammatical_subjects, slots
from kippwort.syntax.words import Word


class Bearer(NamedTuple):
    """An actor, and the construction that ties a cue to it."""

    word: Word
    construction: Construction


def described(reading: Reading, word: Word, implied: bool) -> list[Bearer]:
    """The actors that a word describes. `implied`: it can only be said of actors."""
    if word.relation == "attribute" and word.parent:
        return _bearers_of_noun(reading, word.parent, "attribute", implied)
    if word.is_nominal or word.form[0].isupper() and reading[word].pos == "noun":
        return _bearers_of_noun(reading, word, "noun", implied)
    return _actors(reading, predicated_of(reading, word), "predicate", implied)


def predicated_of(reading: Reading, word: Word) -> list[Word]:
    """The X in *X ist ein Lügner*, *halte X für dumm*, *nennt X einen Lügner*, *X benimmt sich wie ein Idiot*."""
    head, (slot, *_) = word.parent, slots(word)
    if word.clause:
        return grammatical_subjects(word)  # An adjective that was taken for a participle.
    if head is None or word.relation in ("other", "root"):
        return word.dependents("subject")
    if not head.clause:
        # *nichts als Lügner*, *schlimmer als Tiere*, *ein Haufen Idioten*, *unglaublich dumm*
        is_carried = slot in ("als", "wie") and not reading[head].actor or reading.has(head, "collective")
        return predicated_of(reading, head) if is_carried or (slot == "adverb" and head.pos == "adj") else []
    objects = [each for each in arguments(head, "object") if each is not word and each.index < word.index]
    if reading.has(head, "naming") and slot in ("als", "für", "object", "adverb", "predicative"):
        if slot in ("als", "für") and (named := arguments(head, "object") or grammatical_subjects(head)):
            return named
        if objects and not word.previous_conjunct and (slot == "object" or head.lemma in ("finden", "nennen")):
            return objects
    subjects = [each for each in grammatical_subjects(head) if each is not word]
    if slot == "predicative" or (slot == "wie" and not objects) or (slot == "als" and head.lemma == "sein"):
        return subjects
    if slot == "aus" and head.lemma == "bestehen":
        return subjects
    if not reading.has(head, "copula"):
        return []
    if slot == "für" and any(each.lower == "was" for each in reading.words[: word.index]):
        return head.dependents("subject", "predicative") + word.dependents("genitive", "apposition")  # *was für ein*
    return subjects if slot in ("object", "adverb") or (slot == "zu" and head.lemma == "werden") else []


def owners(reading: Reading, noun: Word, implied: bool) -> list[Word]:
    """The X in *die Lügen von X*, *die Lügen des X*, *deine Lügen*."""
    possessives = [each for each in noun.dependents("determiner") if possessor(each)]
    return possessives + [each for each in arguments(noun, "genitive", "von") if is_actor(reading, each, implied)]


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
    if (entry.actor or entry.register or entry.source == "model") and (
        found := _actors(reading, _in_apposition(reading, noun), "apposition", implied)
    ):
        return found
    if (
        is_actor(reading, noun, implied and construction == "attribute")
        or reading.has(noun, "collective")
        and noun.dependents("apposition")
    ):
        return [Bearer(noun, construction)]
    return []


def _is_thing(reading: Reading, word: Word) -> bool:
    return word.pos == "noun" and reading.lexicon.is_thing(word.form)


def _in_apposition(reading: Reading, noun: Word) -> list[Word]:
    """*der Bürgermeister, ein Heuchler*, *der Heuchler Lenz*, *Lenz als Heuchler*, *Heuchler wie Lenz*."""
    if noun.parent and noun.parent.is_nominal and not reading.has(noun.parent, "collective"):
        if slots(noun) == ("als",) or (noun.relation in ("apposition", "name") and not _lists_insults(reading, noun)):
            return [noun.parent]
    names = [each for each in noun.children if each.relation == "apposition" or slots(each) == ("wie",)]
    return [each for each in names if not reading[each].value]


def _lists_insults(reading: Reading, noun: Word) -> bool:
    return noun.parent is not None and reading[noun.parent].value < 0


def _actors(reading: Reading, words: list[Word], construction: Construction, implied: bool) -> list[Bearer]:
    return [Bearer(word, construction) for word in words if is_actor(reading, word, implied)]
