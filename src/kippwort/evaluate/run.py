"""Running readers and baselines over the sets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kippwort.analysis.analyzer import Analyzer
from kippwort.analysis.learnt import LearntLexicon
from kippwort.analysis.scores import hostility, polarity
from kippwort.errors import InputError, ResourceError
from kippwort.evaluate.baselines import character_ngrams, word_values
from kippwort.evaluate.measures import MEASURES, System, auc, score
from kippwort.evaluate.sets import SETS, Example
from kippwort.lexicon import Lexicon
from kippwort.progress import console, track
from kippwort.results import Analysis, Cue, ModifierKind

_NGRAMS = "character n-grams"


class Outcome(NamedTuple):
    """One row of the benchmark. `variant` is a reader or a baseline."""

    set: str
    genre: str
    measure: str
    variant: str
    texts: int
    score: float
    low: float
    high: float


def run(names: Sequence[str], readers: Sequence[str], held_out: bool, ablations: bool = False) -> Iterator[Outcome]:
    """The figures on the named sets, or on all that can be had."""
    if unknown := set(names) - set(SETS):
        raise InputError(f"there is no set called {unknown.pop()!r}. The sets are: {', '.join(SETS)}")
    systems = _systems(readers, ablations)
    for name in names or SETS:
        try:
            examples = list(SETS[name]())
        except ResourceError as error:
            if names:
                raise
            console.print(f"Leaving out {name}: {error}")
            continue
        chosen = [each for each in examples if each.held_out == held_out]
        practice = [each for each in examples if not each.held_out]
        can_learn = held_out and len({each.label for each in practice}) > 1
        learners = {_NGRAMS: character_ngrams(practice, chosen)} if can_learn else {}
        for variant, analyze in (systems | learners).items():
            for example in track(chosen, f"{name}, {variant}", len(chosen)):
                analyze(example.text)
            yield from _figures(name, variant, chosen, analyze)


def _systems(readers: Sequence[str], ablations: bool) -> dict[str, System]:
    lexicon = LearntLexicon()
    systems: dict[str, System] = {}
    for reader in readers:
        systems[reader] = cache(Analyzer(lexicon, reader).analyze)
        if ablations:
            systems[f"{reader}, no shifters"] = _without(systems[reader], "shifter")
            systems[f"{reader}, no negation"] = _without(systems[reader], "negation")
            systems[f"{reader}, no learnt values"] = cache(Analyzer(Lexicon(), reader).analyze)
    return systems | {"word values": cache(word_values(lexicon))}


def _without(analyze: System, kind: ModifierKind) -> System:
    """The scores as they would be if one kind of modifier flipped nothing."""

    def unflipped(cue: Cue) -> Cue:
        kept = tuple(each for each in cue.modifiers if each.kind != kind)
        return replace(cue, value=cue.value * (-1) ** (len(cue.modifiers) - len(kept)), modifiers=kept)

    def analyze_without(text: str) -> Analysis:
        whole = analyze(text)
        cues = tuple(map(unflipped, whole.cues))
        portrayals = [replace(each, cues=tuple(map(unflipped, each.cues))) for each in whole.portrayals]
        return replace(whole, cues=cues, polarity=polarity(cues), hostility=hostility(cues, portrayals))

    return analyze_without


def _figures(name: str, variant: str, examples: list[Example], analyze: System) -> Iterator[Outcome]:
    for measure in MEASURES:
        if examples and measure.set == name and (variant != _NGRAMS or measure.summarise is auc):
            for genre in ("all", *sorted({each.genre for each in examples} - {""})):
                part = [each for each in examples if genre in ("all", each.genre)]
                value, low, high = (round(figure, 3) for figure in score(measure, part, analyze))
                yield Outcome(name, genre, measure.name, variant, len(part), value, low, high)
