"""Which words name an actor, and how far the name reaches."""

from kippwort.analysis.reading import Reading
from kippwort.syntax.words import Word

FIRST_PERSON = frozenset({"ich", "mich", "mir", "wir", "uns"})
SECOND_PERSON = frozenset({"du", "dich", "dir", "euch"})
THIRD_PERSON = frozenset({"er", "ihn", "ihm", "sie", "ihr", "ihnen"})
_INDEFINITE = frozenset({"alle", "allen", "jeder", "jeden", "beide", "viele", "manche", "einige", "solche"})
_DEMONSTRATIVE = frozenset({"der", "die", "den", "dem", "denen", "diese", "dieser", "jene", "diejenigen", "derjenige"})
_POSSESSORS = {"mein": "ich", "dein": "du", "unser": "wir", "euer": "ihr", "eur": "ihr", "sein": "er", "ihr": "sie"}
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
    if entry.actor or entry.name in ("first", "surname", "organisation"):
        return word.is_nominal or word.form[0].isupper()
    if word.pos == "name":
        return (
            (implied and "." not in word.form)
            or any(reading[each].name == "first" for each in word.children)
            or _has_title(reading, word)
        )
    may_be_name = reading.lexicon.is_unheard_of(word.form) and not word.dependents("determiner")
    return word.pos == "noun" and implied and (entry.name == "place" or may_be_name)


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
    for child in word.children:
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
    if word.pos == "pronoun" or word.tag == "PPOSAT":
        is_polite = word.form[0].isupper() and word.index > 0 and word.lower.startswith(("sie", "ihr", "ihn"))
        return "Sie" if is_polite else possessor(word) or word.lower, word.start, word.end
    first, entry = word, reading[word]
    is_name = word.pos == "name" and not entry.actor or bool(entry.name and not entry.actor)
    while (before := reading.neighbour(first, -1)) and _belongs_to_name(reading, before, word, is_name):
        first = before
    if is_name or word.kind == "handle":
        return " ".join(each.form for each in reading.words[first.index : word.index + 1]), first.start, word.end
    head = entry.lemma if entry.pos == "noun" and not entry.lemma.endswith("er") or entry.source == "lexicon" else ""
    if first is not word:
        return " ".join(each.form for each in reading.words[first.index : word.index + 1]), first.start, word.end
    return head or entry.lemma or word.lemma, word.start, word.end


def _belongs_to_name(reading: Reading, before: Word, word: Word, is_name: bool) -> bool:
    entry = reading[before]
    if word.kind == "handle" or before.kind == "handle" or entry.value:
        return False
    if is_name:
        return before.relation == "name" or entry.name == "first" or "title" in entry.classes
    return bool(entry.group) and entry.pos != "noun" and not before.is_nominal or before.lower == "trans"


def _has_title(reading: Reading, name: Word) -> bool:
    return name.relation == "apposition" and name.parent is not None and bool(reading[name.parent].actor)


def _is_adjacent(word: Word, name: Word) -> bool:
    return min((part.index for part in name.dependents("name")), default=name.index) == word.index + 1
