"""A random sample in which people marked all portrayals: which texts it holds, and how the analyser did on them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from kippwort.errors import InputError
from kippwort.files import read_text, split_lines
from kippwort.formats.task_file import TaskFile, is_task_file
from kippwort.progress import console
from kippwort.results import Analysis, Portrayal, Role, Voice
from kippwort.study.findings import Hits, matches, tally
from kippwort.study.marks import KIND, labellings_by_item
from kippwort.study.passages import Finding, Passage

FORMAT = 1


def read_marked(path: Path) -> list[tuple[object, Passage]]:
    """The passages in a task file or its export, each with its identifier."""
    marked = _in_task(TaskFile(path)) if is_task_file(path) else _in_export(path)
    if not marked:
        raise InputError(f"{path} holds no marked texts")
    return marked


def _in_task(task: TaskFile) -> list[tuple[object, Passage]]:
    if task.kind != KIND:
        raise InputError(f"{task.path} is a {task.kind} task. Make one with: kippwort annotate new {KIND}")
    return [
        (task.items[item]["id"], Passage(task.items[item]["text"], findings=findings))
        for item, labellings in labellings_by_item(task.standing()).items()
        for findings in labellings
    ]


def _in_export(path: Path) -> list[tuple[object, Passage]]:
    marked = []
    for number, line in enumerate(split_lines(read_text(path)), 1):
        try:
            marked += [_passage(json.loads(line))] if line.strip() else []
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}, line {number}: not a marked text as the workbench exports it: {error}"
            ) from error
    return marked


def _passage(row: dict[str, object]) -> tuple[object, Passage]:
    if row.get("format", FORMAT) != FORMAT:
        raise ValueError(f"it has format {row['format']!r}, but this kippwort reads format {FORMAT}")
    if not isinstance(text := row["text"], str):
        raise ValueError("its text is no string")
    passage = Passage.from_labels(text, row)
    for each in passage.findings:
        if each.role not in get_args(Role) or each.voice not in get_args(Voice):
            raise ValueError(f"{each.role!r} and {each.voice!r} are no role and voice")
        if not all(
            0 <= start < end <= len(text) for start, end in (each.anchor, each.name or each.anchor, *each.mentions)
        ):
            raise ValueError("its offsets do not fit its text")
    return row.get("id"), passage


class Accuracy(NamedTuple):
    """The analyser's findings of targets in so many `texts`."""

    texts: int
    findings: Hits

    def __str__(self) -> str:
        right, claimed, found, labelled = self.findings
        precision, recall = (
            f"{part / whole:.2f}" if whole else "unknown" for part, whole in ((right, claimed), (found, labelled))
        )
        return (
            f"In {self.texts:,} marked texts, targets have precision {precision} ({right} of {claimed}) "
            f"and recall {recall} ({found} of {labelled})."
        )


class MarkedSample:
    """Is offered each record, and keeps those of the marked texts. Shares use a text's first marking."""

    def __init__(self, marked: Sequence[tuple[object, Passage]]) -> None:
        self._markings: dict[str, dict[str, list[Passage]]] = {}
        for identifier, passage in marked:
            self._markings.setdefault(passage.text, {}).setdefault(str(identifier), []).append(passage)
        self._candidates: dict[str, dict[int, Analysis]] = {}
        self._matched: dict[int, tuple[Analysis, list[Passage]]] = {}
        self.accuracy: Accuracy | None = None

    def offer(self, number: int, record: Analysis) -> None:
        """Keep this record if its text is marked, but of a much-copied text only as many as can be needed."""
        if by_id := self._markings.get(record.text):
            candidates = self._candidates.setdefault(record.text, {})
            if len(candidates) < len(by_id) or str(record.id) in by_id:
                candidates[number] = record

    def settle(self) -> None:
        """Give each marked text its record: that with its identifier, or else a copy."""
        if not self._markings:
            return
        for text, candidates in self._candidates.items():
            own = {str(record.id): number for number, record in reversed(candidates.items())}
            for identifier, passages in sorted(self._markings[text].items(), key=lambda item: item[0] not in own):
                number = own[identifier] if identifier in own else next(iter(candidates), None)
                if number is not None:
                    self._matched[number] = candidates.pop(number), passages
        if not self._matched:
            raise InputError("none of the marked texts is in the input. Mark a sample of the texts that you count.")
        if missing := sum(map(len, self._markings.values())) - len(self._matched):
            console.print(f"{missing:,} marked texts are not in the input, and are left out.")
        tallies = (
            tally([each.findings for each in passages], record, "target") for record, passages in self._matched.values()
        )
        self.accuracy = Accuracy(len(self._matched), Hits(*map(sum, zip(*tallies, strict=True))))
        console.print(str(self.accuracy))

    def portrayals(self, number: int) -> list[Portrayal] | None:
        """What people found in a text, as the analyser would say it. None if they did not mark it."""
        if number not in self._matched:
            return None
        record, (passage, *_) = self._matched[number]
        return [_as_portrayal(finding, record) for finding in passage.findings]


def _as_portrayal(finding: Finding, record: Analysis) -> Portrayal:
    # Where people gave no name, they do not contradict the analyser's.
    if not finding.name and (twin := next((each for each in record.portrayals if matches(each, finding)), None)):
        return twin
    start, end = finding.name or finding.anchor
    return Portrayal(record.text[start:end], *finding.anchor, "predicate", finding.role, finding.voice, 0.0, ())
