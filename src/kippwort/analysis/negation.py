"""Which negators act on a word, or on what hangs below it."""

from kippwort.analysis.reading import Reading
from kippwort.syntax.words import Word

# *nicht nur gut* says that it is good, and more.
_NOT_ONLY = frozenset({"nur", "bloß", "allein", "zuletzt", "einfach", "umsonst", "genug"})
_UNSURPASSED = frozenset({"nie", "niemals", "nichts", "niemand", "niemanden", "kein", "keiner", "nirgends", "selten"})
_ARGUMENTS = ("subject", "object", "theme", "dative")


def negators(reading: Reading, word: Word, below: Word | None) -> list[Word]:
    """The negators at `word` that reach its child `below`, or the word itself if that is None."""
    found = []
    for child in reading.children(word):
        if child is below or child.relation == "marker" and child.lower != "weder":
            continue
        if reading.has(child, "negator"):
            if _reaches(reading, child, word, below):
                found.append(child)
        elif child.lower == "nur" or not child.children:
            continue
        elif word.clause and (determiner := _negative_quantifier(reading, child, word, below)):
            found.append(determiner)
        elif child.relation == "adverb" and not reading[child].value:
            # The parser hangs *nicht* on a following adverb: *nicht sehr klug*, *nicht mehr helfen*.
            found += [each for each in child.children if each.tag == "PTKNEG" and _reaches(reading, each, word, below)]
    if word.conjunction and word.conjunction.lower == "noch":
        found = [word.conjunction]
    if reading.has(word.preposition, "negating-preposition") and word.preposition and _negates(reading, word):
        found.append(word.preposition)
    return [each for each in found if not _is_superlative(reading, each, below or word)]


def _reaches(reading: Reading, negator: Word, word: Word, below: Word | None) -> bool:
    following = reading.beside(negator, 1)
    if negator.lower == "nicht" and (
        following in _NOT_ONLY and following != "genug" or _asks_for_agreement(reading, word)
    ):
        return False
    if negator.relation == "predicative" or following == "als" or (negator.previous_conjunct and not word.clause):
        return False
    if negator.relation == "attribute" and negator.lemma != "wenig":
        return below is None and not reading[word].actor
    if below is None:
        return negator.relation != "object" or not reading[word].actor
    if below.conjunction and below.conjunction.lower in ("sondern", "aber", "noch"):
        return negator.index > below.conjunction.index
    if below.previous_conjunct and not below.conjunction and below.previous_conjunct.index > negator.index:
        return False  # *kein Held, ein Lügner*
    if negator.relation in _ARGUMENTS or below.relation not in ("prep", "adverb", "predicative"):
        return True
    # What stands before the negator is outside its scope (*leider nicht*), unless it opens the sentence.
    return negator.index < below.index or (below.relation == "predicative" and _is_fronted(word, below))


def _is_fronted(verb: Word, word: Word) -> bool:
    finite = verb.clause.finite if verb.clause else None
    return finite is not None and word.index < finite.index


def _negative_quantifier(reading: Reading, argument: Word, verb: Word, below: Word | None) -> Word | None:
    """*kein Politiker lügt* denies the lying."""
    if argument.relation not in _ARGUMENTS or (below and below.relation == argument.relation):
        return None
    is_shifted = below is not None and below.relation in _ARGUMENTS
    if (is_shifted or (below and below.relation == "prep")) and argument.relation != "subject":
        return None
    return next((c for c in argument.children if c.relation == "determiner" and reading.has(c, "negator")), None)


def _asks_for_agreement(reading: Reading, verb: Word) -> bool:
    """*Ist das nicht schön?* expects a yes."""
    return reading.sentence.is_question and bool(verb.clause and verb.clause.finite and verb.clause.finite.index == 0)


def _negates(reading: Reading, noun: Word) -> bool:
    """*gegen Gewalt* opposes it, but in *Hetze gegen den Frieden* the head has already said so."""
    if noun.preposition and noun.preposition.lemma in ("gegen", "wider"):
        return not reading[noun].actor and (noun.parent is None or reading[noun.parent].value >= 0)
    return True


def _is_superlative(reading: Reading, negator: Word, word: Word) -> bool:
    """*nie so gut*, *nichts ist schlimmer* and *könnte nicht besser sein* praise or blame all the more."""
    if word.morph.degree == "Cmp":
        clause = word.parent.clause if word.parent else None
        could = clause is not None and any(each.lemma == "können" for each in clause.auxiliaries)
        return could or reading[negator].lemma in _UNSURPASSED
    if negator.lower in ("nie", "niemals", "selten"):
        return any(reading.beside(negator, offset) in ("so", "solch", "solche", "derart") for offset in (1, 2))
    return reading.beside(negator, 1) == "genug" and word.pos == "verb"
