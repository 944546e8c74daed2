"""Words, clauses and sentences, in terms that do not depend on the parser."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from kippwort.text.tokens import Kind

PartOfSpeech = Literal["noun", "name", "pronoun", "determiner", "verb", "adj", "other"]
Relation = Literal[
    "root",
    "subject",  # In the active voice: the agent of a passive is a subject, and its grammatical subject an object.
    "object",
    "theme",  # The subject of *sein* + participle, which is either: *ist verschwunden*, *ist zerstört*.
    "dative",
    "genitive",
    "prep",  # A noun phrase with a `preposition`, which may also be *als* or *wie*.
    "clause",  # A complement clause or zu-infinitive.
    "predicative",
    "attribute",
    "determiner",
    "adverb",  # Negating particles too.
    "adverbial",  # An adverbial clause.
    "relative",
    "apposition",
    "name",  # A further part of a name.
    "marker",  # Auxiliaries, prepositions, conjunctions, verb particles and reflexives.
    "other",
]


@dataclass(frozen=True)
class Morph:
    """Inflection, in the values of Universal Dependencies. Empty where unknown."""

    case: str = ""
    number: str = ""
    gender: str = ""


@dataclass(eq=False)
class Clause:
    """What belongs to a main verb: its auxiliaries and modals, the finite one among them, and its conjunction."""

    finite: "Word | None" = None
    auxiliaries: "tuple[Word, ...]" = ()
    subordinator: str = ""
    passive: bool = False
    zu_infinitive: bool = False


@dataclass(eq=False, repr=False)
class Word:
    """A token. `form` is its repaired spelling.

    Content words are the heads of the tree. All conjuncts have the parent and relation of the first.
    """

    form: str
    lower: str
    kind: Kind
    index: int = field(default=-1, init=False)
    tag: str = field(default="", init=False)
    pos: PartOfSpeech = field(default="other", init=False)
    morph: Morph = field(default=Morph(), init=False)
    lemmas: tuple[str, ...] = field(default=(), init=False)
    parent: "Word | None" = field(default=None, init=False)
    relation: Relation = field(default="root", init=False)
    children: "Sequence[Word]" = field(default=(), init=False)
    preposition: "Word | None" = field(default=None, init=False)
    previous_conjunct: "Word | None" = field(default=None, init=False)
    particle: "Word | None" = field(default=None, init=False)
    antecedent: "Word | None" = field(default=None, init=False)
    clause: Clause | None = field(default=None, init=False)

    @property
    def lemma(self) -> str:
        """The likeliest lemma. A separable verb's is whole: *gab … auf* has *aufgeben*."""
        return self.lemmas[0] if self.lemmas else self.form

    @property
    def is_nominal(self) -> bool:
        """Whether the word can head a noun phrase."""
        return self.pos in ("noun", "name", "pronoun")

    def agrees(self, wanted: tuple[str, ...]) -> bool:
        """Whether it is `Plur`, or else `Masc`, `Fem` or `Neut`, as wanted. Plurals have no gender."""
        return ("Plur" if self.morph.number == "Plur" else self.morph.gender) in wanted

    def dependents(self, *relations: Relation) -> "list[Word]":
        """The children in any of these relations."""
        return [child for child in self.children if child.relation in relations]

    def __repr__(self) -> str:
        return f"<{self.form} {self.tag} {self.relation} of {self.parent.form if self.parent else None}>"


@dataclass(eq=False)
class Sentence:
    """The words that are parsed together."""

    words: list[Word]
