"""Which words name an actor, and how far the name reaches."""

import re

from kippwort.analysis.reading import Reading
from kippwort.syntax.words import Word
from kippwort.text.dictionary import is_adjective
from kippwort.text.lemmas import uninflected

FIRST_PERSON = frozenset({"ich", "mich", "mir", "wir", "uns"})
SECOND_PERSON = frozenset({"du", "dich", "dir", "euch"})
THIRD_PERSON = frozenset({"er", "ihn", "ihm", "sie", "ihr", "ihnen"})
_INDEFINITE = frozenset({"alle", "allen", "jeder", "jeden", "beide", "viele", "manche", "einige", "solche"})
_DEMONSTRATIVE = frozenset({"der", "die", "den", "dem", "denen", "diese", "dieser", "jene", "diejenigen", "derjenige"})
_POSSESSORS = {"mein": "ich", "dein": "du", "unser": "wir", "euer": "ihr", "eur": "ihr", "sein": "er", "ihr": "sie"}
_SALUTING = frozenset(
    "meine liebe lieber sehr verehrte verehrter werte werter geehrte herr frau kollege kollegin kolleginnen".split()
)
_LONGEST_SALUTATION = 8
_NOBLE = re.compile(r"\b(frau|herrn?) von( der)?$")
_ADDRESSING = ("du", "ihr", "sie", "euch", "dich", "dir", "ich")


def is_actor(reading: Reading, word: Word, implied: bool = False) -> bool:
    """Whether a word refers to someone who can be blamed. `implied`: what is said of it fits only such a one."""
    if word.kind == "handle":
        return True
    if word.pos == "pronoun":
        lower = word.lower
        if lower in FIRST_PERSON or lower in SECOND_PERSON or lower in THIRD_PERSON:
            return True
        return implied and (lower in _INDEFINITE or (lower in _DEMONSTRATIVE and word.tag == "PDS"))
    entry = reading[word]
    is_fragment = reading.beside(word, 1) == "-" and reading.beside(word, 2) in ("und", "oder")  # *Kinder- und …*
    if is_fragment or is_salutation(reading, word):
        return False
    if "collective" in entry.classes and named_by(reading, word) is not word:
        return True
    if entry.actor or entry.name in ("first", "surname", "organisation"):
        return word.is_nominal or word.form[0].isupper()
    if word.pos == "name" and word.form[0].isalpha() and len(word.form) > 1:
        return (
            (implied and "." not in word.form)
            or any(reading[each].name == "first" for each in word.children)
            or _has_title(reading, word)
        )
    may_be_name = reading.lexicon.is_unheard_of(word.form) and not word.dependents("determiner")
    return word.pos == "noun" and implied and (entry.name == "place" or may_be_name)


def is_salutation(reading: Reading, word: Word) -> bool:
    """Whether a word is part of *meine Damen und Herren* or *Herr Lenz, …*, which the parser attaches at random."""
    start = end = word.index
    while start and reading.words[start - 1].kind != "punctuation" and word.index - start < _LONGEST_SALUTATION:
        start -= 1
    if reading.words[start].lower not in _SALUTING:
        return False
    while end < len(reading.words) and reading.words[end].kind != "punctuation":
        end += 1
    phrase = reading.words[start:end]
    is_bare = len(phrase) <= _LONGEST_SALUTATION and not any(each.pos == "verb" or each.tag == "ART" for each in phrase)
    # *Herr Lenz, der gelogen hat* and *Herr Lenz, ein Lügner* talk about him.
    is_described = word.morph.number != "Plur" and any(
        each.index > end and each.pos != "pronoun" for each in word.dependents("relative", "apposition")
    )
    return is_bare and not is_described and all(reading[each].value >= 0 for each in phrase)


def possessor(determiner: Word) -> str:
    """The pronoun behind a possessive: *du* for *deine*. Empty for any other word."""
    stems = (pronoun for stem, pronoun in _POSSESSORS.items() if determiner.lower.startswith(stem))
    return next(stems, "") if determiner.tag == "PPOSAT" else ""


