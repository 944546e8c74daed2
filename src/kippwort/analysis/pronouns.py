"""Finding whom a pronoun stands for, where only one answer fits."""

import re
from typing import NamedTuple

from kippwort.analysis.actors import SECOND_PERSON, is_actor, is_polite, is_salutation, named_by, possessor
from kippwort.analysis.reading import Reading
from kippwort.syntax.words import Word

_POLITE = re.compile(r"[a-zäöüß,] (Sie|Ihnen|Ihre?[mnrs]?)\b")
# The genders and numbers that each pronoun can refer to. Plurals have no gender.
_AGREEMENT = {
    **dict.fromkeys(("er", "ihn", "ihm"), ("Masc",)),
    **{"sie": ("Fem", "Plur"), "ihr": ("Fem",), "ihnen": ("Plur",), "der": ("Masc",), "die": ("Fem", "Plur")},
}


class Referent(NamedTuple):
    """A word, and the sentence it stands in."""

    reading: Reading
    word: Word


def looks_back(word: Word) -> bool:
    """Whether this is a pronoun of the third person, whose noun may be in the sentence before."""
    is_pronoun = word.pos == "pronoun" or word.tag == "PPOSAT"
    return (
        is_pronoun
        and (possessor(word) or word.lower) in _AGREEMENT
        and not is_polite(word)
        and not _is_ihr_plural(word)
    )


def may_be_polite(word: Word) -> bool:
    """Whether this is a *Sie* or *Ihr…* that opens its sentence, where the capital says nothing."""
    is_plural_subject = word.form == "Sie" and _verb_number(word) != "Sing"
    return word.index == 0 and (is_plural_subject or (word.tag == "PPOSAT" and word.form.startswith("Ihr")))


def addresses_someone(text: str) -> bool:
    """Whether a text has the polite *Sie* in the middle of a sentence."""
    return bool(_POLITE.search(text))


def antecedents(reading: Reading, pronoun: Word, earlier: Reading | None) -> list[Referent]:
    """The nouns that agree with a pronoun, in its own sentence or else the one before."""
    wanted = _AGREEMENT[possessor(pronoun) or pronoun.lower]
    if len(wanted) > 1 and pronoun.relation == "subject" and (number := _verb_number(pronoun)):
        wanted = ("Plur",) if number == "Plur" else ("Fem",)
    # A personal pronoun is not another argument of its own verb, but a possessive may belong to one.
    own = [word for word in reading.words[: pronoun.index] if word.parent is not pronoun.parent]
    before = earlier.words if earlier else []
    if may_be_polite(pronoun) and not any(
        each.relation == "subject" and _agrees(earlier or reading, each, wanted) for each in before
    ):
        return []
    for source, words in ((reading, own), (earlier, before)):
        if source and (found := [Referent(source, word) for word in words if _agrees(source, word, wanted)]):
            return [Referent(source, named_by(source, word)) for _, word in found]
    return []


def addressed(reading: Reading, pronoun: Word) -> Word | None:
    """*du* in a reply to one account is that account, and *Sie* is the one person whom the sentence salutes."""
    lower = possessor(pronoun) or pronoun.lower
    if lower not in SECOND_PERSON - {"euch"} and not (lower in ("sie", "ihnen") and pronoun.form[0].isupper()):
        return None
    found = [
        word
        for word in reading.words
        if word.pos == "name" and word.relation != "name" and is_salutation(reading, word)
    ]
    found = found or [word for word in reading.sentence.asides if word.kind == "handle"]
    return found[0] if len(found) == 1 else None


def _is_ihr_plural(word: Word) -> bool:
    return word.lower == "ihr" and word.relation != "dative" and word.relation != "prep" and word.pos == "pronoun"


def _verb_number(subject: Word) -> str:
    clause = subject.parent.clause if subject.parent else None
    return clause.finite.morph.number if clause and clause.finite else ""


def _agrees(reading: Reading, word: Word, wanted: tuple[str, ...]) -> bool:
    if word.pos not in ("noun", "name") or word.relation in ("name", "apposition", "predicative"):
        return False
    if word.relation in ("prep", "genitive") and not is_actor(reading, word):
        return False
    # The tagger guesses the gender of a bare surname.
    is_bare_name = word.pos == "name" and not word.children and reading[word].name != "first"
    return word.agrees(wanted) or (is_bare_name and is_actor(reading, word) and wanted != ("Plur",))
