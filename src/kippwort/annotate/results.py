"""What a task's judgements add up to: its own figures, the annotators' agreement, and where they differ."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from kippwort.annotate.measures import Statistic, named
from kippwort.annotate.tasks.base import Task, by_annotator
from kippwort.build.agreement import Agreement, kappa, observed, rho
from kippwort.formats.task_file import Judgement, by_item


class Disagreement(NamedTuple):
    """An item with each annotator's answer."""

    item: int
    identity: dict[str, str]
    answers: dict[str, str]


def answered(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The judgements that are not skips."""
    return [each for each in judgements if each.answer]


def figures(task: Task, judgements: Sequence[Judgement]) -> list[Statistic]:
    """The task's figures, then agreement, then how much each annotator has done."""
    given = answered(judgements)
    done = [
        Statistic(f"judged by {name}", len(own), items=len(task.items)) for name, own in by_annotator(given).items()
    ]
    skips = [Statistic("skipped", len(judgements) - len(given))] if len(judgements) > len(given) else []
    return [*task.figures(given), *_agreement(task, given), *done, *skips]


def _agreement(task: Task, judgements: Sequence[Judgement]) -> Iterator[Statistic]:
    own = by_annotator(judgements)
    verdicts = {
        name: {
            (each.item, question): given for each in theirs for question, given in task.verdicts(each.answer).items()
        }
        for name, theirs in own.items()
    }
    numbers = {name: task.numbers(theirs) for name, theirs in own.items()}
    pairs = list(combinations(own, 2))

    def of_verdicts(measure: str, a: str, b: str, found: Agreement) -> Statistic:
        # An item may ask several questions, and counts once.
        shared = {item for item, _ in verdicts[a].keys() & verdicts[b].keys()}
        return Statistic(f"{measure}: {a} and {b}", found.value, items=len(shared))

    measured = {"kappa": [of_verdicts("kappa", a, b, kappa(verdicts[a], verdicts[b])) for a, b in pairs]}
    if any(numbers.values()):
        measured["rho"] = [named(f"rho: {a} and {b}", rho(numbers[a], numbers[b])) for a, b in pairs]
    for measure, found in measured.items():
        yield from found
        if len(values := [figure.value for figure in found if figure.value is not None]) > 1:
            yield Statistic(f"{measure}: mean of all pairs", fmean(values))
    for a, b in pairs:
        if (same := observed(verdicts[a], verdicts[b])).shared:
            yield of_verdicts("observed agreement", a, b, same)


def disagreement_table(task: Task) -> tuple[list[str], list[list[Any]]]:
    """The disagreements as columns and rows, with a column for each annotator."""
    disputed = disagreements(task, task.store.standing())
    names = sorted({name for each in disputed for name in each.answers})
    rows = [
        [each.item + 1, *each.identity.values(), *(each.answers.get(name, "") for name in names)] for each in disputed
    ]
    return ["item", *task.identity(0), *names], rows


def disagreements(task: Task, judgements: Sequence[Judgement]) -> list[Disagreement]:
    """The items whose answers differ; on a scale, those that are furthest apart come first."""

    def spread(theirs: Sequence[Judgement]) -> float:
        values = [task.numbers([each]).get(each.item, 0) for each in theirs]
        return max(values) - min(values)

    disputed = [
        theirs
        for theirs in by_item(answered(judgements)).values()
        if any(task.differ(one.answer, other.answer) for one, other in combinations(theirs, 2))
    ]
    return [
        Disagreement(item, task.identity(item), {each.annotator: task.describe(item, each.answer) for each in theirs})
        for theirs in sorted(disputed, key=spread, reverse=True)
        for item in [theirs[0].item]
    ]
