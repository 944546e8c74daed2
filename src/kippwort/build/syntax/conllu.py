"""Trees that others parsed: CoNLL-U files, and spaCy pipelines of other languages than German."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kippwort.build.syntax.words import PartOfSpeech, Relation, Sentence, Word
from kippwort.errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Span

_COLUMNS = 10
_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {
    "NOUN": "noun",
    "PROPN": "name",
    "PRON": "pronoun",
    "DET": "determiner",
    "VERB": "verb",
    "ADJ": "adj",
}
# Universal Dependencies, and the labels of spaCy's English pipelines where they differ.
_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("nsubj", "csubj", "obl:agent"), "subject"),
    **dict.fromkeys(("obj", "dobj", "nsubj:pass", "nsubjpass"), "object"),
    **dict.fromkeys(("iobj", "dative"), "dative"),
    **dict.fromkeys(("ccomp", "xcomp"), "clause"),
    **dict.fromkeys(("aux", "auxpass", "cop", "case", "mark", "cc", "compound:prt", "prt"), "marker"),
    **dict.fromkeys(("advmod", "neg"), "adverb"),
    "root": "root",
    "obl": "prep",
    "amod": "attribute",
    "det": "determiner",
    "advcl": "adverbial",
    "appos": "apposition",
    "flat": "name",
}
_PARTICLES = ("compound:prt", "prt")


class Token(NamedTuple):
    """The columns that a tree needs. `head` counts from 1, and is 0 for the root."""

    form: str
    lemma: str
    upos: str
    head: int
    label: str


def is_conllu(line: str) -> bool:
    """Whether this line is a token in CoNLL-U."""
    fields = line.split("\t")
    return len(fields) == _COLUMNS and fields[0][:1].isdigit()


def read_conllu(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[list[Token]]:
    """The sentences in the lines of the file called `name`."""
    tokens: list[Token] = []
    for number, line in enumerate([*lines, ""], first_line):
        fields = line.rstrip("\r\n").split("\t")
        if not line.strip():
            if any(token.head > len(tokens) for token in tokens):
                raise InputError(f"{name}, line {number}: a head of the sentence that ends here lies outside it")
            if tokens:
                yield tokens
            tokens = []
        elif not line.startswith("#"):
            if not is_conllu(line) or (fields[0].isdecimal() and not fields[6].isdecimal()):
                raise InputError(f"{name}, line {number}: expected CoNLL-U's ten columns, with a head in the seventh")
            if fields[0].isdecimal():  # Not a contraction (1-2) or an empty node (1.1).
                lemma = fields[1] if fields[2] == "_" else fields[2].split("|")[0]
                tokens.append(Token(fields[1], lemma, fields[3], int(fields[6]), fields[7]))


def tokens_of(sentence: "Span") -> list[Token]:
    """A sentence that spaCy parsed."""
    return [
        Token(t.text, t.lemma_ or t.text, t.pos_, 0 if t.head == t else t.head.i - sentence.start + 1, t.dep_.lower())
        for t in sentence
    ]


def build_sentence(tokens: Sequence[Token], particle_verb: str = "{particle}{verb}") -> Sentence:
    """The tree, with active-voice relations. `particle_verb` spells whole lemmas: `{verb} {particle}` in English."""
    words = []
    for index, token in enumerate(tokens):
        word = Word(token.form, token.form.lower(), "punctuation" if token.upos == "PUNCT" else "word")
        word.index, word.lemmas, word.pos = index, (token.lemma,), _PARTS_OF_SPEECH.get(token.upos, "other")
        word.relation = _RELATIONS.get(token.label) or _RELATIONS.get(token.label.partition(":")[0], "other")
        words.append(word)
    for word, token in zip(words, tokens, strict=True):
        if not token.head:
            continue
        word.parent = parent = words[token.head - 1]
        parent.children = [*parent.children, word]
        if token.label == "case":
            parent.preposition = word
        elif token.label in _PARTICLES and parent.pos == "verb" and not parent.particle:
            parent.particle = word
            if not parent.lemma.startswith(word.lower):  # Some treebanks give the whole lemma already.
                parent.lemmas = (particle_verb.format(particle=word.lower, verb=parent.lemma),)
    return Sentence(words)
