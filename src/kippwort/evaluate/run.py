"""Running the analyser, whole and with parts taken out, over the sets."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kippwort.analysis.analyzer import Analyzer
from kippwort.analysis.learnt import LearntLexicon
from kippwort.errors import InputError, ResourceError
from kippwort.evaluate.measures import MEASURES, score
from kippwort.evaluate.sets import SETS, examples
from kippwort.lexicon import Entry, Lexicon
from kippwort.progress import console, track


class Result(NamedTuple):
    """One row of the benchmark."""

    set: str
    measure: str
    variant: str
    texts: int
    score: float
    low: float
    high: float
    target: float


class _WithoutShifters(LearntLexicon):
    def _entry(self, lemma: str, pos: str) -> Entry:
        entry = super()._entry(lemma, pos)
        return entry._replace(scope=(), classes=entry.classes - {"depriving"})


class _WithoutNegation(LearntLexicon):
    def _entry(self, lemma: str, pos: str) -> Entry:
        entry = super()._entry(lemma, pos)
        return entry._replace(classes=entry.classes - {"negator", "negating-preposition"})


_VARIANTS: dict[str, Callable[[], Lexicon]] = {
    "full": LearntLexicon,
    "no shifters": _WithoutShifters,
    "no negation": _WithoutNegation,
    "no learnt values": Lexicon,
}


def run(names: Sequence[str], held_out: bool, ablations: bool, parser: str | None = None) -> Iterator[Result]:
    """The results on the named sets, or on all that can be had."""
    if unknown := set(names) - set(SETS):
        raise InputError(f"there is no set called {unknown.pop()!r}. The sets are: {', '.join(SETS)}")
    analyzers = {name: Analyzer(make(), parser) for name, make in _VARIANTS.items() if ablations or name == "full"}
    for name in names or SETS:
        try:
            chosen = examples(name, held_out)
        except ResourceError as error:
            if names:
                raise
            console.print(f"Leaving out {name}: {error}")
            continue
        for variant, analyzer in analyzers.items():
            texts = track((example.text for example in chosen), f"{name}, {variant}", len(chosen))
            analyses = list(analyzer.pipe(texts))
            for measure in (each for each in MEASURES if each.set == name):
                value, low, high = (round(figure, 3) for figure in score(measure, chosen, analyses))
                yield Result(name, measure.name, variant, len(chosen), value, low, high, measure.target)
