"""Turning TIGER dependencies into a tree of content words in the active voice.

TIGER hangs subjects and negation on auxiliaries, nouns on prepositions and each conjunct on the one before. Here the
main verb and the noun are the heads, so that a rule needs to know only one shape of each construction.
"""

from kippwort.build.syntax.annotator import Annotation
from kippwort.build.syntax.mending import mend_apposition, mend_command, normalise_arguments
from kippwort.build.syntax.tagging import tag
from kippwort.build.syntax.words import Clause, Relation, Word
from kippwort.text.dictionary import is_verb
from kippwort.text.lemmas import participle_verb

_RELATIONS: dict[str, Relation] = {
    "ROOT": "root",
    "sb": "subject",
    "sbp": "prep",
    "oa": "object",
    "oa2": "object",
    "da": "dative",
    "og": "genitive",
    "ag": "genitive",
    "pd": "predicative",
    "oc": "clause",
    "rs": "clause",
    "re": "clause",
    "rc": "relative",
    "app": "apposition",
    "par": "apposition",
    "pnc": "name",
    "attribute": "attribute",
    "ng": "adverb",
    "mo": "adverb",
    "mnr": "adverb",
    "op": "adverb",
    **dict.fromkeys(("svp", "cp", "cm", "cd", "pm", "ju", "marker"), "marker"),
}
_PREPOSITION_TAGS = ("APPR", "APPRART", "APPO")
_CONTRACTED = {"am": "an", "ans": "an", "aufs": "auf", "beim": "bei", "fürs": "für", "im": "in", "ins": "in"}
_CONTRACTED |= {"vom": "von", "vorm": "vor", "zum": "zu", "zur": "zu", "übers": "über", "ums": "um"}
_MODALS = frozenset({"können", "müssen", "sollen", "wollen", "dürfen", "mögen", "möchten"})
_AUXILIARIES = _MODALS | {"haben", "sein", "werden", "gehören", "lassen"}


def build_tree(words: list[Word], annotation: Annotation) -> None:
    """Fill in the words of one sentence from the parser's answer."""
    tag(words, annotation)
    tree = _Tree(words, annotation)
    for word in words:
        if word.tag in _PREPOSITION_TAGS:
            tree.lower_preposition(word)
        elif word.pos == "verb":
            tree.open_clause(word)
    for word in words:
        if word.pos == "noun":
            tree.join_split_compound(word)
    for word in words:
        if word.clause and word.lemma in _AUXILIARIES:
            tree.lower_auxiliary(word)
    for word in words:
        tree.attach(word)
    tree.flatten_conjuncts()
    mend_command(words)
    for word in words:
        if word.clause:
            normalise_arguments(words, word, word.clause)
        elif word.pos == "noun":
            mend_apposition(words, word)


