"""Composition: walking up the tree from a polar word, and noting each word that flips or scales it."""

from typing import NamedTuple

from kippwort.analysis.negation import counterfactual, negators
from kippwort.analysis.reading import Reading
from kippwort.analysis.stance import is_demanded
from kippwort.results import ModifierKind
from kippwort.syntax.arguments import is_predicated, modified_slots, slots
from kippwort.syntax.words import Word
from kippwort.text.lemmas import uninflected

# *nicht gut* is nearly *schlecht*, but *nicht schlecht* is well short of *gut*.
NEGATED_POSITIVE, NEGATED_NEGATIVE = -0.75, -0.5
SHIFTED = -1.0


class Step(NamedTuple):
    """`word` multiplies the value by `factor`. `site` is the node of the tree at which it does so."""

    kind: ModifierKind
    word: Word
    factor: float
    site: Word


def trace(reading: Reading, cue: Word, prior: float) -> list[Step]:
    """The modifiers of a polar word, from the innermost outwards."""
    walk = _Walk(reading, prior)
    node, below, is_granted = cue, None, False
    while True:
        is_shifted = below is not None and walk.shift_by_head(below, node)
        if below is not None and not is_shifted and (is_granted or not _is_transparent(reading, below, node)):
            break
        is_granted = node.is_nominal and walk.value < 0 and not is_shifted and _is_taken_for_granted(node)
        walk.shift_by_dependents(node)
        if not is_granted:
            walk.negate(node, below, is_shifted)
        is_referent = reading[node].actor and not is_predicated(node) and node.relation != "apposition"
        # *Einen ehrlichen Makler findest du nirgends* refers to nobody. With a comparative it is praise.
        if (
            is_referent
            and walk.value > 0
            and below
            and not uninflected(below.lower).endswith("er")
            and reading.has(node.parent, "carrier")
        ):
            is_referent = all(each.lemma != "ein" for each in node.dependents("determiner"))
        if node.parent is None or is_referent or (below and not is_shifted and not _carries(reading, node, below)):
            break
        node, below = node.parent, node
    return _degrees(reading, cue, walk.steps) + walk.steps


class _Walk:
    def __init__(self, reading: Reading, value: float) -> None:
        self.reading, self.value = reading, value
        self.steps: list[Step] = []

    def _add(self, kind: ModifierKind, word: Word, site: Word) -> None:
        if all(step.word is not word for step in self.steps):
            factor = SHIFTED if kind == "shifter" else NEGATED_POSITIVE if self.value > 0 else NEGATED_NEGATIVE
            self.steps.append(Step(kind, word, factor, site))
            self.value *= factor

    def _shift(self, shifter: Word, filled: tuple[str, ...], site: Word) -> bool:
        entry = self.reading[shifter]
        # *nehmen* takes away only when there is someone to take from.
        scope = ("object",) if "depriving" in entry.classes and shifter.dependents("dative") else entry.scope
        if scope and entry.shifts(self.value) and any(slot in scope for slot in filled):
            self._add("shifter", shifter, site)
            return True
        return False

    def negate(self, node: Word, below: Word | None, is_shifter: bool = False) -> None:
        found = negators(self.reading, node, below, is_shifter)
        for negator in found:
            self._add("negation", negator, node)
        # *hätte schön sein können* regrets, and *hätte er nicht versagt* says that he did.
        if (irreal := counterfactual(node)) and (found or self.value > 0):
            has_idle_negator = not found and any(self.reading.has(each, "negator") for each in node.children)
            if not has_idle_negator:
                self._add("negation", irreal, node)

    def shift_by_head(self, word: Word, head: Word) -> bool:
        """*lindert die Schmerzen*, *Abbau der Schulden*, *die Hilfe ist unmöglich*."""
        if word in self.reading.parts.get(head, ()) or _is_yet_to_stop(self.reading, head):
            return False
        filled = slots(word)
        if head.is_nominal and filled in (("genitive",), ("von",)):
            filled = (*filled, "object")
        elif filled == ("object",) and self.reading.has(head, "lacking"):
            filled = ("subject",)
        elif filled == ("clause",) and not head.dependents("object"):
            filled = ("clause", "object")
        if self._shift(head, filled, head):
            return True
        for sibling in head.dependents("predicative") if head.clause else ():
            scope = ("subject", "clause") if word.relation == "clause" else filled
            if (
                sibling is not word
                and (sibling.pos == "adj" or word.relation == "prep")
                and self._shift(sibling, scope, head)
            ):
                self.negate(sibling, None)
                return True
        return False

    def shift_by_dependents(self, noun: Word) -> None:
        """*fehlende Hilfe*, *die Hilfe, die man verweigerte*."""
        if not noun.is_nominal or self.reading[noun].actor:
            return
        for child in noun.children:
            if child.relation == "attribute":
                is_participle = self.reading[child].pos == "verb"
                if self._shift(child, modified_slots(child) if is_participle else ("subject",), noun):
                    self.negate(child, None)
            elif child.relation == "relative":
                pronoun = next((each for each in child.children if each.antecedent is noun), None)
                if pronoun and self._shift(child, slots(pronoun), child):
                    self.negate(child, pronoun, is_shifter=True)
                elif pronoun and pronoun.relation == "object" and self.reading[child].classes & {"causing", "carrier"}:
                    self.negate(child, pronoun)  # *der Mord, den sie nicht beging*