def addressee(reading: Reading, noun: Word) -> Word | None:
    """The pronoun in *du Idiot*, *ihr elenden Heuchler*, *Sie Lügner*. The parser is of no help here."""
    before = reading.neighbour(noun, -1)
    while before and (before.tag == "ADJA" or (before.pos == "adj" and before.lower.endswith(("e", "er", "es", "en")))):
        before = reading.neighbour(before, -1)
    if before is None or before.lower not in _ADDRESSING or not reading[noun].bearer:
        return None
    if before.lower == "sie" and before.form != "Sie":
        return None
    is_plural = noun.form != reading[noun].lemma and noun.morph.number != "Sing"
    if before.lower in ("du", "dich", "dir") and is_plural and noun.relation == "object":
        return None
    verb = noun.parent if noun.parent and noun.parent.clause else None
    # In *wenn Sie Verbrecher schützen* and *ihr Mörder floh*, the two are not one phrase.
    separate = verb is not None and before.parent is verb and before.lower != "du" and noun.relation == "object"
    owned = verb is not None and before.lower == "ihr" and not is_plural and not reading[noun].register
    return None if separate or owned else before


def named_by(reading: Reading, word: Word) -> Word:
    """The word that stands for an actor: the name in *Minister Lenz*, the members in *eine Horde Touristen*."""
    if reading.has(word, "title") and reading.beside(word, 1) == "von" and word.lower.startswith(("herr", "frau")):
        # *Frau von Lenz*, *Herr von der Heide*
        name = reading.neighbour(word, 3 if reading.beside(word, 2) == "der" else 2)
        if name and name.pos == "name" and word.morph.number != "Plur":
            return name
    for child in word.children:
        if (
            child.relation == "apposition"
            and word.pos == "pronoun"
            and reading[child].actor
            and not reading[child].value
        ):
            return child  # *euch Pendlern*
        if child.relation == "apposition" and child.pos == "name" and _is_adjacent(word, child):
            return child
        is_member = child.relation in ("apposition", "genitive") or (
            child.preposition and child.preposition.lower == "von"
        )
        if is_member and reading.has(word, "collective") and is_actor(reading, child):
            return child
    return word


def mention(reading: Reading, word: Word) -> tuple[str, int, int]:
    """An actor's name, start and end. A name comes whole, a noun with the adjective that names its group."""
    if word.kind == "handle":
        return word.form, word.start, word.end
    if word.pos == "pronoun" or word.tag == "PPOSAT":
        return "Sie" if is_polite(word) else possessor(word) or word.lower, word.start, word.end
    first, entry = word, reading[word]
    is_name = (word.pos == "name" or bool(entry.name)) and not entry.actor
    while (before := reading.neighbour(first, -1)) and _belongs_to_name(reading, before, is_name):
        first = before
    if first is word:
        return (
            (entry.lemma if entry.name else word.form) if is_name else entry.lemma or word.lemma,
            word.start,
            word.end,
        )
    return " ".join(each.form for each in reading.words[first.index : word.index + 1]), first.start, word.end


def is_polite(pronoun: Word) -> bool:
    """Whether this is the *Sie* of address. At the start of a sentence nobody can tell."""
    return pronoun.index > 0 and pronoun.form.startswith(("Sie", "Ihr", "Ihn"))


def _belongs_to_name(reading: Reading, before: Word, is_name: bool) -> bool:
    entry = reading[before]
    if before.kind == "handle" or entry.value:
        return False
    if is_name:
        lead = " ".join(reading.beside(before, offset) for offset in (-2, -1, 0))
        is_particle = bool(_NOBLE.search(lead))
        return is_particle or before.relation == "name" or entry.name == "first" or "title" in entry.classes
    return (
        bool(entry.group) and (before.tag == "ADJA" or is_adjective(uninflected(before.lower)))
    ) or before.lower == "trans"


def _has_title(reading: Reading, name: Word) -> bool:
    return name.relation == "apposition" and name.parent is not None and bool(reading[name.parent].actor)


def _is_adjacent(word: Word, name: Word) -> bool:
    return min((part.index for part in name.dependents("name")), default=name.index) == word.index + 1