class _Tree:
    """The tree while it is being rearranged, with TIGER's labels."""

    def __init__(self, words: list[Word], annotation: Annotation) -> None:
        self.words = words
        self.labels = list(annotation.labels)
        self.children: list[list[Word]] = [[] for _ in words]
        for word, head, children in zip(words, annotation.heads, self.children, strict=True):
            word.children = children
            if head != word.index:
                word.parent = words[head]
                self.children[head].append(word)

    def move(self, word: Word, parent: Word | None) -> None:
        if word.parent:
            self.children[word.parent.index].remove(word)
        word.parent = parent
        if parent:
            self.children[parent.index].append(word)

    def promote(self, word: Word, head: Word) -> None:
        """Put a word in the place of its head, which becomes its marker."""
        self.move(word, head.parent)
        for child in (*head.children, head):
            self.move(child, word)
        self.labels[word.index], self.labels[head.index] = self.labels[head.index], "marker"

    def lower_preposition(self, preposition: Word) -> None:
        preposition.lemmas = (_CONTRACTED.get(preposition.lower, preposition.lower),)
        objects = [child for child in preposition.children if self.labels[child.index] == "nk"]
        if objects:
            noun = next((each for each in objects if each.is_nominal), objects[-1])
            self.promote(noun, preposition)
            noun.preposition = preposition

    def join_split_compound(self, noun: Word) -> None:
        """In *Ausländer Hasser* and *ein Haufen Idioten* the second noun is the head."""
        first = self.words[noun.index - 1]
        if not noun.index or first.pos not in ("noun", "name") or "handle" in (first.kind, noun.kind):
            return
        is_sibling = first.parent is noun.parent and self.labels[first.index] == self.labels[noun.index]
        is_measure = is_sibling and any(each.lemma == "kein" for each in first.children)  # *keinen Funken Anstand*
        if is_measure or (noun.parent is first and self.labels[noun.index] == "nk"):
            self.promote(noun, first)
            noun.preposition, first.preposition = first.preposition, None
            self.labels[first.index] = "attribute"

    def open_clause(self, verb: Word) -> None:
        clause = verb.clause = Clause(verb if verb.tag.endswith(("FIN", "IMP")) else None)
        clause.zu_infinitive = verb.tag == "VVIZU"
        for child in verb.children:
            label = self.labels[child.index]
            if label == "cp":
                clause.subordinator = child.lower
                if child.lower == "ohne":
                    verb.preposition = child
            elif label == "pm":
                clause.zu_infinitive = True
            elif label == "svp" and verb.lemma == "sein":
                self.labels[child.index] = "pd"
            elif label == "svp" or child.tag == "PTKVZ":
                whole = tuple(child.lower + lemma for lemma in verb.lemmas)
                verb.lemmas = tuple(sorted(whole, key=lambda lemma: not is_verb(lemma)))
                self.labels[child.index] = "svp"

    def lower_auxiliary(self, auxiliary: Word) -> None:
        outer = auxiliary.clause
        for verb in auxiliary.children:
            inner = verb.clause
            if not outer or not inner or inner.finite or self.labels[verb.index] not in ("oc", "pd"):
                continue
            if inner.zu_infinitive and (auxiliary.lemma != "sein" or self._has_predicative(auxiliary, verb)):
                continue
            if auxiliary.lemma == "lassen" and all(
                each.lower != "sich" for each in (*auxiliary.children, *verb.children)
            ):
                continue
            is_participle = verb.tag.endswith("PP")
            inner.passive |= (is_participle and auxiliary.lemma in ("werden", "gehören")) or inner.zu_infinitive
            inner.passive |= auxiliary.lemma == "lassen"  # *lässt sich vermeiden*
            inner.finite, inner.zu_infinitive = outer.finite, outer.zu_infinitive
            inner.auxiliaries = (*outer.auxiliaries, auxiliary, *inner.auxiliaries)
            inner.subordinator = outer.subordinator or inner.subordinator
            verb.preposition, auxiliary.clause = auxiliary.preposition or verb.preposition, None
            self.promote(verb, auxiliary)
            if verb.index < auxiliary.index and verb.lemma in _AUXILIARIES:
                self.lower_auxiliary(verb)
            return

    def _has_predicative(self, copula: Word, besides: Word) -> bool:
        return any(self.labels[child.index] == "pd" for child in copula.children if child is not besides)

    def attach(self, word: Word) -> None:
        """Name the word's relation to its parent, and skip the placeholders *es* and *davon* of a clause."""
        label, parent = self.labels[word.index], word.parent
        if parent is None:
            return
        if label == "cm" and not parent.clause:
            parent.preposition = word
            parent.relation = "prep"
        elif label == "re" and parent.parent and word.clause and parent.pos != "noun":
            self.move(word, parent.parent)
            parent.relation, self.labels[parent.index] = "marker", "marker"
        word.relation = _relation(word, label, parent)

    def flatten_conjuncts(self) -> None:
        for word in self.words:
            if self.labels[word.index] != "cj" or (previous := word.parent) is None:
                continue
            if self.labels[previous.index] == "cd" and previous.parent:
                previous = previous.parent
            if previous.lemma == "sein" and not word.clause and (said := previous.dependents("predicative")):
                previous = said[-1]  # *ist begabt, aber eine Intrigantin*
            word.previous_conjunct = previous
            if word.clause and previous.clause:
                _share_clause(word, word.clause, previous.clause)
            word.relation = previous.relation
            if bool(word.clause) == bool(previous.clause):
                word.preposition = word.preposition or previous.preposition
            self.move(word, previous.parent)


def _share_clause(verb: Word, own: Clause, first: Clause) -> None:
    """A conjunct takes over the auxiliaries and the conjunction that it lacks."""
    # A participle in -t looks like a finite verb: *werden verfolgt und ermordet*.
    is_bare = not verb.dependents("subject", "object", "dative")
    if not own.finite or (first.passive and is_bare and own.finite is verb and participle_verb(verb.lower)):
        own.finite, own.auxiliaries, own.passive = first.finite, first.auxiliaries, first.passive
    if not verb.dependents("subject"):
        own.subordinator = own.subordinator or first.subordinator


def _relation(word: Word, label: str, parent: Word) -> Relation:
    if word.clause:
        if label == "sb":
            return "clause"
        if label in ("mo", "cc", "mnr"):
            is_clause = word.clause.finite or word.clause.zu_infinitive or word.clause.subordinator
            return "adverbial" if is_clause else "adverb"
    elif word.preposition and label not in ("ROOT", "sb"):
        return "prep"
    if label == "nk" or (label == "pnc" and word.tag == "ADJA" and word.form.islower()):
        if word.pos == "determiner":
            return "determiner"
        if word.is_nominal:
            return "apposition"
        return "attribute" if word.pos in ("adj", "verb") else "other"
    if label == "oc" and not word.clause and parent.clause:
        return "predicative"
    return _RELATIONS.get(label, "other")
