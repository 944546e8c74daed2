"""Which negators act on a word, or on what hangs below it."""

from collections.abc import Iterator

from kippwort.analysis.reading import Reading
from kippwort.syntax.words import Word

# *nicht nur gut* says that it is good, and more.
_NOT_ONLY = frozenset({"nur", "bloß", "allein", "umsonst"})
_UNSURPASSED = frozenset({"nie", "niemals", "nichts", "niemand", "niemanden", "kein", "keiner", "nirgends", "selten"})
_ARGUMENTS = ("subject", "object", "theme", "dative")


def negators(reading: Reading, word: Word, below: Word | None, is_shifter: bool) -> list[Word]:
    """The negators at `word` that reach its child `below`, or the word itself if that is None.

    To negate a shifter is to negate all that it shifts, wherever that stands.
    """
    reached = None if is_shifter else below
    found = [each for each in _candidates(reading, word, below) if _reaches(reading, each, word, reached)]
    if word.clause and not found and not word.dependents("subject"):
        found = _shared_negators(reading, word)
    if word.conjunction and word.conjunction.lower == "noch":
        found = [word.conjunction]
    if word.preposition and _preposition_negates(reading, word, word.preposition):
        found.append(word.preposition)
    return [each for each in found if not _is_superlative(reading, each, below or word)]


def _shared_negators(reading: Reading, verb: Word) -> list[Word]:
    """*niemand hat gelogen und betrogen*, *hat nie gelogen oder betrogen*."""
    previous = verb.previous_conjunct
    if previous is None or not previous.clause or not verb.conjunction or verb.conjunction.lower not in ("und", "oder"):
        return []
    found = _candidates(reading, previous, None)
    if verb.conjunction.lower == "oder":
        return list(found)
    return [each for each in found if "subject" in (each.relation, each.parent and each.parent.relation)]


def _candidates(reading: Reading, word: Word, below: Word | None) -> Iterator[Word]:
    for child in reading.children(word):
        if child is below or (child.relation == "marker" and child.lower not in ("weder", "als")):
            continue
        if reading.has(child, "negator"):
            yield child
        elif child.relation == "adverb" and child.children and not reading[child].value:
            # The parser hangs *nicht* on a following adverb: *nicht sehr klug*, *nicht mehr helfen*.
            yield from (each for each in child.children if each.tag == "PTKNEG" or each.lower == "kaum")
        elif child.children and (
            _is_trace_of(reading, child, below or word) or (word.clause and _quantifies(child, below))
        ):
            quantifiers = (each for each in child.children if each.relation == "determiner" or each.lower == "kaum")
            yield from (each for each in quantifiers if reading.has(each, "negator"))


def _is_trace_of(reading: Reading, noun: Word, word: Word) -> bool:
    """*von Reue keine Spur*, *von Erfolg kann keine Rede sein*."""
    return (
        word.preposition is not None
        and word.preposition.lemma == "von"
        and noun.is_nominal
        and reading.has(noun, "carrier")
    )


def _quantifies(argument: Word, below: Word | None) -> bool:
    """Whether *kein* on this argument negates the verb for `below`: *kein Politiker lügt*, *keiner zeigt Reue*."""
    if (
        argument.relation not in _ARGUMENTS
        or argument.previous_conjunct
        or (below and below.relation == argument.relation)
    ):
        return False
    return argument.relation == "subject" or below is None or below.relation not in (*_ARGUMENTS, "prep")


def _reaches(reading: Reading, negator: Word, word: Word, below: Word | None) -> bool:
    following = reading.beside(negator, 1)
    if negator.lower == "nicht" and (following in _NOT_ONLY or _asks_for_agreement(reading, word)):
        return False
    if negator.relation == "predicative" or following == "als" or (negator.previous_conjunct and not word.clause):
        return False
    if word.is_nominal and negator.pos == "pronoun" and negator.index > word.index:
        return False  # *ein Pack, sonst nichts*
    if negator.lower == "kaum" and negator.index == 0 and reading.words[1].pos == "verb":
        return False  # *Kaum war er da, …*
    if negator.relation == "attribute" and negator.lemma != "wenig":
        return below is None and not reading[word].actor
    if negator.relation == "adverb" and negator.tag != "PTKNEG" and below and below.relation == "attribute":
        return False  # *nie wieder dieses schreckliche Hotel*
    if below is None:
        return True
    if below.conjunction and below.conjunction.lower in ("sondern", "aber", "noch"):
        return negator.index > below.conjunction.index
    if below.previous_conjunct and not below.conjunction and below.previous_conjunct.index > negator.index:
        return False  # *kein Held, ein Lügner*
    if negator.relation in (*_ARGUMENTS, "determiner") or below.relation not in ("prep", "adverb", "predicative"):
        return True
    # What stands before the negator is outside its scope (*leider nicht*), unless it is fronted (*gut ist das nicht*).
    finite = word.clause.finite if word.clause else None
    is_fronted = finite is not None and below.index < finite.index < negator.index
    return negator.index < below.index or (is_fronted and (below.relation == "predicative" or below.tag == "ADJD"))


def _asks_for_agreement(reading: Reading, verb: Word) -> bool:
    """*Ist das nicht schön?* expects a yes."""
    return reading.sentence.is_question and bool(verb.clause and verb.clause.finite and verb.clause.finite.index == 0)


def _preposition_negates(reading: Reading, noun: Word, preposition: Word) -> bool:
    """*ohne den Lügner* leaves him a liar, and in *Hetze gegen den Frieden* the head has said it all."""
    if not reading.has(preposition, "negating-preposition") or reading[noun].actor:
        return False
    if preposition.lemma == "außer":
        return preposition.index == noun.index - 1 and noun.parent is not None and bool(noun.parent.clause)
    return preposition.lemma not in ("gegen", "wider") or noun.parent is None or reading[noun.parent].value >= 0


def _is_superlative(reading: Reading, negator: Word, word: Word) -> bool:
    """*nie so gut*, *nichts ist schlimmer* and *könnte nicht besser sein* praise or blame all the more."""
    if word.morph.degree == "Cmp" or (word.is_nominal and word.lower.endswith("eres")):
        clause = word.parent.clause if word.parent else None
        could = clause is not None and any(each.lemma == "können" for each in clause.auxiliaries)
        return could or reading[negator].lemma in _UNSURPASSED
    if negator.lower in ("nie", "niemals", "selten"):
        return any(
            each.lower in ("so", "solch", "solche", "derart") for each in reading.words[negator.index : word.index]
        )
    return word.pos == "verb" and (reading.beside(negator, 1) == "genug" or is_unmatched(reading, word))


def is_unmatched(reading: Reading, verb: Word) -> bool:
    """*hasse nichts mehr als X*."""
    children = {each.lower for each in verb.children}
    return bool(children & {"nichts", "niemanden"}) and any(
        each.lower == "mehr" and reading.beside(each, 1) == "als" for each in reading.words
    )


def counterfactual(verb: Word) -> Word | None:
    """The *hätte* or *wäre* which says that something did not happen. In a complement clause it only reports."""
    clause = verb.clause
    if clause is None or clause.finite is None or verb.relation == "clause" or not clause.auxiliaries:
        return None
    is_past = verb.tag.endswith("PP") or len(clause.auxiliaries) > 1
    return clause.finite if is_past and clause.finite.lower.startswith(("hätt", "wär")) else None
