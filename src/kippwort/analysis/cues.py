"""Finding the polar expressions of a sentence, and what their context makes of them."""

from dataclasses import dataclass, replace
from math import prod

from kippwort.analysis.reading import Reading
from kippwort.analysis.scope import Step, trace
from kippwort.lexicon import Entry
from kippwort.results import Cue, Modifier, Voice
from kippwort.syntax.words import Word

_STRONGEST_DEGREE = 2.5
_CONCEDED = 0.15
_EXCESS = Entry(pos="adj", source="construction", value=-0.7)
_EXPULSION = Entry(pos="other", source="construction", value=-1.5, bearer="blamed", only_of_actors=True)
# A verb this near to the rest of its idiom is highlighted with it.
_NEAR = 4


@dataclass(frozen=True)
class Hit:
    """A cue while the sentence is being analysed."""

    word: Word
    entry: Entry
    steps: tuple[Step, ...]

    @property
    def value(self) -> float:
        """The value after all modifiers."""
        degree = prod(step.factor for step in self.steps if step.factor > 0)
        return self.entry.value * min(degree, _STRONGEST_DEGREE) * prod(s.factor for s in self.steps if s.factor < 0)

    @property
    def is_flipped(self) -> bool:
        """Whether the modifiers turn it into its opposite."""
        return self.value * self.entry.value < 0

    @property
    def is_plainly_negative(self) -> bool:
        """Whether it is a negative word and stays so."""
        return self.value < 0 and self.entry.value < 0

    @property
    def shifting_verb(self) -> Word | None:
        """The outermost verb that shifts it."""
        verbs = [step.word for step in self.steps if step.kind == "shifter" and step.word.clause]
        return verbs[-1] if verbs else None

    def within(self, *sites: Word) -> "Hit":
        """The cue with only the modifiers that act at these words."""
        return replace(self, steps=tuple(step for step in self.steps if step.site in sites))


def find_hits(reading: Reading) -> list[Hit]:
    """The cues of a parsed sentence, from left to right."""
    hits = []
    for word, entry in zip(reading.words, reading.entries, strict=True):
        if word.pos == "adj" and reading.beside(word, -1) in ("zu", "allzu") and _is_excess(reading, word, entry):
            entry = _EXCESS._replace(lemma=f"zu {word.lemma}")
        elif "expulsion" in entry.classes and not entry.value:
            entry = _EXPULSION._replace(lemma=entry.lemma, classes=entry.classes)
        if entry.value and (word.relation != "marker" or "expulsion" in entry.classes):
            hit = Hit(word, entry, tuple(trace(reading, word, entry.value)))
            if not entry.only_negated or _is_denied(reading, hit):
                hits.append(hit)
    # A word that shifts or scales another adds no polarity of its own.
    spent = {step.word for hit in hits for step in hit.steps}
    hits = [hit for hit in hits if hit.word not in spent]
    return _with_contrast(reading, _without_opposed(hits)) if len(hits) > 1 else hits


def _is_denied(reading: Reading, hit: Hit) -> bool:
    """Some words are polar only when denied: *nicht ausstehen*, *sind keine Menschen*."""
    word, is_thing = hit.word, hit.entry.pos == "noun" and not hit.entry.actor
    if hit.entry.actor and (word.relation != "predicative" or word.dependents("attribute", "relative", "prep")):
        return False
    return hit.is_flipped and (is_thing or all(reading.has(step.word, "negator") for step in hit.steps))


def _is_excess(reading: Reading, word: Word, entry: Entry) -> bool:
    """*zu lang* is bad because of *zu*. *zu teuer* and *zu süß* keep their own value, and *nur zu gern* has none."""
    before = reading.words[word.index - 1]
    return (
        before.tag == "PTKA"
        and not entry.value
        and reading.beside(word, -2) != "nur"
        and not entry.group
        and word.tag != "ADJA"
    )


def _without_opposed(hits: list[Hit]) -> list[Hit]:
    """Within a phrase the negative word wins: *falsche Hoffnung*, *perfekter Idiot*, *erfolgreich betrügen*."""
    by_word = {hit.word: hit for hit in hits}
    overruled = set()
    for hit in hits:
        head = by_word.get(hit.word.parent) if hit.word.parent else None
        if head and hit.word.relation in ("attribute", "adverb") and hit.entry.value * head.entry.value < 0:
            is_comment = head.word.clause and hit.entry.appraisal == "emotion"  # *hat leider gewonnen*
            if hit.entry.value > 0 or not (is_comment or (head.is_flipped and not hit.is_flipped) or head.entry.actor):
                overruled.add(hit.word if hit.entry.value > 0 else head.word)
    return [hit for hit in hits if hit.word not in overruled]


def _with_contrast(reading: Reading, hits: list[Hit]) -> list[Hit]:
    """In *schön, aber teuer* and *obwohl es schön ist, …* the writer's point is the other part."""
    for word in reading.words:
        if conceded := _conceded(reading, word, hits):
            point = sum(hit.value for hit in hits if hit not in conceded)
            step = Step("diminisher", word, _CONCEDED, word)
            outweighed = [hit for hit in conceded if hit.value * point < 0]
            return [replace(hit, steps=(*hit.steps, step)) if hit in outweighed else hit for hit in hits]
    return hits


def _conceded(reading: Reading, word: Word, hits: list[Hit]) -> list[Hit]:
    if reading.has(word, "conceding") and word.parent:
        return [hit for hit in hits if word.parent.dominates(hit.word)]
    if reading.has(word, "contrast") and (
        word.tag == "KON" or "," in (reading.beside(word, -1), reading.beside(word, -2))
    ):
        return [hit for hit in hits if hit.word.index < word.index]
    return []


def as_cue(reading: Reading, hit: Hit, voice: Voice) -> Cue:
    """The record of a cue."""
    entry = hit.entry
    modifiers = tuple(
        Modifier(step.kind, *_span(reading, step.word), reading[step.word].lemma or step.word.lemma)
        for step in hit.steps
    )
    start, end = _span(reading, hit.word)
    if entry.source == "construction" and entry.lemma.startswith("zu "):
        start = reading.words[hit.word.index - 1].start
    value = round(hit.value, 4)
    return Cue(
        start, end, entry.lemma, entry.value, value, entry.source, entry.register, entry.bearer, voice, modifiers
    )


def _span(reading: Reading, word: Word) -> tuple[int, int]:
    if word not in reading.parts:
        return word.start, word.end
    words = reading.parts[word]
    if not word.clause or min(abs(word.index - part.index) for part in words) <= _NEAR:
        words = [word, *words]
    return min(each.start for each in words), max(each.end for each in words)
