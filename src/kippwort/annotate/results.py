"""What a task's judgements add up to: its own figures, the annotators' agreement, and where they differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from kippwort.annotate.measures import Figure, kappa, rho
from kippwort.annotate.store import Judgement
from kippwort.annotate.tasks.base import Task, by_annotator, by_item


class Disagreement(NamedTuple):
    """An item with each annotator's answer."""

    item: int
    text: str
    answers: dict[str, str]


def answered(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The judgements that are not skips."""
    return [each for each in judgements if each.answer]


def figures(task: Task, judgements: Sequence[Judgement]) -> list[Figure]:
    """The task's figures, then agreement, then how much each annotator has done."""
    given = answered(judgements)
    done = [Figure(f"judged by {name}", len(own), items=len(task.items)) for name, own in by_annotator(given).items()]
    skips = [Figure("skipped", len(judgements) - len(given))] if len(judgements) > len(given) else []
    return [*task.figures(given), *_agreement(task, given), *done, *skips]


def _required(task: Task) -> list[str]:
    return [field.name for field in task.fields(0) if not field.optional]


def _agreement(task: Task, judgements: Sequence[Judgement]) -> Iterator[Figure]:
    own = by_annotator(judgements)
    verdicts = {
        name: {(each.item, field): task.verdict(each.answer[field]) for each in theirs for field in _required(task)}
        for name, theirs in own.items()
    }
    numbers = {name: task.numbers(theirs) for name, theirs in own.items()}
    pairs = list(combinations(own, 2))
    measured = {"kappa": [kappa(f"kappa: {a} and {b}", verdicts[a], verdicts[b]) for a, b in pairs]}
    if any(numbers.values()):
        measured["rho"] = [rho(f"rho: {a} and {b}", numbers[a], numbers[b]) for a, b in pairs]
    for measure, found in measured.items():
        yield from found
        if len(values := [figure.value for figure in found if figure.value is not None]) > 1:
            yield Figure(f"{measure}: mean of all pairs", fmean(values))
    for a, b in pairs:
        if shared := verdicts[a].keys() & verdicts[b].keys():
            same = fmean(verdicts[a][key] == verdicts[b][key] for key in shared)
            yield Figure(f"observed agreement: {a} and {b}", same, items=len(shared))


def disagreement_table(task: Task) -> tuple[list[str], list[list[Any]]]:
    """The disagreements as columns and rows, with a column for each annotator."""
    disputed = disagreements(task, task.store.standing())
    names = sorted({name for each in disputed for name in each.answers})
    rows = [[each.item + 1, each.text, *(each.answers.get(name, "") for name in names)] for each in disputed]
    return ["item", task.shown_column, *names], rows


def disagreements(task: Task, judgements: Sequence[Judgement]) -> list[Disagreement]:
    """The items whose answers differ; on a scale, those that are furthest apart come first."""
    required = _required(task)

    def spread(theirs: Sequence[Judgement]) -> float:
        values = [task.numbers([each]).get(each.item, 0) for each in theirs]
        return max(values) - min(values)

    disputed = [
        theirs
        for theirs in by_item(answered(judgements)).values()
        if any(len({each.answer[field] for each in theirs}) > 1 for field in required)
    ]
    return [
        Disagreement(item, task.text(item), {each.annotator: task.describe(item, each.answer) for each in theirs})
        for theirs in sorted(disputed, key=spread, reverse=True)
        for item in [theirs[0].item]
    ]