def _is_yet_to_stop(reading: Reading, verb: Word) -> bool:
    """*Hör auf zu lügen* says that the lying goes on."""
    return reading.has(verb, "ceasing") and (reading.sentence.is_question or is_demanded(reading, verb))


def _carries(reading: Reading, head: Word, word: Word) -> bool:
    """Whether what acts on a verb from above still concerns its dependent. Most do not carry their subject along."""
    return word.relation not in ("subject", "dative") or reading.has(head, "carrier")


def _is_taken_for_granted(noun: Word) -> bool:
    """No negation elsewhere denies *diese Lügen* or *seine Dummheit*."""
    return not is_predicated(noun) and any(each.tag in ("PDAT", "PPOSAT") for each in noun.dependents("determiner"))


def _is_transparent(reading: Reading, word: Word, head: Word) -> bool:
    """Whether negating or shifting the head negates or shifts the word."""
    relation, entry = word.relation, reading[head]
    if relation in ("attribute", "predicative", "adverb"):
        return True
    if relation == "clause":
        predicates = (head, *head.dependents("predicative", "object", "genitive"))
        is_infinitive = word.clause is not None and not word.clause.finite and not entry.value
        return is_infinitive or any(reading.has(each, "neg-raising") for each in predicates)
    if head.is_nominal:
        is_plain = relation == "genitive" and not entry.value and not entry.actor
        return is_plain or (relation in ("genitive", "prep", "apposition") and "carrier" in entry.classes)
    if relation == "prep":
        is_comparison = slots(word) == ("als",) and not head.clause
        return not is_comparison and (not entry.value or "naming" in entry.classes)
    if relation in ("subject", "theme"):
        return "carrier" in entry.classes and not head.dependents("predicative", "object", "clause")
    return relation == "object" and ("carrier" in entry.classes or not (entry.value or _is_definite(word)))


def _is_definite(noun: Word) -> bool:
    return any(each.lemma not in ("ein", "kein") and each.tag != "PIAT" for each in noun.dependents("determiner"))


def _degrees(reading: Reading, cue: Word, flips: list[Step]) -> list[Step]:
    """Intensifiers and diminishers. Under negation they neither soften nor strengthen: *nicht sehr gut*."""
    if any(step.kind == "negation" for step in flips):
        return []
    found = [child for child in reading.children(cue) if child.relation in ("adverb", "attribute", "determiner")]
    if cue.pos == "adj":
        # Before a predicative they hang on the verb as often as on the adjective.
        near = (reading.neighbour(cue, -1), *(each for each in reading.parts if each.index == cue.index - 2))
        found += [each for each in near if each and each not in found and each.tag != "ADJA"]
    return [
        Step("intensifier" if degree > 1 else "diminisher", word, degree, cue)
        for word in found
        if (degree := reading[word].degree) not in (0, 1) and _is_degree(reading, word, cue)
    ]


def _is_degree(reading: Reading, word: Word, cue: Word) -> bool:
    """Not in *so gut wie*, nor in a list of adjectives: *ein kleiner, feiger Mann*."""
    if word.lower == "so":
        return cue.pos == "adj" and word.index == cue.index - 1 and reading.beside(cue, 1) != "wie"
    is_listed = word.previous_conjunct is not None or reading.beside(word, 1) in (",", "und")
    return not is_listed and not (reading[word].degree < 1 and reading[cue].actor)
