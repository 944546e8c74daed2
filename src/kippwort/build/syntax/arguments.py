"""Who does what to whom: a predicate's arguments, wherever the sentence puts them."""

from kippwort.build.syntax.words import Word

_SUBJECT_CONTROL = frozenset({"versprechen", "drohen", "androhen", "schwören", "haben", "versuchen", "wagen"})


def slots(word: Word) -> tuple[str, ...]:
    """The names of the slot that a word fills in its parent: a relation or a preposition."""
    if word.relation == "theme":
        return ("subject", "object")
    if word.relation == "prep" and word.preposition:
        return (word.preposition.lemma,)
    return (word.relation,)


def arguments(predicate: Word, *wanted: str) -> list[Word]:
    """The words in these slots, with relative pronouns replaced by their nouns and shared subjects filled in."""
    found = [child.antecedent or child for child in predicate.children if _fills(child, wanted)]
    if found or not predicate.clause:
        return found
    # Only the grammatical subject is shared with the conjunct before, or understood in an infinitive.
    surface = "object" if predicate.clause.passive else "subject"
    return grammatical_subjects(predicate) if surface in wanted else _shared_objects(predicate, wanted)


def grammatical_subjects(verb: Word) -> list[Word]:
    """The subject as the sentence has it, passive or not, from this clause or the one that it shares it with."""
    source: Word | None = verb
    while source is not None and source.clause:
        surface = ("object",) if source.clause.passive else ("subject", "theme")
        if (
            source is not verb
            and verb.relation == "clause"
            and source is verb.parent
            and (told := _controllers(source))
        ):
            return told
        found = [child.antecedent or child for child in source.children if child.relation in surface]
        if (
            source is not verb
            and all(each.lower == "es" for each in found)
            and (owners := _impersonal_subjects(source))
        ):
            return owners
        if found:
            return found
        is_controlled = not source.clause.finite and source.relation in ("clause", "adverbial", "adverb")
        source = source.previous_conjunct or (source.parent if is_controlled else None)
        if source is not None and not source.clause and source.relation in ("object", "predicative", "adverb"):
            source = source.parent  # *hat die Absicht zu lügen*
    return []


def _controllers(verb: Word) -> list[Word]:
    """In *beschuldigt X, gelogen zu haben* it is X who lied. Not so with promises and threats."""
    objects = [each.antecedent or each for each in verb.dependents("object", "dative") if each.lower != "es"]
    is_controlled = any(each.clause and each.clause.zu_infinitive for each in verb.dependents("clause"))
    return objects[:1] if is_controlled and verb.lemma not in _SUBJECT_CONTROL else []


def _impersonal_subjects(verb: Word) -> list[Word]:
    """The X in *es ist typisch für X, zu …* and *es liegt in der Natur von X, zu …*."""
    heads = (verb, *verb.dependents("predicative", "prep"))
    return [each for head in heads for each in head.children if _fills(each, ("für", "von", "genitive"))]


def _fills(word: Word, wanted: tuple[str, ...]) -> bool:
    return any(slot in wanted for slot in slots(word))


def _shared_objects(verb: Word, wanted: tuple[str, ...]) -> list[Word]:
    """In *sie belügen und betrügen uns*, the object stands with only one of the verbs."""
    previous = verb.previous_conjunct
    if previous is None or verb.index - previous.index > 2:
        return []
    return [child for child in previous.children if _fills(child, wanted)]
